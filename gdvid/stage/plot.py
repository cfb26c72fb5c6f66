"""Plots: a box with axes, in which marks are placed by their data."""

from abc import ABC, abstractmethod
from dataclasses import replace
from itertools import pairwise, product
from typing import Protocol

import numpy as np
from numpy.typing import ArrayLike

from gdvid.script import Words
from gdvid.stage.axes import Axis, Ticks
from gdvid.stage.drawing.geometry import Array, Box
from gdvid.stage.drawing.outlines import Lines
from gdvid.stage.drawing.shape import Layer, Shape
from gdvid.stage.element import Element, Panel, Slot
from gdvid.stage.stepping import along
from gdvid.stage.text import BOTTOM, LEFT, RIGHT, TOP, Size, Style, Text, width_of

TICK = Style("muted", Size.LABEL)
NAME = Style("ink", Size.BODY, shorten=True)
# Wide enough for a ringed dot on an axis to clear the labels.
TICK_GAP = 20
NAME_ROOM = 46
TICK_ROOM = 45
# Half of a tick label may stand out past the top or right of the plotted area.
OVERHANG = 14
# The most that the y axis's name and ticks usually take of a plot's width.
Y_AXIS_ROOM = 220
# A ring round a point on an axis stops short of the tick labels.
WIDEST_RING = TICK_GAP - 2


class Plotted(Protocol):
    """What a space knows of a mark in it."""

    figure: Shape
    visibility: float

    def refresh(self) -> None: ...


class Space(Panel, ABC):
    """A panel that maps data to the screen. Its marks are clipped to `area`."""

    area: Box

    def __init__(self, slot: Slot) -> None:
        super().__init__(slot)
        self.marks: list[Plotted] = []

    @abstractmethod
    def to_screen(self, points: Array) -> Array: ...

    def redraw(self) -> None:
        for mark in self.marks:
            mark.refresh()


class ScreenSpace(Space):
    """No axes: its marks are placed in stage pixels."""

    def __init__(self, slot: Slot) -> None:
        super().__init__(slot)
        self.area = slot.box

    def to_screen(self, points: Array) -> Array:
        return points


