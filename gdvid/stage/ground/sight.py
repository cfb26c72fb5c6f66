"""What a camera sees of the ground.

Each column of the screen is a walk over the ground from near to far. A running maximum of the
screen heights, the horizon, says what is seen: whatever does not rise above it is hidden.
"""

from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gdvid.stage.drawing.geometry import Array
from gdvid.stage.ground.terrain import BASE, Terrain
from gdvid.stage.projection import Projection

# A row is looked up at its nearest sample, so it has more than the screen has pixels.
FINE = 2049
ROWS, COLUMNS, EDGE_POINTS = 129, 200, 129
# In pixels. The ground must not hide what lies on it.
TOLERANCE = 1.0
BELOW_ALL = -1e6

Singles = NDArray[np.float32]
# The corners of the part of the window that is there, as shares: (2, 2), low and then high.
WHOLE = np.array([[0.0, 0.0], [1.0, 1.0]])


def stretched(grid: Array | Singles, rows: int) -> Singles:
    """A square grid as (FINE, rows), by linear interpolation."""
    table = grid.astype(np.float32)
    for axis, count in ((1, rows), (0, FINE)):
        at = np.linspace(0, len(grid) - 1, count, dtype=np.float32)
        before = np.minimum(at.astype(np.intp), len(grid) - 2)
        share = np.expand_dims((at - before).astype(np.float32), 1 - axis)
        table = table.take(before, axis) + share * np.diff(table, axis=axis).take(before, axis)
    return table


@lru_cache(maxsize=8)
def height_table(terrain: Terrain, forward: int, rows: int) -> Singles:
    return np.clip(stretched(terrain.uncut if forward else terrain.uncut.T, rows), BASE, 1)


class Walk(NamedTuple):
    """By column, and then from near to far."""

    # Into a flattened table of (FINE, rows).
    samples: NDArray[np.intp]
    # Upwards on screen, which is minus y.
    horizon: Singles


