"""Tables in the shapes that agencies and services publish."""

import gzip
import io
import json
from datetime import date

import numpy as np
import openpyxl
import pandas as pd
import pytest

from gdvid.errors import InputError

X, Y = [1.5, 2.0, 4.0, 5.0], [3.0, 5.5, 6.0, 9.0]
ROWS = "1.5,3\n2,5.5\n4,6\n5,9\n"
FRAME = pd.DataFrame({"x": X, "y": Y}, index=[7, 5, 3, 1])
RECORDS = FRAME.to_dict("records")


def workbook(*rows, **cells):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    for place, value in cells.items():
        book.active[place] = value
    book.save(file := io.BytesIO())
    return file.getvalue()


SHEET = [["x", "y"], *zip(X, Y, strict=True)]
PUBLISHED = {
    **{f"JSON by {o}": FRAME.to_json(orient=o) for o in ("records", "columns", "index", "split")},
    "JSON with a schema": FRAME.to_json(orient="table"),
    "JSON lines": FRAME.to_json(orient="records", lines=True),
    "JSON lists": json.dumps({"x": X, "y": Y}),
    "JSON rows of text": json.dumps([list(map(str, row)) for row in SHEET]),
    "JSON in a reply": json.dumps({"status": "ok", "results": RECORDS}),
    "JSON after a page count": "\ufeff" + json.dumps([{"page": 1}, RECORDS]),
    "Parquet": FRAME.to_parquet(),
    "ARFF": "% Towns\n@RELATION t\n@attribute x real\n@attribute 'y' numeric\n@data\n" + ROWS,
    "gzip": gzip.compress(f"x,y\n{ROWS}".encode()),
    "gzipped JSON": gzip.compress(json.dumps(RECORDS).encode()),
    "second table": f"x,y\n{ROWS}\nYearly figures\nx,y\n70,10\n80,20\n",
    "wider second table": f"x,y\n{ROWS}\na,b,c\n" + "7,8,9\n" * 30,
    "narrower second table": "x,y,z\n" + ROWS.replace("\n", ",0\n") + "\na,b\n" + "p,9\n" * 30,
    "second table in a sheet": workbook(*SHEET, [], ["a", "b"], [70, 10], [80, 20]),
    "facts of the station": f"latitude,longitude,height\n52.5,13.4,38\n\nx,y\n{ROWS}",
    "facts in pairs": f"Latitude:,45\nLongitude:,8\nHeight:,250\nRows:,4\n\nx,y\n{ROWS}",
    "notes at the foot": f"x,y\n{ROWS}\nProvisional figures\nRevised in May\n",
    "a row commented out": "x,y\n# 1,80\n" + ROWS.replace("4,6\n", "4,6\n#3,70\n"),
    "names with a hash": "name,x,y\n" + "".join(f"# {r[0]},{r}\n" for r in ROWS.split()),
    "JSON beside facts": json.dumps({"latitude": 52, "daily": {"x": X, "y": Y}}),
    "thousands as a unit": f"x,y\n£000,£000\n{ROWS}",
    "numbered columns": f"x,y\n(1),(2)\n{ROWS}",
    "a year below the names": f"x,y\n2020,2020\n{ROWS}",
    "a year above the names": f"2020,2020\nx,y\n{ROWS}",
    "a heading below the names": f"x,y\nImportant notes,\n{ROWS}",
    "joined files": "x,y\n" + ROWS.replace("4,6", "x,y\n4,6"),
    "stars": "x,y\n" + ROWS + "6,***\n7,...\n8,:\n",
}


@pytest.mark.parametrize("content", PUBLISHED.values(), ids=PUBLISHED)
def test_every_shape_gives_the_same_data(read, content):
    data = read(content).dataset(["x"], "y")

    assert (data.x[:, 0].tolist(), data.y.tolist()) == (X, Y)


@pytest.mark.parametrize(
    ("shape", "note"),
    [
        ("second table", "nothing from line 7 on. --header 8 reads the next"),
        ("second table in a sheet", "nothing from row 7 on"),
        ("facts of the station", "Skipped 2 line(s)"),
        ("a row commented out", "2 row(s) start with # and are left out as comments"),
        ("names with a hash", "4 row(s) start with # and count as data"),
        ("stars", "Left out 3 row(s) with a missing value, first on line 6"),
    ],
)
def test_no_row_goes_unmentioned(read, shape, note):
    table = read(PUBLISHED[shape])
    table.dataset(["x"], "y")

    assert note in " ".join(table.notes)


def test_the_header_can_be_named(read):
    assert read(PUBLISHED["second table"], header=8).dataset().y.tolist() == [10, 20]
    assert read(PUBLISHED["second table in a sheet"], header=7).dataset().y.tolist() == [10, 20]
    assert read("0.1,0.5\n" + ROWS, header=1).names == ("0.1", "0.5")
    assert read("2019,2020\n" + ROWS, header=0).dataset().rows == 5
    with pytest.raises(InputError, match="--header 99 names an empty line"):
        read(ROWS, header=99)