class Plot(Space):
    def __init__(self, slot: Slot, x: Axis, y: Axis, *, equal_scales: bool = False) -> None:
        """With `equal_scales`, the axes widen until a unit is as long across as up."""
        super().__init__(slot)
        below = TICK_ROOM + NAME_ROOM * bool(str(x.name))
        self.area = self.box.inset(top=OVERHANG, right=OVERHANG, bottom=below)
        if equal_scales:
            y = y.spanning(max(y.span, x.span * self.area.height / (self.box.width - Y_AXIS_ROOM)))
        labels = [label for _, label in self._y_ticks(y)]
        widest = max((width_of(self, label, TICK) for label in labels), default=0)
        self.area = self.area.inset(left=NAME_ROOM * bool(str(y.name)) + widest + TICK_GAP)
        if equal_scales:
            # The plotted width is known only now that the y ticks are.
            x = x.spanning(y.span * self.area.width / self.area.height)
        self.x, self.y = x, y

        corner = [self.area.at(0, 0), self.area.at(0, 1), self.area.at(1, 1)]
        self.shape(Layer.AXIS, stroke="ink", width=2.5).draw(Lines([np.array(corner)]))
        centre_x, centre_y = self.area.centre
        x_style = replace(NAME, anchor=BOTTOM, width=self.area.width)
        y_style = replace(NAME, anchor=TOP, width=self.area.height, turned=True)
        if width_of(self, y.name, NAME) < NAME_ROOM - 8:
            # One letter or syllable is easier to read upright, and there is room for it.
            y_style = replace(NAME, anchor=LEFT)
        if str(x.name):
            Text(self, x.name, (centre_x, self.box.bottom - 8), x_style).show()
        if str(y.name):
            Text(self, y.name, (self.box.left, centre_y), y_style).show()
        self._scale(x, y).show()

    def to_screen(self, points: Array) -> Array:
        screen = np.empty(points.shape)
        with np.errstate(all="ignore"):
            screen[..., 0] = self.area.left + self.area.width * self.x.share(points[..., 0])
            screen[..., 1] = self.area.bottom - self.area.height * self.y.share(points[..., 1])
        return screen

    def tangent_at(self, point: ArrayLike, gradient: float, pixels: float = 150) -> Array:
        """A line through the point, that many pixels long on either side."""
        across, up = self.area.width / self.x.span, self.area.height / self.y.span
        run = pixels / np.hypot(across, gradient * up)
        return np.asarray(point) + np.outer([-run, run], [1, gradient])

    def level_at(self, y: float) -> Array:
        return np.array([(self.x.low, y), (self.x.high, y)])

    def upright_at(self, x: float) -> Array:
        return np.array([(x, self.y.low), (x, self.y.high)])

    def band(self, left: float, right: float) -> Array:
        return np.vstack([self.upright_at(left), self.upright_at(right)[::-1]])

    def hopping(self, landings: Array, taken: float, bounce: float) -> Array:
        """Where a ball is on its arcs between landings. `bounce` is their height over length."""
        landed, flight = int(taken), taken % 1
        point = along(landings, taken).copy()
        if flight:
            length = abs(landings[landed + 1, 0] - landings[landed, 0]) / self.x.span
            point[1] += 4 * flight * (1 - flight) * min(bounce * length, 0.14) * self.y.span
        return point

    def _y_ticks(self, axis: Axis) -> Ticks:
        return axis.ticks(max(3, min(6, round(self.area.height / 90))))

    def _x_ticks(self, axis: Axis) -> list[tuple[float, str]]:
        """As (screen x, label): as many as stand clear of each other and of the panel's edges."""
        # It takes two ticks to show a scale, so very long labels skip some rather than leave one.
        for stride, most in product((1, 2, 3, 4), range(7, 0, -1)):
            ticks, edges = [], []
            for value, label in axis.ticks(most):
                x = self.area.left + self.area.width * float(axis.share(np.array(value)))
                half = width_of(self, label, TICK) / 2
                if self.box.left <= x - half and x + half <= self.box.right + OVERHANG:
                    ticks.append((x, label))
                    edges.append((x - half, x + half))
            gaps = [after[0] - before[1] for before, after in pairwise(edges[::stride])]
            if min(gaps, default=0) > 36:
                return ticks[::stride]
        return ticks[:1]

    def _scale(self, x: Axis, y: Axis) -> Element:
        """The grid and the tick labels."""
        scale, area, grid = Element(self), self.area, []
        for across, label in self._x_ticks(x):
            Text(scale, label, (across, area.bottom + TICK_GAP), replace(TICK, anchor=TOP)).show()
            grid.append([(across, area.top), (across, area.bottom)])
        for value, label in self._y_ticks(y):
            height = area.bottom - area.height * float(y.share(np.array(value)))
            Text(scale, label, (area.left - TICK_GAP, height), replace(TICK, anchor=RIGHT)).show()
            grid.append([(area.left, height), (area.right, height)])
        lines = Lines(np.round(np.array(grid)))
        scale.shape(Layer.RULING, stroke="grid", width=2, round_ends=False).draw(lines)
        return scale


class EqualPlot(Plot):
    """Takes in the points `around`, on equal scales."""

    def __init__(self, slot: Slot, around: Array, names: list[Words | str]) -> None:
        spans = np.maximum(1.16 * np.ptp(around, axis=0), 2e-12 * np.abs(around).max())
        x, y = (
            Axis(values.min(), values.max(), name).spanning(span)
            for values, name, span in zip(
                around.T, names, spans if spans.any() else (2, 2), strict=True
            )
        )
        super().__init__(slot, x, y, equal_scales=True)
