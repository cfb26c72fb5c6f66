"""The choices of a question, drawn on the picture."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from gdvid.errors import InputError
from gdvid.records.storyboard import Question
from gdvid.script import Words
from gdvid.stage.clearing import words_in
from gdvid.stage.drawing.geometry import Array, Box, Point
from gdvid.stage.drawing.outlines import Discs, Lines, rounded_outline
from gdvid.stage.drawing.shape import Layer
from gdvid.stage.element import Element
from gdvid.stage.motion import Motion, at_once, in_turn, staggered, together
from gdvid.stage.open_space import clear_box
from gdvid.stage.plot import Space
from gdvid.stage.text import Size, Style, Text

LETTERS = "ABCD"
RADIUS = 31
# Where a letter goes if its own point is taken, in radii.
WAYS_OUT = np.array([(0, 0), (0, -2.6), (0, 2.6), (2.6, 0), (-2.6, 0), (0, -5.2), (0, 5.2)])


class Badge(Text):
    """A choice in a ring, which fills when it proves right."""

    def __init__(self, parent: Element, words: Words | str) -> None:
        super().__init__(parent, words, (0, 0), Style("ink", Size.CAPTION + 2, True))
        self.plate = self.shape(Layer.PLATE, fill="paper", stroke="ink", width=4)
        self.leader = self.shape(Layer.LINE, stroke="ink", width=2.5)
        self.filling = Element(self)
        self.ink = self.filling.shape(Layer.PLATE, fill="ink")
        self.half = max(self.box.width / 2 + 26 * (len(self.string) > 1), RADIUS), RADIUS

    def put(self, centre: Point, target: Array | None = None) -> None:
        self.set(at=centre)
        assert self.plate is not None
        ring = Box(*centre, *centre).padded(*self.half)
        is_round = len(self.string) == 1
        outline = Discs(np.array([centre]), RADIUS) if is_round else rounded_outline(ring, 22)
        self.plate.draw(outline)
        self.ink.draw(outline)
        self.leader.draw(Lines([] if target is None else [np.array([centre, target])]))

    def prove_right(self) -> Motion:
        lit = at_once(lambda: self.set(style=Style("paper", self.size, True)))
        return in_turn(self.filling.fade_to(0.5, 0.15), lit, self.filling.appear(0.15))


class Choices(Element):
    """Words to choose from, in a row near a point. `answer` is the index of the right ones."""

    def __init__(
        self, space: Space, labels: Sequence[Words | str], point: ArrayLike, answer: int
    ) -> None:
        super().__init__(space)
        if not 0 <= answer < len(labels):
            raise InputError(f"A question's answer must be an index from 0 to {len(labels) - 1}.")
        self.space, self.points = space, np.asarray(point, float)
        self.question = Question(tuple(map(str, labels)), int(answer))
        self.badges = [Badge(self, label) for label in labels]
        self.right = self.badges[answer]
        space.words_on_it.append(self)

    def _place(self) -> None:
        widths = [2 * badge.half[0] + 30 for badge in self.badges]
        size, area = (sum(widths), 2 * RADIUS), self.space.area
        across, down = np.clip(self.space.to_screen(self.points), area[:2], area[2:])
        left, top, *_ = clear_box(self.stage, size, area, (across, down))
        for badge, end, width in zip(self.badges, np.cumsum(widths), widths, strict=True):
            badge.put((left + end - width / 2, top + RADIUS))

    def offer(self) -> Motion:
        coming = staggered(*(badge.appear(0.3) for badge in self.badges))
        return in_turn(at_once(self._place), at_once(self.show), coming)

    def settle(self) -> Motion:
        """Only the right one stays."""
        wrong = (badge.vanish() for badge in self.badges if badge is not self.right)
        return together(*wrong, self.right.prove_right())


class Spots(Choices):
    """Places on a plot to choose from, lettered from left to right."""

    def __init__(self, space: Space, points: ArrayLike, answer: int) -> None:
        points = np.asarray(points, float)
        order = np.lexsort((-points[:, 1], points[:, 0])).tolist()
        right = order.index(answer) if answer in order else -1
        super().__init__(space, LETTERS[: len(points)], points[order], right)

    def _place(self) -> None:
        taken = [box.padded(6) for box in words_in(self.space)]
        room = self.space.area.padded(-RADIUS)
        for badge, point in zip(self.badges, self.points, strict=True):
            target = np.clip(self.space.to_screen(point), self.space.area[:2], self.space.area[2:])
            centres = np.clip(target + RADIUS * WAYS_OUT, room[:2], room[2:])
            boxes = [Box(*centre, *centre).padded(RADIUS + 2) for centre in centres]
            box = next((box for box in boxes if not any(map(box.overlaps, taken))), boxes[0])
            taken.append(box)
            badge.put(box.centre, target)
