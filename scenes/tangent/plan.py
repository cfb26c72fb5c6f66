"""A descent of the intercept alone, and the step that the slope would take with no rate."""

from dataclasses import dataclass

from gdmath import InterceptFit, Limits, Plain, Trace, descend
from gdvid.planning import DATA, DESCENT, SceneRequest, Study, plan
from gdvid.planning.lines import intercept_trace
from gdvid.script.facts import VISIBLE_CHANGE


@dataclass(frozen=True)
class TangentStudy(Study[InterceptFit]):
    raw: Trace[InterceptFit]

    @property
    def raw_landing(self) -> str:
        """`higher` than it began, `level` with that, or `lower`."""
        least = float(self.raw.problem.losses(self.raw.problem.best))
        before, after = self.raw.path_losses[:2] - least
        if after > VISIBLE_CHANGE * before:
            return "higher"
        return "level" if after >= (1 - 1e-9) * before else "lower"

    @property
    def rate_shrinks_the_step(self) -> bool:
        return self.trace.learning_rate < 1


@plan(*DATA, *DESCENT, "slope")
def tangent(request: SceneRequest) -> TangentStudy:
    trace = intercept_trace(request)
    return TangentStudy(trace, descend(trace.problem, Plain(1), trace.path[0], limits=Limits(0, 1)))
