from datetime import date

import openpyxl
import pandas as pd
import pytest
import xlwt

from gdvid.errors import InputError
from gdvid.inputs.tables import read_table


@pytest.fixture
def book(tmp_path):
    book = openpyxl.Workbook()
    book.active.title = "About"
    book.active.append(["Collected in", 2024])
    sheets = {
        "Mice": [[], [None, "Mice"], [], [None, "x", "y"], [None, 1.234, 5], [None, "2", 7.5]],
        "Sales": [["day", "sold"], [date(1970, 1, 3), 1], [], [date(1970, 2, 1), 4], [None, 2]],
        "Typo": [[], ["x", "y"], [1, 2], [2, "three"], [3, 4]],
        "Text": [["x", "y"], [0.5, "1,234"], [1.5, "2,345"]],
    }
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(path := tmp_path / "misnamed.csv")
    return path


def test_the_first_sheet_with_data_is_read(book):
    table = read_table(book)

    data = table.dataset()
    assert (data.x_names, data.x[:, 0].tolist(), data.y.tolist()) == (("x",), [1.234, 2], [5, 7.5])
    assert 'Read sheet "Mice"' in table.notes[0]


@pytest.mark.parametrize("sheet", ["sales", "3", 3])
def test_a_sheet_by_name_or_position(book, sheet):
    data = read_table(book, sheet=sheet).dataset()

    assert (data.x[:, 0].tolist(), data.x_is_date, data.rows_dropped) == ([2, 31], True, 1)


@pytest.mark.parametrize(
    ("sheet", "message"),
    [
        ("Typo", r'\(sheet "Typo"\), row 4: "three"'),
        ("Text", "ambiguous"),
        ("Sails", 'no sheet "Sails". Did you mean "Sales"'),
    ],
)
def test_refusals_name_the_sheet_and_row(book, sheet, message):
    with pytest.raises(InputError, match=message):
        read_table(book, sheet=sheet).dataset()


def write_xls(path, rows):
    book = xlwt.Workbook()
    sheet, day = book.add_sheet("Sales"), xlwt.easyxf(num_format_str="yyyy-mm-dd")
    for index, (when, sold) in enumerate(rows):
        sheet.write(index, 0, when, day)
        sheet.write(index, 1, sold)
    book.save(path)


def write_ods(path, rows):
    pd.DataFrame(rows).to_excel(path, header=False, index=False)


@pytest.mark.parametrize(("name", "write"), [("sales.xls", write_xls), ("sales.ods", write_ods)])
def test_older_and_open_workbooks(tmp_path, name, write):
    days = date(1970, 1, 3), date(1970, 1, 9), date(1970, 2, 1)
    write(tmp_path / name, [("날짜", "sold €"), *zip(days, (1.234, None, -4), strict=True)])

    data = read_table(tmp_path / name).dataset()

    assert (data.x_names, data.y_name, data.x_is_date) == (("날짜",), "sold €", True)
    assert (data.x[:, 0].tolist(), data.y.tolist(), data.rows_dropped) == ([2, 31], [1.234, -4], 1)
