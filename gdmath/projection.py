"""Seeing a path of many parameters on a plane."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from gdmath.base import FitError, Vector, frozen_array


@dataclass(frozen=True, eq=False)
class Projection:
    """points = (path - centre) @ axes.T; `explained` is each axis's share of the variance."""

    points: Vector
    axes: Vector
    centre: Vector
    explained: Vector


def project(path: ArrayLike) -> Projection:
    """The path on its first two principal components, running left to right."""
    points = frozen_array(path, "the path")
    if points.ndim != 2 or min(points.shape) < 2 or not np.isfinite(points).all():
        raise FitError("a projection needs two or more finite points of two or more parameters")
    centre = points.mean(axis=0)
    centred = points - centre
    size = float(max(centred.max(), -centred.min())) or 1.0
    centred /= size
    # Subspace iteration: a full SVD of 10,000 steps by 1,000 parameters would take seconds.
    basis = np.random.default_rng(0).normal(size=(points.shape[1], min(12, points.shape[1])))
    for _ in range(5):
        basis = np.linalg.qr(((centred @ basis).T @ centred).T)[0]
    _, singular, turn = np.linalg.svd(centred @ basis, full_matrices=False)
    axes = turn[:2] @ basis.T
    axes *= np.where(axes @ (centred[-1] - centred[0]) < 0, -1.0, 1.0)[:, None]
    variance = float(np.vdot(centred, centred)) or 1.0
    return Projection(size * (centred @ axes.T), axes, centre, singular[:2] ** 2 / variance)
