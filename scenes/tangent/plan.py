"""A descent of the intercept alone."""

from gdmath import InterceptFit
from gdvid.planning import DATA, DESCENT, SceneRequest, Study, plan
from gdvid.planning.lines import intercept_trace


@plan(*DATA, *DESCENT, "slope")
def tangent(request: SceneRequest) -> Study[InterceptFit]:
    return Study(intercept_trace(request))
