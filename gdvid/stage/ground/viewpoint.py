"""Chooses the camera's angle, so that the paths and the places that matter can be seen."""

from itertools import product

import numpy as np

from gdvid.stage.drawing.geometry import Array, Box, lengths_along
from gdvid.stage.ground.sight import Sight
from gdvid.stage.ground.terrain import Terrain
from gdvid.stage.projection import Pose, Projection

# Never square on to a side, where a block would look flat.
AZIMUTHS = [quarter + turn for quarter in (0, -90, 90, -180) for turn in (24, 66)]
ELEVATIONS = 36, 46, 57, 70
ROOM = Box(0, 0, 1000, 700)
SAMPLES = np.stack(np.meshgrid(*[np.linspace(0.04, 0.96, 12)] * 2), axis=-1).reshape(-1, 2)


def best_pose(terrain: Terrain, hull: Array, height: float, path: Array, sights: Array) -> Pose:
    """The `path` and the `sights` are places on the ground."""
    points = terrain.lifted(np.vstack([path, sights, SAMPLES]))
    around = terrain.lifted(
        np.clip(sights[:, None] + 0.05 * (SAMPLES[[0, 11, -12, -1]] - 0.5) * 2, 0, 1)
    )
    best, most = Pose(AZIMUTHS[0], ELEVATIONS[0]), -np.inf
    for elevation, azimuth in product(ELEVATIONS, AZIMUTHS):
        # Low angles show relief, and small turns keep the axes as a reader expects them.
        price = (elevation - ELEVATIONS[0]) / 45 + abs(azimuth - 3) / 220
        if 11.5 - price <= most:
            continue
        pose = Pose(azimuth, elevation)
        sight = Sight(terrain, Projection.fitted(pose, hull, height, ROOM))
        seen = sight.clearance(np.vstack([points, around.reshape(-1, 3)])) > 0
        on_path, at_sights, ground, nearby = np.split(
            seen, np.cumsum([len(path), len(sights), len(SAMPLES)])
        )
        length = lengths_along(sight.projection.to_screen(points[: len(path)]))[-1]
        merit = 5 * on_path.mean() + 3 * at_sights.mean() + nearby.mean() + 1.5 * ground.mean()
        if (merit := merit + min(length / 350, 1) - price) > most:
            best, most = pose, merit
    return best
