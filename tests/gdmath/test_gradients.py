"""Every gradient against finite differences, and every loss against its definition."""

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from pytest import approx

import gdmath as gd
from gdvid.inputs.formulas import parse_formula

LOSSES = ["ssr", "mse", "half-mse", "mae", "huber"]
seeds = st.integers(0, 10_000)


def table(seed, columns=1, rows=15):
    random = np.random.default_rng(seed)
    x = random.uniform(0.5, 4, (rows, columns))
    return gd.Dataset(x, 3 * np.sqrt(x.sum(axis=1)) + random.normal(0, 0.4, rows))


def make_fit(kind, loss, seed):
    if kind == "intercept":
        return gd.InterceptFit(table(seed), 0.7, loss)
    if kind == "polynomial":
        return gd.PolynomialFit(table(seed), 3, loss, standardize=seed % 2 == 0)
    if kind == "curve":
        return gd.CurveFit(table(seed), parse_formula("a*x^b"), [3, 0.5], loss)
    return gd.LineFit(table(seed, 1 + seed % 3), loss, standardize=kind == "standardized")


def check_gradient(problem, params, batch=None):
    nudges = 1e-6 * np.eye(len(params))
    rises = [
        problem.evaluate(params + nudge, batch)[0] - problem.evaluate(params - nudge, batch)[0]
        for nudge in nudges
    ]
    loss, gradient = problem.evaluate(params, batch)
    assert gradient == approx(np.array(rises) / 2e-6, rel=1e-5, abs=1e-7 * (1 + abs(loss)))


KINDS = ["intercept", "raw", "standardized", "polynomial", "curve"]


@pytest.mark.parametrize("kind", KINDS)
@given(loss=st.sampled_from(LOSSES), seed=seeds, batched=st.booleans())
def test_fit_gradients(kind, loss, seed, batched):
    fit = make_fit(kind, loss, seed)
    params = np.random.default_rng(seed).normal(size=len(fit.parameters))
    assume(np.abs(fit.residuals(params)).min() > 1e-3)
    check_gradient(fit, params, np.array([1, 4, 9]) if batched else None)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("loss", LOSSES)
def test_losses_match_their_definitions(kind, loss):
    fit = make_fit(kind, loss, seed=4)
    points = fit.optimum + np.random.default_rng(0).normal(0, 0.2, (2, 3, len(fit.parameters)))
    sizes = np.abs([[fit.residuals(point) for point in row] for row in points]) / fit.y_scale
    bend = (fit.huber_threshold or 0) / fit.y_scale
    expected = {
        "ssr": (sizes**2).sum(-1),
        "mse": (sizes**2).mean(-1),
        "half-mse": (sizes**2).mean(-1) / 2,
        "mae": sizes.mean(-1),
        "huber": np.where(sizes < bend, sizes**2 / 2, bend * (sizes - bend / 2)).mean(-1),
    }[loss]

    assert fit.losses(points) == approx(expected)
    assert fit.evaluate(points[0, 0])[0] == approx(expected[0, 0])
    assert fit.evaluate(points[0, 0], np.arange(fit.rows))[0] == approx(expected[0, 0])


@given(seed=seeds, standardize=st.booleans())
def test_logistic_gradient(seed, standardize):
    fit = gd.LogisticFit(gd.synthetic_classes(seed=seed), standardize)
    params = np.random.default_rng(seed).normal(size=2)
    chance, y = fit.predict(params, fit.data.x), fit.data.y

    check_gradient(fit, params)
    assert fit.losses(params) == approx(-np.log(np.where(y == 1, chance, 1 - chance)).mean())


LANDSCAPE = gd.Landscape(parse_formula("sin(3x) exp(-y^2) + (x - y)^2 / (1 + x^2)"))


@given(st.floats(-3, 3), st.floats(-3, 3))
def test_landscape_gradient(x, y):
    check_gradient(LANDSCAPE, np.array([x, y]))


@given(seeds)
def test_tsne_gradient(seed):
    problem = gd.Embedding(gd.synthetic_clusters(seed, rows=9), perplexity=3)
    check_gradient(problem, np.random.default_rng(seed).normal(size=18))
