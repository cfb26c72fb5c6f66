"""One small table, saved in the ways that people and programs save it."""

import csv
import io
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gdmath.base import FitError
from gdvid.errors import InputError
from gdvid.inputs.tables import decoding, delimited, limits, read_table

X, Y = [0.5, 2.3, -2.9], [1400.5, 1900.0, 3200.25]
ROWS = "0.5,1400.5\n2.3,1900\n-2.9,3200.25\n"
PLAIN = "weight,height\n" + ROWS


SAVED = {
    "plain": PLAIN,
    "tabs": PLAIN.replace(",", "\t"),
    "pipes": PLAIN.replace(",", "|"),
    "semicolons": PLAIN.replace(",", ";"),
    "decimal commas": PLAIN.replace(",", ";").replace(".", ","),
    "decimal commas and spaces": PLAIN.replace(",", " ").replace(".", ","),
    "quoted decimal commas": 'weight,height\n"0,5","1400,5"\n"2,3",1900\n"-2,9","3200,25"',
    "aligned": "  weight   height\n   0.5\t 1400.5 \n   2.3   1900\n  -2.9   3200.25\n",
    "spaces after commas": 'weight, "height"\n0.5, "1,400.5"\n2.3, "1,900"\n-2.9, "3,200.25"\n',
    "CRLF": PLAIN.replace("\n", "\r\n"),
    "CR": PLAIN.replace("\n", "\r"),
    "BOM": "\ufeff" + PLAIN,
    "no last line end": PLAIN.strip(),
    "empty rows": "\n" + PLAIN.replace("\n", "\n\n,\n  \n"),
    "trailing separator": PLAIN.replace("\n", ",\n"),
    "trailing separator below the header": "weight,height\n" + ROWS.replace("\n", ",\n"),
    "trailing separator in the header": "weight,height,\n" + ROWS,
    "empty first column": "".join(f",{line}\n" for line in PLAIN.split()),
    "side note": "weight,height,,\n0.5,1400.5,,checked\n2.3,1900,,\n-2.9,3200.25,,\n",
    "title": "Mice, spring 2024\n\n" + PLAIN,
    "padded title": "Mice,\n2024,\n,\n" + PLAIN,
    "metadata": "Author,Kim\nExported,2024-01-05\nRows,3\n" + PLAIN,
    "a number in the title": "Year,2024\nname,weight,height\n"
    + "".join(f"m,{r}\n" for r in ROWS.split()),
    "comments": "# mice\n" + PLAIN.replace("1900\n", "1900\n# again, by Kim\n#checked\n"),
    "many comments": "# a remark\n" * 500 + PLAIN,
    "sep line": "sep=;\n" + PLAIN.replace(",", ";"),
    "savetxt": "# " + PLAIN,
    "savetxt with spaces": "# " + PLAIN.replace(",", " "),
    "units row": "weight,height\n(g),mm\n" + ROWS,
    "markdown": "|weight|height|\n|---|--:|\n|0.5|1400.5|\n|2.3|1900|\n|-2.9|3200.25|\n",
    "write.csv": '"","weight","height"\n"1",0.5,1400.5\n"2",2.3,1900\n"3",-2.9,3200.25\n',
    "write.table": '"weight" "height"\n"1" 0.5 1400.5\n"2" 2.3 1900\n"3" -2.9 3200.25\n',
    "thousands points": "weight;height\n0,5;1.400,5\n2,3;1.900\n-2,9;3.200,25\n",
    "thousands spaces": "weight;height\n0,5;1 400,5\n2,3;1\u202f900\n-2,9;3\xa0200,25\n",
    "currency": 'weight,height\n$0.50,"1,400.50 €"\n$2.30,1900 €\n-$2.90,"3,200.25 €"\n',
    "percent": "weight,height\n0.5%,1400.5\n2.3%,1900\n-2.9 %,3200.25\n",
    "typographic minus": PLAIN.replace("-", "−"),
    "accounting minus": PLAIN.replace("-2.9", "(2.9)"),
    "trailing minus": PLAIN.replace("-2.9", "2.9-"),
    "exponents": "weight,height\n5e-1,1.4005E+03\n+2.3,1900.\n-.29e1,3200.25\n",
    "total below": PLAIN + "Total,6500.75\n\nSource: the lab\n",
    "total above": "weight,height\n합계,6500.75\n" + ROWS,
}


