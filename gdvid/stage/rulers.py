"""A plot's two axes as they are drawn: lines, names and round ticks."""

from dataclasses import replace
from itertools import pairwise, product, zip_longest

import numpy as np

from gdvid.stage.drawing.geometry import Point
from gdvid.stage.drawing.outlines import Lines
from gdvid.stage.drawing.shape import Layer
from gdvid.stage.element import Element
from gdvid.stage.framing import OVERHANG, TICK, TICK_GAP, Framing, y_ticks
from gdvid.stage.text import BOTTOM_RIGHT, RIGHT, TOP, TOP_LEFT, Size, Style, Text, width_of

NAME = Style("ink", Size.BODY, shorten=True)
UNDER, BESIDE = replace(TICK, anchor=TOP), replace(TICK, anchor=RIGHT)
TICK_LENGTH = 8


class Rulers(Element):
    def __init__(self, plot: Element) -> None:
        super().__init__(plot)
        self.spine = self.shape(Layer.AXIS, stroke="muted", width=2)
        self.x_name, self.y_name = (Text(self, "", (0, 0), NAME).show() for _ in "xy")
        self.scale = Element(self)
        self.notches = self.scale.shape(Layer.AXIS, stroke="muted", width=2)
        self.labels: list[Text] = []

    def draw(self, framing: Framing) -> None:
        box, area, x, y, detail = framing
        self.spine.draw(Lines([np.array([area.at(0, 0), area.at(0, 1), area.at(1, 1)])]))
        name = replace(NAME, width=box.width - OVERHANG)
        self.x_name.set(x.name, (area.right, box.bottom - 8), replace(name, anchor=BOTTOM_RIGHT))
        self.y_name.set(y.name, (box.left, box.top + 4), replace(name, anchor=TOP_LEFT))
        self.scale.show(detail)
        if detail:
            self._draw_ticks(framing)

    def _draw_ticks(self, framing: Framing) -> None:
        box, area, _, y, _ = framing
        ticks: list[tuple[str, Point, Style]] = []
        notches = []
        for across, label in self._x_ticks(framing):
            ticks.append((label, (across, area.bottom + TICK_GAP), UNDER))
            notches.append([(across, area.bottom), (across, area.bottom + TICK_LENGTH)])
        for value, label in y_ticks(y, area):
            height = area.bottom - area.height * float(y.share(np.array(value)))
            # In the middle of a zoom, a label may be longer than any at either end.
            if width_of(self, label, TICK) <= area.left - box.left + 8:
                ticks.append((label, (area.left - TICK_GAP, height), BESIDE))
            notches.append([(area.left - TICK_LENGTH, height), (area.left, height)])
        self.notches.draw(Lines(np.array(notches)))
        self.labels += [Text(self.scale, *tick) for tick in ticks[len(self.labels) :]]
        for text, tick in zip_longest(self.labels, ticks):
            text.set(*tick or ()).show(bool(tick))

    def _x_ticks(self, framing: Framing) -> list[tuple[float, str]]:
        """As (screen x, label): as many as stand clear of each other and of the panel's edges."""
        box, area, axis, *_ = framing
        # It takes two ticks to show a scale, so very long labels skip some rather than leave one.
        for stride, most in product((1, 2, 3, 4), range(6, 0, -1)):
            ticks, edges = [], []
            for value, label in axis.ticks(most):
                x = area.left + area.width * float(axis.share(np.array(value)))
                half = width_of(self, label, TICK) / 2
                if box.left <= x - half and x + half <= box.right + OVERHANG:
                    ticks.append((x, label))
                    edges.append((x - half, x + half))
            gaps = [after[0] - before[1] for before, after in pairwise(edges[::stride])]
            if min(gaps, default=0) > 36:
                return ticks[::stride]
        return ticks[:1]
