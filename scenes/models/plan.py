"""Models beyond the line: a plane, a polynomial and a formula, or the user's own."""

import re
from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np

from gdmath import CurveFit, Dataset, Fit, FitError, LineFit, Outcome, PolynomialFit, Trace, solve
from gdmath.rounding import significant
from gdvid.errors import InputError
from gdvid.inputs.formulas import parse_formula
from gdvid.numbers import exactly, exponent_of
from gdvid.planning import DATA, DESCENT, SceneRequest, Study, Unsuited, plan
from gdvid.script.facts import RunFacts

DEGREE = 3
# Of the range of y.
WILD = 0.3
# In both, b sits in an exponent, as the captions say. The base is not e, which is the residual.
LEVELLING, GROWING = "a*(1-2^(-b*x))", "a*2^(b*(x{shift:+f}))"
PLANE_START = (5.0, -0.5, 0.0)
LEVELLING_START = (4.0, 0.3)
# A curve reads every row at every step, so it is tried unasked only on a table this small.
MOST_TRIED_ROWS = 5_000
TRIED_STEPS = 3_000
# Rescaled, a curve can land in a step or two. At this rate it is seen to travel.
GENTLE_RATE = 0.05
# A tried curve is kept if its loss is within this factor of the polynomial's.
CLOSE_ENOUGH = 1.25


@dataclass(frozen=True)
class ModelsStudy(Study[Fit]):
    # In the order shown: the user's own model alone, or else one of each kind.
    runs: tuple[Trace[Fit], ...]

    @property
    def is_own(self) -> bool:
        return len(self.runs) == 1


class ModelFacts(RunFacts):
    def __init__(self, run: Trace[Fit]) -> None:
        super().__init__(run)
        fit = run.problem
        self.columns = fit.data.x.shape[1]
        if isinstance(fit, CurveFit):
            self.kind = "curve"
        elif isinstance(fit, PolynomialFit):
            self.kind = "polynomial" if fit.degree > 1 else "line"
        else:
            self.kind = "plane" if self.columns == 2 else "columns"

    @property
    def is_wild(self) -> bool:
        """Whether the curve strays far from a plain join-the-dots, somewhere among them."""
        fit = self.run.problem
        if not isinstance(fit, PolynomialFit):
            return False
        x, y = fit.data.sample(2000).x[:, 0], fit.data.sample(2000).y
        between = np.linspace(x.min(), x.max(), 400)
        at_dots, curve = (fit.predict(self.run.path[-1], each) for each in (np.sort(x), between))
        return bool(
            np.abs(curve - np.interp(between, np.sort(x), at_dots)).max() > WILD * np.ptp(y)
        )


def plane_example(seed: int) -> Dataset:
    random = np.random.default_rng(seed)
    grid = np.stack(np.meshgrid(np.arange(5.0), np.arange(4.0)), axis=-1).reshape(-1, 2)
    x = grid + random.uniform(0.2, 0.8, grid.shape)
    y = 2 + x @ (0.9, 0.6) + random.normal(0, 0.45, len(x))
    return Dataset(x, y, ("Weight", "Age"), "Height", synthetic=True)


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


def polynomial(request: SceneRequest, data: Dataset, degree: int) -> PolynomialFit:
    return PolynomialFit(data, degree, request.options.loss or "mse", request.may_standardize)


def curve(request: SceneRequest, model: str, start: tuple[float, ...] | None = None) -> CurveFit:
    options, data = request.options, request.dataset(lambda: levelling_example(request.seed))
    formula = parse_formula(model, data.x_names)
    if request.table is None and {"x1", "x2"} <= set(formula.names):
        data = request.example(plane_example(request.seed))
    given = options.start if isinstance(options.start, tuple) else None
    loss, scaled = options.loss or "mse", request.may_standardize
    try:
        return CurveFit(data, formula, given or start, loss, scaled)
    except FitError as error:
        if given is None:
            raise
        raise Unsuited("start", f"{model!r} cannot be fitted from that --start: {error}.") from None


def own_fit(request: SceneRequest) -> Fit:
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


def curve_through(data: Dataset) -> CurveFit | None:
    """A stock curve that suits the user's table, if one does."""
    if data.rows > MOST_TRIED_ROWS:
        return None
    rival = PolynomialFit(data, modest_degree(data))
    good_enough = CLOSE_ENOUGH * float(rival.losses(rival.best))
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
                    return fit
    return None


def modest_degree(data: Dataset) -> int:
    """A cubic, or a parabola where x has only three values."""
    return 2 if len(np.unique(data.x)) <= DEGREE else DEGREE


def tour(request: SceneRequest) -> ModelsStudy:
    """All three fits obey the settings. The start goes to the main run alone: the table's
    polynomial, or with no table, the curve."""
    seed, options = request.seed, request.options
    aside, loss = replace(request, options=replace(options, start=None)), options.loss or "mse"

    def fit_curve(request: SceneRequest, fit: CurveFit) -> Trace[Fit]:
        is_usual = options.loss is None and request.optimizer is None
        return request.solve(fit, learning_rate=gentle_rate(fit) if is_usual else None)

    flat = LineFit(plane_example(seed), loss, options.standardize == "on")
    plane = aside.solve(flat, start=flat.from_user(PLANE_START))
    data = request.dataset(lambda: wavy_example(seed))
    if request.table is None:
        main = fit_curve(request, curve(request, LEVELLING, LEVELLING_START))
        return ModelsStudy(main, (plane, aside.solve(polynomial(aside, data, DEGREE)), main))
    main = request.solve(polynomial(request, data, modest_degree(data)))
    last = curve_through(data) or curve(SceneRequest(aside.options), LEVELLING, LEVELLING_START)
    last = CurveFit(last.data, last.formula, last.start, loss, aside.may_standardize)
    return ModelsStudy(main, (plane, main, fit_curve(aside, last)))


@plan(*DATA, *DESCENT, "standardize", "model", own_example=True, several_x=True)
def models(request: SceneRequest) -> ModelsStudy:
    options = request.options
    try:
        if options.model is None and request.dataset(lambda: wavy_example(0)).x.shape[1] < 2:
            return tour(request)
        trace = request.solve(own_fit(request))
    except FitError as error:
        cause = "data" if options.model is None else "model"
        raise Unsuited(cause, f"The model cannot be fitted: {error}.") from None
    return ModelsStudy(trace, (trace,))
