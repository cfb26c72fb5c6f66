"""Totals and remarks at either end of a table, which are not data."""

import re
from dataclasses import replace

from gdvid.inputs.grid import Grid
from gdvid.inputs.layout import Row, filled
from gdvid.inputs.quoting import quoted
from gdvid.inputs.spelling import is_missing, is_value

LOOKED_AT = 30
TOTAL = re.compile(r"(?i)(?:(?:grand |sub)?totals?|sum|summe|gesamt|합계|총계|계):?")
MEAN = re.compile(r"(?i)(?:mean|average|median|평균):?")
SPREAD = re.compile(r"(?i)(?:sd|std|stdev|min|max|표준편차):?")
REMARK = re.compile(r"(?i)(?:source|notes?|출처|자료|주)\s*[:)]|[*©`]|\(\d+ rows")


def without_summaries(grid: Grid) -> Grid:
    """Each row that is left out gets a note."""
    head = _rows(grid, 0)
    start = int(len(head) > 1 and _is_lone(TOTAL, head[0], head[1:]))
    left_out = {0: head[0]} if start else {}

    offset, end = max(grid.rows - LOOKED_AT, 0), grid.rows
    tail = _rows(grid, offset)
    for index in reversed(range(1, len(tail))):
        if filled(tail[index]):
            if not _is_footer(tail[index], tail[:index]):
                break
            end = offset + index
            left_out[end] = tail[index]

    notes = [
        f"Left out {quoted(_label(row))} ({grid.place(index)}), which does not look like data."
        for index, row in sorted(left_out.items())
    ]
    return replace(
        grid,
        columns=[column[start:end] for column in grid.columns],
        place=lambda row: grid.place(start + row),
        notes=(*grid.notes, *notes),
    )


def _rows(grid: Grid, start: int) -> list[Row]:
    cells = (column[start : start + LOOKED_AT].to_pylist() for column in grid.columns)
    return list(zip(*cells, strict=True))


def _label(row: Row) -> str:
    return next((cell.strip() for cell in row if cell.strip()), "")


def _is_lone(pattern: re.Pattern[str], row: Row, others: list[Row]) -> bool:
    """A label such as "Average" that other rows have too is a category, not a summary."""
    label = _label(row)
    return bool(pattern.fullmatch(label)) and all(_label(other) != label for other in others)


def _is_footer(row: Row, above: list[Row]) -> bool:
    label = _label(row)
    if _is_lone(TOTAL, row, above) or _is_lone(MEAN, row, above):
        return True
    if SPREAD.fullmatch(label):  # without a mean above it, "SD" is South Dakota
        return any(_is_lone(MEAN, other, above[:-4]) for other in above[-4:])
    if len(filled(row)) > 1 or len(row) == 1 or is_value(label) or is_missing(label):
        return False
    return bool(REMARK.match(label)) or not filled(above[-1])
