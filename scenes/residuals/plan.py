"""A first guess at the intercept, whose residuals are measured."""

from gdmath import InterceptFit
from gdvid.planning import SceneRequest, Study, plan
from gdvid.planning.lines import FIRST_GUESS_OPTIONS, first_guess


@plan(*FIRST_GUESS_OPTIONS)
def residuals(request: SceneRequest) -> Study[InterceptFit]:
    return Study(first_guess(request))
