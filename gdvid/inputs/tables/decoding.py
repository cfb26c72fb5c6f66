"""Bytes as text."""

import io
from collections.abc import Sequence
from typing import BinaryIO

import chardet

from gdvid.errors import InputError
from gdvid.inputs.quoting import listed, quoted

# A short table gives too little evidence to choose among every encoding there is.
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "cp1252", "cp949", "cp1251"]
BLOCK_BYTES = 1 << 18
SAMPLE_LINES = 200


def open_text(file: BinaryIO, source: str, encoding: str | None) -> io.TextIOWrapper:
    if encoding is None:
        found = chardet.detect(_sample(file), include_encodings=ENCODINGS, prefer_superset=True)
        if (encoding := found["encoding"]) is None:
            raise not_text(source)
    file.seek(0)
    try:
        return io.TextIOWrapper(file, encoding=encoding, newline="")
    except (LookupError, ValueError):
        raise InputError(
            f"There is no --encoding {quoted(encoding)}. Give one such as utf-8, cp1252 or cp949."
        ) from None


def not_text(source: str) -> InputError:
    return InputError(
        f"{source} is neither a workbook nor text in one known encoding. "
        "Save it as CSV (UTF-8) or xlsx, or name its encoding with --encoding."
    )


def doubts_about(encoding: str, names: Sequence[str]) -> tuple[str, ...]:
    """A note that shows the names as they were read, where a guess could have garbled them."""
    foreign = [name.strip() for name in names if not name.isascii()]
    if encoding.lower().startswith("utf"):
        # Two bytes of another encoding can happen to be one letter of UTF-8: 키 reads as Ű.
        is_scant = len("".join(foreign)) <= 2 and all(max(name) < "\u0800" for name in foreign)
        foreign = foreign if is_scant else []
    if not foreign:
        return ()
    return (f"Read the names as {listed(foreign)} ({encoding}). If not so, give --encoding.",)


def _sample(file: BinaryIO) -> bytes:
    """The first lines that are not plain ASCII: a file can be gigabytes of digits."""
    blocks = iter(lambda: file.read(BLOCK_BYTES) + file.readline(BLOCK_BYTES), b"")
    block = next((block for block in blocks if not block.isascii()), b"")
    lines = [line for line in dict.fromkeys(block.splitlines(keepends=True)) if not line.isascii()]
    return b"".join(lines[:SAMPLE_LINES])