@pytest.mark.parametrize("text", SAVED.values(), ids=SAVED)
def test_every_way_of_saving_gives_the_same_data(read, text):
    data = read(text).dataset()

    assert (data.x[:, 0].tolist(), data.y.tolist()) == (X, Y)
    assert (data.x_names, data.y_name, data.rows_dropped) == (("weight",), "height", 0)


@pytest.mark.parametrize("text", [ROWS, "Mice\n" + ROWS, ROWS.replace(",", ";").replace(".", ",")])
def test_a_file_without_a_header_keeps_its_first_row(read, text):
    table = read(text)

    assert table.names == ("Column 1", "Column 2")
    assert table.dataset().y.tolist() == Y


def test_numbers_can_be_names_or_data(read):
    assert read("0,1,2\n0.5,1.0,2.5\n1.5,2.0,3.5\n").names == ("0", "1", "2")
    assert read("0,1\n0.5,1.5\n1,2.5\n").dataset().rows == 3
    with pytest.raises(InputError, match="column names or a point"):
        read("0,1\n0.5,1.5\n1.5,2.5\n")
    assert '"2020" as names' in read("x,2020\n1,2\n3,5\n").notes[0]
    assert read("land,2019,2020\nA,1,2\nB,3,5\n").names == ("land", "2019", "2020")
    assert read("2019,2020\n2020,2022\n2021,2023\n").dataset().rows == 3


@pytest.mark.parametrize("rows", [[[1, 2.5], [2.5, 4]], np.random.default_rng(0).random((5, 2))])
def test_the_numbers_that_pandas_writes_above_an_array_are_not_a_point(read, rows):
    table = read(pd.DataFrame(rows).to_csv(index=False))

    assert (table.names, table.dataset().rows) == (("0", "1"), len(rows))


@pytest.mark.parametrize(
    ("names", "encoding"),
    [
        (("Temp (°C)", "Sales"), "cp1252"),
        (("dose µg", "effect"), "cp1252"),
        (("Größe", "Maße"), "cp1252"),
        (("x", "값"), "cp949"),
        (("커피숖", "매출"), "cp949"),
        (("größe", "prix €"), "cp1252"),
        (("몸무게", "키"), "cp949"),
        (("Temp (°C)", "Dose (µg)"), "cp1252"),
        (("Рост", "Вес"), "cp1251"),
        (("몸무게", "größe"), "utf-16"),
        (("몸무게", "größe"), "utf-8-sig"),
        (('price_$ <b> #read("x") // 50%', "# of rooms"), "utf-8"),
    ],
)
def test_names_survive(read, names, encoding):
    assert read(",".join(names) + "\n" + ROWS, encoding).names == names


def test_a_rare_syllable_far_down_a_korean_file_is_read(read, monkeypatch):
    monkeypatch.setattr(decoding, "BLOCK_BYTES", 64)

    table = read("x,y,가게\n" + "1,2,빵집\n" * 100 + "3,4,커피숖\n", "cp949")

    assert table.cells()[-1] == ["3", "4", "커피숖"]


def test_an_accent_far_down_the_file_sets_the_encoding(read, monkeypatch):
    monkeypatch.setattr(decoding, "BLOCK_BYTES", 64)

    table = read("x,y,town\n" + "1,2,Bern\n" * 100 + "3,4,Zürich\n", "cp1252")

    assert table.cells()[-1] == ["3", "4", "Zürich"]


