"""A text file as a grid. Its first rows give the dialect and the header; Arrow reads the rest."""

import io
import re
from itertools import chain, islice
from typing import BinaryIO

from gdvid.errors import InputError
from gdvid.inputs import limits
from gdvid.inputs.decoding import not_text, open_text
from gdvid.inputs.dialect import Dialect, find_dialect, usual_width
from gdvid.inputs.grid import Grid
from gdvid.inputs.layout import filled, find_layout, is_comment
from gdvid.inputs.records import Records
from gdvid.inputs.spelling import DecimalMark, is_value

BLOCK_CHARACTERS = 1 << 20
# Comma-separated files come from places that write a decimal point. Semicolons suggest otherwise.
USUAL_MARKS: dict[str, tuple[DecimalMark | None, DecimalMark | None]] = {
    ",": (".", "."),
    ";": (None, None),
}


def read_delimited(file: BinaryIO, source: str) -> Grid:
    try:
        return _read(open_text(file, source), source)
    except UnicodeError:
        raise not_text(source) from None


def _read(text: io.TextIOWrapper, source: str) -> Grid:
    head = _next_block(text, source)
    if _is_binary(head):
        raise not_text(source)
    head = head.removeprefix("\ufeff")
    dialect = find_dialect(head)
    rows, lines_before = dialect.first_rows(head)
    if rows and rows[0] and re.match("(?i)sep=", rows[0][0]):
        rows[0] = []
    limits.check_shape(source, columns=usual_width(rows))
    layout = find_layout(rows)
    body = rows[layout.first_row :]
    skipped = lines_before[layout.first_row]
    header = None if layout.header is None else _aligned(layout.header, body, dialect)
    width = usual_width(body) if header is None else len(header)
    limits.check_shape(source, columns=width)

    records = Records(source, dialect, width, max(width, usual_width(body)), skipped + 1)
    rest = "".join(islice(io.StringIO(head, newline=""), skipped, None))
    records.read(chain([rest], iter(lambda: _next_block(text, source), "")))
    marks = USUAL_MARKS.get(dialect.separator, (".", None))
    notes = (*layout.notes, *records.notes)
    return Grid(source, header, records.columns, records.place, marks, notes)


def _is_binary(head: str) -> bool:
    start = head[:4096]
    return len(re.findall("[\0-\x08\x0e-\x1f]", start)) > 1 + len(start) / 100


def _next_block(text: io.TextIOWrapper, source: str) -> str:
    """Whole lines."""
    block, rest_of_line = text.read(BLOCK_CHARACTERS), text.readline(BLOCK_CHARACTERS)
    if len(rest_of_line) == BLOCK_CHARACTERS:
        raise InputError(f"{source} has a line over 1 MB long. Save it as CSV, one row a line.")
    return block + rest_of_line


def _aligned(header: list[str], body: list[list[str]], dialect: Dialect) -> list[str]:
    """One name for each column. R's write.table gives its row names no place in the header."""
    header = header[: max(max(filled(header)) + 1, usual_width(body))]
    body = [row for row in body if filled(row) and not is_comment(row)]
    if body and all(len(row) == len(header) + 1 and row[-1].strip() for row in body):
        names = [row[0] for row in body]
        counted = all(map(str.isdecimal, names)) and (
            dialect.separator != "," or names == [str(n + 1) for n in range(len(names))]
        )
        if len(set(names)) == len(names) and (counted or not any(map(is_value, names))):
            return ["", *header]
    return header
