"""A text file as a grid. Its first rows give the dialect and the header; Arrow reads the rest."""

import io
import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, islice
from typing import BinaryIO

from gdvid.errors import InputError
from gdvid.inputs.tables import limits
from gdvid.inputs.tables.decoding import doubts_about, not_text, open_text
from gdvid.inputs.tables.dialect import Dialect, find_dialect, usual_width
from gdvid.inputs.tables.endings import up_to_second_table
from gdvid.inputs.tables.grid import Grid
from gdvid.inputs.tables.reading import DecimalMark, Reading
from gdvid.inputs.tables.records import Records
from gdvid.inputs.tables.rows import Row, filled, first_table, is_comment
from gdvid.inputs.tables.spelling import is_value
from gdvid.inputs.tables.structure import find_structure

BLOCK_CHARACTERS = 1 << 20
# Comma-separated files come from places that write a decimal point. Semicolons suggest otherwise.
USUAL_MARKS: dict[str, tuple[DecimalMark | None, DecimalMark | None]] = {
    ",": (".", "."),
    ";": (None, None),
}


def read_delimited(file: BinaryIO, source: str, reading: Reading) -> Grid:
    try:
        return _read(open_text(file, source, reading.encoding), source, reading)
    except UnicodeError:
        raise not_text(source) from None


def _read(text: io.TextIOWrapper, source: str, reading: Reading) -> Grid:
    passed = sum(1 for _ in islice(iter(text.readline, ""), max((reading.header or 0) - 1, 0)))
    head = _next_block(text, source)
    if _is_binary(head):
        raise not_text(source)
    head = head.removeprefix("\ufeff")
    dialect = find_dialect(head)
    rows, lines_before = dialect.first_rows(head)
    if rows and rows[0] and re.match("(?i)sep=", rows[0][0]):
        rows[0] = []
    limits.check_shape(source, columns=usual_width(rows))
    structure = find_structure(rows, reading.header)
    body = first_table(rows[structure.first_row :])
    skipped = lines_before[structure.first_row]
    header = None if structure.header is None else _aligned(structure.header, body, dialect, head)
    width = usual_width(body) if header is None else len(header)
    limits.check_shape(source, columns=width)

    widths = width, max(width, usual_width(body))
    records = Records(source, dialect, structure, widths, passed + skipped + 1)
    rest = "".join(islice(io.StringIO(head, newline=""), skipped, None))
    records.read(chain([rest], iter(lambda: _next_block(text, source), "")))
    marks = USUAL_MARKS.get(dialect.separator, (".", None))
    doubts = () if reading.encoding else doubts_about(text.encoding, header or ())
    grid = Grid(
        source, header, records.columns, records.line, "line", marks, (*doubts, *structure.notes)
    )
    grid = up_to_second_table(grid, structure)
    return replace(grid, notes=(*grid.notes, *records.check(grid.rows)))


def _is_binary(head: str) -> bool:
    start = head[:4096]
    return len(re.findall("[\0-\x08\x0e-\x1f]", start)) > 1 + len(start) / 100


def _next_block(text: io.TextIOWrapper, source: str) -> str:
    """Whole lines."""
    block, rest_of_line = text.read(BLOCK_CHARACTERS), text.readline(BLOCK_CHARACTERS)
    if len(rest_of_line) == BLOCK_CHARACTERS:
        raise InputError(f"{source} has a line over 1 MB long. Save it as CSV, one row a line.")
    return block + rest_of_line


def _aligned(header: list[str], body: Sequence[Row], dialect: Dialect, head: str) -> list[str]:
    """One name for each column. R's write.table gives its row names no place in the header."""
    if (
        dialect.separator == " "
        and header[0][-1:] in ("#", ":")
        and len(header) > usual_width(body)
    ):
        header = header[1:]  # as in "Data: y x"
    header = header[: max(max(filled(header)) + 1, usual_width(body))]
    body = [row for row in body if filled(row) and not is_comment(row)]
    if body and all(len(row) == len(header) + 1 and row[-1].strip() for row in body):
        names = [row[0] for row in body]
        # Unless R's quotes are there, the extra cell may be the end of "2,5" or of "1 200".
        could_be_split = dialect.separator == "," or (
            dialect.separator == " " and all(re.fullmatch(r"\d{3}", row[-1]) for row in body)
        )
        counted = all(map(str.isdecimal, names)) and (f'"{names[0]}"' in head or not could_be_split)
        if len(set(names)) == len(names) and (counted or not any(map(is_value, names))):
            return ["", *header]
    return header
