"""One run from a random start to follow the recipe by, and two short ones to close with."""

from dataclasses import dataclass

from gdmath import THREE_POINTS, LineFit, Trace, needs_standardizing, solve
from gdvid.brief import Study
from gdvid.plans import DATA, DESCENT, Request, plan
from gdvid.plans.least_squares import squiggle_trace
from gdvid.plans.lines import intercept_trace


@dataclass(frozen=True)
class RecipeStudy(Study):
    starts_at_random: bool
    two_parameters: Trace
    squiggle: Trace


@plan(*DATA, *DESCENT, "slope")
def recipe(request: Request) -> RecipeStudy:
    data = request.dataset(lambda: THREE_POINTS)
    return RecipeStudy(
        intercept_trace(request, start="random"),
        starts_at_random=not isinstance(request.options.start, tuple),
        two_parameters=solve(LineFit(data, "mse", needs_standardizing(data))),
        squiggle=squiggle_trace(request),
    )
