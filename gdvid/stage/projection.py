"""A camera on a cube whose sides run from 0 to 1. It has no perspective."""

import math
from typing import NamedTuple

import numpy as np

from gdvid.stage.drawing.geometry import Array, Box

# The picture may be this much wider or taller than the true shape, to use its panel.
# Seen from above it is not stretched at all, so that circles are circles.
MOST_STRETCH = 0.65


class Pose(NamedTuple):
    """The camera, in degrees. At (0, 0) x runs across and z up; at (0, 90) it looks down."""

    azimuth: float
    elevation: float

    def towards(self, end: "Pose", share: float) -> "Pose":
        return Pose(*(a + share * (b - a) for a, b in zip(self, end, strict=True)))


class Projection(NamedTuple):
    matrix: Array
    origin: Array
    # Over the floor, from the camera.
    away: tuple[float, float]

    @classmethod
    def fitted(cls, pose: Pose, hull: Array, height: float, room: Box) -> "Projection":
        """The points of the `hull` fill the room. The cube is drawn two wide and `height` high."""
        turn, tilt = map(math.radians, pose)
        away = math.sin(turn), math.cos(turn)
        across = [2 * away[1], -2 * away[0], 0]
        up = [2 * away[0] * math.sin(tilt), 2 * away[1] * math.sin(tilt), height * math.cos(tilt)]
        matrix = np.array([across, np.negative(up)]).T
        outline = Box.around(hull @ matrix)
        fits = np.array([room.width / outline.width, room.height / outline.height])
        scale = np.minimum(fits, (1 + MOST_STRETCH * math.cos(tilt)) * fits.min())
        return cls(matrix * scale, room.centre - outline.centre * scale, away)

    def to_screen(self, shares: Array) -> Array:
        return shares @ self.matrix + self.origin
