"""Totals and remarks below a table, which are not data."""

import re
from dataclasses import replace

from gdvid.inputs.grid import Grid
from gdvid.inputs.layout import Row, filled
from gdvid.inputs.quoting import quoted
from gdvid.inputs.spelling import is_missing, is_value

LOOKED_AT = 30
SUMMARY = re.compile(
    r"(?i)(?:(?:grand |sub)?totals?|sum|summe|gesamt|mean|average|median|std|sd|합계|총계|계|평균):?"
)
REMARK = re.compile(r"(?i)(?:source|notes?|출처|자료|주)\s*[:)]|[*©]|\(\d+ rows")


def without_footer(grid: Grid) -> tuple[Grid, list[str]]:
    """The grid without its footer, and a note for each line that was left out."""
    start = max(grid.rows - LOOKED_AT, 0)
    tail = list(zip(*(column[start:].to_pylist() for column in grid.columns), strict=True))
    end, notes = len(tail), []
    for index in reversed(range(1, len(tail))):
        if not filled(tail[index]):
            continue
        if not _is_footer(tail[index], tail[:index]):
            break
        end, label = index, tail[index][filled(tail[index])[0]].strip()
        notes.append(f"Left out {quoted(label)} below the table ({grid.place(start + index)}).")
    return replace(grid, columns=[column[: start + end] for column in grid.columns]), notes[::-1]


def _is_footer(row: Row, above: list[Row]) -> bool:
    first, *others = filled(row)
    label = row[first].strip()
    if SUMMARY.fullmatch(label):  # unless it is an ordinary label of this column
        return all(other[first].strip() != label for other in above)
    if others or len(row) == 1 or is_value(label) or is_missing(label):
        return False
    return bool(REMARK.match(label)) or not filled(above[-1])
