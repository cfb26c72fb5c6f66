"""The user's own function of one or two variables."""

import itertools

import numpy as np
from numpy.typing import ArrayLike

from gdmath.base import FitError, Indices, Vector
from gdmath.formula import Formula
from gdmath.outcomes import Reason
from gdmath.problem import Problem
from gdmath.rounding import round_down

# Distances are shares of a point's size, or of 1 near the origin.
SOLVED = 1e-3
FINISHED = 1e-4
NEAR_FLAT = 0.03
_STARTS = (2.0, -1.5, 1.0, 0.5, -0.5, 5.0, -5.0, 20.0, -20.0, 200.0, -200.0)


class Landscape(Problem):
    """Its `optimum` is None: descent cannot know the global minimum. Converged means local."""

    formula: Formula

    def __init__(self, formula: Formula) -> None:
        if len(formula.names) not in (1, 2):
            raise FitError(
                f"the function has {len(formula.names)} variables ({', '.join(formula.names)}); "
                "write it in one or two"
            )
        self._set(formula=formula, parameters=formula.names)

    def evaluate(self, params: ArrayLike, batch: Indices | None = None) -> tuple[float, Vector]:
        values = list(self.as_points(params))
        return float(self.formula.value(values)), self.formula.gradient(values)

    def losses(self, points: ArrayLike) -> Vector:
        """NaN outside the function's domain."""
        return self.formula.value(list(np.moveaxis(self.as_points(points), -1, 0)))

    @np.errstate(all="ignore")
    def flat_point_near(self, params: ArrayLike) -> Vector | None:
        """The point of zero gradient that Newton's method reaches from `params`, if any."""
        point = self.as_points(params)
        for _ in range(80):
            gradient, hessian = self.evaluate(point)[1], self.curvature(point)
            if not (np.isfinite(gradient).all() and np.isfinite(hessian).all()):
                return None
            step = np.linalg.lstsq(hessian, gradient, rcond=1e-9)[0]
            if np.abs(hessian @ step - gradient).max() > 0.5 * np.abs(gradient).max():
                return None
            point = point - step
            if np.abs(step).max() <= 1e-7 * _size(point):
                return point
        return None

    @np.errstate(all="ignore")
    def _is_minimum(self, point: Vector) -> bool:
        """By looking around it, since curvature cannot tell w^4 from w^3."""
        axes = np.linalg.eigh(np.nan_to_num(self.curvature(point)))[1].T
        angles = np.linspace(0, 2 * np.pi, 32 if len(point) == 2 else 2, endpoint=False)
        ring = np.column_stack([np.cos(angles), np.sin(angles)])[:, : len(point)] @ axes
        here = self.losses(point)
        for radius in (1e-4, 1e-3, 1e-2, 1e-1):
            rises = self.losses(point + radius * _size(point) * ring) - here
            rounding = 1e-13 * abs(here) + 1e-12 * np.abs(rises).max()
            if not rises.min() >= -rounding:
                return False
            # Level all round, or in one direction, settles nothing at this radius.
            if rises.min() > rounding:
                return True
        return bool(rises.max() > rounding)

    def _is_near_minimum(self, params: Vector, tolerance: float) -> bool:
        reach = tolerance * _size(params)
        if len(params) == 1:
            # Falling on the left and rising on the right: this also finds a corner, as in |w|.
            left, right = self.formula.gradient([params + np.array([-reach, reach])])[0]
            if left < 0 < right:
                return bool(np.isfinite(self.losses(params + reach * _ACROSS)).all())
        flat = self.flat_point_near(params)
        is_near = flat is not None and np.abs(flat - params).max() <= reach
        return flat is not None and bool(is_near) and self._is_minimum(flat)

    def is_solved(self, params: Vector) -> bool:
        return self._is_near_minimum(params, SOLVED)

    def is_finished(self, params: Vector) -> bool:
        return self._is_near_minimum(params, FINISHED) or self.obstacle(params) is not None

    def obstacle(self, params: Vector) -> Reason | None:
        flat = self.flat_point_near(params)
        if flat is None or np.abs(flat - params).max() > NEAR_FLAT * _size(params):
            return None
        return None if self._is_minimum(flat) else Reason.FLAT_POINT

    @np.errstate(all="ignore")
    def falls_for_ever(self, params: Vector, heading: Vector) -> bool:
        if not heading.any():
            return False
        heading = heading / np.abs(heading).max()
        # In a trough the heading is a little off its line, and would in the end climb the side.
        return any(self._falls_along(params, way) for way in (heading, np.round(heading)))

    def _falls_along(self, params: Vector, heading: Vector) -> bool:
        values = self.losses(params + _size(params) * _EVER_FURTHER * heading)
        if (overflowed := np.flatnonzero(values < -1e200)).size:
            return bool((np.diff(values[: overflowed[0] + 1]) < 0).all())
        drops = -np.diff(values)
        # Drops that die away, as those of exp(-w) do, add up to a floor.
        return bool((drops > 0).all() and drops[-1] > 0.999 * drops[-2])

    def _is_usable(self, start: Vector) -> bool:
        loss, gradient = self.evaluate(start)
        return bool(abs(loss) < 1e100 and 0 < np.abs(gradient).max() < 1e100)

    def default_start(self) -> Vector:
        count = len(self.parameters)
        for start in itertools.chain([_STARTS[:count]], itertools.product(_STARTS, repeat=count)):
            if self._is_usable(np.array(start)):
                return np.array(start)
        raise FitError("the function is undefined or flat at every usual start; give a start")

    def random_start(self, random: np.random.Generator) -> Vector:
        for _ in range(100):
            if self._is_usable(start := super().random_start(random)):
                return start
        return self.default_start() + np.round(random.uniform(0, 0.4, len(self.parameters)), 1)

    def suggested_rate(self, start: Vector, batch_size: int | None = None) -> float:
        rate, gradient = super().suggested_rate(start), self.evaluate(start)[1]
        slope, step = float(np.abs(gradient).max()), rate * gradient
        surprise = self.evaluate(start - step)[1] - (gradient - self.curvature(start) @ step)
        if np.abs(surprise).max() <= 0.1 * slope or not 1e-60 < slope < 1e60:
            return rate
        # Where the curve is nearly straight, curvature would allow a leap out of the picture.
        return min(rate, round_down(0.4 * _size(start) / slope))

    def journey(self, start: Vector) -> float:
        return _size(start)


_ACROSS = np.linspace(-1, 1, 9)[:, None]
_EVER_FURTHER = np.geomspace(1e-3, 1e15, 400)[:, None]


def _size(point: Vector) -> float:
    return max(float(np.abs(point).max()), 1.0)
