"""What each kind of panel needs of a run, and what a scene's author is told if it has not."""

from collections.abc import Callable
from typing import NamedTuple

from gdmath import (
    Fit,
    InterceptFit,
    Landscape,
    LinearFit,
    LineFit,
    Problem,
    Trace,
)
from gdvid.errors import InputError


class Need(NamedTuple):
    run: str
    is_met: Callable[[Problem], bool]
    # A built-in scene whose run would do.
    scene: str

    def check(self, panel: object, trace: object) -> None:
        name = type(panel).__name__
        if not isinstance(trace, Trace):
            raise InputError(
                f"{name} takes a run, such as self.trace, not a {type(trace).__name__}."
            )
        if not self.is_met(problem := trace.problem):
            raise InputError(
                f"{name} shows {self.run}, and this is a run of {type(problem).__name__} with "
                f"{len(problem.parameters)} parameter(s). Give it such a run, as with "
                f'runs_like = "{self.scene}", or draw this one in a Plot of your own.'
            )


def _counts(problem: Problem, parameters: int) -> bool:
    return len(problem.parameters) == parameters


ANY_RUN = Need("any run", lambda _: True, "surface")
ONE_COLUMN = Need(
    "a fit to one x column", lambda p: isinstance(p, Fit) and p.data.x.shape[1] == 1, "surface"
)
STRAIGHT_LINE = Need(
    "a straight line",
    lambda p: type(p) is InterceptFit or (type(p) is LineFit and _counts(p, 2)),
    "surface",
)
HELD_SLOPE = Need("a line whose slope is held", lambda p: isinstance(p, InterceptFit), "tangent")
ONE_PARAMETER = Need("one parameter", lambda p: _counts(p, 1), "tangent")
ONE_VALLEY = Need(
    "one parameter whose optimum is known, unless it is given a span",
    lambda p: _counts(p, 1) and p.optimum is not None,
    "tangent",
)
TWO_PARAMETERS = Need("two parameters", lambda p: _counts(p, 2), "surface")
BOWL = Need(
    "the bowl of a line's intercept and slope",
    lambda p: isinstance(p, LinearFit) and _counts(p, 2) and p.optimum is not None,
    "surface",
)
FUNCTION = Need(
    "a function from parse_formula",
    lambda p: isinstance(p, Landscape) and hasattr(p.formula, "typst"),
    "local-minima",
)
