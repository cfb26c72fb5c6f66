"""The start that `derivative` has, so that the two arrive at the same slope."""

from gdvid.planning import SceneRequest, plan
from gdvid.planning.lines import FIRST_GUESS_OPTIONS, first_guess
from gdvid.planning.slopes import SlopeStudy, slope_study


@plan(*FIRST_GUESS_OPTIONS)
def chain_rule(request: SceneRequest) -> SlopeStudy:
    return slope_study(first_guess(request))
