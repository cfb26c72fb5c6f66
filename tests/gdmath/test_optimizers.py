"""Each optimizer against its paper's formula, worked with plain floats on one parameter."""

from math import sqrt

import pytest
from pytest import approx

import gdmath as gd

RATE, STEPS = 0.02, 6
FIT = gd.InterceptFit(gd.THREE_POINTS, 0.64)


def slope(w):
    return 6 * w - 5.704


def plain(w=0.0):
    for _ in range(STEPS):
        w -= RATE * slope(w)
        yield w


def momentum(w=0.0, previous=0.0):
    """Polyak 1964."""
    for _ in range(STEPS):
        w, previous = w - RATE * slope(w) + 0.9 * (w - previous), w
        yield w


def nesterov(w=0.0, velocity=0.0):
    """Sutskever et al. 2013. The trace follows the points at which the gradient is taken."""
    for _ in range(STEPS):
        velocity = 0.9 * velocity - RATE * slope(w + 0.9 * velocity)
        w += velocity
        yield w + 0.9 * velocity


def adagrad(w=0.0):
    """Duchi et al. 2011."""
    seen = []
    for _ in range(STEPS):
        seen.append(slope(w))
        w -= RATE * seen[-1] / sqrt(sum(g * g for g in seen))
        yield w


def rmsprop(w=0.0, mean_square=0.0):
    """Tieleman and Hinton 2012."""
    for _ in range(STEPS):
        mean_square = 0.9 * mean_square + 0.1 * slope(w) ** 2
        w -= RATE * slope(w) / sqrt(mean_square)
        yield w


def adam(w=0.0, m=0.0, v=0.0):
    """Kingma and Ba 2015, with the corrections folded into the rate."""
    for t in range(1, STEPS + 1):
        m, v = 0.9 * m + 0.1 * slope(w), 0.999 * v + 0.001 * slope(w) ** 2
        w -= RATE * sqrt(1 - 0.999**t) / (1 - 0.9**t) * m / sqrt(v)
        yield w


@pytest.mark.parametrize("paper", [plain, momentum, nesterov, adagrad, rmsprop, adam])
def test_first_steps_follow_the_paper(paper):
    trace = gd.solve(FIT, start=[0], learning_rate=RATE, optimizer=paper.__name__, max_steps=STEPS)
    assert trace.path[1:, 0] == approx(list(paper()), rel=1e-7)


@pytest.mark.parametrize("name", gd.OPTIMIZERS)
def test_a_step_is_the_decayed_rate_times_its_direction(name):
    trace = gd.solve(FIT, learning_rate=RATE, optimizer=name, decay=0.5, max_steps=5)

    assert trace.optimizer.name == name
    assert [step.rate for step in trace.steps] == approx([RATE / n for n in (1, 1.5, 2, 2.5, 3)])
    assert all((step.size == step.rate * step.direction).all() for step in trace.steps)


@pytest.mark.parametrize("name", gd.OPTIMIZERS)
def test_automatic_settings_converge(name):
    fit = gd.LineFit(gd.synthetic_line(200), "mse", standardize=True)
    assert gd.solve(fit, optimizer=name).outcome == "converged"
    assert gd.solve(fit, optimizer=name, batch_size=16).outcome == "hovering"


@pytest.mark.parametrize("name", ["plain", "momentum", "nesterov"])
def test_the_stable_rate_is_where_descent_turns(name):
    limit = gd.solve(FIT, optimizer=name).stable_rate
    below, above = (
        gd.solve(FIT, optimizer=name, learning_rate=share * limit) for share in (0.98, 1.02)
    )

    assert below.outcome == "converged"
    assert above.outcome == "diverged"
    assert above.path_losses[-1] > 10 * above.path_losses[0]
