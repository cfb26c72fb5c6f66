"""Every outcome is true of its run."""

import json

import numpy as np
import pytest
from pytest import approx

import gdmath as gd
from gdvid.inputs.formulas import parse_formula

pytestmark = pytest.mark.filterwarnings("error")

LINE = gd.LineFit(gd.THREE_POINTS)
NOISY = gd.LineFit(gd.synthetic_line(5_000), "mse")


def explore(text, **settings):
    trace = gd.solve(gd.Landscape(parse_formula(text)), **settings)
    json.dumps(trace.as_dict(), allow_nan=False)
    return trace


def test_an_unstable_run_cut_short_has_still_diverged():
    trace = gd.solve(LINE, learning_rate=0.0611, max_steps=20)
    assert (len(trace.steps), trace.outcome) == (20, "diverged")


@pytest.mark.parametrize("rate", [1.0, 1e6, 1e40, 1e60])
@pytest.mark.parametrize("batch_size", [None, 2])
def test_a_diverging_run_stops_soon_with_finite_numbers(rate, batch_size):
    trace = gd.solve(LINE, learning_rate=rate, batch_size=batch_size)

    assert (trace.outcome, trace.reason) == ("diverged", "blew_up")
    assert len(trace.steps) <= 10
    assert np.isfinite(trace.path_losses).all()
    json.dumps(trace.as_dict(), allow_nan=False)


def test_a_decaying_rate_can_recover_from_an_unstable_start():
    fit = gd.InterceptFit(gd.THREE_POINTS, 0.64)
    trace = gd.solve(fit, start=[0], learning_rate=0.7, decay=0.1)

    assert trace.path_losses.max() > 1000 * trace.path_losses[0]
    assert trace.outcome == "converged"


def test_a_start_at_the_optimum_converges_at_once():
    trace = gd.solve(LINE, start=LINE.optimum)
    assert (len(trace.steps), trace.outcome) == (1, "converged")


def test_given_settings_are_obeyed():
    trace = gd.solve(LINE, start=[2, 2], learning_rate=1e-4, min_step=1e-9, max_steps=7)

    assert (trace.learning_rate, trace.limits) == (1e-4, gd.Limits(1e-9, 7))
    assert (len(trace.steps), trace.outcome, trace.reason) == (7, "max_steps", "step_limit")


@pytest.mark.parametrize("settings", [{}, {"learning_rate": 0.002}, {"optimizer": "momentum"}])
def test_the_reported_limits_give_the_same_run_again(settings):
    trace = gd.solve(LINE, **settings)
    again = gd.descend(LINE, trace.optimizer, trace.path[0], limits=trace.limits)
    assert np.array_equal(again.path, trace.path)


def test_converged_needs_close_fitted_values():
    fit = gd.InterceptFit(gd.Dataset([0, 1, 2, 3], [999, 1001, 999, 1001]), slope=0)
    assert fit.is_solved(np.array([1000.0019]))
    assert not fit.is_solved(np.array([1000.0021]))


def test_converged_needs_the_far_away_intercept_too():
    x = np.array([-1.0, 0.0, 1.0]) + 1e6
    fit = gd.LineFit(gd.Dataset(x, 2 * x + 5), "mse", standardize=True)
    loose, automatic = gd.solve(fit, min_step=1e-5), gd.solve(fit)

    assert np.abs(fit.residuals(loose.path[-1])).max() < 1e-4
    assert loose.outcome == "stopped_early"
    assert automatic.result == approx([5, 2], rel=1e-3)


def test_mini_batches_hover_only_once_they_have_arrived():
    assert gd.solve(NOISY, learning_rate=0.1, batch_size=32).outcome == "hovering"
    crawl = gd.solve(NOISY, learning_rate=0.001, batch_size=32, min_step=1.0)
    assert (len(crawl.steps), crawl.outcome, crawl.reason) == (300, "max_steps", "budget")


def test_a_batch_step_records_its_own_rows_mean():
    trace = gd.solve(gd.LineFit(NOISY.data, "ssr"), learning_rate=0.1, batch_size=32, seed=3)
    step = trace.steps[5]
    residuals = NOISY.residuals(step.params)

    assert trace.as_dict()["loss"] == "mse"
    assert len(set(step.batch)) == 32
    assert set(step.batch) != set(trace.steps[6].batch)
    assert step.gradient[0] == approx(-2 * residuals[step.batch].mean())
    assert step.loss == approx(np.mean(residuals[step.batch] ** 2))
    assert trace.path_losses[5] == approx(np.mean(residuals**2))


def test_the_seed_fixes_the_start_and_the_batches():
    first, again, other = (
        gd.solve(NOISY, start="random", batch_size=8, max_steps=5, seed=seed) for seed in (1, 1, 2)
    )
    assert np.array_equal(first.path, again.path)
    assert not np.array_equal(first.path[0], other.path[0])
    assert not np.array_equal(first.steps[0].batch, other.steps[0].batch)


