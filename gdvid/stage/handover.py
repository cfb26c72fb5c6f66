"""One scene's last picture becomes the next one's first."""

from gdvid.stage.element import Element, Panel
from gdvid.stage.motion import Motion, at_once, in_turn, pause, staggered, together

CLEAR_SECONDS, MOVE_SECONDS, DISSOLVE_SECONDS = 0.2, 1.0, 0.4
# The same whatever the old picture is, so that a worker may leave that out.
SECONDS = 1.6


def _panels(picture: Element) -> list[Panel]:
    return [each for each in picture.family() if isinstance(each, Panel) and each.visibility]


def hand_over(old: Element, new: Element) -> Motion:
    """Each old panel that has a like among the new goes to its place; the others leave."""
    heirs = _panels(new)
    clearing, moving = [pause(CLEAR_SECONDS)], [pause(0)]
    for panel in _panels(old):
        if heir := next((each for each in heirs if panel.resembles(each)), None):
            heirs.remove(heir)
            clearing.append(panel.clear_words())
            moving += [panel.become(heir).lasting(MOVE_SECONDS), panel.fade_to(heir.opacity)]
        else:
            clearing.append(panel.vanish(CLEAR_SECONDS))
    dissolve = staggered(new.appear(DISSOLVE_SECONDS), old.vanish(DISSOLVE_SECONDS), lag=0.2)
    return in_turn(at_once(new.hide), together(*clearing), together(*moving), dissolve)
