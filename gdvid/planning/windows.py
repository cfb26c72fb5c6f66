"""The part of a plane of two parameters that is worth drawing."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from gdmath import Fit, Landscape, Trace, Vector
from gdvid.planning.functions import has_settled

MARGIN = 0.16


class Window(NamedTuple):
    low: Vector
    high: Vector
    # Places that the camera should see, besides the runs.
    sights: tuple[Vector, ...] = ()
    # Otherwise steep heights are squeezed, and the spike of a pole is cut off.
    is_linear: bool = False


def resting_places(runs: Sequence[Trace]) -> list[Vector]:
    return [run.path[-1] for run in runs if has_settled(run)]


def window_of(
    runs: Sequence[Trace], given: Vector | None = None, sights: Sequence[Vector] = ()
) -> Window:
    """Round the start, the floor below it and every resting place, but after no runaway."""
    problem, start = runs[0].problem, runs[0].path[0]
    floors = problem.landmarks(start)[1:] if isinstance(problem, Landscape | Fit) else []
    if given is not None:
        return Window(given[0], given[1], (*floors, *sights))
    ends = np.array([start, *floors, *resting_places(runs), *sights])
    size = max(float(np.abs(start).max()), 1.0)
    journey = float(np.abs(ends - start).max())
    reach = 1.8 * journey if journey > 1e-3 * size else size
    points = np.concatenate([run.path for run in runs])
    # A valley needs its far wall too.
    beyond = [floor + 0.6 * (floor - start) for floor in floors]
    points = np.vstack([points[np.abs(points - start).max(axis=1) <= reach], ends, *beyond])
    if not floors and np.abs(start).max() <= 5:
        # People write functions whose features lie around the origin.
        points = np.vstack([points, start, -start])
    low, high = points.min(axis=0), points.max(axis=0)
    spans = high - low if (high - low).max() > 1e-3 * size else np.full(2, size)
    half = (0.5 + MARGIN) * np.maximum(spans, 0.75 * spans.max())
    return Window((low + high) / 2 - half, (low + high) / 2 + half, (*floors, *sights))
