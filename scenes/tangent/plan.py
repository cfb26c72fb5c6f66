"""A descent of the intercept or of a function, and the step that it would take with no rate."""

from dataclasses import dataclass
from typing import Any

from gdmath import Limits, Plain, Trace, descend
from gdvid.planning import DATA, DESCENT, SceneRequest, Study, plan
from gdvid.planning.functions import (
    FUNCTION,
    descend_function,
    function_in_place_of_a_fit,
    range_of,
)
from gdvid.planning.lines import intercept_trace
from gdvid.planning.survey import Survey, survey
from gdvid.script.facts import VISIBLE_CHANGE


@dataclass(frozen=True)
class TangentStudy(Study[Any]):
    # A fit has the first, and a function the second.
    raw: Trace | None
    view: Survey | None

    @property
    def raw_landing(self) -> str:
        """`higher` than it began, `level` with that, or `lower`."""
        if self.raw is None:
            return "lower"
        least = float(self.raw.problem.losses(self.raw.problem.best))
        before, after = self.raw.path_losses[:2] - least
        if after > VISIBLE_CHANGE * before:
            return "higher"
        return "level" if after >= (1 - 1e-9) * before else "lower"

    @property
    def rate_shrinks_the_step(self) -> bool:
        return self.trace.learning_rate < 1


@plan(*DATA, *DESCENT, *FUNCTION, "slope")
def tangent(request: SceneRequest) -> TangentStudy:
    if function := function_in_place_of_a_fit(request, 1):
        run = descend_function(request, function)
        return TangentStudy(run, None, survey(function, run, range_of(request, function)))
    trace = intercept_trace(request)
    raw = descend(trace.problem, Plain(1), trace.path[0], limits=Limits(0, 1))
    return TangentStudy(trace, raw, None)
