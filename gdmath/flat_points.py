"""The minima, peaks and saddles of a function of two variables."""

from typing import NamedTuple

import numpy as np

from gdmath.base import Vector
from gdmath.landscape import Landscape

GRID = 81
MOST_TRIES = 40


class FlatPoint(NamedTuple):
    place: Vector
    # "minimum", "peak" or "saddle".
    kind: str
    loss: float


@np.errstate(all="ignore")
def flat_points(problem: Landscape, low: Vector, high: Vector) -> list[FlatPoint]:
    """Between those corners, lowest first. The floor of a level trough is none of the three."""
    size, found = high - low, list[FlatPoint]()
    for seed in _gentlest_places(problem, low, high):
        place = problem.flat_point_near(seed)
        if place is None or (place < low).any() or (place > high).any():
            continue
        place = np.where(np.abs(place) < 1e-6 * size, 0.0, place)
        is_new = all((np.abs(place - other.place) > size / GRID).any() for other in found)
        if is_new and (kind := _kind(problem, place, float(size.min()) / GRID)):
            found.append(FlatPoint(place, kind, float(problem.losses(place))))
    return sorted(found, key=lambda point: point.loss)


def _gentlest_places(problem: Landscape, low: Vector, high: Vector) -> Vector:
    """Those of a grid that are no steeper than their eight neighbours, from the middle out."""
    places = np.stack(np.meshgrid(*np.linspace(low, high, GRID).T, indexing="ij"))
    steepness = np.nan_to_num(np.hypot(*problem.formula.gradient(list(places))), nan=np.inf)
    around = np.lib.stride_tricks.sliding_window_view(steepness, (3, 3)).min(axis=(2, 3))
    inner = steepness[1:-1, 1:-1]
    seeds = places[:, 1:-1, 1:-1][:, (inner == around) & np.isfinite(inner)].T
    return seeds[np.argsort(np.hypot(*((seeds - (low + high) / 2) / (high - low)).T))[:MOST_TRIES]]


def _kind(problem: Landscape, place: Vector, radius: float) -> str | None:
    here = float(problem.losses(place))
    rises = problem.losses(place + radius * problem.directions(place)) - here
    rounding = 1e-13 * abs(here) + 1e-10 * np.abs(rises).max()
    ups, downs = rises > rounding, rises < -rounding
    if ups.all() or downs.all():
        return "minimum" if ups.all() else "peak"
    # Round a saddle the ground goes up, down, up and down again.
    signs = np.sign(rises[ups | downs])
    return "saddle" if (signs != np.roll(signs, 1)).sum() >= 4 else None
