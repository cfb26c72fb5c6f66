"""Bytes as text."""

import io
import re
from typing import BinaryIO

import chardet

from gdvid.errors import InputError

# A short table gives too little evidence to choose among every encoding there is.
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "cp1252", "euc_kr", "cp949"]
BLOCK_BYTES = 1 << 18
SEPARATORS = re.compile(rb"[\d\s,;.]+")


def open_text(file: BinaryIO, source: str) -> io.TextIOWrapper:
    found = chardet.detect(_sample(file), include_encodings=ENCODINGS, prefer_superset=True)
    if found["encoding"] is None:
        raise not_text(source)
    file.seek(0)
    return io.TextIOWrapper(file, encoding=found["encoding"], newline="")


def not_text(source: str) -> InputError:
    return InputError(
        f"{source} is neither a workbook nor text in one known encoding. "
        "Save it as CSV (UTF-8) or xlsx."
    )


def _sample(file: BinaryIO) -> bytes:
    """The first words that are not plain ASCII, once each: a file can be gigabytes of digits."""
    blocks = iter(lambda: file.read(BLOCK_BYTES) + file.readline(BLOCK_BYTES), b"")
    block = next((block for block in blocks if not block.isascii()), b"")
    return b"".join(
        word + b" " for word in dict.fromkeys(SEPARATORS.split(block)) if not word.isascii()
    )