@pytest.mark.parametrize("gap", ["", " ", "NA", "N/A", "#N/A", "NaN", "null", "n/a", "-"])
def test_rows_with_a_gap_are_dropped_and_counted(read, gap):
    data = read(f"x,y,note\n{gap},1,a\n1,2,{gap}\n\n2,{gap},b\n3,5,c\n").dataset()

    assert (data.y.tolist(), data.rows_dropped) == ([2, 5], 2)


def test_what_is_left_out_is_noted(read):
    table = read("Mice\nx,y,z\n1,2,3\n4,5\n6,7,8\nTotal,14,11\n")
    table.dataset(["x"], "z")

    title, short, total, gap = table.notes
    assert "1 line" in title
    assert "line 4" in short
    assert '"Total" (line 6)' in total
    assert "1 row(s) with a missing value, first on line 4" in gap


def test_of_two_rows_of_words_the_lower_is_the_header_and_the_user_is_told(read):
    (note,) = read("x,y\nabc,def\n2,3\n3,4\n").notes

    assert 'the header ("abc", "def"). --header' in note


def test_a_label_that_only_looks_like_a_summary_is_kept(read):
    assert read("state,x,y\nND,1,2\nNE,2,3\nSD,3,5\n").dataset().rows == 3
    assert read("grade,x,y\nAverage,1,2\nGood,2,3\nAverage,3,5\n").dataset().rows == 3


