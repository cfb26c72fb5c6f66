"""Gives the frame to a beat's subject. The other panels stand aside, small and dim."""

from collections.abc import Iterator, Sequence

from gdvid.stage.drawing.geometry import Box
from gdvid.stage.element import Element, Panel, Slot
from gdvid.stage.motion import Motion, at_once, in_turn, staggered, together
from gdvid.stage.plot import Plot

GAP = 56
# A panel that stands aside, in 16:9 and in 9:16.
SMALL = {False: (450, 400), True: (560, 380)}
# On a phone, a plot that was any taller would be a sliver.
TALLEST = 1.2
MOVE_SECONDS = 0.9


def arranged(page: Box, large: Sequence[bool]) -> Iterator[Box]:
    """Panels keep their order, so none ever crosses another."""
    portrait = page.height > page.width
    width, height = SMALL[portrait]
    small, room = (height, page.height) if portrait else (width, page.width)
    spare = room - GAP * (len(large) - 1) - small * large.count(False)
    share = min(spare / max(sum(large), 1), TALLEST * page.width)
    edge = (spare - share * sum(large)) / 2 + (page.top if portrait else page.left)
    for is_large in large:
        end = edge + (share if is_large else small)
        if portrait:
            yield Box(page.left, edge, page.right if is_large else page.left + width, end)
        else:
            yield Box(edge, page.top if is_large else page.bottom - height, end, page.bottom)
        edge = end + GAP


class Focus(Element):
    """The parent of the panels that it arranges."""

    def __init__(self, shot: Element, page: Box) -> None:
        super().__init__(shot)
        self.page = page
        self.anywhere = Slot(self, page)
        # For what cannot move: the places when one panel stands aside, and the nook that is left.
        aside, main = arranged(page, [False, True])
        self.aside, self.main = Slot(self, aside), Slot(self, main)
        nook = aside._replace(top=page.top, bottom=aside.top - 30)
        if page.height > page.width:
            nook = aside._replace(left=aside.right + 24, right=page.right)
        self.nook = Slot(shot, nook)
        self.subjects: list[Panel] = []
        self.others: list[Panel] = []
        self.show()

    def swap(self, old: Panel, new: Panel) -> Motion:
        """The subject dissolves into another view of the same thing."""

        def succeed() -> None:
            self.subjects, new.presence = [new], 1

        return in_turn(at_once(succeed), staggered(new.appear(0.4), old.vanish(0.4), lag=0.2))

    def turn_to(self, about: Sequence[Element], beside: Sequence[Element] | None) -> Motion:
        """Unless told what stands `beside` the subject, all that is on stage stays."""
        panels = [child for child in self.children if isinstance(child, Panel)]
        panels.sort(key=lambda panel: panel.box == self.main.box and not isinstance(panel, Plot))
        named = [thing.panel for thing in about]
        subjects = [panel for panel in panels if panel in named] or self.subjects
        kept = [*self.subjects, *self.others] if beside is None else beside
        others = [panel for panel in panels if panel in kept and panel not in subjects]
        if (subjects, others) == (self.subjects, self.others):
            return together()
        self.subjects, self.others = subjects, others

        cast = [panel for panel in panels if panel in subjects + others]
        leaving = [panel.vanish() for panel in panels if panel.opacity and panel not in cast]
        moving, coming = [], []
        for panel, box in zip(
            cast, arranged(self.page, [p in subjects for p in cast]), strict=True
        ):
            move = panel.stand_at(box, aside=panel in others)
            opacity = panel.presence = panel.dimmed if panel in others else 1
            if not panel.opacity:
                coming += [move.lasting(0), panel.fade_to(opacity, 0.4)]
            elif box != panel.box or opacity != panel.opacity:
                moving += [move.lasting(MOVE_SECONDS), panel.fade_to(opacity, MOVE_SECONDS)]
        return in_turn(together(*leaving), together(*moving), together(*coming))
