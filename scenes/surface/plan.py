"""A descent of the intercept and the slope together, or of a function of two variables."""

from dataclasses import dataclass
from typing import Any

from gdvid.planning import DATA, DESCENT, SceneRequest, Study, plan
from gdvid.planning.functions import (
    FUNCTION,
    descend_function,
    function_in_place_of_a_fit,
    range_of,
)
from gdvid.planning.lines import bowl_trace
from gdvid.planning.windows import Window, window_of


@dataclass(frozen=True)
class SurfaceStudy(Study[Any]):
    # A function's. A fit's follows from its bowl.
    window: Window | None = None


@plan(*DATA, *DESCENT, *FUNCTION, "standardize")
def surface(request: SceneRequest) -> SurfaceStudy:
    if function := function_in_place_of_a_fit(request, 2):
        run = descend_function(request, function)
        return SurfaceStudy(run, window_of([run], range_of(request, function)))
    return SurfaceStudy(bowl_trace(request))
