"""Bytes as text."""

import io
from typing import BinaryIO

from charset_normalizer import CharsetMatch, from_bytes

from gdvid.errors import InputError

# A short table gives too little evidence to choose among every encoding there is.
ENCODINGS = ["utf_8", "utf_16", "cp1252", "cp949", "euc_kr"]
# Signs and digits look like noise to a detector tuned on prose, so none is too much.
ANY_NOISE = 100.0
BLOCK_BYTES = 1 << 18


def open_text(file: BinaryIO, source: str) -> io.TextIOWrapper:
    matches = from_bytes(_telling_part(file), cp_isolation=ENCODINGS, threshold=ANY_NOISE)
    match = min(matches, key=_unlikeliness, default=None)
    if match is None:
        raise not_text(source)
    file.seek(0)
    return io.TextIOWrapper(file, encoding=match.encoding, newline="")


def not_text(source: str) -> InputError:
    return InputError(
        f"{source} is neither a workbook nor text in one known encoding. "
        "Save it as CSV (UTF-8) or xlsx."
    )


def _unlikeliness(match: CharsetMatch) -> tuple[bool, float, bool]:
    """The detector alone prefers "âˆ’3" to "−3", and a rare Hangul syllable to "°C"."""
    return match.encoding != "utf_8", match.chaos, match.could_be_from_charset == ["cp949"]


def _telling_part(file: BinaryIO) -> bytes:
    """A bounded sample, since a file can be gigabytes: the first block that is not all ASCII."""
    first = block = file.read(BLOCK_BYTES)
    while block and block.isascii():
        block = file.read(BLOCK_BYTES)
    while not block[-1:].isascii() and (rest_of_character := file.read(2)):
        block += rest_of_character
    return block or first
