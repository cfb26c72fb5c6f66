"""A first guess at the intercept, from which others are tried."""

from gdmath import InterceptFit
from gdvid.planning import SceneRequest, Study, plan
from gdvid.planning.lines import FIRST_GUESS_OPTIONS, first_guess


@plan(*FIRST_GUESS_OPTIONS)
def parabola(request: SceneRequest) -> Study[InterceptFit]:
    return Study(first_guess(request))
