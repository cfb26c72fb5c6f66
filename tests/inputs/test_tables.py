"""Choosing columns, and what they may hold."""

from datetime import UTC, date, datetime

import numpy as np
import pyarrow as pa
import pytest

from gdvid.errors import InputError
from gdvid.inputs.tables import read_table

MICE = {
    "name": ["a", "b", "c"],
    " Weight ": [1, 2, 3],
    "Height": [4.5, None, 6.5],
    "Age": [7, 8, 10],
    "fed": ["yes", "no", "yes"],
}


def test_columns_by_name_in_any_case_or_by_position():
    data = read_table(MICE).dataset(["WEIGHT", "4"], " height")

    assert (data.x_names, data.y_name, data.rows_dropped) == (("Weight", "Age"), "Height", 1)
    assert (data.x.tolist(), data.y.tolist()) == ([[1, 7], [3, 10]], [4.5, 6.5])


def test_kinds_of_column():
    table = read_table({**MICE, "male": [0.0, 1.0, 1.0], "cage": [4, 5, 4]})

    assert table.numeric_columns() == ("Weight", "Height", "Age", "male", "cage")


def test_the_one_column_that_remains_is_taken():
    table = read_table({"a": [1, 2], "label": ["p", "q"], "b": [3, 5]})

    assert table.dataset(x=["b"]).y_name == "a"
    assert table.dataset(y="a").x_names == ("b",)


@pytest.mark.parametrize(
    ("x", "y", "message"),
    [
        ([], None, 'several columns .*"Weight", "Height", "Age". Choose with --x and --y'),
        (["Age"], None, '"Weight", "Height". Choose with --y'),
        (["wieght"], "Age", 'no column "wieght". Did you mean "Weight"'),
        (["0"], "Age", "position from 1 to 5"),
        (["6"], "Age", "position from 1 to 5"),
        (["Age"], "age", '"Age" is chosen twice'),
        (["name"], "Age", 'row 1: "a" in column "name" is not a number'),
        (["Age"], "name", 'row 3: "c" .* two classes'),
    ],
)
def test_a_bad_choice_lists_the_good_ones(x, y, message):
    with pytest.raises(InputError, match=message):
        read_table(MICE).dataset(x, y)


def test_a_name_used_twice_needs_a_position():
    table = read_table({"a": [1, 2], "A": [3, 5], " a": [4, 9]})

    assert table.dataset(["A"], "3").y.tolist() == [4, 9]
    with pytest.raises(InputError, match="position: 1 or 3"):
        table.dataset(["a"], "A")


@pytest.mark.parametrize(
    ("zero", "one"),
    [("no", "yes"), ("FALSE", "TRUE"), ("fail", "pass"), ("불합격", "합격"), ("not spam", "junk")],
)
def test_the_natural_class_is_positive(zero, one):
    data = read_table({"x": [1, 2, 3, 4], "y": [one, zero, "NA", one.title()]}).dataset()

    assert (data.classes, data.y.tolist(), data.rows_dropped) == ((zero, one), [1, 0, 1], 1)


@pytest.mark.parametrize(
    "cells",
    [
        ["2024-02-03", "2024-12-25"],
        ["2024/2/3", "2024/12/25"],
        ["03/02/2024", "25/12/2024"],
        ["2/3/24", "12/25/24"],
        ["3.2.2024", "25.12.2024"],
        ["3 Feb 2024", "25-Dec-24"],
        ["February 3, 2024", "Dec 25 2024"],
        ["2024. 2. 3.", "2024년 12월 25일"],
        ["2024-02-03T09:00:00+09:00", "2024-12-24 18:30-05:30"],
        ["2/3/2024 12:00 AM", "12/25/2024 0:00:00"],
        [date(2024, 2, 3), datetime(2024, 12, 25, tzinfo=UTC)],
        np.array(["2024-02-03", "2024-12-25"], "datetime64[ns]"),
    ],
    ids=lambda cells: str(cells[0]),
)
def test_dates_count_days_since_1970(cells):
    data = read_table({"sales": [1, 2], "day": cells}).dataset()

    days = [(day - date(1970, 1, 1)).days for day in (date(2024, 2, 3), date(2024, 12, 25))]
    assert data.x_is_date
    assert data.x[:, 0].tolist() == days


def test_times_are_fractions_of_a_day():
    data = read_table({"t": ["Jan 2, 1970 6:00 PM", "", "1970-02"], "y": [1, 2, 3]}).dataset()

    assert (data.x[:, 0].tolist(), data.rows_dropped) == ([1.75, 31], 1)


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        (["01/01/2024", "01/02/2024"], 'row 2: "01/02/2024" .* day or month first'),
        (["2023-02-28", "2023-02-29"], 'row 2: "2023-02-29" .* not a date'),
        (["13/01/2024", "01/13/2024"], "not a date"),
    ],
)
def test_doubtful_dates_are_refused(cells, message):
    with pytest.raises(InputError, match=message):
        read_table({"day": cells, "y": [1, 2]}).dataset()


def test_arrays_and_frames_keep_every_digit():
    values = np.random.default_rng(0).normal(size=(50, 2)) * [1e-9, 1e12]
    frame = pa.table({"a": values[:, 0], "b": values[:, 1]})

    for source in (values, values.tolist(), frame, np.rec.fromarrays(values.T, names="a,b")):
        data = read_table(source).dataset()
        assert np.array_equal(np.column_stack([data.x, data.y]), values)


def test_a_float_is_never_read_as_thousands():
    data = read_table({"x": ["1,5", "2,5"], "y": [1.234, 2.345]}).dataset()

    assert (data.x[:, 0].tolist(), data.y.tolist()) == ([1.5, 2.5], [1.234, 2.345])


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ({"x": [1, 2], "y": [1]}, "one length"),
        ({"x": [1, 2], "y": 3}, "a value a row"),
        ({"x": [1, 2], "y": np.array([1, np.inf])}, 'row 2: "inf"'),
        ({"x": [1, None], "y": [None, 2]}, "no row with a value in each"),
        ([[1, 2], [3]], "not a table"),
        (None, "not a table"),
        ({}, "is empty"),
    ],
)
def test_bad_data_in_memory(source, message):
    with pytest.raises(InputError, match=message):
        read_table(source).dataset()
