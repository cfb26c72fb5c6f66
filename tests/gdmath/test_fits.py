"""Exact answers against other solvers, units, cost, and refusals."""

import pickle
import subprocess
import sys
import tracemalloc

import numpy as np
import pytest
from pytest import approx
from scipy.optimize import linprog, minimize

import gdmath as gd
from gdvid.inputs.formulas import parse_formula

pytestmark = pytest.mark.filterwarnings("error")

THREE = gd.THREE_POINTS
LINE = gd.LineFit(THREE)


def with_outliers(seed, rows=60):
    random = np.random.default_rng(seed)
    x = random.integers(0, 6, (rows, 1 + seed % 3)).astype(float)
    return gd.Dataset(x, np.round(x.sum(axis=1) + random.standard_t(2, rows)))


@pytest.mark.parametrize("seed", range(9))
def test_least_absolute_matches_a_linear_program_despite_ties(seed):
    data = with_outliers(seed)
    fit = gd.LineFit(data, "mae", standardize=seed % 2 == 0)
    design, each = np.column_stack([np.ones(data.rows), data.x]), np.eye(data.rows)
    program = linprog(
        [0] * design.shape[1] + [1] * 2 * data.rows,
        A_eq=np.hstack([design, each, -each]),
        b_eq=data.y,
        bounds=[(None, None)] * design.shape[1] + [(0, None)] * 2 * data.rows,
    )
    assert np.abs(fit.residuals(fit.optimum)).sum() == approx(program.fun, rel=1e-8)


@pytest.mark.parametrize("seed", range(3))
def test_huber_descends_to_the_minimum_that_scipy_finds(seed):
    fit = gd.LineFit(with_outliers(seed), "huber", standardize=True)
    found = minimize(fit.losses, np.zeros(len(fit.parameters)), tol=1e-10)

    assert fit.optimum == approx(found.x, abs=1e-5)
    assert gd.solve(fit).outcome == "converged"


def test_hubers_threshold_follows_the_noise_and_ignores_an_outlier():
    data = gd.synthetic_line(2_000)
    y = 1000 * data.y
    y[0] = 1e9
    fit = gd.LineFit(gd.Dataset(data.x, y), "huber", standardize=True)

    assert fit.huber_threshold == approx(1.345 * 300, rel=0.1)
    assert gd.LineFit(data, gd.Huber(threshold=0.5), standardize=True).huber_threshold == 0.5


def test_any_point_on_a_flat_floor_is_converged():
    fit = gd.InterceptFit(gd.Dataset([0, 0, 0, 0], [1, 2, 8, 9]), 0, "mae")
    assert gd.solve(fit, start=[5]).outcome == "converged"


@pytest.mark.parametrize("standardize", [False, True])
def test_polynomials_speak_the_users_units(standardize):
    data = with_outliers(0)
    fit, params = gd.PolynomialFit(data, 3, standardize=standardize), [0.3, -1, 0.5, 2]
    coefficients = fit.to_user(params)

    assert fit.predict(params, [0.5, 7]) == approx(np.polyval(coefficients[::-1], [0.5, 7]))
    assert fit.from_user(coefficients) == approx(params)
    assert fit.to_user(fit.optimum) == approx(np.polyfit(data.x[:, 0], data.y, 3)[::-1])


def test_a_curve_needs_no_start_and_allows_a_power_of_zero():
    x = np.arange(8.0)
    trace = gd.solve(gd.CurveFit(gd.Dataset(x, 300 * x**0.7), parse_formula("k x^b")))

    assert (trace.parameters, trace.outcome) == (("b", "k"), "converged")
    assert trace.result == approx([0.7, 300], rel=1e-3)


def test_a_sample_is_fair_and_seeded():
    data = gd.Dataset(np.arange(100_000), np.arange(100_000), rows_dropped=4)
    sample = data.sample(1000)

    assert (len(set(sample.y)), sample.rows_dropped) == (1000, 4)
    assert np.histogram(sample.y, 4, (0, 100_000))[0] == approx([250] * 4, abs=50)
    assert np.array_equal(sample.x[:, 0], data.sample(1000).y)
    assert THREE.sample(3) is THREE


def test_a_large_table_is_summed_in_full():
    data = gd.synthetic_line(150_000)
    residuals = data.y - 1 - data.x[:, 0]
    assert gd.LineFit(data, "ssr").losses([1, 1]) == approx(residuals @ residuals)
    assert gd.LineFit(data, "mae").losses([1, 1]) == approx(np.abs(residuals).mean())


