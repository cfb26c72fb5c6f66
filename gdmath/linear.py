"""Fits that are linear in their parameters: prediction = design matrix x parameters."""

from abc import abstractmethod
from collections.abc import Iterator
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from gdmath.base import Indices, Vector
from gdmath.exact import Squares, least_absolute, newton
from gdmath.fit import BLOCK, Fit
from gdmath.losses import Absolute, Squared
from gdmath.rounding import round_within

# Enough rows to estimate the size of the noise.
NOISE_SAMPLE = 20_000


class LinearFit(Fit):
    """Squared losses are answered from a summary of the table, at no cost per row."""

    @abstractmethod
    def design(self, x: Vector) -> Vector:
        """A column of ones, then one for each other parameter, in descent units."""

    def _baseline(self, x: Vector) -> Vector | float:
        """The part of the prediction, in the user's units, that no parameter moves."""
        return self.y_centre

    def _table(self, x: Vector, y: Vector) -> tuple[Vector, Vector]:
        return self.design(x), (y - self._baseline(x)) / self.y_scale

    def _blocks(self) -> Iterator[tuple[Vector, Vector]]:
        if self.rows <= BLOCK:
            yield self._small_table
            return
        for first in range(0, self.rows, BLOCK):
            yield self._table(self.data.x[first:][:BLOCK], self.data.y[first:][:BLOCK])

    @cached_property
    def _small_table(self) -> tuple[Vector, Vector]:
        return self._table(self.data.x, self.data.y)

    @cached_property
    def _squares(self) -> Squares:
        return Squares.of(self._blocks())

    def _predict(self, params: Vector, x: Vector) -> Vector:
        return self._baseline(x) + self.y_scale * (self.design(x) @ params)

    def _jacobian(self, params: Vector, x: Vector) -> Vector:
        return self.design(x)

    @np.errstate(all="ignore")
    def evaluate(self, params: ArrayLike, batch: Indices | None = None) -> tuple[float, Vector]:
        point = self.as_points(params)
        if batch is None and isinstance(self.loss, Squared):
            squares, weight = self._squares, self.loss.factor * self._weight(self.rows)
            miss = squares.root @ (point - squares.best)
            return weight * float(miss @ miss + squares.least), 2 * weight * (miss @ squares.root)

        whole = batch is None
        blocks = self._blocks() if whole else [self._table(self.data.x[batch], self.data.y[batch])]
        total, gradient = 0.0, np.zeros(len(point))
        for design, target in blocks:
            predicted = design @ point
            total += float(self.loss.values(predicted, target).sum())
            gradient += self.loss.derivatives(predicted, target) @ design
        weight = self._weight(self.rows if batch is None else len(batch))
        return weight * total, weight * gradient

    @np.errstate(all="ignore")
    def losses(self, points: ArrayLike) -> Vector:
        if not isinstance(self.loss, Squared):
            return super().losses(points)
        squares, weight = self._squares, self.loss.factor * self._weight(self.rows)
        return weight * (squares.excess(self.as_points(points) - squares.best) + squares.least)

    def _block_losses(self, points: Vector) -> Iterator[tuple[slice, Vector]]:
        for design, target in self._blocks():
            for some in self._slices(len(points), len(target)):
                yield some, self.loss.values(points[some] @ design.T, target)

    def _whitened(self, x: Vector, y: Vector) -> tuple[Vector, Vector, Vector]:
        """A well-conditioned design, the target, and the matrix that takes its answers back."""
        design, target = self._table(x, y)
        back = np.linalg.inv(self._squares.root).astype(np.float64) * np.sqrt(self.rows)
        return design @ back, target, back

    @cached_property
    def optimum(self) -> Vector | None:
        if isinstance(self.loss, Squared):
            return self._squares.best
        design, target, back = self._whitened(self.data.x, self.data.y)
        # Working from the least-squares fit keeps the numbers small.
        leftover = target - self.design(self.data.x) @ self._squares.best
        change = least_absolute(design, leftover)
        if not isinstance(self.loss, Absolute):
            change, _ = newton(design, leftover, self.loss, change)
        return self._squares.best + back @ change

    def _robust_residuals(self) -> Vector:
        sample = self.data.sample(NOISE_SAMPLE)
        design, target, _ = self._whitened(sample.x, sample.y)
        if np.linalg.matrix_rank(design) < design.shape[1]:
            design, target, _ = self._whitened(self.data.x, self.data.y)
        target = target - np.median(target)
        return self.y_scale * (target - design @ least_absolute(design, target))

    @property
    def _gram(self) -> Vector:
        return self._weight(self.rows) * self._squares.root.T @ self._squares.root

    @property
    def hessian(self) -> Vector | None:
        return 2 * self.loss.factor * self._gram if isinstance(self.loss, Squared) else None

    def curvature(self, params: Vector) -> Vector:
        return self._steepest_bend * self._gram

    def gap(self, params: Vector) -> float:
        mean_square = float(self._squares.excess(params - self.best)) / self.rows
        return float(np.sqrt(mean_square)) * self.y_scale / self.y_spread

    def random_start(self, random: np.random.Generator) -> Vector:
        """Each parameter is off by enough to move the fit by one or two SD of y."""
        centre = np.zeros(len(self.parameters)) if self.optimum is None else self.optimum
        column_sizes = np.linalg.norm(self._squares.root, axis=0) / np.sqrt(self.rows)
        reach = self.y_spread / self.y_scale / column_sizes
        offsets = random.choice([-1, 1], len(reach)) * random.uniform(0.7, 2.0, len(reach))
        values = centre + offsets * reach
        return np.array([round_within(*pair) for pair in zip(values, reach / 4, strict=True)])
