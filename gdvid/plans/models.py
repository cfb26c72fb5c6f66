"""Models beyond the line: a plane, a polynomial and a formula, or the user's own."""

import re
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from gdmath import CurveFit, Dataset, Fit, FitError, LineFit, Outcome, PolynomialFit, Trace, solve
from gdmath.rounding import significant
from gdvid.brief import Study
from gdvid.errors import InputError
from gdvid.inputs.formulas import parse_formula
from gdvid.numbers import exactly, exponent_of
from gdvid.plans import DATA, DESCENT, Request, Unsuited, plan

DEGREE = 3
# In both, b sits inside an exponential, as the captions say.
LEVELLING, GROWING = "a*(1-exp(-b*x))", "a*exp(b*(x{shift:+f}))"
PLANE_START = (5.0, -0.5, 0.0)
LEVELLING_START = (4.0, 0.2)
# A curve reads every row at every step, so it is tried unasked only on a table this small.
MOST_TRIED_ROWS = 5_000
TRIED_STEPS = 3_000
# Rescaled, a curve can land in a step or two. At this rate it is seen to travel.
GENTLE_RATE = 0.05
# A tried curve is kept if its loss is within this factor of the polynomial's.
CLOSE_ENOUGH = 1.25


@dataclass(frozen=True)
class ModelsStudy(Study):
    # In the order shown: the user's own model alone, or else one of each kind.
    runs: tuple[Trace, ...]


def plane_example(seed: int) -> Dataset:
    random = np.random.default_rng(seed)
    grid = np.stack(np.meshgrid(np.arange(5.0), np.arange(4.0)), axis=-1).reshape(-1, 2)
    x = grid + random.uniform(0.2, 0.8, grid.shape)
    y = 2 + x @ (0.9, 0.6) + random.normal(0, 0.45, len(x))
    return Dataset(x, y, ("x₁", "x₂"), synthetic=True)


def wavy_example(seed: int) -> Dataset:
    x = np.linspace(-2, 2, 22)
    noise = np.random.default_rng(seed).normal(0, 0.35, len(x))
    return Dataset(x, 4 - 2 * x + 0.3 * x**2 + 0.9 * x**3 + noise, synthetic=True)


def levelling_example(seed: int) -> Dataset:
    x = np.linspace(0.3, 8, 16)
    noise = np.random.default_rng(seed).normal(0, 0.3, len(x))
    return Dataset(x, 10 * (1 - np.exp(-0.6 * x)) + noise, synthetic=True)


def degree_of(model: str) -> int | None:
    """The N of poly:N, or None for a formula."""
    if not re.match(r"\s*poly(nomial)?\b", model, re.IGNORECASE):
        return None
    if not (match := re.fullmatch(r"\s*poly\s*:\s*([0-9]{1,6})\s*", model, re.IGNORECASE)):
        raise InputError(f"--model {model!r} will not do: give a whole degree, as in poly:3.")
    return int(match[1])


def polynomial(request: Request, data: Dataset, degree: int) -> PolynomialFit:
    options = request.options
    return PolynomialFit(data, degree, options.loss or "mse", options.standardize != "off")


def curve(request: Request, model: str, start: tuple[float, ...] | None = None) -> CurveFit:
    options, formula = request.options, parse_formula(model)
    example = plane_example if {"x1", "x2"} <= set(formula.names) else levelling_example
    data = request.dataset(lambda: example(request.seed))
    given = options.start if isinstance(options.start, tuple) else None
    loss, scaled = options.loss or "mse", options.standardize != "off"
    try:
        return CurveFit(data, formula, given or start, loss, scaled)
    except FitError as error:
        if given is None:
            raise
        raise Unsuited("start", f"{model!r} cannot be fitted from that --start: {error}.") from None


def own_fit(request: Request) -> Fit:
    model = request.options.model
    if model is not None and degree_of(model) is None:
        return curve(request, model)
    data = request.dataset(lambda: wavy_example(request.seed))
    if model is None:
        return LineFit(data, request.options.loss or "mse", request.standardizes(data))
    return polynomial(request, data, degree_of(model) or 0)


def round_middle(data: Dataset) -> float:
    """A round number near the middle of x."""
    low, high = float(data.x.min()), float(data.x.max())
    return round((low + high) / 2, -exponent_of((high - low) / 2))


def gentle_rate(fit: CurveFit) -> float:
    return min(GENTLE_RATE, fit.suggested_rate(fit.default_start()))


def curve_through(data: Dataset) -> Trace | None:
    """A run of a stock curve on the user's table, if one suits it."""
    if data.rows > MOST_TRIED_ROWS:
        return None
    rival = PolynomialFit(data, modest_degree(data))
    assert rival.optimum is not None
    good_enough = CLOSE_ENOUGH * float(rival.losses(rival.optimum))
    # Measured from the middle of x, a sets the height and b the bend, and neither undoes the other.
    growing = GROWING.format(shift=exactly(-round_middle(data)).shown).replace("(x+0)", "x")
    for model, far_off in ((growing, (0.8, -0.5)), (LEVELLING, (0.5, 0.4))):
        with suppress(FitError):
            formula = parse_formula(model)
            fit = CurveFit(data, formula)
            if fit.optimum is not None and fit.losses(fit.optimum) <= good_enough:
                start = [significant(value, 2) for value in fit.to_user(fit.optimum) * far_off]
                fit = CurveFit(data, formula, start)
                run = solve(fit, learning_rate=gentle_rate(fit), max_steps=TRIED_STEPS)
                if run.outcome is Outcome.CONVERGED and len(run.steps) < TRIED_STEPS:
                    return run
    return None


def modest_degree(data: Dataset) -> int:
    """A cubic, or a parabola where x has only three values."""
    return 2 if len(np.unique(data.x)) <= DEGREE else DEGREE


def tour(request: Request) -> ModelsStudy:
    """The settings go to the main run: the table's polynomial, or with no table, the curve."""
    seed = request.seed
    # Not standardized, so that its worked step is in the numbers on screen.
    plane = solve(LineFit(plane_example(seed), "mse", standardize=False), start=PLANE_START)
    if request.table is None:
        fit, options = curve(request, LEVELLING, LEVELLING_START), request.options
        is_usual = options.loss is None and options.optimizer is None
        main = request.solve(fit, learning_rate=gentle_rate(fit) if is_usual else None)
        return ModelsStudy(main, (plane, solve(PolynomialFit(wavy_example(seed), DEGREE)), main))
    data = request.dataset(lambda: wavy_example(seed))
    main = request.solve(polynomial(request, data, modest_degree(data)))
    example = CurveFit(levelling_example(seed), parse_formula(LEVELLING), LEVELLING_START)
    last = curve_through(data) or solve(example, learning_rate=gentle_rate(example))
    return ModelsStudy(main, (plane, main, last))


@plan(*DATA, *DESCENT, "standardize", "model", own_example=True, several_x=True)
def models(request: Request) -> ModelsStudy:
    options = request.options
    try:
        if options.model is None and len(options.x or ()) < 2:
            return tour(request)
        trace = request.solve(own_fit(request))
    except FitError as error:
        cause = "data" if options.model is None else "model"
        raise Unsuited(cause, f"The model cannot be fitted: {error}.") from None
    return ModelsStudy(trace, (trace,))