def test_steps_and_contours_do_not_touch_the_whole_table():
    fit = gd.LineFit(gd.synthetic_line(), "mse")
    gd.solve(fit, max_steps=1)
    tracemalloc.start()
    gd.solve(fit, batch_size=32).as_dict()
    fit.losses(np.zeros((50, 50, 2)))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < fit.data.y.nbytes / 8


def test_traces_pickle_and_are_frozen():
    curve = gd.CurveFit(THREE, parse_formula("a exp(b x)"), [1, 0.3])
    for problem in (LINE, curve, gd.Embedding(gd.synthetic_clusters(rows=8))):
        trace = gd.solve(problem, max_steps=3)
        assert pickle.loads(pickle.dumps(trace)).as_dict() == trace.as_dict()
        with pytest.raises(AttributeError):
            problem.rows = 1


def test_gdmath_needs_only_numpy():
    code = "import sys, gdmath; print(*{name.split('.')[0] for name in sys.modules})"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"scipy", "sympy", "manim", "gdvid", "matplotlib"} & set(loaded)


X = np.array([1.0, 2.0, 4.0, 7.0, 8.0])


@pytest.mark.parametrize(
    ("attempt", "message"),
    [
        (lambda: gd.Dataset([], []), "empty"),
        (lambda: gd.Dataset([1, 2], [1]), "one y for each row"),
        (lambda: gd.Dataset([1, np.nan], [1, 2], ["age"]), "'age' has nan in row 2"),
        (lambda: gd.Dataset([1, 2], [1, 1e200]), "change its units"),
        (lambda: gd.Dataset(["a", "b"], [1, 2]), "only numbers"),
        (lambda: gd.LineFit(gd.Dataset([1], [1])), "one row"),
        (lambda: gd.LineFit(gd.Dataset([0.1] * 3, [1, 2, 3], ["age"])), "'age' is 0.1 in every"),
        (lambda: gd.LineFit(gd.Dataset(np.c_[X, 0.1 * X + 1e6], X)), "collinear"),
        (lambda: gd.LineFit(gd.Dataset(np.eye(3), X[:3])), "3 rows cannot fix 4"),
        (lambda: gd.LineFit(THREE, "log"), "not a loss"),
        (lambda: gd.PolynomialFit(gd.Dataset([1, 1, 2, 2], X[:4]), 2), "too few distinct"),
        (lambda: gd.PolynomialFit(THREE, 99), "past the limit"),
        (lambda: gd.LogisticFit(THREE), "two classes"),
        (lambda: gd.CurveFit(THREE, parse_formula("a*b*x")), "cannot tell"),
        (lambda: gd.CurveFit(THREE, parse_formula("a*t")), "must use x"),
        (lambda: gd.CurveFit(THREE, parse_formula("log(a x)"), [-1]), "undefined"),
        (lambda: gd.Landscape(parse_formula("a+b+c")), "one or two"),
        (lambda: gd.solve(gd.Landscape(parse_formula("log(w)")), start=[-1]), "at the start"),
        (lambda: gd.solve(gd.Landscape(parse_formula("w^2")), batch_size=2), "no rows"),
        (lambda: gd.Embedding(gd.synthetic_clusters(rows=9), 30), "perplexity"),
        (lambda: gd.solve(LINE, start=[1]), "intercept, slope"),
        (lambda: gd.solve(LINE, start=[1, np.inf]), "finite"),
        (lambda: gd.solve(LINE, learning_rate=-1), "positive"),
        (lambda: gd.solve(LINE, learning_rate=np.nan), "positive"),
        (lambda: gd.solve(LINE, optimizer="adan"), "adam"),
        (lambda: gd.solve(LINE, max_steps=10**9), "past the limit"),
        (lambda: gd.solve(LINE, batch_size=0), "batch size"),
        (lambda: gd.solve(LINE, decay=-1), "decay"),
    ],
)
def test_bad_input_gets_one_clear_line(attempt, message):
    with pytest.raises(gd.FitError, match=message) as refusal:
        attempt()
    assert "\n" not in str(refusal.value)


@pytest.mark.parametrize(
    ("x", "y"),
    [(X / 2 - 2, X * 1e-6), (X / 2 - 2, (X - 4) * 100), (X / 2 - 2, X + 500), (X / 5 + 8, X)],
    ids=["tiny y", "wide y", "y far from zero", "narrow valley"],
)
def test_each_kind_of_bad_scale_calls_for_standardizing(x, y):
    assert not gd.needs_standardizing(gd.Dataset(X / 2 - 2, X))
    assert gd.needs_standardizing(gd.Dataset(x, y))
