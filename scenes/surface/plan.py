"""A descent of the intercept and the slope together."""

from gdmath import LineFit
from gdvid.planning import DATA, DESCENT, SceneRequest, Study, plan
from gdvid.planning.lines import bowl_trace


@plan(*DATA, *DESCENT, "standardize")
def surface(request: SceneRequest) -> Study[LineFit]:
    return Study(bowl_trace(request))
