"""Runs that fit a straight line: the intercept alone, or the intercept and the slope."""

from typing import Any

from gdmath import (
    THREE_POINTS,
    InterceptFit,
    LineFit,
    LogisticFit,
    Trace,
    held_slope,
    solve,
    synthetic_classes,
)
from gdvid.planning import DATA, SceneRequest, Unsuited

FIRST_GUESS_OPTIONS = (*DATA, "slope", "start", "loss", "seed")
# Each with the number that its derivative by the intercept multiplies the residuals by.
SQUARED_LOSSES = {"ssr": -2, "mse": -2, "half-mse": -1}


def intercept_fit(request: SceneRequest) -> InterceptFit:
    data, slope = request.dataset(lambda: THREE_POINTS), request.options.slope
    return InterceptFit(data, held_slope(data) if slope is None else slope, request.loss)


def intercept_trace(request: SceneRequest, **settings: Any) -> Trace[InterceptFit]:
    defaults: dict[str, Any] = {"start": [0.0]} if request.table is None else {}
    if request.is_worked_example():
        defaults["learning_rate"] = 0.1
    return request.solve(intercept_fit(request), **defaults | settings)


def line_fit(request: SceneRequest) -> LineFit:
    data = request.dataset(lambda: THREE_POINTS)
    return LineFit(data, request.loss, request.standardizes(data))


def line_trace(request: SceneRequest, **settings: Any) -> Trace[LineFit]:
    defaults = {"start": [0.0, 1.0], "learning_rate": 0.01} if request.is_worked_example() else {}
    return request.solve(line_fit(request), **defaults | settings)


def require_squares(request: SceneRequest) -> None:
    if request.loss not in SQUARED_LOSSES:
        raise Unsuited(
            "loss",
            f"This scene is about squared residuals, so --loss {request.loss} does not suit it. "
            f"Choose from {', '.join(SQUARED_LOSSES)}.",
        )


def first_guess(request: SceneRequest) -> Trace[InterceptFit]:
    """For the scenes that come before any step is taken."""
    require_squares(request)
    return intercept_trace(request)


def bowl_trace(request: SceneRequest) -> Trace[LineFit]:
    fit = line_fit(request)
    if not fit.standardized:
        return line_trace(request)
    # Too low and too steep puts the ball on the far wall of the bowl, where its whole path shows.
    return request.solve(fit, start=[-1.5, round(2 * fit.best[1]) / 2 + 1])


def squiggle_trace(request: SceneRequest) -> Trace[LogisticFit]:
    """A fit that no formula gives, to set beside a line."""
    return solve(LogisticFit(request.example(synthetic_classes()), standardize=True))
