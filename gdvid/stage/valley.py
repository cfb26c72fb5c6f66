"""The level rings of a convex loss over two parameters."""

import numpy as np

from gdmath import LinearFit, Trace
from gdvid.stage.drawing.geometry import Array

RAYS = 96
# Where the loss is measured along each ray, in distances of the farthest point to take in.
STATIONS = np.array([0, 0.03, 0.08, 0.16, 0.3, 0.5, 0.75, 1, 1.4, 2, 3, 6])


def worth_showing(trace: Trace) -> Array:
    """A run's points, less those of a runaway that would dwarf the start."""
    problem = trace.problem
    excess = trace.path_losses - problem.losses(problem.best)
    return trace.path[excess <= 5 * abs(excess[0])]


class Valley:
    """Holds the given points. A ring's `reach` runs from 0 at the bottom to 1 at the rim."""

    def __init__(
        self, problem: LinearFit, points: Array, headroom: float = 1.5, rays: int = RAYS
    ) -> None:
        """The rim is `headroom` times as far above the bottom as the highest point."""
        self.problem, self.bottom = problem, problem.best
        self.least = float(problem.losses(self.bottom))

        # Rays that are evenly spread in the valley's own shape stay dense at a narrow one's ends.
        design = problem.design(problem.data.sample(2000).x)
        shape = np.linalg.qr(design / np.sqrt(len(design))).R
        unit = problem.y_spread / problem.y_scale
        farthest = float(np.linalg.norm((points - self.bottom) @ shape.T, axis=1).max(initial=0))
        is_at_bottom = farthest < 1e-6 * unit
        turn = np.linspace(0, 2 * np.pi, rays + 1)
        circle = np.array([np.cos(turn), np.sin(turn)])
        self.rays = (np.linalg.pinv(shape) @ circle).T * (unit if is_at_bottom else farthest)

        excess = problem.losses(self.bottom + self.rays[:, None] * STATIONS[:, None]) - self.least
        highest = problem.losses(self.bottom + self.rays if is_at_bottom else points[:300]).max()
        self.top = self.least + headroom * (float(highest) - self.least)
        # For a squared loss the reach is linear along a ray, so interpolating it is exact.
        self.reaches = np.sqrt(np.maximum(excess, 0) / (self.top - self.least))
        self.rim = self.rings([1.0])[0, :, :2]

    def rings(self, reaches: Array | list[float]) -> Array:
        """Closed rings of (first parameter, second parameter, loss), as (rings, points, 3)."""
        radii = np.array([np.interp(reaches, ray, STATIONS) for ray in self.reaches]).T
        points = self.bottom + radii[..., None] * self.rays
        levels = self.least + np.square(reaches) * (self.top - self.least)
        return np.dstack([points, np.broadcast_to(levels[:, None], radii.shape)])

    def reach_of(self, point: Array) -> float:
        excess = max(float(self.problem.losses(point)) - self.least, 0)
        return float(np.sqrt(excess / (self.top - self.least)))
