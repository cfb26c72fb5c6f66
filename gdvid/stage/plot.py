"""Plots: a box with axes, in which marks are placed by their data."""

from abc import ABC, abstractmethod
from dataclasses import replace
from itertools import pairwise
from typing import TYPE_CHECKING

import numpy as np

from gdvid.stage.axes import Axis, Ticks
from gdvid.stage.element import Element, Panel, Slot
from gdvid.stage.geometry import Array, Box
from gdvid.stage.motion import Motion, in_turn
from gdvid.stage.outlines import Lines
from gdvid.stage.shape import Layer
from gdvid.stage.text import BOTTOM, RIGHT, TOP, Size, Style, Text, width_of

if TYPE_CHECKING:
    from gdvid.stage.marks import Mark

TICK = Style("muted", Size.LABEL)
NAME = Style("ink", Size.BODY, shorten=True)
# Wide enough for a ringed dot on an axis to clear the labels.
TICK_GAP = 20
NAME_ROOM = 46
TICK_ROOM = 45
# Half of a tick label may stand out past the top or right of the plotted area.
OVERHANG = 14


class Space(Panel, ABC):
    """A panel that maps data to the screen. Its marks are clipped to `area`."""

    area: Box

    def __init__(self, slot: Slot) -> None:
        super().__init__(slot)
        self.marks: list[Mark] = []

    @abstractmethod
    def to_screen(self, points: Array) -> Array: ...

    def redraw(self) -> None:
        for mark in self.marks:
            mark.refresh()


class Plot(Space):
    def __init__(self, slot: Slot, x: Axis, y: Axis, *, later_y: Axis | None = None) -> None:
        """`later_y` is an axis that the plot will zoom to, whose labels also need room."""
        super().__init__(slot)
        self.x, self.y = x, y
        below = TICK_ROOM + NAME_ROOM * bool(str(x.name))
        self.area = self.box.inset(top=OVERHANG, right=OVERHANG, bottom=below)
        labels = [label for axis in (y, later_y or y) for _, label in self._y_ticks(axis)]
        widest = max((width_of(self, label, TICK) for label in labels), default=0)
        self.area = self.area.inset(left=NAME_ROOM * bool(str(y.name)) + widest + TICK_GAP)

        corner = [self.area.at(0, 0), self.area.at(0, 1), self.area.at(1, 1)]
        self.shape(Layer.AXIS, stroke="ink", width=2.5).draw(Lines([np.array(corner)]))
        centre_x, centre_y = self.area.centre
        x_style = replace(NAME, anchor=BOTTOM, width=self.area.width)
        y_style = replace(NAME, anchor=TOP, width=self.area.height, turned=True)
        if str(x.name):
            Text(self, x.name, (centre_x, self.box.bottom - 8), x_style).show()
        if str(y.name):
            Text(self, y.name, (self.box.left, centre_y), y_style).show()
        self.scale = self._scale(x, y).show()

    def to_screen(self, points: Array) -> Array:
        screen = np.empty(points.shape)
        with np.errstate(all="ignore"):
            screen[..., 0] = self.area.left + self.area.width * self.x.share(points[..., 0])
            screen[..., 1] = self.area.bottom - self.area.height * self.y.share(points[..., 1])
        return screen

    def zoom_to(self, x: Axis, y: Axis, seconds: float = 1.5) -> Motion:
        from_x, from_y = self.x, self.y
        old, self.scale = self.scale, self._scale(x, y)

        def update(share: float) -> None:
            self.x, self.y = from_x.towards(x, share), from_y.towards(y, share)
            self.redraw()

        return in_turn(old.vanish(), Motion(update, seconds), self.scale.appear(0.3))

    def _y_ticks(self, axis: Axis) -> Ticks:
        return axis.ticks(max(3, min(6, round(self.area.height / 90))))

    def _x_ticks(self, axis: Axis) -> list[tuple[float, str]]:
        """As (screen x, label): as many as stand clear of each other and of the panel's edges."""
        for most in range(7, 0, -1):
            ticks, edges = [], []
            for value, label in axis.ticks(most):
                x = self.area.left + self.area.width * float(axis.share(np.array(value)))
                half = width_of(self, label, TICK) / 2
                if self.box.left <= x - half and x + half <= self.box.right + OVERHANG:
                    ticks.append((x, label))
                    edges.append((x - half, x + half))
            if all(after[0] - before[1] > 36 for before, after in pairwise(edges)):
                return ticks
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
