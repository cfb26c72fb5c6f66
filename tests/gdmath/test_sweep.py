"""Seeded random tables of every scale. GDMATH_SWEEP=300 runs the whole sweep."""

import json
import os

import numpy as np
import pytest
from pytest import approx

import gdmath as gd

pytestmark = [
    pytest.mark.filterwarnings("error"),
    pytest.mark.parametrize("seed", range(int(os.environ.get("GDMATH_SWEEP", "25")))),
]


def random_table(seed):
    random = np.random.default_rng(seed)
    rows = round(2 * 50_000 ** random.random())
    x = random.normal(size=rows) if seed % 2 else random.lognormal(size=rows)
    y = random.normal() * x + random.choice([0, 0.01, 0.3, 3]) * random.normal(size=rows)
    if seed % 7 == 0:
        y[0] += 1e4

    def place(column):
        offset = random.choice([0, 1, -1]) * 10 ** random.uniform(0, 6)
        return (column + offset) * 10 ** random.uniform(-9, 12)

    return gd.Dataset(place(x), place(y))


def fits_and_answers(data):
    """Each fit with NumPy's answer to it, and a measure of a line's RMS miss in SD of y."""
    x, y = data.x[:, 0], data.y
    design = np.column_stack([np.ones(data.rows), (x - x.mean()) / x.std()])
    level, tilt = np.linalg.lstsq(design, (y - y.mean()) / y.std())[0] * y.std()
    slope, held = tilt / x.std(), gd.held_slope(data)
    line = np.array([y.mean() + level - slope * x.mean(), slope])
    intercept = np.array([np.mean(y - held * x)])
    return [
        (gd.LineFit(data, "mse", gd.needs_standardizing(data)), line),
        (gd.InterceptFit(data, held, "mse"), intercept),
    ]


def fitted_miss(data, result, answer):
    change = np.polynomial.polynomial.polyval(data.x[:, 0], result - answer)
    return np.sqrt(np.mean(change**2)) / data.y.std()


def coefficient_miss(data, result, answer):
    """Relative, except that a coefficient of about zero is measured against its natural size."""
    natural = data.y.std() / np.array([1, data.x.std()])[: len(answer)]
    return (np.abs(result - answer) / np.maximum(np.abs(answer), 0.01 * natural)).max()


def test_default_settings_converge_on_the_exact_fit(seed):
    data = random_table(seed)
    for fit, answer in fits_and_answers(data):
        trace = gd.solve(fit)
        assert (trace.outcome, trace.reason) == ("converged", "small_step")
        assert fitted_miss(data, trace.result, answer) <= 0.002
        assert coefficient_miss(data, trace.result, answer) <= 0.001


def test_any_rate_gets_a_true_outcome(seed):
    data, random = random_table(seed), np.random.default_rng([seed, 1])
    for fit, answer in fits_and_answers(data):
        rate = 10 ** random.uniform(-6, 2)
        trace = gd.solve(fit, learning_rate=rate, min_step=[None, 0.001][seed % 2], max_steps=1000)
        json.dumps(trace.as_dict(), allow_nan=False)
        is_right = (
            fitted_miss(data, trace.result, answer) <= 0.002
            and coefficient_miss(data, trace.result, answer) <= 0.005
        )
        design = fit.design(data.x)
        is_unstable = rate > data.rows / np.linalg.norm(design, 2) ** 2
        is_tiny = np.abs(trace.steps[-1].size).max() < trace.limits.min_step

        assert (trace.outcome == "converged") == is_right
        assert (trace.outcome == "diverged") == (is_unstable and not is_tiny)
        assert (trace.outcome == "stopped_early") == (is_tiny and not is_right)
        assert trace.outcome != "max_steps" or len(trace.steps) == 1000


def test_the_held_line_starts_low_and_can_reach_the_data(seed):
    data = random_table(seed)
    (line, _), (fit, best) = fits_and_answers(data)
    tilt = fit.residuals(best) - line.residuals(line.optimum)

    assert tilt.std() <= 0.011 * data.y.std()
    assert (best[0] - gd.low_start(fit)) / data.y.std() == approx(1.5, abs=0.25)
