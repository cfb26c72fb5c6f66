"""Textbook exercises, typed as a lecturer would, give the textbook's answers."""

import logging
from pathlib import Path

import numpy as np
import pytest
from commands import gdvid as command
from rehearsing import board_of, spec_of
from scipy.optimize import curve_fit

import gdvid

STUDY = Path(__file__).parents[1] / "examples" / "study.csv"
HOUSES = {"size": [10, 20, 35], "price": [25, 45, 75]}


def test_one_step_is_the_step_worked_by_hand():
    run = gdvid.trace("surface", data=HOUSES, lr=0.001, start=(0, 0), max_steps=1)

    size, price = map(np.array, HOUSES.values())
    assert run.result == pytest.approx([0.002 * price.mean(), 0.002 * (size * price).mean()])


def test_ngs_homework_needs_no_further_flag(tables):
    settings = {"loss": "half-mse", "lr": 0.01, "start": (0, 0), "max_steps": 1500}

    run = gdvid.trace("surface", data=tables / "ex1data1.txt", **settings)

    assert run.result == pytest.approx([-3.6303, 1.1664], abs=5e-5)


def test_standardizing_is_announced_before_any_number():
    first = command("trace", "surface", "--data", STUDY).stdout.splitlines()[0]
    as_json = command("trace", "surface", "--data", STUDY, "--json")

    assert first.startswith("Standardized")
    assert "--standardize off" in first
    assert as_json.stderr.strip() == first


def test_an_exercise_that_diverges_names_standardizing():
    said = command("trace", "surface", "--data", STUDY, "--lr", "0.1", "--start", "0,0").stdout

    (verdict,) = [line for line in said.splitlines() if line.startswith("diverged")]
    assert "--standardize on" in verdict


def test_python_is_told_what_the_command_would_say(caplog):
    data = {"x": [1, 2, 3, 4, 5, None], "y": ["cat", "dog", "cat", "dog", "dog", "cat"]}
    with caplog.at_level(logging.WARNING, "gdvid"):
        gdvid.trace("logistic", data=data)
        gdvid.trace("models", data=HOUSES, model="Ax+B")

    assert "Left out 1 row(s)" in caplog.text
    assert '"dog" is class 1' in caplog.text
    assert "Read as y = A*x + B, with parameters A, B." in caplog.text


@pytest.mark.parametrize(
    "noise", [{"lr": 0.9}, {"lr": 0.3, "optimizer": "momentum"}, {"lr": 0.4, "batch_size": 1}]
)
def test_a_run_that_noise_keeps_far_away_is_not_hovering(noise):
    run = gdvid.trace("sgd", data=STUDY, **noise)

    assert (run.outcome, run.reason) == ("max_steps", "noisy")


def test_the_automatic_rate_is_stable_for_a_batch_of_one_far_row():
    x, y = np.array([5.0] * 11 + [40]), np.array([*np.linspace(4, 8, 11), 20])

    run = gdvid.trace("sgd", data={"x": x, "y": y}, batch_size=1)

    errors = [np.mean((y - c - m * x) ** 2) for c, m in (run.result, np.polyfit(x, y, 1)[::-1])]
    assert errors[0] < 1.5 * errors[1]


def test_a_run_that_its_decay_rescues_converges():
    run = gdvid.trace("tangent", lr=1, decay=0.05)

    assert run.outcome == "converged"
    assert run.result == pytest.approx([0.950667], abs=5e-4)


YEARS, X = np.arange(1800.0, 2001, 20), np.linspace(0.5, 4, 9)


@pytest.mark.parametrize(
    ("model", "x", "curve", "truth"),
    [
        ("y = ax^4+bx^3+cx^2+dx+e", X - 2, lambda x, *p: np.polyval(p, x), [2, -1, 3, 1, 8]),
        ("a + bX", X, lambda x, a, b: a + b * x, [5, 2]),
        ("ab^x", X, lambda x, a, b: a * b**x, [5, 2]),
        ("ae^(bx)", X, lambda x, a, b: a * np.exp(b * x), [3, 0.4]),
        ("a*x^b", 7 * X, lambda x, a, b: a * x**b, [40, 0.3]),
        ("a*exp(b*x)", YEARS, lambda x, a, b: a * np.exp(b * x), [2e-12, 0.016]),
    ],
)
def test_a_model_as_people_write_it_gives_scipys_fit(model, x, curve, truth):
    y = curve(x, *truth) * (1 + 0.01 * np.random.default_rng(0).normal(size=len(x)))

    run = gdvid.trace("models", data={"x": x, "y": y}, model=model)

    assert run.outcome == "converged"
    assert run.result == pytest.approx(curve_fit(curve, x, y, truth)[0], rel=2e-3, abs=0)


@pytest.mark.parametrize(
    ("function", "start", "bottom"),
    [
        ("(θ-3)²", None, 3),
        ("|x-3|", None, 3),
        ("x² – 6x", None, 3),
        (r"\frac{1}{2}(x-3)^{2}", None, 3),
        ("xe^x", None, -1),
        ("sin x", -1, -np.pi / 2),
        ("w+1/w", None, 1),
        ("-exp(-w^2)", None, 0),
        ("w^4", None, 0),
    ],
)
def test_the_automatic_rate_reaches_the_bottom(function, start, bottom):
    run = gdvid.trace("local-minima", function=function, start=start)

    assert run.outcome == "converged"
    assert run.result == pytest.approx([bottom], abs=0.01)


def test_the_starts_that_gdvid_adds_do_not_explode():
    options = {"function": "(x-2)(x-3)(x-4)(x-7)", "start": 5, "lr": 0.02}
    study = spec_of("local-minima", **options).study.curve

    assert [run.outcome for run in study.scattered] == ["converged"] * 8
    ends = sorted(run.result[0] for run, _ in study.tallies)
    assert ends == pytest.approx([2.399, 6.057], abs=2e-3)
    assert board_of("local-minima", **options).beats


@pytest.mark.parametrize("function", ["w^4", "max(0, |w| - 1)^2"])
def test_a_flat_floor_is_one_valley(function):
    study = spec_of("local-minima", function=function).study.curve

    assert study.luck == "all_alike"


def test_a_wave_is_fitted_at_its_own_frequency_and_not_at_an_alias():
    months = np.arange(1, 25)
    data = {"x": months, "y": 15 + 10 * np.sin(0.5236 * months + 1)}

    run = gdvid.trace("models", data=data, model="A sin(wx+p)+c")

    assert run.outcome == "converged"
    assert abs(run.result[run.parameters.index("w")]) == pytest.approx(0.5236, rel=1e-3)
