"""The best fit of a curve, found from guesses made of the data's own sizes."""

import numpy as np
from numpy.typing import NDArray

from gdmath.base import Vector
from gdmath.dataset import Dataset, spread
from gdmath.exact import Model, marquardt

GUESSES = 400
GUESSES_FOLLOWED = 8

Mask = NDArray[np.bool_]


def _dependence(model: Model, count: int) -> Mask:
    """Entry i, j: whether the derivative by parameter j changes with parameter i."""
    point = np.random.default_rng(0).uniform(0.6, 0.9, count)
    before = model(point)[1]
    after = np.array([model(point + nudge)[1] for nudge in 0.3 * np.eye(count)])
    return np.asarray(~np.isclose(after, before, rtol=1e-9, atol=0).all(axis=1))


def linear_parameters(model: Model, count: int) -> Mask:
    """Those that least squares can solve for together, once the others are set: a and c of
    a*exp(b*x) + c."""
    depends, linear = _dependence(model, count), np.zeros(count, dtype=bool)
    for index in range(count):
        linear[index] = True
        linear[index] = not depends[np.ix_(linear, linear)].any()
    return linear


def amplitudes(model: Model, count: int) -> Mask:
    """Those that multiply a part that other parameters shape: a of a*exp(b*x) + c."""
    return np.asarray(linear_parameters(model, count) & _dependence(model, count).any(axis=1))


def guesses_for(data: Dataset, count: int) -> Vector:
    random, x_spread = np.random.default_rng(0), spread(data.x)
    x_size, y_size = (float(np.abs(part).max()) or 1.0 for part in (data.x, data.y))
    sizes = [1.0, 1.0, y_size, x_size, 1 / x_size, y_size / x_size, x_spread, 1 / x_spread]
    shape = (GUESSES, count)
    guesses = random.choice(sizes, shape) * random.lognormal(0, 0.7, shape)
    guesses *= random.choice([1, 1, 1, -1], shape)
    # A small change from 1 suits the b of a*b^x, and one from the middle of x a midpoint.
    return np.asarray(guesses + random.choice([0, 0, 0, 0, 1, data.x.mean()], shape))


def best_fit(model: Model, target: Vector, linear: Mask, guesses: Vector) -> Vector | None:
    """By variable projection: the linear parameters are solved for at every turn, which takes
    away the long curved valley between an amplitude and its rate."""

    def completed(shape: Vector) -> tuple[Vector, Vector]:
        """All the parameters, and an orthogonal basis for what the linear ones can fit."""
        params = np.zeros(len(linear))
        params[~linear] = shape
        rest, jacobian = model(params)
        columns = jacobian[:, linear]
        sizes = np.abs(columns).max(axis=0)
        if not (np.isfinite(rest).all() and (sizes > 1e-140).all() and (sizes < 1e140).all()):
            return params * np.nan, np.zeros_like(columns)
        params[linear] = np.linalg.lstsq(columns / sizes, target - rest)[0] / sizes
        return params, np.linalg.qr(columns / sizes)[0]

    def projected(shape: Vector) -> tuple[Vector, Vector]:
        params, basis = completed(shape)
        predicted, jacobian = model(params)
        return predicted, jacobian[:, ~linear] - basis @ (basis.T @ jacobian[:, ~linear])

    def miss(params: Vector) -> float:
        return float(np.nan_to_num(np.square(model(params)[0] - target).sum(), nan=np.inf))

    def size(params: Vector) -> float:
        return float(np.abs(params[~linear]).sum())

    def followed(params: Vector) -> Vector | None:
        shape = params[~linear] if linear.all() else marquardt(projected, target, params[~linear])
        return None if shape is None else marquardt(model, target, completed(shape)[0])

    tried = guesses[:1] if linear.all() else guesses
    starts = sorted((completed(guess[~linear])[0] for guess in tried), key=miss)
    # A wave that is far too fast can meet every point too, so modest guesses get their own turn.
    modest = np.median([size(start) for start in starts if miss(start) < np.inf] or [0])
    humble = [start for start in starts[GUESSES_FOLLOWED:] if size(start) < modest / 4]
    chosen = [*starts[:GUESSES_FOLLOWED], *humble[:GUESSES_FOLLOWED]]
    ends = [end for start in chosen if (end := followed(start)) is not None]
    least = min(map(miss, ends), default=0) * (1 + 1e-6) + 1e-20 * float(target @ target)
    return min((end for end in ends if miss(end) <= least), key=size, default=None)
