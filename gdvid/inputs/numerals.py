"""A column of text as numbers."""

from collections.abc import Iterable
from contextlib import suppress

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from gdvid.inputs.grid import Cells, Column, Floats, as_floats, as_mask, pieces, tidy
from gdvid.inputs.spelling import (
    CURRENCIES,
    GROUP_SPACES,
    MINUS_SIGNS,
    DecimalMark,
    number_pattern,
)

PROBE_CELLS = 64
NOT_A_NUMBER = "is not a number. Correct it, or leave the cell empty to drop that row."
NOT_FINITE = "is not a finite number. Correct it, or leave the cell empty to drop that row."


def read_numbers(column: Column, neighbours: Iterable[Column]) -> Floats:
    """NaN where a value is missing. The neighbouring columns help to tell what "1,234" means."""
    mark = _decimal_mark(column, neighbours)
    values = np.empty(len(column.cells))
    units: dict[str, int] = {}
    for start, cells in pieces(column.cells):
        part = _plain(cells, mark)
        if part is None:
            cells = tidy(cells)
            part = _plain(cells, mark)
        if part is None:
            _check_spelling(column, start, cells, mark)
            part = as_floats(_undecorated(cells, mark))
        for unit, row in _first_rows_by_unit(cells, part).items():
            units.setdefault(unit, start + row)
        values[start : start + len(cells)] = part
    _check_one_unit(column, units)
    if (infinite := np.isinf(values)).any():
        raise column.refuse(int(infinite.argmax()), NOT_FINITE)
    return values


def _text_of(cells: Cells) -> bytes:
    """All the cells run together: one search of this is far quicker than one a cell."""
    _, offsets, data = cells.buffers()
    ends = np.frombuffer(offsets, np.int32)
    return bytes(memoryview(data)[ends[cells.offset] : ends[cells.offset + len(cells)]])


def _spelled_with(cells: Cells, mark: DecimalMark) -> pa.BooleanArray:
    return pc.match_substring_regex(cells, number_pattern(mark))


def _proven_mark(column: Column) -> tuple[DecimalMark | None, int | None]:
    """The mark that the column's own cells prove, or else a row that reads both ways."""
    doubtful = None
    for start, cells in pieces(column.cells, first=PROBE_CELLS):
        text = _text_of(cells)
        if b"." not in text and b"," not in text:
            continue
        cells = pc.utf8_trim_whitespace(cells)
        point, comma = as_mask(_spelled_with(cells, ".")), as_mask(_spelled_with(cells, ","))
        if (point != comma).any():
            return "." if point.sum() >= comma.sum() else ",", None
        if doubtful is None:
            both = point & as_mask(pc.match_substring_regex(cells, "[.,]"))
            doubtful = start + int(both.argmax()) if both.any() else None
    return None, doubtful


def _decimal_mark(column: Column, neighbours: Iterable[Column]) -> DecimalMark:
    if column.is_native:
        return "."
    mark, doubtful = _proven_mark(column)
    if mark or doubtful is None:
        return mark or "."
    cell = column.cells[doubtful].as_py().strip()
    typed = (other for other in neighbours if other is not column and not other.is_native)
    proven = {_proven_mark(other)[0] for other in typed} - {None}
    if not proven:
        proven = {column.grid.usual_marks["," in cell]}
    if len(proven) == 1 and (mark := proven.pop()):
        return mark
    whole, fraction = cell.replace(",", "").replace(".", ""), cell.replace(",", ".")
    raise column.refuse(
        doubtful,
        f"is ambiguous: {whole} or {fraction}? Save the table without thousands separators, "
        "with a fourth decimal, or as a workbook with cells that are numbers.",
    )


def _plain(cells: Cells, mark: DecimalMark) -> Floats | None:
    """The values if no cell is more than digits, a sign, a mark and an exponent."""
    if mark == ",":
        if b"." in _text_of(cells):
            return None
        cells = pc.replace_substring(cells, ",", ".")
    with suppress(pa.ArrowInvalid):
        as_floats(cells[:PROBE_CELLS])  # a cast pays dearly for each cell that fails
        return as_floats(cells)
    return None


def _check_spelling(column: Column, start: int, cells: Cells, mark: DecimalMark) -> None:
    wrong = as_mask(pc.invert(_spelled_with(cells, mark)))
    if not wrong.any():
        return
    row = int(wrong.argmax())
    problem = NOT_A_NUMBER
    if _spelled_with(cells[row : row + 1], "," if mark == "." else ".").true_count:
        name = "point" if mark == "." else "comma"
        problem = f"does not use the decimal {name} of the other cells. Write them all one way."
    elif cells[row].as_py().lower().lstrip("+-") in ("inf", "infinity", "∞"):
        problem = NOT_FINITE
    raise column.refuse(start + row, problem)


def _undecorated(cells: Cells, mark: DecimalMark) -> Cells:
    """Well-spelled numbers in their plain form."""
    changes = dict.fromkeys(f"{CURRENCIES}{GROUP_SPACES}%){',' if mark == '.' else '.'}", "")
    changes |= dict.fromkeys(f"{MINUS_SIGNS}(", "-")
    if mark == ",":
        changes[","] = "."
    text = _text_of(cells)
    for old, new in changes.items():
        if old.encode() in text:
            cells = pc.replace_substring(cells, old, new)
    if pc.ends_with(cells, "-").true_count:
        cells = pc.replace_substring_regex(cells, "^(.*)-$", r"-\1")
    return cells


def _first_rows_by_unit(cells: Cells, values: Floats) -> dict[str, int]:
    """Where each currency or percent sign first appears; "" is a bare number other than zero."""
    text = _text_of(cells)
    symbols = "%$" if text.isascii() else f"%{CURRENCIES}"
    rows = {u: as_mask(pc.match_substring(cells, u)) for u in symbols if u.encode() in text}
    rows[""] = (np.abs(values) > 0) & ~np.any(list(rows.values()), axis=0)
    return {unit: int(mask.argmax()) for unit, mask in rows.items() if mask.any()}


def _check_one_unit(column: Column, first_rows: dict[str, int]) -> None:
    # Accounts show the currency on some rows only, but 0.2 beside 15% may mean 20%.
    rows = sorted(row for unit, row in first_rows.items() if unit or "%" in first_rows)
    if len(rows) > 1:
        other = column.grid.place(rows[0])
        raise column.refuse(rows[1], f"is not in the unit of {other}. Use one unit throughout.")