def test_absolute_loss_bounces_without_decay():
    fit = gd.LineFit(gd.THREE_POINTS, "mae")
    steady, default = gd.solve(fit, learning_rate=0.1, decay=0), gd.solve(fit)

    assert (steady.outcome, steady.reason) == ("max_steps", "bouncing")
    assert (default.outcome, default.decay > 0) == ("converged", True)
    assert default.result == approx([1.025, 0.75], rel=0.005)


@pytest.mark.parametrize("x", [[1, 2, 3, 4], [1, 2, 2, 4]], ids=["apart", "touching"])
def test_separable_classes_have_no_optimum(x):
    trace = gd.solve(gd.LogisticFit(gd.Dataset(x, [0, 0, 1, 1])))
    assert (trace.outcome, trace.reason, trace.optimum) == ("max_steps", "separable", None)


def test_classes_that_barely_overlap_have_one():
    assert gd.LogisticFit(gd.Dataset([1, 2.001, 2, 4], [0, 0, 1, 1])).optimum is not None


@pytest.mark.parametrize(("start", "minimum"), [(2, 1.1309), (-2, -1.3008)])
def test_two_valleys(start, minimum):
    trace = explore("w^4 - 3w^2 + w", start=[start])
    assert trace.outcome == "converged"
    assert trace.result == approx([minimum], abs=2e-4)


@pytest.mark.parametrize(
    ("text", "settings", "outcome", "reason"),
    [
        ("w", {}, "diverged", "unbounded"),
        ("w^3", {"start": [-1]}, "diverged", "unbounded"),
        ("-exp(w)", {"learning_rate": 1}, "diverged", "unbounded"),
        ("x^2 - y^2", {}, "diverged", "unbounded"),
        ("log(w)", {}, "diverged", "left_domain"),
        ("log(w)", {"start": [1], "learning_rate": 1}, "diverged", "left_domain"),
        ("log(w)", {"start": [1], "learning_rate": 2, "max_steps": 1}, "diverged", "left_domain"),
        ("w^4 - 3w^2 + w", {"learning_rate": 1}, "diverged", "blew_up"),
        ("w^2", {"learning_rate": 1.05}, "diverged", "blew_up"),
        ("w^2", {"learning_rate": 1.001}, "diverged", "blew_up"),
        ("w^2", {"learning_rate": 1}, "max_steps", "bouncing"),
        ("w^3", {"start": [1]}, "stopped_early", "flat_point"),
        ("cos(w)", {"start": [0]}, "stopped_early", "flat_point"),
        ("x^2 - y^2", {"start": [1, 0]}, "stopped_early", "flat_point"),
        ("exp(w)", {"max_steps": 200}, "max_steps", "step_limit"),
        ("exp(-w^2)", {"start": [5], "min_step": 0.001}, "stopped_early", "small_step"),
        ("(w - 1000)^2", {}, "converged", "small_step"),
        ("(x + y)^2", {}, "converged", "small_step"),
        ("w^4", {"start": [0]}, "converged", "small_step"),
    ],
)
def test_landscapes(text, settings, outcome, reason):
    trace = explore(text, **settings)
    assert (trace.outcome, trace.reason) == (outcome, reason)


def test_a_curve_fit_in_the_wrong_valley_is_not_converged():
    x = np.linspace(0, 6, 40)
    fit = gd.CurveFit(gd.Dataset(x, np.sin(2 * x)), parse_formula("sin(a x)"), start=[2.1])
    trapped = gd.solve(fit, start=fit.from_user([3.3]))

    assert (trapped.outcome, trapped.reason) == ("stopped_early", "local_minimum")
    assert trapped.optimum == approx([2])


def test_a_curve_fit_that_finds_a_better_valley_adopts_it():
    x = np.linspace(0, 6, 40)
    fit = gd.CurveFit(gd.Dataset(x, np.sin(2 * x)), parse_formula("sin(a x)"), start=[3.3])
    trace = gd.solve(fit, start=fit.from_user([2.1]))

    assert fit.to_user(fit.optimum) != approx([2], abs=0.5)
    assert trace.outcome == "converged"
    assert trace.optimum == approx([2])


def test_a_run_that_is_near_but_still_travelling_does_not_hover():
    trace = gd.solve(NOISY, start=[0, 1], learning_rate=0.02, batch_size=32)
    late, end = np.abs(trace.path[[200, -1], 0] - NOISY.optimum[0])

    assert late > 1.3 * end
    assert trace.outcome == "max_steps"


def test_the_loop_itself_averages_a_summed_loss_over_batches():
    summed, averaged = (
        gd.descend(fit, gd.Plain(0.1), [0, 1], batches=gd.MiniBatches(32))
        for fit in (gd.LineFit(NOISY.data, "ssr"), NOISY)
    )
    assert np.array_equal(summed.path, averaged.path)
