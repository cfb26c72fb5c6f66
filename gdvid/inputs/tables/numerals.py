"""A column of text as numbers."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from gdvid.errors import InputError
from gdvid.inputs.quoting import quoted
from gdvid.inputs.tables.grid import Cells, Column, Floats, Mask, as_floats, as_mask, pieces
from gdvid.inputs.tables.reading import DecimalMark
from gdvid.inputs.tables.spelling import CURRENCIES, GROUP_SPACES, MINUS_SIGNS, number_pattern

PROBE_CELLS = 64
MARK_NAMES = {".": "point", ",": "comma"}
REMEDY = "Correct it, or name it with --missing to drop such rows."
NOT_A_NUMBER = f"is not a number. {REMEDY}"
NOT_FINITE = f"is not a finite number. {REMEDY}"


@dataclass(frozen=True)
class Numbers:
    values: Floats  # NaN for a gap, and for a cell that is `wrong`
    wrong: Mask
    first_rows_by_unit: dict[str, int]


def read_numbers(column: Column, mark: DecimalMark) -> Numbers:
    values, wrong = np.empty(len(column.cells)), np.zeros(len(column.cells), dtype=np.bool_)
    units: dict[str, int] = {}
    for start, cells in pieces(column.cells):
        rows = slice(start, start + len(cells))
        part = None if column.codes else _plain(cells, mark)
        if part is None:
            cells = column.tidy(cells)
            part = _plain(cells, mark)
        if part is None:
            is_number = _spelled_with(cells, mark)
            wrong[rows] = as_mask(pc.invert(is_number))
            cells = pc.if_else(is_number, cells, pa.scalar(None, pa.string()))
            part = as_floats(_undecorated(cells, mark))
        for unit, row in _first_rows_by_unit(cells, part).items():
            units.setdefault(unit, start + row)
        values[rows] = part
    if (infinite := np.isinf(values)).any():
        values[infinite], wrong[infinite] = np.nan, True
    return Numbers(values, wrong, units)


def not_a_number(column: Column, row: int, mark: DecimalMark) -> InputError:
    cell = pc.utf8_trim_whitespace(column.cells[row : row + 1].combine_chunks())
    is_infinite = cell[0].as_py().lower().lstrip("+-") in ("inf", "infinity", "∞")
    if is_infinite or _spelled_with(cell, mark).true_count:
        return column.refuse(row, NOT_FINITE)
    if _spelled_with(cell, "," if mark == "." else ".").true_count:
        problem = f"does not use the decimal {MARK_NAMES[mark]} of the other cells."
        return column.refuse(row, f"{problem} Write them all one way.")
    return column.refuse(row, NOT_A_NUMBER)


def _text_of(cells: Cells) -> bytes:
    """All the cells run together: one search of this is far quicker than one a cell."""
    _, offsets, data = cells.buffers()
    ends = np.frombuffer(offsets, np.int32)
    return bytes(memoryview(data)[ends[cells.offset] : ends[cells.offset + len(cells)]])


def _spelled_with(cells: Cells, mark: DecimalMark) -> pa.BooleanArray:
    return pc.match_substring_regex(cells, number_pattern(mark))


def _proven_mark(column: Column) -> tuple[DecimalMark | None, int | None]:
    """The mark that the column's own cells prove, and a row that by itself reads both ways."""
    doubtful = None
    for start, cells in pieces(column.cells, first=PROBE_CELLS):
        text = _text_of(cells)
        if b"." not in text and b"," not in text:
            continue
        cells = pc.utf8_trim_whitespace(cells)
        point, comma = as_mask(_spelled_with(cells, ".")), as_mask(_spelled_with(cells, ","))
        both = point & comma & as_mask(pc.match_substring_regex(cells, "[.,]"))
        if doubtful is None and both.any():
            doubtful = start + int(both.argmax())
        if (point != comma).any():
            return "." if point.sum() >= comma.sum() else ",", doubtful
    return None, doubtful


def decimal_mark(
    column: Column, chosen: Sequence[Column], others: Sequence[Column]
) -> tuple[DecimalMark, tuple[str, ...]]:
    """The column's mark, and a note on a cell that reads both ways, unless it is read as usual."""
    own, doubtful = _proven_mark(column)
    if doubtful is None:
        return own or ".", ()
    cell = column.cells[doubtful].as_py().strip()
    whole, fraction = cell.replace(",", "").replace(".", ""), cell.replace(",", ".")
    marks = {own} - {None} or _marks_of(chosen)
    # A stray "1,2" in a column of tags proves nothing, so others count only if full of fractions.
    marks = marks or _marks_of([other for other in others if _is_mostly_fractions(other)]) | (
        {column.grid.usual_marks["," in cell]} - {None}
    )
    if len(marks) != 1:
        problem = f"is ambiguous: {whole} or {fraction}? Give --decimal point or --decimal comma."
        raise column.refuse(doubtful, problem)
    (mark,) = marks
    assert mark is not None
    taken, passed = (fraction, whole) if mark in cell else (whole, fraction)
    if mark in cell and (own or mark == column.grid.usual_marks["," in cell]):
        return mark, ()
    read = f"Read {quoted(cell)} in column {quoted(column.name)} as {taken}, not {passed}."
    return mark, (f"{read} If not so, give --decimal {MARK_NAMES[',' if mark == '.' else '.']}.",)


def refuse_typed_thousands(column: Column) -> None:
    """Among stored numbers, a cell of text such as "2,250" says nothing of its comma."""
    for start, cells in pieces(column.cells):
        if b"," in _text_of(cells):
            both = as_mask(pc.match_substring_regex(cells, "^-?[1-9][0-9]{0,2},[0-9]{3}$"))
            if both.any():
                problem = (
                    "is text among numbers, and its comma reads two ways. Enter it as a number."
                )
                raise column.refuse(start + int(both.argmax()), problem)


def _marks_of(columns: Sequence[Column]) -> set[DecimalMark | None]:
    return {_proven_mark(column)[0] for column in columns if not column.is_native} - {None}


def _is_mostly_fractions(column: Column) -> bool:
    sample = column.sample()
    return 2 * sum("." in cell or "," in cell for cell in sample) >= len(sample)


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


def check_one_unit(column: Column, numbers: Numbers, are_data: Mask) -> None:
    first_rows = {unit: row for unit, row in numbers.first_rows_by_unit.items() if are_data[row]}
    # Accounts show the currency on some rows only, but 0.2 beside 15% may mean 20%.
    rows = sorted(row for unit, row in first_rows.items() if unit or "%" in first_rows)
    if len(rows) > 1:
        other = column.grid.place(rows[0])
        raise column.refuse(rows[1], f"is not in the unit of {other}. Use one unit throughout.")
