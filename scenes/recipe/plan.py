"""One run from a random start to follow the recipe by, and two short ones to close with."""

from dataclasses import dataclass

from gdmath import (
    THREE_POINTS,
    InterceptFit,
    LineFit,
    LogisticFit,
    Trace,
    needs_standardizing,
    solve,
)
from gdvid.planning import DATA, DESCENT, SceneRequest, Study, plan
from gdvid.planning.lines import intercept_trace, squiggle_trace


@dataclass(frozen=True)
class RecipeStudy(Study[InterceptFit]):
    starts_at_random: bool
    two_parameters: Trace[LineFit]
    squiggle: Trace[LogisticFit]


@plan(*DATA, *DESCENT, "slope")
def recipe(request: SceneRequest) -> RecipeStudy:
    data = request.dataset(lambda: THREE_POINTS)
    return RecipeStudy(
        intercept_trace(request, start="random"),
        starts_at_random=not isinstance(request.options.start, tuple),
        two_parameters=solve(LineFit(data, "mse", needs_standardizing(data))),
        squiggle=squiggle_trace(request),
    )
