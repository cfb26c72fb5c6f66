"""A sheet of an xlsx, xls or ods workbook as a grid."""

from dataclasses import replace
from typing import BinaryIO

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from gdvid.errors import InputError
from gdvid.inputs import limits
from gdvid.inputs.grid import Grid, text_column
from gdvid.inputs.layout import SAMPLE_ROWS, find_layout, is_comment
from gdvid.inputs.quoting import listed, quoted, suggestion
from gdvid.inputs.spelling import is_value


def read_workbook(file: BinaryIO, source: str, sheet: str | int | None) -> Grid:
    try:
        book = CalamineWorkbook.from_filelike(file)
        if sheet is not None:
            return _read_sheet(book, source, _named(book, source, sheet))
        grid = _read_sheet(book, source, name := _sheet_with_data(book, source))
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


def _sheet_with_data(book: CalamineWorkbook, source: str) -> str:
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
        rows = book.get_sheet_by_name(name, load_merged_cells=False).to_python(nrows=SAMPLE_ROWS)
        counts = [sum(is_value(_text(cell)) for cell in row) for row in rows]
        if sum(count > 1 for count in counts) > 1:
            return name
        values[name] = sum(counts)
    return max(names, key=values.__getitem__)


def _read_sheet(book: CalamineWorkbook, source: str, name: str) -> Grid:
    sheet = book.get_sheet_by_name(name, load_merged_cells=False)
    if len(book.sheet_names) > 1:
        source = f"{source} (sheet {quoted(name)})"
    limits.check_shape(source, sheet.height, sheet.width)
    cells = sheet.to_python()
    native = {i for row in cells for i, c in enumerate(row) if isinstance(c, float) and c % 1}
    rows = [[_text(cell) for cell in row] for row in cells]
    layout = find_layout(rows[:SAMPLE_ROWS])
    body = [[""] * len(row) if is_comment(row) else row for row in rows[layout.first_row :]]
    columns = [text_column([row[i] for row in body]) for i in range(sheet.width)]
    first = (sheet.start or (0, 0))[0] + layout.first_row + 1
    return Grid(
        source,
        layout.header,
        columns,
        lambda row: f"row {first + row}",
        notes=layout.notes,
        native=native,
    )


def _text(cell: object) -> str:
    return repr(cell).removesuffix(".0") if isinstance(cell, float) else str(cell)
