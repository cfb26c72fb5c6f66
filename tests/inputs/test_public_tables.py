"""Real files give their published fits."""

import json

import numpy as np
import pytest

from gdvid.errors import InputError
from gdvid.inputs.tables import read_table

FITS = [
    ("penguins.csv", ["flipper_length_mm"], "body_mass_g", [-5780.831, 49.68557]),
    ("penguins_raw.csv", ["Flipper Length (mm)"], "Body Mass (g)", [-5780.831, 49.68557]),
    ("galton.csv", [], None, [23.94153, 0.646291]),
    ("mtcars.csv", ["wt"], "mpg", [37.2851, -5.3445]),
    ("faithful.csv", [], "eruptions", [-1.874016, 0.075628]),
    ("iris.csv", ["Petal.Length"], "Petal.Width", [-0.363076, 0.415755]),
    ("Advertising.csv", ["TV"], "Sales", [7.032594, 0.047537]),
    ("ex1data1.txt", [], None, [-3.895781, 1.193034]),
    ("ex1data2.txt", ["1", "2"], None, [89597.91, 139.2107, -8738.019]),
    ("winequality-red.csv", ["alcohol"], "quality", [1.874975, 0.360842]),
    ("crime_in_Seoul_cp949.csv", ["절도 발생"], "절도 검거", [67.35664, 0.351600]),
    ("CCTV_result_utf8.csv", ["인구수"], "소계", [645.0665, 0.00130916]),
]


def with_intercept(data):
    return np.column_stack([np.ones(data.rows), data.x])


def least_squares(data):
    return np.linalg.lstsq(with_intercept(data), data.y)[0]


@pytest.mark.parametrize(("name", "x", "y", "answer"), FITS, ids=[fit[0] for fit in FITS])
def test_least_squares(tables, name, x, y, answer):
    data = read_table(tables / name).dataset(x, y)

    assert least_squares(data) == pytest.approx(answer, rel=1e-5)


@pytest.mark.parametrize("number", "1234")
def test_anscombe(tables, number):
    data = read_table(tables / "anscombe.csv").dataset([f"x{number}"], f"y{number}")

    assert least_squares(data) == pytest.approx([3, 0.5], rel=1e-3)


@pytest.mark.parametrize(
    ("name", "x", "answer"),
    [
        ("hours_of_study.csv", [], [-4.0777, 1.5046]),
        ("ex2data1.txt", ["1", "2"], [-25.161, 0.206, 0.201]),
    ],
)
def test_logistic(tables, name, x, answer):
    data = read_table(tables / name).dataset(x)

    design, fit = with_intercept(data), np.zeros(len(answer))
    for _ in range(20):  # Newton's method
        p = 1 / (1 + np.exp(-design @ fit))
        fit += np.linalg.solve(design.T * p * (1 - p) @ design, design.T @ (data.y - p))
    assert fit == pytest.approx(answer, abs=5e-4)


def test_decimal_commas(tables):
    path = tables / "AirQualityUCI_decimal_comma.csv"
    table = read_table(path, missing=("none",))

    data = table.dataset(table.numeric_columns()[:-1])

    lines = path.read_text().replace(",", ".").splitlines()
    expected = np.loadtxt(lines, delimiter=";", skiprows=1, usecols=range(1, 14))
    assert np.array_equal(np.column_stack([data.x, data.y]), expected)


def test_the_code_for_a_gap_in_the_air_quality_table_is_noticed(tables):
    with pytest.raises(InputError, match="--missing -200"):
        read_table(tables / "AirQualityUCI_decimal_comma.csv").dataset(["T"], "CO(GT)")


def test_nist_below_its_sixty_lines_of_preamble(tables):
    paths = sorted((tables / "nist").glob("*.dat"))
    assert paths
    for path in paths:
        table = read_table(path, header=60)

        data = table.dataset(table.names[1:], "y")

        expected = np.loadtxt(path, skiprows=60)
        assert np.array_equal(np.column_stack([data.y, data.x]), expected), path.name


def test_csv_spectrum(tables):
    paths = sorted((tables / "csv-spectrum" / "csvs").glob("*.csv"))
    assert paths
    for path in paths:
        table = read_table(path)

        rows = [dict(zip(table.names, row, strict=True)) for row in table.cells()]

        expected = (path.parents[1] / "json" / f"{path.stem}.json").read_bytes()
        assert rows == json.loads(expected), path.name
