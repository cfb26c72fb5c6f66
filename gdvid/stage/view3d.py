"""A 3D space, projected inside an ordinary panel so that its labels stay upright."""

import itertools

import numpy as np

from gdvid.stage.axes import Axis
from gdvid.stage.drawing.geometry import Array, Box
from gdvid.stage.drawing.shape import Layer
from gdvid.stage.element import Element, Slot
from gdvid.stage.framing import TICK, Framing
from gdvid.stage.marks import Segments
from gdvid.stage.motion import Motion, Update, in_turn, steady, together
from gdvid.stage.plot import Space
from gdvid.stage.projection import Pose, Projection
from gdvid.stage.text import width_of
from gdvid.stage.view_axes import MOST_TICKS, ViewAxes

__all__ = ["ABOVE", "CORNERS", "FRONT", "OBLIQUE", "Pose", "View3D"]

CORNERS = np.array(list(itertools.product([0, 1], repeat=3)), float)
FRONT, OBLIQUE, ABOVE = Pose(0, 0), Pose(22, 42), Pose(0, 90)
LABEL_FADE, NAME_ROOM = 0.2, 58


class View3D(Space):
    # Of the cube, whose floor is two wide.
    height = 1.25

    def __init__(self, slot: Slot, x: Axis, y: Axis, z: Axis, pose: Pose = OBLIQUE) -> None:
        super().__init__(slot)
        self.axes, self.is_aside = (x, y, z), False
        self.low = np.array([axis.low for axis in self.axes])
        self.high = np.array([axis.high for axis in self.axes])
        labels = (label for axis in self.axes for _, label in axis.ticks(5))
        self._margin = max(
            max((width_of(self, each, TICK) for each in labels), default=0) + 66, 110
        )
        self._aim(pose, self.box, self._room_in(self.box))
        self.grid = Segments(self, self._grid_lines(), "grid", width=2, layer=Layer.CARD).show()
        self.labels = self._new_labels().show()

    def _grid_lines(self) -> Array:
        (x0, y0, z0), (x1, y1, _) = self.low, self.high
        xs, ys = (dict(self.axes[index].ticks(MOST_TICKS[index])) for index in (0, 1))
        lines = [[(at, y0, z0), (at, y1, z0)] for at in (x0, *xs, x1)]
        return np.array(lines + [[(x0, at, z0), (x1, at, z0)] for at in (y0, *ys, y1)])

    def hull(self) -> Array:
        """The points that must stay in the panel, as shares of the axes."""
        return CORNERS

    def _room_in(self, box: Box) -> Box:
        return box if self.is_aside else box.inset(self._margin, 0, self._margin - 40, 64)

    def _aim(self, pose: Pose, box: Box, room: Box) -> None:
        self.pose, self.box, self.area, self.room = pose, box, box, room
        # From low down, the height's axis reaches the top, and its name needs room.
        under_name = room.inset(top=NAME_ROOM * float(np.clip(1.6 - pose.elevation / 25, 0, 1)))
        self.projection = Projection.fitted(pose, self.hull(), self.height, under_name)

    def _new_labels(self) -> Element:
        return (
            Element(self) if self.is_aside else ViewAxes(self, self.axes, self.projection, self.box)
        )

    def shares(self, points: Array) -> Array:
        """Of each axis, for points with two numbers or three."""
        columns = zip(self.axes, np.moveaxis(points, -1, 0), strict=False)
        return np.stack([axis.share(values) for axis, values in columns], axis=-1)

    def to_screen(self, points: Array) -> Array:
        return self.projection.to_screen(self.shares(points))

    def face(self, across: int, up: int) -> Framing:
        """For a plot of those two axes that is to lie exactly over this view, seen square on."""
        area = Box.around(self.projection.to_screen(CORNERS))
        return Framing(self.box, area, self.axes[across], self.axes[up], 0)

    def _travel(self, pose: Pose | None, box: Box | None, seconds: float) -> Motion:
        """Labels leave as the camera sets off, and return when it rests."""

        def prepare() -> Update:
            start = self.pose, self.box, self.room
            end = pose or self.pose, box or self.box, self._room_in(box or self.box)
            if start == end:
                return lambda _: None
            self._aim(*end)
            old, self.labels = self.labels, self._new_labels()
            self._aim(*start)

            def move(share: float) -> None:
                places = (a.towards(b, share) for a, b in zip(start[1:], end[1:], strict=True))
                self._aim(*end) if share == 1 else self._aim(
                    start[0].towards(end[0], share), *places
                )
                self.set_moving(0 < share < 1)

            going = together(old.vanish(LABEL_FADE), self.clear_words().lasting(LABEL_FADE))
            moving = Motion(move, max(seconds - 2 * LABEL_FADE, LABEL_FADE))
            return in_turn(going, moving, self.labels.appear(LABEL_FADE)).interpolate

        return Motion.starting(prepare, seconds, steady)

    def set_moving(self, is_moving: bool) -> None:
        """Redraws. What is costly to draw may be drawn more coarsely in motion."""
        self.redraw()

    def turn_to(self, pose: Pose, seconds: float = 2.5) -> Motion:
        return self._travel(pose, None, seconds)

    def stand_at(self, box: Box, *, aside: bool) -> Motion:
        self.is_aside = aside
        return self._travel(None, box, 1)
