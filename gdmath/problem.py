"""What the descent loop needs to know about the thing it minimizes."""

from abc import ABC, abstractmethod
from dataclasses import FrozenInstanceError

import numpy as np
from numpy.typing import ArrayLike

from gdmath.base import FitError, Indices, Vector, frozen_array
from gdmath.outcomes import Reason
from gdmath.rounding import round_down

# A watchable step closes at most this share of the gap along the steepest direction.
WATCHABLE_SHARE = 0.6
# In a narrow valley that would crawl, so go nearer to the stable limit, which is 2.
HURRIED_SHARE = 1.8
NARROW_VALLEY = 100
# At a corner the gradient never fades, so the rate has to.
CORNER_DECAY = 0.05


class Problem(ABC):
    """A loss to minimize. Parameters are in descent units unless a method says otherwise.

    A subclass must give `parameters`, `evaluate` and `is_solved`; the rest has defaults.
    """

    parameters: tuple[str, ...]
    loss_name: str = "function"
    standardized: bool = False
    rows: int = 0
    rows_dropped: int = 0

    def __setattr__(self, name: str, value: object) -> None:
        raise FrozenInstanceError(f"cannot assign to {name!r}")

    def _set(self, **fields: object) -> None:
        """How a constructor gets past the freeze."""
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

    # For the verdict.

    @abstractmethod
    def is_solved(self, params: Vector) -> bool:
        """Whether a run that ends here has converged."""

    def is_finished(self, params: Vector) -> bool:
        """Whether a smaller minimum step would gain nothing that a viewer could see."""
        return self.is_solved(params)

    def informed_by(self, params: Vector) -> "Problem":
        """This problem, with a better `optimum` if a run that ended here has come upon one."""
        return self

    def obstacle(self, params: Vector) -> Reason | None:
        """What, other than the settings, keeps a run that ends here from a minimum."""
        return None

    def falls_for_ever(self, params: Vector, heading: Vector) -> bool:
        return False

    def gap(self, params: Vector) -> float:
        """How far `params` is from the optimum, which must be known."""
        assert self.optimum is not None
        return float(np.linalg.norm(params - self.optimum))

    @property
    def near_gap(self) -> float:
        """The largest `gap` at which a mini-batch run is still hovering near the optimum."""
        return 0.1

    def averaged(self) -> "Problem":
        """This problem with a loss that is a mean over rows, as mini-batches need."""
        raise FitError(f"{type(self).__name__} has no rows to draw from; leave out the batch size")

    # For automatic settings.

    def default_start(self) -> Vector:
        return np.zeros(len(self.parameters))

    def random_start(self, random: np.random.Generator) -> Vector:
        return np.round(random.uniform(-2, 2, len(self.parameters)), 1) + 0.0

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

    def batch_bend(self, params: Vector, batch: Indices) -> float:
        """The largest curvature of one batch's loss, or 0 if that sets no limit to the rate."""
        return 0.0

    def landmarks(self, start: Vector) -> list[Vector]:
        """Points on the way down, from the start to the end, at which a rate must be safe."""
        return [start] if self.optimum is None else [start, self.optimum]

    def has_corner_below(self, start: Vector) -> bool:
        return False

    def suggested_rate(self, start: Vector, batch_size: int | None = None) -> float:
        """A round rate for plain descent."""
        ends = self.landmarks(start)
        bends = [np.abs(np.linalg.eigvalsh(np.nan_to_num(self.curvature(end)))) for end in ends]
        steepest = max(float(bend.max()) for bend in bends)
        if not 1e-100 < steepest < 1e100:
            return 0.1
        if batch_size is not None:
            # A batch can be steeper than the table, and the more so the smaller it is.
            return round_down(WATCHABLE_SHARE / (steepest + bends[0].sum() / batch_size))
        is_narrow = steepest > NARROW_VALLEY * bends[-1].min()
        return round_down((HURRIED_SHARE if is_narrow else WATCHABLE_SHARE) / steepest)

    def journey(self, start: Vector) -> float:
        """About how far a parameter has to travel."""
        return 1.0 if self.optimum is None else float(np.abs(start - self.optimum).max()) or 1.0

    @property
    def suggested_decay(self) -> float:
        return 0.0

    @property
    def step_budget(self) -> int:
        """The most steps that are worth waiting for when the user sets no limit."""
        return 20_000
