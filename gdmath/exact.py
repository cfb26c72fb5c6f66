"""Answers found without descent. Verdicts are measured against these."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

import numpy as np

from gdmath.base import Vector
from gdmath.losses import Absolute, Loss

# Parameters to predictions, and their derivatives (rows by parameters).
Model = Callable[[Vector], tuple[Vector, Vector]]


@dataclass(frozen=True, eq=False)
class Squares:
    """All that a squared loss needs from a table: SSR(p) = |root (p - best)|^2 + least.

    Unlike sums of squares and products, this keeps its digits far from the origin.
    """

    root: Vector
    best: Vector
    least: float
    independence: float
    """The smallest singular value of the centred, unit-length columns: 0 if collinear."""

    @classmethod
    def of(cls, blocks: Iterable[tuple[Vector, Vector]]) -> "Squares":
        """From blocks of (design, target) rows. The design's first column is all ones."""
        triangle: Vector | None = None
        for design, target in blocks:
            table = np.vstack([design.T, target]).T
            if triangle is None:
                shift = table.mean(axis=0)
                shift[0] = 0.0
                triangle = np.zeros((len(shift), len(shift)))
            block = np.linalg.qr(table - shift, mode="r")
            triangle = np.asarray(np.linalg.qr(np.vstack([triangle, block]), mode="r"))
        assert triangle is not None
        square, count = triangle[:-1, :-1], len(shift) - 1
        independence = _independence(square[1:, 1:])
        best = np.linalg.solve(square, triangle[:-1, -1]) if independence else np.zeros(count)
        best[0] += shift[-1] - shift[:-1] @ best
        root = square + np.outer(square[:, 0], shift[:-1])
        return cls(root, best.astype(np.float64), float(triangle[-1, -1] ** 2), independence)

    def excess(self, offsets: Vector) -> Vector:
        """The sum of squared changes in the fitted values, for changes in the parameters."""
        return np.asarray(np.square(offsets @ self.root.T).sum(axis=-1))


def _independence(triangle: Vector) -> float:
    if triangle.size == 0:
        return 1.0
    if not np.diag(triangle).all():
        return 0.0
    return float(np.linalg.svd(triangle / np.linalg.norm(triangle, axis=0), compute_uv=False)[-1])


def least_absolute(design: Vector, target: Vector) -> Vector:
    """The least-absolute-residuals fit, by the simplex method.

    Some best fit passes through as many rows as it has parameters. Swap those rows one at a
    time, sliding to the lowest point of each edge (a weighted median), until no edge falls.
    """
    rows, count = design.shape
    # Ties would let the walk stall on a corner that is not the lowest.
    jitter = np.random.default_rng(0).uniform(-1e-10, 1e-10, rows)
    untied = target + jitter * (float(np.abs(target).mean()) or 1.0)
    touched = _independent_rows(design)
    for _ in range(200 * count):
        edges = np.linalg.inv(design[touched])
        residuals = untied - design @ (edges @ untied[touched])
        residuals[touched] = 0.0
        pulls = np.abs(np.sign(residuals) @ design @ edges)
        freed = int(pulls.argmax())
        if pulls[freed] <= 1 + 1e-9:
            break
        speeds = design @ edges[:, freed]
        moving = np.flatnonzero(np.abs(speeds) > 1e-11)
        order = moving[np.argsort(residuals[moving] / speeds[moving])]
        weights = np.cumsum(np.abs(speeds[order]))
        touched[freed] = int(order[np.searchsorted(weights, weights[-1] / 2)])
    return np.linalg.solve(design[touched], target[touched]).astype(np.float64)


def _independent_rows(design: Vector) -> list[int]:
    remainder, chosen = design, []
    for _ in range(design.shape[1]):
        chosen.append(int(np.square(remainder).sum(axis=1).argmax()))
        unit = remainder[chosen[-1]] / np.linalg.norm(remainder[chosen[-1]])
        remainder = remainder - np.outer(remainder @ unit, unit)
    return chosen


def newton(design: Vector, target: Vector, loss: Loss, start: Vector) -> tuple[Vector, float]:
    """The minimum of a smooth convex loss, and its least curvature there.

    The design's columns should be orthogonal, with a mean square of 1.
    """
    params, rows = start, len(target)
    for _ in range(100):
        predicted = design @ params
        value = loss.values(predicted, target).mean()
        gradient = loss.derivatives(predicted, target) @ design / rows
        hessian = (design.T * loss.curvatures(predicted, target)) @ design / rows
        step = np.linalg.solve(hessian + 1e-13 * np.eye(len(params)), gradient)
        for _ in range(100):
            if loss.values(design @ (params - step), target).mean() <= value * (1 + 1e-15):
                break
            step = step / 2
        params = params - step
        if np.abs(step).max() <= 1e-11 * np.abs(params).max():
            break
    return params, float(np.linalg.eigvalsh(hessian)[0])


def marquardt(model: Model, target: Vector, start: Vector) -> Vector | None:
    """The least-squares minimum of a curve near `start`, or None if no single one is found."""
    params, damping, lengths = start, 1e-3, np.full(len(start), 1e-300)
    predicted, jacobian = model(params)
    if not (np.abs(predicted).max() < 1e100 and np.abs(jacobian).max() < 1e140):
        return None
    for _ in range(300):
        lengths = np.maximum(lengths, np.linalg.norm(jacobian, axis=0))
        left, singular, right = np.linalg.svd(jacobian / lengths, full_matrices=False)
        residuals = target - predicted
        pull = residuals @ left
        while damping < 1e12:
            trial = params + (pull * singular / (singular**2 + damping)) @ right / lengths
            trial_predicted, trial_jacobian = model(trial)
            # Added up alike, or rounding could make a point lower than itself.
            is_lower = np.square(target - trial_predicted).sum() < np.square(residuals).sum()
            if is_lower and np.abs(trial_jacobian).max() < 1e140:
                break
            damping *= 10
        else:
            # Nothing is lower. That is a minimum, unless a parameter has stopped mattering.
            leftover = 1e-5 * np.linalg.norm(residuals) + 1e-12 * np.linalg.norm(target)
            is_minimum = np.linalg.norm(pull) <= leftover and singular[-1] > 1e-9
            return params if is_minimum else None
        params, predicted, jacobian = trial, trial_predicted, trial_jacobian
        damping = max(damping / 10, 1e-20)
    return None


def gauss_newton(model: Model, target: Vector, loss: Loss, start: Vector) -> Vector:
    """The minimum of absolute or Huber loss for a curve, by exact fits to its tangent plane."""
    params = start
    for _ in range(100):
        predicted, jacobian = model(params)
        orthogonal, triangle = np.linalg.qr(jacobian)
        design, residuals = orthogonal * np.sqrt(len(target)), target - predicted
        change = least_absolute(design, residuals)
        if not isinstance(loss, Absolute):
            change, _ = newton(design, residuals, loss, change)
        step = np.linalg.lstsq(triangle, change)[0] * np.sqrt(len(target))
        value = loss.values(predicted, target).sum()
        for _ in range(30):
            if loss.values(model(params + step)[0], target).sum() < value * (1 - 1e-14):
                break
            step = step / 2
        else:
            break
        params = params + step
    return params
