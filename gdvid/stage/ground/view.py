"""The panel: a block of lit ground, with a camera that may turn and a side that may be cut away."""

from functools import partial

import numpy as np

from gdvid.records.theme import blend
from gdvid.stage.drawing.geometry import Array, Box, clip_line, lengths_along
from gdvid.stage.drawing.outlines import NOTHING, Lines
from gdvid.stage.drawing.pictures import Picture
from gdvid.stage.drawing.shape import Layer
from gdvid.stage.element import Note, Slot
from gdvid.stage.ground.land import Land
from gdvid.stage.ground.shading import Shading
from gdvid.stage.ground.sight import WHOLE, Sight
from gdvid.stage.ground.terrain import SqueezedAxis
from gdvid.stage.ground.viewpoint import SAMPLES, best_pose
from gdvid.stage.motion import Motion, easing
from gdvid.stage.projection import Pose
from gdvid.stage.stepping import trail
from gdvid.stage.view3d import CORNERS, View3D

UNIT = Box(0, 0, 1, 1)
# Of the window: how far apart the points of a line on the ground are, and how many it may have.
STRIDE, MOST_POINTS = 1 / 150, 3000
# Pixels of the ground for each of the frame's, each way.
DENSITY_IN_MOTION, DENSITY_AT_REST = 0.5, 1.0
# From this elevation up, the light gives way to a map's flat bands.
MAP_BEGINS = 70
WALL_SHADES = 0.2, 0.07, 0.2, 0.07


class Ground(View3D):
    """The loss around the runs. Its marks take a point as its two parameters alone."""

    height, dimmed = 1.1, 0.85

    def __init__(self, slot: Slot, land: Land, pose: Pose | None = None) -> None:
        """With no `pose`, it opens at the `best` one."""
        self.land, self.problem, self.terrain, self.axes = (
            land,
            land.problem,
            land.terrain,
            land.axes,
        )
        rim = np.linspace(CORNERS[[0, 2, 6, 4], :2], CORNERS[[2, 6, 4, 0], :2], 8).reshape(-1, 2)
        self._hull = np.vstack([CORNERS[::2], self.terrain.lifted(np.vstack([rim, SAMPLES]))])
        paths = np.vstack([self.draped(trail(run.path, len(run.steps)), 60) for run in land.runs])
        sights = self.shares(land.sights)
        paths = np.vstack([sights[:1], paths[~np.isnan(paths[:, 0]), :2]])
        self.best = best_pose(self.terrain, self._hull, self.height, paths, sights)
        super().__init__(slot, *land.axes, pose or self.best)

        theme = self.stage.look.theme
        self.shading = Shading(self.terrain, theme, self.best, self.height)
        self.skin = self.shape(Layer.SURFACE, fill="ridge")
        self.contours = self.shape(Layer.SURFACE, stroke="loss", width=1.6, strength=0.45)
        self.rims = self.shape(Layer.SURFACE, stroke="loss", width=2.5, strength=0.7)
        self.walls = [
            self.shape(Layer.SURFACE, fill=blend(theme.rgb("card"), theme.rgb("muted"), shade))
            for shade in WALL_SHADES
        ]
        self.part = WHOLE
        self.set_moving(False)
        self._leave_notes()

    def _leave_notes(self) -> None:
        for key, holds in {
            "label.standardized_units": self.problem.standardized,
            "note.squeezed": isinstance(self.axes[2], SqueezedAxis),
            "note.cut_off": self.terrain.is_cut and not self.terrain.has_voids,
            "note.void": self.terrain.has_voids,
        }.items():
            Note(self, self.say(key)).show(holds)

    def hull(self) -> Array:
        # The height's axis stands at whichever corner is leftmost, and room for it comes gradually.
        turn = np.radians(self.pose.azimuth)
        across = CORNERS[1::2, :2] @ (np.cos(turn), -np.sin(turn))
        heights = np.exp(8 * (across.min() - across))
        return np.vstack([self._hull, np.column_stack([CORNERS[1::2, :2], heights])])

    @property
    def floor(self) -> float:
        """The loss at the foot of the block."""
        z = self.axes[2]
        return z.value_at(0) if isinstance(z, SqueezedAxis) else z.low

    def shows(self, point: Array) -> bool:
        """Whether that point of the ground can be seen."""
        return bool(self.sight.margins(self.terrain.lifted(self.shares(point[None])))[0] > 0)

    def holds(self, point: Array) -> bool:
        return bool(UNIT.padded(1e-9).holds(self.shares(point)))

    def to_screen(self, points: Array) -> Array:
        shares = self.shares(points)
        return self.projection.to_screen(
            shares if points.shape[-1] == 3 else self.terrain.lifted(shares)
        )

    def draped(self, points: Array, most: int = MOST_POINTS) -> Array:
        """A line of parameters, as closely spaced shares of all three axes. NaNs break it."""
        parts = clip_line(self.shares(points), UNIT)
        stride = max(STRIDE, sum(lengths_along(part)[-1] for part in parts) / most)
        pieces = []
        for part in parts:
            lengths = lengths_along(part)
            at = np.union1d(lengths[: most // 3], [*np.arange(0, lengths[-1], stride), lengths[-1]])
            places = np.column_stack([np.interp(at, lengths, values) for values in part.T])
            pieces += [np.full((1, 3), np.nan), self.terrain.lifted(places)]
        return np.concatenate([np.empty((0, 3)), *pieces[1:]])

    def set_moving(self, is_moving: bool) -> None:
        self.sight = sight = Sight(self.terrain, self.projection, self.part)
        flat = max(self.pose.elevation - MAP_BEGINS, 0) / (90 - MAP_BEGINS)
        density = DENSITY_IN_MOTION if is_moving else DENSITY_AT_REST
        self.skin.draw(
            Picture(sight.outline, partial(self.shading.pixels, sight, flat, is_moving), density)
        )
        self.contours.draw(Lines(sight.seen(self.terrain.contours)))
        self.rims.draw(Lines(sight.seen(self.terrain.rims) if flat < 1 else []))
        for side, shape in enumerate(self.walls):
            wall = sight.wall(side)
            shape.draw(NOTHING if wall is None else Lines([wall], closed=True))
        self.redraw()

    def keep_only(self, part: Array, seconds: float = 1) -> Motion:
        """Cut the block down, or let it grow, to a part such as `WHOLE`."""

        def put(corners: Array) -> None:
            self.part = corners
            self.set_moving(corners is not part)

        return easing(lambda: self.part, part, put, seconds)

    def beyond(self, point: Array, index: int, pose: Pose) -> Array:
        """What is left when the side that is near at that pose is cut away along a parameter."""
        part, turn = WHOLE.copy(), np.radians(pose.azimuth)
        away = np.cos(turn) if index == 0 else np.sin(turn)
        part[int(away < 0), 1 - index] = np.clip(self.shares(point)[1 - index], 0, 1)
        return part

    def swing(self, degrees: float = 25, seconds: float = 2.5) -> Motion:
        """Come round to the best pose from one side, which shows the ground's shape."""
        self._aim(self.best._replace(azimuth=self.best.azimuth - degrees), self.box, self.room)
        self.labels.hide()
        self.set_moving(False)
        return self.turn_to(self.best, seconds)