class Sight:
    def __init__(self, terrain: Terrain, projection: Projection, part: Array = WHOLE) -> None:
        self.terrain, self.projection, self.part = terrain, projection, part
        # The walk goes row by row along whichever axis points more nearly away from the camera.
        self.forward = int(abs(projection.away[1]) >= abs(projection.away[0]))
        self.is_reversed = projection.away[self.forward] < 0
        (x0, y0), (x1, y1) = part
        # Anticlockwise, from the front.
        self.corners = np.array([(x0, y0), (x1, y0), (x1, y1), (x0, y1)])
        self.feet = projection.to_screen(np.column_stack([self.corners, np.zeros(4)]))
        self.left, self.right = self.feet[:, 0].min(), self.feet[:, 0].max()

    def _rows(self, count: int) -> NDArray[np.intp]:
        first, last = np.round(self.part[:, self.forward] * (count - 1)).astype(int)
        return np.arange(first, last + 1)[:: -1 if self.is_reversed else 1]

    def walk(self, columns: Array, count: int) -> Walk:
        """At those screen xs, over a table with `count` rows."""
        matrix, (left, top) = self.projection.matrix, self.projection.origin
        forward, sideways, rows = matrix[self.forward], matrix[1 - self.forward], self._rows(count)
        ahead = rows / (count - 1)
        by_column = ((columns - left) / sideways[0]).astype(np.float32)
        aside = by_column[:, None] - (ahead * forward[0] / sideways[0]).astype(np.float32)
        low, high = self.part[:, 1 - self.forward].tolist()
        within = np.clip(aside, low, high)
        samples = (within * (FINE - 1) + 0.5).astype(np.intp)
        samples *= count
        samples += rows
        up = height_table(self.terrain, self.forward, count).take(samples)
        up *= -float(matrix[2, 1])
        up -= within * float(sideways[1]) + (top + ahead * forward[1]).astype(np.float32)
        np.putmask(up, within != aside, BELOW_ALL)
        return Walk(samples, np.maximum.accumulate(up, axis=1))

    @cached_property
    def _columns(self) -> Array:
        return np.linspace(self.left, self.right, COLUMNS)

    @cached_property
    def _horizon(self) -> Singles:
        return self.walk(self._columns, ROWS).horizon

    def clearance(self, points: Array) -> Array:
        """How many pixels each point (x, y, height) stands above all the ground before it."""
        screen, rows = self.projection.to_screen(np.nan_to_num(points)), self._rows(ROWS)
        ahead = np.nan_to_num(points[:, self.forward]) * (ROWS - 1) - rows[0]
        before = np.floor(-ahead - 1 if self.is_reversed else ahead - 1)
        row = np.clip(before, 0, len(rows) - 1).astype(np.intp)
        at = np.interp(screen[:, 0], self._columns, np.arange(COLUMNS))
        column = np.minimum(at.astype(np.intp), COLUMNS - 2)
        one, other = self._horizon[column, row], self._horizon[column + 1, row]
        # Just behind a wall the walk may have met no ground yet, and the wall's own top decides.
        has_met_ground = (np.minimum(one, other) > BELOW_ALL) & (before >= 0)
        horizon = np.where(has_met_ground, one + (at - column) * (other - one), BELOW_ALL)
        wall = -np.interp(screen[:, 0], *self._near_edge.T)
        return -screen[:, 1] - np.maximum(horizon, wall) + TOLERANCE

    def margins(self, points: Array) -> Array:
        """Above 0 for points that are seen: within the part, and not hidden."""
        places = points[:, :2]
        inside = np.minimum(places - self.part[0], self.part[1] - places).min(axis=1)
        return np.minimum(self.clearance(points), 1000 * inside + 1e-6)

    def seen(self, line: Array) -> list[Array]:
        """On screen, the parts that can be seen of a line of closely spaced (x, y, height)."""
        if len(line) < 2:
            return []
        screen, margins = self.projection.to_screen(line), self.margins(line)
        edges = np.flatnonzero(np.diff(margins > 0, prepend=False, append=False)).reshape(-1, 2)
        # Each part reaches on to where the margin runs out, unless the line breaks there.
        ends, beyond = edges - (0, 1), np.clip(edges - (1, 0), 0, len(line) - 1)
        with np.errstate(all="ignore"):
            share = margins[ends] / (margins[ends] - margins[beyond])
            onwards = np.nan_to_num(share[..., None] * (screen[beyond] - screen[ends]), nan=0)
        tips = screen[ends] + np.where(ends == beyond, 0, 1)[..., None] * onwards
        return [
            np.concatenate([tip[:1], screen[first:last], tip[1:]])
            for (first, last), tip in zip(edges.tolist(), tips, strict=True)
        ]

    @cached_property
    def edges(self) -> Array:
        """On screen, the ground along each side, from one corner to the next."""
        places = np.linspace(self.corners, np.roll(self.corners, -1, axis=0), EDGE_POINTS, axis=1)
        return self.projection.to_screen(self.terrain.lifted(places))

    @cached_property
    def _near_edge(self) -> Array:
        """On screen, the tops of the walls that face the camera, from left to right."""
        near = [edge for edge in self.edges if edge[-1, 0] - edge[0, 0] > 0.01]
        return np.concatenate(sorted(near, key=lambda edge: edge[0, 0]) or [self.feet[:1]])

    def wall(self, side: int) -> Array | None:
        """The polygon under that edge, if it faces the camera."""
        start, end = self.feet[side], self.feet[(side + 1) % 4]
        return np.vstack([self.edges[side], end, start]) if end[0] - start[0] > 0.01 else None

    @cached_property
    def outline(self) -> Array:
        """Round all the ground that is seen. The walls cover what it takes in besides."""
        across = np.union1d(self._columns, self.feet[:, 0])
        top = np.interp(
            across,
            self._columns,
            np.where(self._horizon[:, -1] > BELOW_ALL, -self._horizon[:, -1], -BELOW_ALL),
        )
        for edge in self.edges:
            if abs(width := edge[-1, 0] - edge[0, 0]) > 0.01:
                xs, ys = (edge if width > 0 else edge[::-1]).T
                top = np.minimum(top, np.interp(across, xs, ys, np.inf, np.inf))
        # A wall overlaps this by a little, so that no hairline of paper shows between them.
        bottom = self._near_edge + np.array([0, min(-self.projection.matrix[2, 1] * BASE, 2)])
        top = np.minimum(top, np.interp(across, *bottom.T))
        return np.vstack([np.column_stack([across, top]), bottom[::-1]])
