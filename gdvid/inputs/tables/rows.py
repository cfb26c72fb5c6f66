"""What can be told of rows before the table's layout is known."""

import re
from collections.abc import Sequence

from gdvid.inputs.tables.spelling import is_missing, is_value

Row = Sequence[str]

SHORTEST_RUN = 3
ERROR = re.compile("#[A-Z/0]+[!?]")


def starts_with_hash(row: Row) -> bool:
    """Other than with a spreadsheet's error, such as #N/A or #DIV/0!."""
    first = row[0].strip() if row else ""
    return first.startswith("#") and not is_missing(first) and not ERROR.fullmatch(first)


def is_comment(row: Row) -> bool:
    """Whatever the table. "# 1,3.5,7" is a comment only if the first column holds numbers."""
    if not starts_with_hash(row):
        return False
    has_data = any(is_value(cell) or (cell.strip() and is_missing(cell)) for cell in row[1:])
    return row[0].strip() == "#" or not has_data


def filled(row: Row) -> list[int]:
    return [index for index, cell in enumerate(row) if cell.strip()]


def count_values(row: Row) -> int:
    """In "b1 = 500 250" the numbers are settings, not data."""
    return 0 if "=" in row else sum(map(is_value, row))


def first_table(rows: Sequence[Row]) -> list[Row]:
    """The rows that hold something, up to an empty one that follows a run of data."""
    found: list[Row] = []
    for row in rows:
        if filled(row):
            found.append(row)
        elif sum(count_values(each) > 1 for each in found[-SHORTEST_RUN:]) == SHORTEST_RUN:
            break
    return found
