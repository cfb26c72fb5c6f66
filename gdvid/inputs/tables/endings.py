"""Where a table ends: before a second table, and before the remarks at its foot."""

import re
from dataclasses import replace

import numpy as np
import pyarrow.compute as pc

from gdvid.inputs.quoting import quoted
from gdvid.inputs.tables.grid import Grid, as_mask
from gdvid.inputs.tables.rows import Row, filled
from gdvid.inputs.tables.spelling import is_missing, is_value
from gdvid.inputs.tables.structure import Structure

LOOKED_AT = 30
MOST_BREAKS = 1_000
REMARK = re.compile(r"(?i)(?:source|notes?|출처|자료|주)\s*[:)]|[*©`]|\(\d+ rows")


def up_to_second_table(grid: Grid, structure: Structure) -> Grid:
    """An empty row, any titles, and then a header end the first table."""
    for start in _rows_after_breaks(grid, structure):
        for index, row in enumerate(grid.rows_from(start, LOOKED_AT), start):
            if structure.starts_another(row):
                note = (
                    f"Read the first table only, and nothing from {grid.place(start)} on. "
                    f"--header {grid.line(index)} reads the next."
                )
                return _cut(grid, start, [note])
            if len(filled(row)) > 1:
                if _is_prose(row, structure) and grid.rows - index < LOOKED_AT and index == start:
                    return _cut(grid, start, [f"Left out the text from {grid.place(start)} on."])
                break
    return grid


def without_remarks(grid: Grid) -> Grid:
    offset, end = max(grid.rows - LOOKED_AT, 0), grid.rows
    tail, notes = grid.rows_from(offset, LOOKED_AT), []
    for index in reversed(range(1, len(tail))):
        if filled(row := tail[index]):
            if not _is_remark(row, tail[:index]):
                break
            end = offset + index
            text = quoted(row[filled(row)[0]].strip())
            notes.append(f"Left out {text} ({grid.place(end)}), which does not look like data.")
    return _cut(grid, end, notes[::-1])


def _is_prose(row: Row, structure: Structure) -> bool:
    """A sentence that runs across the cells, as it does where spaces separate them."""
    words = [row[i] for i in structure.valued if row[i].isalpha() and not is_missing(row[i])]
    return len(set(words)) > max(2, len(structure.valued) / 2)


def _cut(grid: Grid, end: int, notes: list[str]) -> Grid:
    columns = [column[:end] for column in grid.columns]
    return replace(grid, columns=columns, notes=(*grid.notes, *notes))


def _rows_after_breaks(grid: Grid, structure: Structure) -> list[int]:
    """The rows that follow an empty one and do not plainly go on with the table."""
    if not structure.valued or structure.valued[-1] >= len(grid.columns):
        return []
    values = grid.columns[structure.valued[-1]]
    empty = grid.are_empty(as_mask(pc.equal(pc.binary_length(values), 0)))
    rows = 1 + np.flatnonzero(empty[:-1] & ~empty[1:])
    rows = rows[rows > np.argmin(empty)] if len(rows) else rows
    if len(rows) > MOST_BREAKS:  # a file with an empty line after every row
        rows = rows[~as_mask(pc.match_substring_regex(values.take(rows), "[0-9]"))]
    return rows[:MOST_BREAKS].tolist()


def _is_remark(row: Row, above: list[Row]) -> bool:
    """Words alone on a line, that are marked as a remark or stand apart from the table."""
    text = row[filled(row)[0]].strip()
    if len(filled(row)) > 1 or len(row) == 1 or is_value(text) or is_missing(text):
        return False
    if REMARK.match(text) or not filled(above[-1]):
        return True
    return len(above) > 1 and _is_remark(above[-1], above[:-1])
