"""One run from a random start to follow the recipe by, one that climbs, and the line's own."""

from dataclasses import dataclass

from gdmath import THREE_POINTS, InterceptFit, Limits, LineFit, Plain, Trace, descend, solve
from gdvid.planning import DATA, DESCENT, SceneRequest, Study, plan
from gdvid.planning.lines import intercept_trace

# As shares of the stable limit.
RATES = 1.1, 0.3, 1.5


@dataclass(frozen=True)
class RecipeStudy(Study[InterceptFit]):
    starts_at_random: bool
    two_parameters: Trace[LineFit]
    # A few steps at too large a rate, and at a lower and a higher one. Only for a squared loss.
    remedies: tuple[Trace[InterceptFit], ...]


@plan(*DATA, *DESCENT, "slope")
def recipe(request: SceneRequest) -> RecipeStudy:
    data = request.dataset(lambda: THREE_POINTS)
    trace = intercept_trace(request, start="random")
    problem, limit = trace.problem, trace.stable_rate
    start = problem.best + 0.5 * problem.journey(trace.path[0])
    shares = RATES if limit and trace.optimizer.name == "plain" else ()
    return RecipeStudy(
        trace,
        starts_at_random=not isinstance(request.options.start, tuple),
        two_parameters=solve(LineFit(data, "mse", standardize=True), start=[-1, -0.5]),
        remedies=tuple(
            descend(problem, Plain(share * trace.stable_limit), start, limits=Limits(0, 4))
            for share in shares
        ),
    )
