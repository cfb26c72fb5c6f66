"""Public tables against their published and certified answers."""

import csv
import re

import numpy as np
import pytest
from pytest import approx

import gdmath as gd
from gdvid.inputs.formulas import parse_formula


def named(path, x, y):
    with path.open(newline="") as file:
        pairs = [(row[x], row[y]) for row in csv.DictReader(file)]
    return gd.Dataset(*np.array([pair for pair in pairs if "NA" not in pair], dtype=float).T)


def headerless(path):
    table = np.loadtxt(path, delimiter=",")
    return gd.Dataset(table[:, :-1], table[:, -1])


def nist(tables, name):
    """The data, and a row of the header's numbers for each parameter."""
    lines = (tables / "nist" / f"{name}.dat").read_text().splitlines()
    table = np.loadtxt(lines[60:])
    rows = [re.match(r"\s+[Bb]\d+\s+=?\s*(-?\d.*)", line) for line in lines[25:60]]
    header = np.array([row[1].split() for row in rows if row], dtype=float)
    return gd.Dataset(table[:, 1:], table[:, 0]), header


@pytest.mark.parametrize(
    ("file", "x", "y", "published"),
    [
        ("penguins.csv", "flipper_length_mm", "body_mass_g", [-5780.831, 49.68557]),
        ("galton.csv", "parent", "child", [23.94153, 0.646291]),
        ("mtcars.csv", "wt", "mpg", [37.2851, -5.3445]),
        ("Advertising.csv", "TV", "Sales", [7.032594, 0.047537]),
        ("faithful.csv", "waiting", "eruptions", [-1.874016, 0.075628]),
    ],
)
def test_default_settings_reach_the_published_line(tables, file, x, y, published):
    data = named(tables / file, x, y)
    trace = gd.solve(gd.LineFit(data, "mse", gd.needs_standardizing(data)))

    assert trace.outcome == "converged"
    assert trace.result == approx(published, rel=2e-4)
    assert 0.2 <= 1 - trace.problem.gap(trace.path[1]) / trace.problem.gap(trace.path[0]) <= 0.6
    assert (np.abs(trace.path[0] - trace.problem.optimum) >= 0.5).all()


def test_1500_raw_steps_on_ex1data1(tables):
    fit = gd.LineFit(headerless(tables / "ex1data1.txt"), "half-mse")
    trace = gd.descend(fit, gd.Plain(0.01), [0, 0], limits=gd.Limits(0, 1500))

    assert trace.result == approx([-3.6303, 1.1664], abs=5e-5)
    assert trace.optimum == approx([-3.895781, 1.193034], abs=5e-7)
    assert trace.outcome == "max_steps"


def test_house_prices_on_two_columns(tables):
    trace = gd.solve(gd.LineFit(headerless(tables / "ex1data2.txt"), "mse", standardize=True))
    assert trace.outcome == "converged"
    assert trace.result == approx([89597.91, 139.2107, -8738.019], rel=2e-4)


def test_logistic_regression(tables):
    hours = gd.solve(gd.LogisticFit(named(tables / "hours_of_study.csv", "hours", "pass")))
    exams = gd.solve(gd.LogisticFit(headerless(tables / "ex2data1.txt")))

    assert hours.outcome == exams.outcome == "converged"
    assert hours.result == approx([-4.0777, 1.5046], rel=2e-4)
    assert [f"{value:.3g}" for value in exams.result] == ["-25.2", "0.206", "0.201"]


@pytest.mark.parametrize(
    ("name", "model"),
    [("Misra1a", "a*(1-exp(-b*x))"), ("DanWood", "a*x^b"), ("Rat42", "a/(1+exp(b-c*x))")],
)
def test_curves_reach_the_certified_values(tables, name, model):
    data, header = nist(tables, name)
    trace = gd.solve(gd.CurveFit(data, parse_formula(model), start=header[:, 1]))

    assert trace.problem.to_user(trace.path[0]) == approx(header[:, 1])
    assert trace.outcome == "converged"
    assert trace.result == approx(header[:, 2], rel=2e-4, abs=0)
    assert trace.optimum == approx(header[:, 2], rel=1e-6, abs=0)


@pytest.mark.parametrize(("name", "degree"), [("Norris", 1), ("Pontius", 2), ("Longley", 1)])
def test_exact_least_squares_to_eight_digits(tables, name, degree):
    data, header = nist(tables, name)
    design = np.hstack([np.ones((data.rows, 1))] + [data.x ** (n + 1) for n in range(degree)])

    assert gd.least_squares(data, degree=degree) == approx(header[:, 0], rel=1e-9, abs=0)
    assert gd.least_squares(design, data.y) == approx(header[:, 0], rel=1e-9, abs=0)


@pytest.mark.parametrize("name", ["Longley", "Filip"])
def test_a_hopeless_valley_gets_a_true_verdict_and_the_exact_fit(tables, name):
    data, header = nist(tables, name)
    fit = gd.PolynomialFit(data, 10) if name == "Filip" else gd.LineFit(data, "mse", True)
    trace = gd.solve(fit)

    assert trace.outcome == "max_steps"
    assert trace.result != approx(header[:, 0], rel=0.01)
    assert trace.optimum == approx(header[:, 0], rel=1e-7, abs=0)
