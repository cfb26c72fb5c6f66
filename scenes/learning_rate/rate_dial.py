"""A dial for the learning rate, from zero to a little past the stable limit."""

import math

import numpy as np

from gdvid.numbers import Number
from gdvid.stage.drawing.geometry import Array
from gdvid.stage.drawing.outlines import Discs, Lines
from gdvid.stage.drawing.shape import Layer
from gdvid.stage.element import Element, Panel, Slot
from gdvid.stage.motion import Motion, Update
from gdvid.stage.text import BOTTOM_RIGHT, Size, Style, Text

# Where the stable limit stands on the dial.
LIMIT_AT = 0.75


class RateDial(Panel):
    def __init__(self, slot: Slot, limit: float, written_limit: Number) -> None:
        super().__init__(slot)
        self.limit, self.rate, width = limit, 0.0, self.box.width
        self.radius = min(0.4 * width, 150)
        self.hub = across, down = self.box.centre[0], self.box.centre[1] + 0.3 * self.radius
        self.shape(Layer.CURVE, stroke="rate", width=16, strength=0.3).draw(self._arc(0, 1))
        self.needle = self.shape(Layer.LINE, stroke="rate", width=8)
        self.shape(Layer.LINE, fill="rate").draw(Discs(np.array([self.hub]), 12))
        self.value = Text(
            self, "", (across, down + 56), Style("rate", Size.NUMBER, True, width=width)
        ).show()
        Text(
            self,
            self.say("label.rate"),
            (across, down + 106),
            Style("rate", Size.LABEL, width=width, shorten=True),
        ).show()

        self.danger = Element(self)
        self.danger.shape(Layer.CURVE, stroke="loss", width=16).draw(self._arc(LIMIT_AT, 1))
        words = self.say("learning-rate.label.limit", limit=written_limit)
        style = Style("loss", Size.LABEL, True, BOTTOM_RIGHT, width, shorten=True)
        Text(self.danger, words, (self.box.right, down - self.radius - 24), style).show()
        self._point_at(0)

    def _rim(self, shares: Array) -> Array:
        rim: Array = self.hub - self.radius * np.column_stack(
            [np.cos(math.pi * shares), np.sin(math.pi * shares)]
        )
        return rim

    def _arc(self, start: float, end: float) -> Lines:
        return Lines([self._rim(np.linspace(start, end, 40))])

    def _point_at(self, rate: float) -> None:
        self.rate = rate
        tip = self._rim(np.array([min(LIMIT_AT * rate / self.limit, 1)]))[0]
        self.needle.draw(Lines([np.array([self.hub, tip + 0.12 * (self.hub - tip)])]))

    def turn_to(self, rate: Number, *followers: Update, seconds: float = 0.7) -> Motion:
        def prepare() -> Update:
            start = self.rate

            def update(share: float) -> None:
                self._point_at((1 - share) * start + share * rate.value)
                self.value.set(str(rate if share == 1 else Number(self.rate, 2)))
                for follower in followers:
                    follower(self.rate)

            return update

        return Motion.starting(prepare, seconds)
