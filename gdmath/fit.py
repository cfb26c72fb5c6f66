"""What all fits of a model to a table share, above all the meaning of "converged"."""

import copy
from abc import abstractmethod
from collections.abc import Iterator
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from gdmath.base import EPSILON, FitError, Indices, Vector, frozen_array
from gdmath.dataset import Dataset, spread
from gdmath.losses import LOSSES, Absolute, Huber, Loss
from gdmath.problem import Problem
from gdmath.rounding import round_down, significant
from gdmath.tuning import CORNER_DECAY

# Converged: fitted values within this share of y's standard deviation (RMS) of the exact fit's,
FIT_TOLERANCE = 0.002
# and each coefficient right to about three digits.
COEFFICIENT_TOLERANCE = 0.005
# A coefficient may be exactly zero, so one below this share of its natural size counts as that.
NEGLIGIBLE = 0.01
# Hovering: fitted values within this share of the data's own scatter about the exact fit, which
# adds half to a squared loss. As shares of y's standard deviation, it is kept within the limits.
NEAR_SHARE = 0.7
NEAR_LIMITS = (0.02, 0.5)
SCATTER_SAMPLE = 5_000
# Arrays made on the way to a loss hold about this many numbers.
BLOCK = 1 << 16


class Fit(Problem):
    """A model of y as a function of x. `loss` is in descent units."""

    data: Dataset
    loss: Loss
    y_centre: float = 0.0
    y_scale: float = 1.0

    def _set_data(self, data: Dataset, loss: Loss) -> None:
        if data.rows < 2:
            raise FitError("one row is not enough to fit; give at least two")
        self._set(data=data, rows=data.rows, rows_dropped=data.rows_dropped)
        self._set(loss=loss, loss_name=loss.name)

    def _scale_huber(self, given: str | Loss) -> None:
        """Put Huber's threshold in descent units, choosing it first if only a name was given."""
        if not isinstance(self.loss, Huber):
            return
        threshold = self.loss.threshold
        if isinstance(given, str):
            # A robust fit passes through as many rows as it has parameters; those say nothing.
            sizes = np.sort(np.abs(self._robust_residuals()))[len(self.parameters) :]
            noise = 1.4826 * float(np.median(sizes)) if len(sizes) else 0.0
            is_perfect = noise < 1e-9 * self.y_spread
            # 1.345 SD is the usual choice: 95% as efficient as least squares on normal noise.
            threshold = significant(self.y_spread if is_perfect else 1.345 * noise, 2)
        self._set(loss=Huber(threshold=threshold / self.y_scale))

    @abstractmethod
    def _robust_residuals(self) -> Vector:
        """In the user's units, from a fit that needs no threshold."""

    @property
    def huber_threshold(self) -> float | None:
        """In the user's units of y."""
        is_huber = isinstance(self.loss, Huber)
        return significant(vars(self.loss)["threshold"] * self.y_scale, 12) if is_huber else None

    @cached_property
    def y_spread(self) -> float:
        return spread(self.data.y)

    def predict(self, params: ArrayLike, x: ArrayLike) -> Vector:
        """The model's y at `x`, both in the user's units.

        With one x column, `x` has any shape; with several, they run along its last axis.
        """
        inputs, columns = frozen_array(x, "x"), self.data.x.shape[1]
        has_column_axis = inputs.shape[-1:] == (columns,) and (columns > 1 or inputs.ndim > 1)
        if columns > 1 and not has_column_axis:
            raise FitError(f"x has shape {inputs.shape}; give {columns} values for each row")
        with np.errstate(all="ignore"):
            predicted = self._predict(self.as_points(params), inputs.reshape(-1, columns))
        return predicted.reshape(inputs.shape[:-1] if has_column_axis else inputs.shape)

    @abstractmethod
    def _predict(self, params: Vector, x: Vector) -> Vector: ...

    def residuals(self, params: ArrayLike, data: Dataset | None = None) -> Vector:
        """Observed minus predicted, in the user's units."""
        data = self.data if data is None else data
        return data.y - self.predict(params, data.x)

    @np.errstate(all="ignore")
    def losses(self, points: ArrayLike) -> Vector:
        grid = self.as_points(points)
        flat = grid.reshape(-1, grid.shape[-1])
        totals = np.zeros(len(flat))
        for some, values in self._block_losses(flat):
            totals[some] += values.sum(axis=1)
        return self._weight(self.rows) * totals.reshape(grid.shape[:-1])

    @abstractmethod
    def _block_losses(self, points: Vector) -> Iterator[tuple[slice, Vector]]:
        """Some of the points, with their losses on some of the rows, until all are covered."""

    @staticmethod
    def _slices(points: int, rows: int) -> Iterator[slice]:
        at_once = max(1, BLOCK // rows)
        return (slice(first, first + at_once) for first in range(0, points, at_once))

    @property
    def _steepest_bend(self) -> float:
        # Every loss here bends most where prediction and target are both zero.
        return float(self.loss.curvatures(np.zeros(1), np.zeros(1))[0])

    def _weight(self, rows: int) -> float:
        return 1 / rows if self.loss.averages else 1.0

    def averaged(self) -> Self:
        if self.loss.averages:
            return self
        twin = copy.copy(self)
        twin._set(loss=LOSSES["mse"], loss_name="mse")
        return twin

    def gap(self, params: Vector) -> float:
        """The RMS distance from the exact fit's values, as a share of y's standard deviation."""
        change = self.predict(params, self.data.x) - self.predict(self.best, self.data.x)
        return float(np.sqrt(np.mean(change**2))) / self.y_spread

    @cached_property
    def near_gap(self) -> float:
        residuals = self.residuals(self.best, self.data.sample(SCATTER_SAMPLE))
        scatter = np.sqrt(np.mean(residuals**2)) / self.y_spread
        return float(np.clip(NEAR_SHARE * scatter, *NEAR_LIMITS))

    @abstractmethod
    def _jacobian(self, params: Vector, x: Vector) -> Vector:
        """How each row's prediction changes with each parameter, in descent units."""

    def batch_bend(self, params: Vector, batch: Indices) -> float:
        jacobian = np.nan_to_num(self._jacobian(params, self.data.x[batch]))
        return self._steepest_bend * float(np.linalg.norm(jacobian, 2)) ** 2 / len(batch)

    @property
    @abstractmethod
    def _unit_change(self) -> Vector:
        """The matrix that takes a change of parameters from descent units to the user's."""

    @property
    @abstractmethod
    def _natural_sizes(self) -> Vector:
        """For each coefficient in the user's units, a change that moves the fit by about one SD."""

    def _is_within(self, params: Vector, tolerance: float, negligible: float) -> bool:
        best = self.optimum
        if best is None:
            return False
        errors = np.abs(self._unit_change @ (params - best))
        sizes = np.maximum(np.abs(self.to_user(best)), negligible * self._natural_sizes)
        rounding = 256 * EPSILON * np.abs(self._unit_change).sum(axis=1) * np.abs(best).max()
        if (errors <= tolerance * sizes + rounding).all() and self.gap(params) <= FIT_TOLERANCE:
            return True
        # These losses can have a flat floor (the median of four numbers), all of it exact.
        has_floor = isinstance(self.loss, Absolute | Huber)
        return has_floor and bool(self.losses(params) <= self.losses(best) * (1 + 1e-13))

    def is_solved(self, params: Vector) -> bool:
        return self._is_within(params, COEFFICIENT_TOLERANCE, NEGLIGIBLE)

    def is_finished(self, params: Vector) -> bool:
        # Sums in the user's own units are worked by hand, so those runs are kept short.
        tolerance = 1e-4 if self.standardized else 1e-3
        return self._is_within(params, tolerance, NEGLIGIBLE**2)

    def suggested_rate(self, start: Vector, batch_size: int | None = None) -> float:
        if not isinstance(self.loss, Absolute):
            return super().suggested_rate(start, batch_size)
        # No curvature bounds this rate: a step is the rate times a slope of about 1.
        return round_down(0.3 * max(self.journey(start), self.y_spread / self.y_scale))

    @property
    def suggested_decay(self) -> float:
        return CORNER_DECAY if isinstance(self.loss, Absolute) else 0.0

    @property
    def step_budget(self) -> int:
        if self.hessian is not None:
            return 50_000
        return int(np.clip(round_down(2e8 / self.rows), 1_000, 50_000))
