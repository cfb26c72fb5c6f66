"""The loss curve's slope at the first guess."""

from gdvid.planning import SceneRequest, plan
from gdvid.planning.lines import FIRST_GUESS_OPTIONS, first_guess
from gdvid.planning.slopes import SlopeStudy, slope_study


@plan(*FIRST_GUESS_OPTIONS)
def derivative(request: SceneRequest) -> SlopeStudy:
    return slope_study(first_guess(request))
