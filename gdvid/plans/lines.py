"""Runs that fit a straight line: the intercept alone, or the intercept and the slope."""

from typing import Any

from gdmath import THREE_POINTS, InterceptFit, LineFit, Trace, held_slope
from gdvid.brief import Study
from gdvid.plans import DATA, DESCENT, Request, Unsuited, plan

SQUARED_LOSSES = ("ssr", "mse", "half-mse")


def intercept_fit(request: Request) -> InterceptFit:
    data, slope = request.dataset(lambda: THREE_POINTS), request.options.slope
    return InterceptFit(data, held_slope(data) if slope is None else slope, request.loss)


def intercept_trace(request: Request, **settings: Any) -> Trace:
    defaults: dict[str, Any] = {"start": [0.0]} if request.table is None else {}
    if request.is_worked_example():
        defaults["learning_rate"] = 0.1
    return request.solve(intercept_fit(request), **defaults | settings)


def line_fit(request: Request) -> LineFit:
    data = request.dataset(lambda: THREE_POINTS)
    return LineFit(data, request.loss, request.standardizes(data))


def line_trace(request: Request, **settings: Any) -> Trace:
    defaults = {"start": [0.0, 1.0], "learning_rate": 0.01} if request.is_worked_example() else {}
    return request.solve(line_fit(request), **defaults | settings)


def require_squares(request: Request) -> None:
    if request.loss not in SQUARED_LOSSES:
        raise Unsuited(
            "loss",
            f"This scene is about squared residuals, so --loss {request.loss} does not suit it. "
            f"Choose from {', '.join(SQUARED_LOSSES)}.",
        )


@plan(*DATA, "slope", "start", "loss", "seed")
def first_guess(request: Request) -> Study:
    """For the scenes that come before any step is taken."""
    require_squares(request)
    return Study(intercept_trace(request))


@plan(*DATA, *DESCENT, "slope")
def intercept_run(request: Request) -> Study:
    return Study(intercept_trace(request))


@plan(*DATA, *DESCENT, "standardize")
def line_run(request: Request) -> Study:
    fit = line_fit(request)
    if not fit.standardized or fit.optimum is None:
        return Study(line_trace(request))
    # Too low and too steep puts the ball on the far wall of the bowl, where its whole path shows.
    return Study(request.solve(fit, start=[-1.5, round(2 * fit.optimum[1]) / 2 + 1]))
