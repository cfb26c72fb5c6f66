"""Labels inside a plot, and values that fly from one place to another."""

from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from gdvid.script import Words
from gdvid.stage.clearing import Obstacles, Spot, drawn_in, words_in
from gdvid.stage.drawing.geometry import Array, Box, Point
from gdvid.stage.drawing.outlines import Lines, rounded_outline
from gdvid.stage.drawing.shape import Layer
from gdvid.stage.element import FADE_SECONDS, Element
from gdvid.stage.motion import Motion, Update, at_once, in_turn, together
from gdvid.stage.plot import Space
from gdvid.stage.text import CENTRE, TOP_RIGHT, Size, Style, Text

# Directions from the labelled point, with y downwards.
ABOVE, BELOW, BEFORE, AFTER = (0, -1), (0, 1), (-1, 0), (1, 0)
AROUND = [(1, -1), (-1, -1), ABOVE, AFTER, BEFORE, (1, 1), (-1, 1), BELOW]
DISTANCES = (20, 44, 80, 130, 200, 300)


class Plated(Text):
    """Text on an opaque plate, so that it stays readable when a line moves behind it."""

    def __init__(
        self,
        parent: Element,
        words: Words | str,
        at: Point,
        style: Style,
        *,
        flying: bool = False,
        plate: str = "paper",
    ) -> None:
        super().__init__(parent, words, at, style, Layer.FLYING_TEXT if flying else Layer.TEXT)
        self.plate = self.shape(Layer.FLYING_PLATE if flying else Layer.PLATE, fill=plate)
        self._typeset()

    def _typeset(self) -> None:
        super()._typeset()
        if self.plate is not None:
            self.plate.draw(rounded_outline(self.box.padded(9, 6), 12))


def corner_label(space: Space, words: Words | str, role: str, size: float = Size.BODY) -> Plated:
    style = Style(role, size, True, TOP_RIGHT, space.area.width - 40, shorten=True)
    return Plated(space, words, space.area.padded(-14, -8).at(*TOP_RIGHT), style)


class Tag(Plated):
    """A label for a point of a plot. On appearing it takes the clearest spot near that point."""

    def __init__(
        self,
        space: Space,
        words: Words | str,
        point: ArrayLike,
        role: str = "ink",
        *,
        side: Point = AROUND[0],
        size: float = Size.BODY,
    ) -> None:
        style = Style(role, size, bold=True, width=space.area.width - 40, lines=2, shorten=True)
        super().__init__(space, words, space.area.centre, style)
        self.space, self.point, self.side = space, np.asarray(point, float), side
        self.has_leader = False
        space.words_on_it.append(self)

    def appear(self, seconds: float = FADE_SECONDS) -> Motion:
        return in_turn(at_once(self.place), super().appear(seconds))

    def point_out(self, seconds: float = FADE_SECONDS) -> Motion:
        """Appear with a leader to the point, since in a crowd there may be room only far off."""
        leader, self.has_leader = self.shape(Layer.LINE, stroke="ink", width=2), True
        return together(self.appear(seconds), at_once(lambda: leader.draw(self._leader(self.box))))

    def _leader(self, box: Box) -> Lines:
        target = self._on_screen(self.point, self.space.area)
        return Lines([np.array([np.clip(target, box[:2], box[2:]), target])])

    def place(self) -> "Tag":
        half = np.array([self.box.width, self.box.height]) / 2
        room = self.space.area.padded(*(-half - 12))
        target = self._on_screen(self.point, self.space.area)
        spots = []
        for cost, centre in _spots(target, half, self.side, room):
            box = Box(*(centre - half), *(centre + half))
            spots.append(
                Spot(tuple(centre), box, cost, self._leader(box) if self.has_leader else None)
            )
        self.set(at=Obstacles(words_in(self.space, self), drawn_in(self.space)).clearest(spots))
        return self

    def _on_screen(self, point: Array, within: Box) -> Array:
        return np.clip(np.nan_to_num(self.space.to_screen(point)), within[:2], within[2:])


def _spots(target: Array, half: Array, side: Point, room: Box) -> list[tuple[float, Array]]:
    """Centres to try, with their costs: least near the target, on the side that was asked for."""
    spots = []
    for rank, distance in enumerate(DISTANCES):
        for turn, direction in enumerate([side, *AROUND]):
            wanted = target + np.array(direction) * (half + distance)
            centre = np.clip(wanted, room[:2], room[2:])
            pushed = float(np.hypot(*(centre - wanted)))
            spots.append((rank * 1.5 + (turn and 1.6 + turn / 10) + min(pushed / 40, 3), centre))
    return spots


def fly(source: Text, to: Text | Point, seconds: float = 0.8) -> Motion:
    """A copy of the text travels in an arc. A `Text` at the far end shows when it lands."""
    flyer = Plated(source.stage, source.words, source.at, source.style, flying=True, plate="card")

    def prepare() -> Update:
        flyer.slide_to(source.offset)
        start = np.array(source.box.centre)
        end = np.array(to.box.centre if isinstance(to, Text) else to)
        flyer.set(source.words, style=replace(source.style, anchor=CENTRE, size=source.size))
        room = source.stage.frame.padded(-flyer.box.width / 2 - 12, -40)
        lift = np.array([0, -min(0.15 * abs(end[0] - start[0]), 60)])

        def update(share: float) -> None:
            at = start + share * (end - start) + 4 * share * (1 - share) * lift
            flyer.set(at=tuple(np.clip(at, room[:2], room[2:]))).show(0 < share < 1)
            if isinstance(to, Text) and share == 1:
                to.show()

        return update

    return Motion.starting(prepare, seconds)
