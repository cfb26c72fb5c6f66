"""The user's own function of one or two variables."""

import itertools

import numpy as np
from numpy.typing import ArrayLike

from gdmath.base import FitError, Indices, Vector
from gdmath.formula import Formula
from gdmath.judging import SOLVED
from gdmath.outcomes import Reason
from gdmath.problem import Problem
from gdmath.rounding import round_down

FINISHED = 1e-4
NEAR_FLAT = 0.03
# On a floor flatter than a parabola's, the height can tell from this far that a run has arrived.
FLAT_FLOOR = 0.1
FLOOR_SEARCH_STEPS = 300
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
        steepness = np.abs(self.evaluate(point)[1]).max()
        for _ in range(80):
            gradient, hessian = self.evaluate(point)[1], self.curvature(point)
            if not (np.isfinite(gradient).all() and np.isfinite(hessian).all()):
                return None
            step = np.linalg.lstsq(hessian, gradient, rcond=1e-9)[0]
            if np.abs(hessian @ step - gradient).max() > 0.5 * np.abs(gradient).max():
                # Along the floor of x^4 + y^2, the bend is in the end too slight to measure.
                return point if np.abs(gradient).max() < 1e-6 * steepness else None
            point = point - step
            if np.abs(step).max() <= 1e-7 * _size(point):
                return point
        return None

    @np.errstate(all="ignore")
    def _is_minimum(self, point: Vector) -> bool:
        """By looking around it, since curvature cannot tell w^4 from w^3."""
        here, ring = self.losses(point), self.directions(point)
        for radius in (1e-4, 1e-3, 1e-2, 1e-1):
            rises = self.losses(point + radius * _size(point) * ring) - here
            rounding = 1e-13 * abs(here) + 1e-12 * np.abs(rises).max()
            if not rises.min() >= -rounding:
                return False
            # Level all round, or in one direction, settles nothing at this radius.
            if rises.min() > rounding:
                return True
        if rises.max() > rounding:
            return True
        # Level ground is a floor, as that of max(0, w) is, if it ends only in walls.
        far = self.losses(point + _size(point) * _FARTHER[:, None, None] * ring) - here
        edges = far[(far != 0).argmax(axis=0), np.arange(len(ring))]
        return bool(edges.min() >= 0 and edges.max() > 0)

    def directions(self, point: Vector, count: int = 32) -> Vector:
        """All round, among them those in which the ground bends most and least."""
        axes = np.linalg.eigh(np.nan_to_num(self.curvature(point)))[1].T
        angles = np.linspace(0, 2 * np.pi, count if len(point) == 2 else 2, endpoint=False)
        return np.asarray(np.column_stack([np.cos(angles), np.sin(angles)])[:, : len(point)] @ axes)

    @np.errstate(all="ignore")
    def _is_in_a_corner(self, params: Vector, tolerance: float) -> bool:
        """Whether the ground rises all round, as steeply close by as farther out, like |w|."""
        ring, reach = self.directions(params, 1440), tolerance * _size(params)
        near, far = (
            (self.formula.gradient(list((params + radius * ring).T)).T * ring).sum(axis=1).min()
            for radius in (reach, 3 * reach)
        )
        return bool(near > 0.6 * far > 0)

    def _is_near_minimum(self, params: Vector, tolerance: float) -> bool:
        reach = tolerance * _size(params)
        if len(params) == 1:
            # Falling on the left and rising on the right.
            left, right = self.formula.gradient([params + np.array([-reach, reach])])[0]
            if left < 0 < right:
                return bool(np.isfinite(self.losses(params + reach * _ACROSS)).all())
        elif self._is_in_a_corner(params, tolerance):
            return True
        flat = self.flat_point_near(params)
        if flat is None:
            return False
        is_near = np.abs(flat - params).max() <= reach or self._is_as_low(params, flat, tolerance)
        return bool(is_near) and self._is_minimum(flat)

    def _is_as_low(self, params: Vector, flat: Vector, tolerance: float) -> bool:
        """On a floor such as that of w^4, as low as a parabola is within `tolerance` of its own."""
        if np.abs(flat - params).max() > FLAT_FLOOR:
            return False
        floor, halfway, here = self.losses([flat, (flat + params) / 2, params])
        wall = self.losses(flat + self.directions(flat)).min() - floor
        return bool(5 * (halfway - floor) <= here - floor <= tolerance**2 * wall)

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

    def is_usable(self, start: Vector) -> bool:
        loss, gradient = self.evaluate(start)
        return bool(abs(loss) < 1e100 and 0 < np.abs(gradient).max() < 1e100)

    def default_start(self) -> Vector:
        count = len(self.parameters)
        for start in itertools.chain([_STARTS[:count]], itertools.product(_STARTS, repeat=count)):
            if self.is_usable(np.array(start)):
                return np.array(start)
        raise FitError("the function is undefined or flat at every usual start; give a start")

    def random_start(self, random: np.random.Generator) -> Vector:
        for _ in range(100):
            if self.is_usable(start := super().random_start(random)):
                return start
        return self.default_start() + np.round(random.uniform(0, 0.4, len(self.parameters)), 1)

    @np.errstate(all="ignore")
    def _floor_below(self, start: Vector) -> Vector:
        """Where cautious steps, which only ever go down, lead."""
        point, (loss, gradient), length = start, self.evaluate(start), 0.05 * _size(start)
        for _ in range(FLOOR_SEARCH_STEPS):
            trial = point - length * gradient / np.linalg.norm(gradient)
            trial_loss, trial_gradient = self.evaluate(trial)
            if trial_loss < loss and np.isfinite(trial_gradient).all():
                point, loss, gradient = trial, trial_loss, trial_gradient
                length = min(1.5 * length, 0.05 * _size(point))
            elif (length := length / 2) < 1e-6 * _size(point):
                break
        return point

    def has_corner_below(self, start: Vector) -> bool:
        return self._is_in_a_corner(self._floor_below(start), SOLVED)

    def landmarks(self, start: Vector) -> list[Vector]:
        floor = self.flat_point_near(self._floor_below(start))
        return [start] if floor is None or not self._is_minimum(floor) else [start, floor]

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

    @property
    def step_budget(self) -> int:
        return 50_000


_ACROSS = np.linspace(-1, 1, 9)[:, None]
_FARTHER = np.geomspace(0.1, 1e3, 400)
_EVER_FURTHER = np.geomspace(1e-3, 1e15, 400)[:, None]


def _size(point: Vector) -> float:
    return max(float(np.abs(point).max()), 1.0)
