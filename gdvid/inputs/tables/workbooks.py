"""A sheet of an xlsx, xls or ods workbook as a grid."""

from collections.abc import Container
from dataclasses import replace
from typing import BinaryIO

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from gdvid.errors import InputError
from gdvid.inputs.quoting import listed, quoted, suggestion
from gdvid.inputs.tables import limits
from gdvid.inputs.tables.endings import up_to_second_table
from gdvid.inputs.tables.far_cells import find_far_cells
from gdvid.inputs.tables.grid import Grid, text_column
from gdvid.inputs.tables.reading import Reading
from gdvid.inputs.tables.spelling import is_value
from gdvid.inputs.tables.structure import SAMPLE_ROWS, find_structure


def read_workbook(file: BinaryIO, source: str, reading: Reading) -> Grid:
    far_cells = find_far_cells(file)
    try:
        book = CalamineWorkbook.from_filelike(file)
        if reading.sheet is not None:
            name = _named(book, source, reading.sheet)
        else:
            name = _sheet_with_data(book, source, far_cells)
        if name in far_cells:
            raise InputError(
                f"{source} has a stray cell, {far_cells[name]} of sheet {quoted(name)}, far from "
                "all others. Delete it, or save the table as CSV."
            )
        grid = _read_sheet(book, source, name, reading.header)
        if reading.sheet is not None:
            return grid
        if others := [other for other in book.sheet_names if other != name]:
            note = f"Read sheet {quoted(name)}; --sheet can choose {listed(others)}."
            return replace(grid, notes=(note, *grid.notes))
        return grid
    except CalamineError as error:
        reason = " ".join(str(error).split())
        raise InputError(
            f"{source} cannot be opened as a workbook ({reason}). "
            "Save it again as xlsx or CSV, without a password."
        ) from None


def _named(book: CalamineWorkbook, source: str, sheet: str | int) -> str:
    names, wanted = book.sheet_names, str(sheet).strip()
    for name in names:
        if isinstance(sheet, str) and name.strip().casefold() == wanted.casefold():
            return name
    if wanted.isdecimal() and 1 <= int(wanted) <= len(names):
        return names[int(wanted) - 1]
    raise InputError(
        f"{source} has no sheet {quoted(wanted)}.{suggestion(wanted, names)} "
        f"Give --sheet one of {listed(names)}."
    )


def _sheet_with_data(book: CalamineWorkbook, source: str, too_large: Container[str]) -> str:
    """The first visible sheet that looks like data rather than a cover or notes."""
    names = [
        sheet.name
        for sheet in book.sheets_metadata
        if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible
    ]
    if not names:
        raise InputError(
            f"{source} shows no sheet. Give --sheet one of {listed(book.sheet_names)}."
        )
    if len(names) == 1:
        return names[0]
    values = {}
    for name in names:
        if name in too_large:
            return name
        rows = book.get_sheet_by_name(name, load_merged_cells=False).to_python(nrows=SAMPLE_ROWS)
        counts = [sum(is_value(_text(cell)) for cell in row) for row in rows]
        if sum(count > 1 for count in counts) > 1:
            return name
        values[name] = sum(counts)
    return max(names, key=values.__getitem__)


def _read_sheet(book: CalamineWorkbook, source: str, name: str, header: int | None) -> Grid:
    sheet = book.get_sheet_by_name(name, load_merged_cells=False)
    if len(book.sheet_names) > 1:
        source = f"{source} (sheet {quoted(name)})"
    limits.check_shape(source, sheet.height, sheet.width)
    cells = sheet.to_python()
    native = {i for row in cells for i, c in enumerate(row) if isinstance(c, float) and c % 1}
    rows = [[_text(cell) for cell in row] for row in cells]
    top = (sheet.start or (0, 0))[0] + 1
    if header:
        rows, top = [[""]] if header < top else rows[header - top :], header
    structure = find_structure(rows[:SAMPLE_ROWS], header)
    body, first = rows[structure.first_row :], top + structure.first_row
    notes = list(structure.notes)
    if hashed := [index for index, row in enumerate(body) if structure.is_hashed_row(row)]:
        fate = structure.fate_of_hashed_rows
        notes.append(f"{len(hashed):,} row(s) {fate}, first on row {first + hashed[0]}.")
    body = [[""] * len(row) if structure.is_skipped(row) else row for row in body]
    columns = [text_column([row[i] for row in body]) for i in range(sheet.width)]
    grid = Grid(
        source,
        structure.header,
        columns,
        lambda row: first + row,
        "row",
        notes=tuple(notes),
        native=native,
    )
    return up_to_second_table(grid, structure)


def _text(cell: object) -> str:
    return repr(cell).removesuffix(".0") if isinstance(cell, float) else str(cell)
