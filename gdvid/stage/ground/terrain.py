"""The loss sampled over a window of two parameters, with a height scale that suits it."""

from dataclasses import dataclass
from functools import cached_property
from typing import cast

import numpy as np
from contourpy import contour_generator

from gdmath import Problem
from gdmath.rounding import significant
from gdvid.script import Words
from gdvid.stage.axes import Axis, Ticks
from gdvid.stage.drawing.geometry import Array

GRID = 257
# A loss that reads every row is worked out for at most so many rows times points, then smoothed.
MOST_WORK, COARSEST = 3e7, 21
# Of the whole height: the thickness of the block under the lowest ground.
BASE = 0.1
# Where half the ground is below this share of the height, its valleys would look flat.
MOSTLY_FLAT = 0.16
# The share of the ground that lies below each contour.
SHARES_BELOW = np.linspace(0, 1, 15)[1:-1] ** 1.7


@dataclass(frozen=True)
class SqueezedAxis(Axis):
    """Linear up to about `knee` above its low end, and logarithmic from there."""

    knee: float = 1

    def share(self, values: Array) -> Array:
        rise = (values - self.low) / self.knee
        with np.errstate(all="ignore"):
            squeezed = np.sign(rise) * np.log1p(np.abs(rise)) / np.log1p(self.span / self.knee)
        return BASE + (1 - BASE) * squeezed

    def value_at(self, share: float) -> float:
        squeezed = (share - BASE) / (1 - BASE) * np.log1p(self.span / self.knee)
        return float(self.low + self.knee * np.sign(squeezed) * np.expm1(abs(squeezed)))

    def ticks(self, most: int) -> Ticks:
        rises = [self.value_at(share) - self.low for share in (0.36, 0.66, 0.95)]
        near = (Axis(self.low + 0.7 * rise, self.low + 1.2 * rise) for rise in rises)
        return [tick for axis in near for tick in axis.ticks(1)[-1:] if tick[0] <= self.high]


def linear_heights(least: float, most: float, name: Words | str) -> Axis:
    return Axis(least - BASE / (1 - BASE) * (most - least), most, name)


def suitable_heights(losses: Array, held: Array, name: Words | str) -> Axis:
    """It takes in the `held` losses, and all the ground but the spike of a pole."""
    values = np.append(losses[np.isfinite(losses)], held)
    least, q2, q10, median, q90, q98, most = np.quantile(values, [0, 0.02, 0.1, 0.5, 0.9, 0.98, 1])
    if q2 - least > 2 * (q98 - q2) or q10 - least > 3 * (q90 - q10) > 0:
        least = min(2 * q10 - q90, held.min())
    if most - q98 > 2 * (q98 - least) > 0:
        most = max(2 * q90 - q10, held.max())
    if most - least <= 1e-9 * abs(most):
        most += abs(most) or 1.0
    if not 0 < median - least < MOSTLY_FLAT * (most - least):
        return linear_heights(float(least), float(most), name)
    knee = significant(max(0.7 * (q10 - least), 1e-3 * (median - least)), 1)
    return SqueezedAxis(float(least), float(most), name, knee=knee)


def sampled(problem: Problem, x: Axis, y: Axis, count: int = GRID) -> Array:
    """The loss on a square grid, by x and then y. NaN where it has no value."""
    rows = problem.rows * (problem.hessian is None)
    affordable = int(np.clip((MOST_WORK / max(rows, 1)) ** 0.5, COARSEST, count))
    sides = x.samples(affordable), y.samples(affordable)
    losses = problem.losses(np.stack(np.meshgrid(*sides, indexing="ij"), axis=-1))
    if affordable < count:
        from scipy.interpolate import RectBivariateSpline

        coarse, fine = np.linspace(0, 1, affordable), np.linspace(0, 1, count)
        losses = RectBivariateSpline(coarse, coarse, losses)(fine, fine)
    return np.clip(losses, -1e150, 1e150)


def contours_of(grid: Array, levels: Array) -> Array:
    """Lines of (x, y, level), with x and y from 0 to 1, as one polyline that NaNs break."""
    side = np.linspace(0, 1, len(grid))
    generator = contour_generator(side, side, np.ma.masked_invalid(grid.T), line_type="Separate")
    lines = [
        np.vstack([np.column_stack([line, np.full(len(line), level)]), np.full(3, np.nan)])
        for level in levels
        for line in cast(list[Array], generator.lines(level))
    ]
    return np.concatenate([np.empty((0, 3)), *lines])


class Terrain:
    """Places and heights are shares of the three axes, from 0 to 1."""

    def __init__(self, losses: Array, z: Axis) -> None:
        shares = z.share(losses)
        self.has_voids = bool(np.isnan(shares).any())
        self.is_cut = bool(((shares > 1 + 1e-9) | (shares < BASE - 1e-9)).any())
        # Not yet cut off, so that the edge of a cut can be placed between two samples.
        self.uncut = np.clip(np.nan_to_num(shares, nan=-BASE), -BASE, 2)
        self.heights = np.clip(self.uncut, BASE, 1)
        shown = (shares >= BASE - 1e-9) & (shares <= 1 + 1e-9)
        ground = shares[shown] if shown.any() else np.array([BASE])
        self.levels = np.unique(np.quantile(ground, SHARES_BELOW))
        self.level_losses = np.unique(
            np.quantile(losses[shown], SHARES_BELOW) if shown.any() else []
        )
        self._shares = shares

    @cached_property
    def contours(self) -> Array:
        return contours_of(
            self._shares[::4, ::4] if self.is_smooth else self._shares[::2, ::2], self.levels
        )

    @property
    def is_smooth(self) -> bool:
        """Whether every fourth sample is enough to draw it."""
        bends = (np.abs(np.diff(self.heights[::4, ::4], 2, axis)).max() for axis in (0, 1))
        return bool(max(bends) < 0.002)

    @cached_property
    def rims(self) -> Array:
        """Round whatever is cut off, or has no value."""
        return contours_of(self.uncut, np.array([BASE - 1e-6, 1 + 1e-6]))

    def height_at(self, places: Array) -> Array:
        """Between the samples, as the ground is drawn. Outside the window, that of its edge."""
        cells = np.clip(np.nan_to_num(places), 0, 1) * (GRID - 1)
        corner = np.minimum(cells.astype(np.intp), GRID - 2)
        (i, j), (across, up) = np.moveaxis(corner, -1, 0), np.moveaxis(cells - corner, -1, 0)
        near, far = (
            self.uncut[i, j + k] * (1 - across) + self.uncut[i + 1, j + k] * across for k in (0, 1)
        )
        return np.clip(near * (1 - up) + far * up, BASE, 1)

    def lifted(self, places: Array) -> Array:
        return np.concatenate([places, self.height_at(places)[..., None]], axis=-1)