@pytest.mark.parametrize(
    "names",
    [("2019", "2020"), ("2020", "2019"), ("2024.01", "2024.02"), ("2024Q1", "2024Q2")],
    ids=str,
)
@pytest.mark.parametrize("preamble", ["", '"Source","Indicators",\n\n"Updated","2025-01-01",\n\n'])
def test_periods_can_be_names(read, preamble, names):
    rows = "".join(f"Land {row[0]},{row}\n" for row in ROWS.split())

    data = read(f"{preamble}Country,{','.join(names)}\n{rows}").dataset([names[0]], names[1])

    assert data.y.tolist() == Y


@pytest.mark.parametrize("comment", ["# of year", "# level level", "# Measured daily."])
def test_prose_is_no_header(read, comment):
    assert read(f"{comment}\n{ROWS}".replace(",", " ")).names == ("Column 1", "Column 2")


@pytest.mark.parametrize("row", ["<1,ND", "ND,ND", "low,>100"])
def test_an_odd_first_row_is_data(read, row):
    table = read(f"dose,y\n{row}\n{ROWS}")

    assert table.names == ("dose", "y")
    with pytest.raises(InputError, match=f'line 2: "{row.split(",")[0]}" .* --missing'):
        table.dataset()
    assert read(f"dose,y\n{row}\n{ROWS}", missing=tuple(row.split(","))).dataset().y.tolist() == Y


@pytest.mark.parametrize("code", ["-999", "-99.99", "9999", "-999.0", "-999.25", "-888"])
def test_a_code_for_a_gap_must_be_settled(read, code):
    text = f"x,y\n{ROWS}7,{code}\n"

    with pytest.raises(InputError, match=f'"{code}" .* --missing {float(code):g} .* none'):
        read(text).dataset()
    assert read(text, missing=(f"{float(code):g}",)).dataset().y.tolist() == Y
    assert read(text, missing=("none",)).dataset().y.tolist() == [*Y, float(code)]


@pytest.mark.parametrize(
    "y", [[199, 299, 499, 999], [-1, -1, 1, 1], [-3, -3, 2, 5, 9, 11, 14], [2, 3, 5, 99]], ids=str
)
def test_ordinary_numbers_are_no_codes(read, y):
    assert read("x,y\n" + "".join(f"{x},{v}\n" for x, v in enumerate(y))).dataset().rows == len(y)


def test_an_unrelated_column_does_not_make_thousands(read):
    table = read('x,y,tags\n1,1.234,"1,2"\n2,2.345,3\n3,3.456,2\n')

    assert table.dataset(["x"], "y").y.tolist() == [1.234, 2.345, 3.456]


def test_thousands_are_noted_and_can_be_overruled(read):
    text = "x;y\n1,5;1.234\n2;2.345\n"
    table = read(text)
    table.dataset()

    assert table.notes == (
        'Read "1.234" in column "y" as 1234, not 1.234. If not so, give --decimal point.',
    )
    assert read(text.replace("1,5", "1"), decimal=".").dataset().y.tolist() == [1.234, 2.345]
    with pytest.raises(InputError, match="--decimal point or --decimal comma"):
        read('x,y,z\n1,1.234,"0,5"\n2,2.345,"1,5"\n').dataset(["x"], "y")


def series(cells):
    return "when,y\n" + "".join(f"{cell},{y}\n" for cell, y in zip(cells.split(), Y, strict=True))


@pytest.mark.parametrize(
    "cells",
    [
        "2023.10 2023.11 2023.12 2024.01",
        "2023.1 2023.11 2023.12 2024.01",
        "2023.10 2023.11 2023.12 2024.1",
        "202310 202311 202312 202401",
        "20231001 20231101 20231201 20240101",
        "2023M10 2023M11 2023M12 2024M01",
        "10.2023 11.2023 12.2023 01.2024",
        "Oct-23 Nov-23 Dec-23 Jan-24",
        "10/2023 11/2023 12/2023 1/2024",
    ],
)
def test_months_are_dates(read, cells):
    data = read(series(cells)).dataset()

    firsts = date(2023, 10, 1), date(2023, 11, 1), date(2023, 12, 1), date(2024, 1, 1)
    assert data.x[:, 0].tolist() == [(first - date(1970, 1, 1)).days for first in firsts]
    assert data.x_is_date


@pytest.mark.parametrize(
    ("cells", "counts"),
    [
        ("2022-Q3 2022-Q4 2023-Q1 2023-Q3", [0, 1, 2, 4]),
        ("Q3-2022 Q4-2022 Q1-2023 Q3-2023", [0, 1, 2, 4]),
        ("2022.3/4 2022.4/4 2023.1/4 2023.3/4", [0, 1, 2, 4]),
        ("2022.3 2022.4 2023.1 2023.3", [0, 1, 2, 4]),
        ("20223 20224 20231 20233", [0, 1, 2, 4]),
        ("2020-W52 2020-W53 2021-W01 2021-W03", [0, 1, 2, 4]),
        ("Jan February Apr Sep", [1, 2, 4, 9]),
        ("Nov Dec Jan Feb", [11, 12, 13, 14]),
    ],
)
def test_quarters_and_months_without_a_year_are_counted(read, cells, counts):
    table = read(series(cells))

    assert table.dataset().x[:, 0].tolist() == counts
    assert "so a slope is per" in table.notes[0]


