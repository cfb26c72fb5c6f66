"""A 3D space, projected inside an ordinary panel so that its labels stay upright."""

import itertools
import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from gdvid.stage.axes import Axis
from gdvid.stage.drawing.geometry import Array, Box
from gdvid.stage.drawing.shape import Layer
from gdvid.stage.element import Element, Slot
from gdvid.stage.framing import TICK, Framing
from gdvid.stage.marks import Segments
from gdvid.stage.motion import Motion, in_turn
from gdvid.stage.plot import Space
from gdvid.stage.text import Size, Style, Text, width_of

HEIGHT = 1.25
CORNERS = np.array(list(itertools.product([-1, 1], [-1, 1], [0, HEIGHT])))
# The picture may be this much wider or taller than a true cube, to use its panel.
# Seen from above it is not stretched at all, so that circles are circles.
MOST_STRETCH = 0.6
NAME_WIDTH = 200
TICK_GAP, TICK_CLEARANCE = 16, 6


class Pose(NamedTuple):
    """The camera, in degrees. At (0, 0) x runs across and z up; at (0, 90) it looks down."""

    azimuth: float
    elevation: float


FRONT, OBLIQUE, ABOVE = Pose(0, 0), Pose(22, 42), Pose(0, 90)


class View3D(Space):
    def __init__(
        self, slot: Slot, x: Axis, y: Axis, z: Axis, pose: Pose = OBLIQUE, top: Array | None = None
    ) -> None:
        """Given the points at the `top` of what is drawn, empty upper corners get no room."""
        super().__init__(slot)
        self.axes = x, y, z
        self.low = np.array([axis.low for axis in self.axes])
        self.high = np.array([axis.high for axis in self.axes])
        self._to_cube = np.array([2, 2, HEIGHT]) / (self.high - self.low)
        self._hull = CORNERS
        if top is not None:
            on_axes = CORNERS[(CORNERS[:, 2] == 0) | (CORNERS[:, 0] < CORNERS[:, 1])]
            self._hull = np.vstack([on_axes, CORNERS[0] + (top - self.low) * self._to_cube])
        self.ticks = [x.ticks(6), y.ticks(5), z.ticks(4)]
        widest = max(width_of(self, label, TICK) for ticks in self.ticks[1:] for _, label in ticks)
        self.room = self.box.inset(max(widest + 66, 110), 62, 10, 90)
        self.area = self.box
        self._aim(pose)

        (x0, y0, z0), (x1, y1, z1) = self.low, self.high
        grid = [[(at, y0, z0), (at, y1, z0)] for at in (*dict(self.ticks[0]), x1)]
        grid += [[(x0, at, z0), (x1, at, z0)] for at in (*dict(self.ticks[1]), y1)]
        Segments(self, grid, "grid", width=2, layer=Layer.CARD).show()
        self.edges = np.array(
            [[self.low, (x1, y0, z0)], [self.low, (x0, y1, z0)], [(x0, y1, z0), (x0, y1, z1)]]
        )
        Segments(self, self.edges, "ink", width=2.5, layer=Layer.AXIS).show()
        self.labels = self._labels().show()

    def _aim(self, pose: Pose) -> None:
        self.pose = pose
        turn, tilt = map(math.radians, pose)
        across = [math.cos(turn), -math.sin(turn), 0]
        up = [math.sin(turn) * math.sin(tilt), math.cos(turn) * math.sin(tilt), math.cos(tilt)]
        projection = np.array([across, np.negative(up)]).T
        outline = Box.around(self._hull @ projection)
        fits = np.array([self.room.width / outline.width, self.room.height / outline.height])
        scale = np.minimum(fits, (1 + MOST_STRETCH * math.cos(tilt)) * fits.min())
        self._matrix = self._to_cube[:, None] * projection * scale
        self._origin = self.room.centre + (CORNERS[0] @ projection - outline.centre) * scale

    def to_screen(self, points: Array) -> Array:
        screen: Array = (points - self.low) @ self._matrix + self._origin
        return screen

    def face(self, across: int, up: int) -> Framing:
        """For a plot of those two axes that is to lie exactly over this view, seen square on."""
        area = Box.around(self.to_screen(np.array([self.low, self.high])))
        return Framing(self.box, area, self.axes[across], self.axes[up], 0)

    def turn_to(self, pose: Pose, seconds: float = 2.5) -> Motion:
        """Labels leave while the camera moves, and return when it rests."""
        start = self.pose
        self._aim(pose)
        old, self.labels = self.labels, self._labels()
        self._aim(start)

        def update(share: float) -> None:
            self._aim(Pose(*(a + share * (b - a) for a, b in zip(start, pose, strict=True))))
            self.redraw()

        return in_turn(old.vanish(), Motion(update, seconds), self.labels.appear(0.3))

    def _labels(self) -> Element:
        labels = Element(self)
        placed: list[Box] = []

        def put(text: Text) -> bool:
            """Shows the text unless it would crowd another or leave the panel."""
            crowded = any(text.box.padded(22, 5).overlaps(box) for box in placed)
            if not crowded and self.box.padded(14).encloses(text.box):
                placed.append(text.show().box)
            return bool(text.opacity)

        for index, edge in enumerate(self.edges):
            start, end = self.to_screen(edge)
            length = float(np.hypot(*(end - start)))
            if length < 60:
                continue
            run = (end - start) / length
            outward = np.array([-run[1], run[0]]) * (1 if index == 0 else -1)
            anchor = tuple(0.5 - 0.5 * outward / np.abs(outward).max())
            for value, label in self.ticks[index]:
                at = start + float(self.axes[index].share(np.array(value))) * (end - start)
                tick = Text(
                    labels, label, tuple(at + TICK_GAP * outward), replace(TICK, anchor=anchor)
                )
                # The corner of a wide label reaches back towards a slanted axis.
                corners = np.array(list(itertools.product(tick.box[::2], tick.box[1::2])))
                short = max(TICK_CLEARANCE - float(((corners - at) @ outward).min()), 0)
                put(tick.set(at=tuple(at + (TICK_GAP + short) * outward)))

            name = self.axes[index].name
            style = Style("ink", Size.BODY, anchor=anchor, width=NAME_WIDTH, shorten=True)
            if index == 2:
                width = end[0] + 20 - self.box.left
                style = replace(style, anchor=(1, 1), width=width, lines=2, size=Size.LABEL + 2)
                put(Text(labels, name, (end[0] + 12, end[1] - 30), style))
                continue
            if abs(outward[1]) < 0.05:
                style = replace(style, anchor=(0.5, 1), turned=True, width=length)
            elif index == 0:
                style = replace(style, width=max(length / 2, NAME_WIDTH))
            spots = itertools.product(range(56, 260, 12), (0.5, 0.35, 0.2))
            text = Text(labels, name, tuple(start), style)
            any(put(text.set(at=tuple(start + s * (end - start) + d * outward))) for d, s in spots)
        return labels