@pytest.mark.parametrize(
    ("text", "y"),
    [
        ('x,y\n1,"1,234"\n2,"2,345"\n', [1234, 2345]),
        ("x;y\n1;1,234\n2;0,345\n", [1.234, 0.345]),
        ("x;y\n1,5;1,234\n2;2,345\n", [1.234, 2.345]),
        ("x;y\n1,5;1.234\n2;2.345\n", [1234, 2345]),
        ("x\ty\n1.5\t1,234\n2\t2,345\n", [1234, 2345]),
        ("x\ty\n1\t1.234\n2\t2.345\n", [1.234, 2.345]),
    ],
)
def test_the_rest_of_the_file_settles_a_doubtful_separator(read, text, y):
    assert read(text).dataset().y.tolist() == y


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("x,y\n1,2\n2,abc\n3,4\n", 'line 3: "abc" in column "y" is not a number'),
        ("x,y\nabc,2\n2,3\n3,4\n", 'line 2: "abc" in column "x"'),
        ('T\n\n# c\nx,y,n\n1,2,"a\nb"\n\n# c\n2,3\n3,4o,c\n', 'line 10: "4o"'),
        ("1,abc\n2,3\n4,5\n6,7\n", 'line 1: "abc" in column "Column 2"'),
        ("hours,pass\nabc,yes\n2,no\n3,yes\n", 'line 2: "abc" in column "hours"'),
        ("x,y\n1,<0.1\n2,<0.1\n3,5\n", '"<0.1"'),
        ("x,y\n1,2\n2,inf\n", 'line 3: "inf" in column "y" is not a finite'),
        ("x,y\n1,2\n2,1e999\n", 'line 3: "1e999"'),
        ("x;y\n1;1,234\n2;2,345\n", 'line 2: "1,234" in column "y" is ambiguous: 1234 or 1.234'),
        ("x;y\n1;1.234\n2;2.345\n", "is ambiguous"),
        (
            "x;y\n1;1,5\n2;2.5\n3;3,5\n",
            'line 3: "2.5" in column "y" does not use the decimal comma',
        ),
        ("x,y\n1,5%\n2,0.07\n", 'line 3: "0.07" in column "y" is not in the unit of line 2'),
        ("x,y\n1,$5\n2,€7\n", "not in the unit"),
        ("x,y\n1,5 kg\n2,7 kg\n3,8 kg\n", r'"y" holds "5 kg" \(line 2\)'),
        ("x,y\n1,\n2,\n", '"y" has no values'),
        ("x,y\n1,2\n2,1,500\n3,4\n", 'line 3: "2,1,500" has 3 cell'),
        ("x,y\n1,5,2,5\n2,5,3,5\n", 'line 2: "1,5,2,5" has 4 cell'),
        ("x y z\n1 2 3\n4 5\n6 7 8\n", 'line 3: "4 5" has 2 cell'),
        ('x,y,n\n1,2,a\n2,3,"b\n3,4,c\n', "line 3: a quote"),
        ('x,y\n1,2\n\n"2,3\n3,4\n', "line 4: a quote"),
        ("x,y\n", "a header but no rows"),
        ("", "is empty"),
        ("\n \n", "is empty"),
        (np.random.default_rng(0).bytes(2000), "neither a workbook nor text"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\1", "neither a workbook nor text"),
        (b"PK\x03\x04 cut short", "cannot be opened as a workbook"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_a_refusal_names_the_cause(read, text, message):
    with pytest.raises(InputError, match=message) as refusal:
        read(text).dataset()
    assert "\n" not in str(refusal.value)


def test_bad_paths(tmp_path):
    (tmp_path / "mice.csv").write_text(PLAIN)

    with pytest.raises(InputError, match=r'no file .*mise.csv.*Did you mean "mice.csv"'):
        read_table(tmp_path / "mise.csv")
    with pytest.raises(InputError, match="is a folder"):
        read_table(tmp_path)
    with pytest.raises(InputError, match="Leave out --sheet"):
        read_table(tmp_path / "mice.csv", sheet="Data")


@pytest.mark.parametrize("limit", ["MAX_ROWS", "MAX_COLUMNS", "MAX_TEXT_BYTES"])
def test_limits(read, monkeypatch, limit):
    monkeypatch.setattr(limits, limit, 1)

    with pytest.raises(InputError, match="limit"):
        read(PLAIN)


def test_standard_input(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(PLAIN.encode("utf-16"))))

    assert read_table("-").dataset().y.tolist() == Y


def test_importing_the_reader_loads_no_heavy_library():
    code = "import sys, gdvid.inputs.tables; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()

    assert "gdvid.inputs.tables" in loaded
    assert not {"pyarrow", "python_calamine", "chardet"} & set(loaded)


def test_rows_and_line_numbers_hold_across_blocks(read, monkeypatch):
    monkeypatch.setattr(delimited, "BLOCK_CHARACTERS", 200)
    notes = ["", ',"two\r\nlines"', ",plain"]
    text = "x,y,note\r\n" + "".join(f"{i},{i / 8}{notes[i % 3]}\r\n" for i in range(900))

    assert read(text).dataset().y.tolist() == [i / 8 for i in range(900)]
    with pytest.raises(InputError, match='line 1202: "oops"'):
        read(text + "900,oops,\r\n").dataset()


finite = st.floats(1e-20, 1e20) | st.floats(-1e20, -1e-20)
words = st.text('ab ,;"\n\t|é', max_size=8)


@given(st.lists(st.tuples(finite, words, finite), min_size=2), st.sampled_from(",;\t|"))
def test_what_the_csv_module_writes_reads_back_exactly(read, rows, separator):
    rows = [(0.5, "a", 0.25), *rows]
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows([("x", "note", "y"), *rows])

    table = read(text.getvalue(), missing=("none",))

    data = table.dataset(["x"], "y")
    notes = [row[1] for row in table.cells()]
    assert list(zip(data.x[:, 0], notes, data.y, strict=True)) == rows


FRAGMENTS = [*',,;\t "#\n\n\r.-%$(x', "1", "23", "NA", "1,2\n", "2024-01-02", "Total", "sep="]


@settings(max_examples=200)
@given(st.lists(st.sampled_from(FRAGMENTS), max_size=30).map("".join))
def test_any_text_gives_data_or_a_one_line_refusal(read, text):
    try:
        data = read(text).dataset()
    except (InputError, FitError) as refusal:
        assert len(str(refusal).splitlines()) == 1
    else:
        assert np.isfinite(data.y).all()