def test_numbers_that_only_look_like_months_stay_numbers(read):
    for cells, settled in [
        ("2020.04 2020.54 2021.04 2021.54", {}),
        ("2020.0 2020.1 2020.2 2020.4", {}),
        ("202310 202311 202312 202401", {"no_dates": True}),
    ]:
        data = read(series(cells), **settled).dataset()
        assert data.x[:, 0].tolist() == list(map(float, cells.split()))


def test_two_digit_years_stay_in_order(read):
    table = read(series("12/31/58 12/31/68 12/31/69 12/31/05"))

    assert (np.diff(table.dataset().x[:, 0]) > 0).all()
    assert "1958 to 2005" in table.notes[0]


def test_a_text_input_gives_a_column_for_each_level_but_the_first(read):
    regions = ["west", "North", "south", "north", "NA", "west", "south"]
    table = read("x,region,y\n" + "".join(f"{n},{r},{n * n}\n" for n, r in enumerate(regions)))

    data = table.dataset(["x", "region"], "y")

    frame = pd.DataFrame({"r": [r.lower() for r in regions if r != "NA"]})
    assert data.x_names == ("x", "region=south", "region=west")
    assert data.x[:, 1:].tolist() == pd.get_dummies(frame, drop_first=True).to_numpy().tolist()
    assert '"North" is the base' in table.notes[0]


def test_a_guessed_encoding_is_shown_and_can_be_named(read):
    assert "--encoding" in read("키,y\n" + ROWS, "cp949").notes[0]
    assert '"Рост"' in read("Рост,Вес\n" + ROWS, "cp1251").notes[0]
    assert read("키,y\n" + ROWS, "cp949", encoding="cp949").names == ("키", "y")
    assert read("身長,体重\n" + ROWS, "shift_jis", encoding="shift_jis").names == ("身長", "体重")
    assert not read("몸무게,größe\n" + ROWS).notes


@pytest.mark.parametrize(
    ("content", "settled", "message"),
    [
        (workbook(*SHEET, Z1048576="a"), {}, "stray cell, Z1048576"),
        (gzip.compress(ROWS.encode())[:-9], {}, "damaged gzip"),
        (PUBLISHED["Parquet"][:-9], {}, "as Parquet"),
        (PUBLISHED["ARFF"].replace("real", "string"), {}, "as ARFF"),
        (PUBLISHED["ARFF"].split("@data")[0], {}, "as ARFF"),
        (PUBLISHED["JSON lists"][:-3], {}, "as JSON"),
        ("[" * 100_000, {}, "as JSON"),
        ('{"x": 1, "y": 2}', {}, "no one table"),
        ('{"x": [1, 2], "y": [1]}', {}, "one length"),
        (PUBLISHED["Parquet"], {"header": 2}, "Leave out --header"),
        (ROWS, {"encoding": "rot13"}, 'no --encoding "rot13"'),
        (b"x,\xff\n1,2\n", {"encoding": "utf-8"}, "--encoding"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 25 else "",
)
def test_a_refusal_names_the_cause(read, content, settled, message):
    with pytest.raises(InputError, match=message):
        read(content, **settled).dataset()


def test_a_far_cell_that_is_only_coloured_does_no_harm(read):
    book = openpyxl.load_workbook(io.BytesIO(workbook(*SHEET)))
    book.active["Z1048576"].fill = openpyxl.styles.PatternFill("solid", "FF0000")
    book.save(file := io.BytesIO())

    assert read(file.getvalue()).dataset().y.tolist() == Y


@pytest.mark.parametrize(
    "cells", ["2005-06 2006-07 2007-08 2008-09", "200506 200607 200708 200809"]
)
def test_seasons_are_years(read, cells):
    assert read(series(cells)).dataset().x[:, 0].tolist() == [2005, 2006, 2007, 2008]


@pytest.mark.parametrize(
    "text", ["x,y\n1,1,050\n2,1,250\n3,2,310", "x y\n7 1 050\n8 1 250\n9 2 310"]
)
def test_a_number_that_the_separator_splits_is_not_taken_for_row_names(read, text):
    with pytest.raises(InputError, match="has 3 cell"):
        read(text)


def test_rows_that_a_stray_quote_swallows_are_pointed_out(read):
    (note,) = read('town,x,y\nAyr,1,2\n",2,4\n",3,7\nEly,4,8\n').notes

    assert "inside quotes" in note


def test_a_first_row_unlike_all_others_is_pointed_out(read):
    table = read("x,y\n450,600\n" + ROWS)
    table.dataset()

    assert table.notes[0].startswith("Kept line 2, far from all others")
