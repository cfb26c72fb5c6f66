"""A loss and its gradient: all that a step of descent needs."""

from abc import ABC, abstractmethod
from dataclasses import FrozenInstanceError
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from gdmath.base import FitError, Indices, Vector, frozen_array


class Objective(ABC):
    """Parameters are in descent units unless a method says otherwise."""

    parameters: tuple[str, ...]
    loss_name: str = "function"
    standardized: bool = False
    rows: int = 0
    rows_dropped: int = 0

    def __setattr__(self, name: str, value: object) -> None:
        if name in vars(self):
            raise FrozenInstanceError(f"{name!r} is already set, and a problem does not change")
        super().__setattr__(name, value)

    def _set(self, **fields: object) -> None:
        """How a constructor sets a field again."""
        vars(self).update(fields)

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {len(self.parameters)} parameter(s), {self.loss_name}>"

    @abstractmethod
    def evaluate(self, params: ArrayLike, batch: Indices | None = None) -> tuple[float, Vector]:
        """The loss and its gradient, over the rows in `batch` or else over all of them."""

    def losses(self, points: ArrayLike) -> Vector:
        """The whole table's loss at each parameter vector of an array of shape (..., p)."""
        grid = self.as_points(points)
        flat = grid.reshape(-1, grid.shape[-1])
        return np.array([self.evaluate(point)[0] for point in flat]).reshape(grid.shape[:-1])

    def as_points(self, points: ArrayLike) -> Vector:
        grid = np.atleast_1d(frozen_array(points, "the parameters"))
        if grid.shape[-1] != len(self.parameters):
            names = ", ".join(self.parameters[:8]) + (", ..." if len(self.parameters) > 8 else "")
            raise FitError(
                f"got {grid.shape[-1]} value(s) for {len(self.parameters)} parameter(s); "
                f"give one each for {names}"
            )
        return grid

    @property
    def optimum(self) -> Vector | None:
        """The best parameters, or None if they are not known or do not exist."""
        return None

    @property
    def best(self) -> Vector:
        """The optimum, for code that cannot do without one."""
        if (optimum := self.optimum) is None:
            raise FitError(f"this {type(self).__name__} has no known optimum")
        return optimum

    @property
    def hessian(self) -> Vector | None:
        """The matrix of second derivatives, if it is the same everywhere."""
        return None

    @property
    def stable_rate(self) -> float | None:
        """Plain full-batch descent converges below this rate, and diverges above it."""
        hessian = self.hessian
        return None if hessian is None else 2 / float(np.linalg.eigvalsh(hessian)[-1])

    def to_user(self, params: ArrayLike) -> Vector:
        return self.as_points(params)

    def from_user(self, params: ArrayLike) -> Vector:
        return self.as_points(params)

    def curvature(self, params: Vector) -> Vector:
        """The Hessian at `params`, or a stand-in that bounds the learning rate as it does."""
        nudges = np.diag(1e-5 * np.maximum(np.abs(params), 1e-2))
        rows = np.array(
            [
                (self.evaluate(params + nudge)[1] - self.evaluate(params - nudge)[1])
                / (2 * nudge.max())
                for nudge in nudges
            ]
        )
        return np.asarray((rows + rows.T) / 2)

    def averaged(self) -> Self:
        """This problem with a loss that is a mean over rows, as mini-batches need."""
        raise FitError(f"{type(self).__name__} has no rows to draw from; leave out the batch size")
