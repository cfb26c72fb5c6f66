"""The numbers that the lecture shows for the three points and for the million."""

import numpy as np
import pytest
from pytest import approx

from gdmath import (
    THREE_POINTS,
    InterceptFit,
    Limits,
    LineFit,
    Plain,
    descend,
    held_slope,
    needs_standardizing,
    solve,
    synthetic_line,
)

INTERCEPT = InterceptFit(THREE_POINTS, slope=0.64)
LINE = LineFit(THREE_POINTS)


def test_residuals_and_their_sum_of_squares():
    assert held_slope(THREE_POINTS) == 0.64
    assert INTERCEPT.residuals([0]) == approx([1.08, 0.428, 1.344])
    assert INTERCEPT.evaluate([0])[0] == approx(3.15592)


def test_secants_close_in_on_the_tangent():
    runs = np.array([1, 0.5, 0.1, 0.01])
    secants = (INTERCEPT.losses(runs[:, None]) - INTERCEPT.losses([0])) / runs
    assert secants == approx([-2.704, -4.204, -5.404, -5.674])


@pytest.mark.parametrize("rate", [0.1, None])
def test_eight_steps_to_the_intercept(rate):
    trace = solve(INTERCEPT, start=[0], learning_rate=rate)

    assert [step.gradient[0] for step in trace.steps[:3]] == approx([-5.704, -2.2816, -0.91264])
    intercepts = [0.5704, 0.79856, 0.889824, 0.92633, 0.940932, 0.946773]
    assert trace.path[1:7, 0] == approx(intercepts, abs=5e-7)
    assert (len(trace.steps), trace.outcome, trace.reason) == (8, "converged", "small_step")
    assert trace.result == approx([0.950044], abs=5e-7)
    assert trace.optimum == approx([0.950667], abs=5e-7)
    assert trace.limits == Limits(0.001, 1000)


def test_other_rates_for_the_intercept():
    slow, zigzag, instant = (descend(INTERCEPT, Plain(rate), [0]) for rate in (0.01, 0.3, 1 / 6))

    assert (len(slow.steps), slow.zigzags) == (67, False)
    assert (len(zigzag.steps), zigzag.zigzags) == (35, True)
    assert instant.path[1] == approx(instant.optimum)
    assert not instant.zigzags
    assert INTERCEPT.stable_rate == approx(1 / 3)


def test_the_bowl():
    first = descend(LINE, Plain(0.01), [0, 1]).steps[0]

    assert first.loss == approx(1.06)
    assert first.gradient == approx([-1.6, -0.8])
    assert first.new_params == approx([0.016, 1.008])
    assert LINE.optimum == approx([0.948718, 0.641026], abs=5e-7)
    assert LINE.losses(LINE.optimum) == approx(0.444615, abs=5e-7)
    assert np.linalg.eigvalsh(LINE.hessian) == approx([1.143, 32.757], abs=5e-4)
    assert LINE.stable_rate == approx(0.0611, abs=5e-5)


def test_rate_one_tenth_lowers_the_loss_once_and_then_diverges():
    trace = solve(LINE, start=[0, 1], learning_rate=0.1)

    assert trace.path_losses[1] < trace.path_losses[0] < trace.path_losses[-1] / 10
    assert (trace.outcome, trace.reason) == ("diverged", "blew_up")
    assert len(trace.steps) <= 10


def test_the_usual_minimum_step_stops_early():
    trace = solve(LINE, start=[0, 1], learning_rate=0.01, min_step=0.001)
    assert (len(trace.steps), trace.outcome) == (207, "stopped_early")
    assert trace.result == approx([0.862, 0.678], abs=5e-4)

    crawl = solve(LINE, start=[0, 1], learning_rate=0.001, min_step=0.001)
    assert crawl.outcome == "stopped_early"
    assert crawl.result == approx([0.10, 1.00], abs=5e-3)


@pytest.mark.parametrize("min_step", [1e-5, None])
def test_a_smaller_minimum_step_converges(min_step):
    trace = solve(LINE, start=[0, 1], learning_rate=0.01, min_step=min_step)

    assert (len(trace.steps), trace.outcome, trace.limits.min_step) == (608, "converged", 1e-5)
    assert trace.result == approx([0.9479, 0.6414], abs=5e-5)


def test_a_million_points_by_mini_batch():
    data = synthetic_line()
    trace = solve(LineFit(data, "mse"), start=[0, 1], learning_rate=0.1, batch_size=32)

    assert not needs_standardizing(data)
    assert not needs_standardizing(THREE_POINTS)
    assert (data.rows, len(trace.steps), trace.outcome) == (1_000_000, 300, "hovering")
    assert trace.optimum == approx([0.95, 0.64], abs=0.003)
    assert trace.result == approx(trace.optimum, abs=0.1)
    assert trace.stable_rate == approx(0.2, abs=0.01)
