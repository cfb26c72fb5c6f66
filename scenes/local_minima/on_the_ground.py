"""Runs over a function of two variables: from random starts, and past a saddle."""

from dataclasses import dataclass

import numpy as np

from gdmath import Landscape, Outcome, Trace, Vector
from gdmath.flat_points import FlatPoint, flat_points
from gdvid.planning import SceneRequest
from gdvid.planning.functions import range_of
from gdvid.planning.windows import Window, window_of

from .restarts import RANDOM_STARTS, restarter

MOST_SIGHTS = 8
# Of the window: where a run past a saddle starts, along its rising line and off it.
UP_THE_SIDE, OFF_THE_LINE = 0.3, 0.0004
# A run stalls where its steps are this share of those both before and after.
STALL = 0.25


@dataclass(frozen=True)
class GroundRuns:
    trace: Trace[Landscape]
    window: Window
    # Lowest first.
    minima: tuple[FlatPoint, ...]
    saddles: tuple[FlatPoint, ...]
    scattered: tuple[Trace, ...]
    # A run that nearly stops at the first saddle and then goes on, if one does.
    stalling: Trace | None
    # One that starts a hair away from that one, on the other side of the saddle's rising line.
    twin: Trace | None

    @property
    def terrain(self) -> str:
        return ("no_valley", "one_valley", "valleys")[min(len(self.minima), 2)]

    def valley_of(self, run: Trace) -> int | None:
        """The index of the minimum at which it came to rest."""
        near = 0.02 * (self.window.high - self.window.low)
        is_at = [(np.abs(run.path[-1] - each.place) < near).all() for each in self.minima]
        return is_at.index(True) if any(is_at) and run.outcome is Outcome.CONVERGED else None

    @property
    def starts_differ(self) -> bool:
        return len({self.valley_of(run) for run in self.scattered} - {None}) > 1

    @property
    def twins_part(self) -> bool:
        valleys = {self.valley_of(run) for run in (self.stalling, self.twin) if run}
        return len(valleys - {None}) == 2

    @property
    def starts_agree(self) -> bool:
        valleys = {self.valley_of(run) for run in self.scattered}
        return len(valleys) == 1 and None not in valleys


def bends_at(problem: Landscape, saddle: FlatPoint) -> Vector:
    """The direction in which the ground falls away, and then that in which it rises."""
    ways = problem.directions(saddle.place)
    heights = problem.losses(saddle.place + 1e-2 * max(np.abs(saddle.place).max(), 1) * ways)
    return ways[[heights.argmin(), heights.argmax()]]


def ground_runs(
    request: SceneRequest, trace: Trace[Landscape], corners: Vector | None = None
) -> GroundRuns:
    problem, start = trace.problem, trace.path[0]
    corners = range_of(request, problem) if corners is None else corners
    size = 2.5 * max(float(np.abs(start).max()), 2.0)
    nearby = flat_points(
        problem, *((start - 1.4 * size, start + 1.4 * size) if corners is None else corners)
    )
    nearby = [each for each in nearby if each.kind != "peak"]
    nearby.sort(key=lambda each: float(np.hypot(*(each.place - start))))
    window = window_of([trace], corners, [each.place for each in nearby[:MOST_SIGHTS]])
    low, high = window.low, window.high
    found = flat_points(problem, low, high)
    minima, saddles = (
        tuple(each for each in found if each.kind == kind) for kind in ("minimum", "saddle")
    )

    run_from = restarter(request, trace)
    places = low + np.random.default_rng(request.seed).uniform(0.1, 0.9, (60, 2)) * (high - low)
    starts = _spread_out([each for each in places if _is_gentle(trace, each)], high - low)
    stalling = twin = None
    for saddle in saddles[:1]:
        falling, rising = bends_at(problem, saddle) * (high - low).min()
        tries = (
            saddle.place + side * UP_THE_SIDE * rising + OFF_THE_LINE * falling
            for side in (1, -1, 0.4)
        )
        runs = (
            run_from(each)
            for each in tries
            if ((low < each) & (each < high)).all() and problem.is_usable(each)
        )
        stalling = next((run for run in runs if _stalls(run, saddle, high - low)), None)
        if stalling and problem.is_usable(beside := stalling.path[0] - 2 * OFF_THE_LINE * falling):
            twin = run_from(beside)
    return GroundRuns(trace, window, minima, saddles, tuple(map(run_from, starts)), stalling, twin)


def _is_gentle(main: Trace[Landscape], place: Vector) -> bool:
    """Where the walls are too steep for the rate, a start would only show it explode."""
    if not main.problem.is_usable(place):
        return False
    loss, gradient = main.problem.evaluate(place)
    return not main.optimizer.stability or bool(
        main.problem.losses(place - main.learning_rate * gradient) < loss
    )


def _spread_out(places: list[Vector], size: Vector) -> list[Vector]:
    """The first few that are not on top of one another."""
    kept: list[Vector] = []
    for place in places:
        if all(np.hypot(*((place - other) / size)) > 0.2 for other in kept):
            kept.append(place)
    return kept[:RANDOM_STARTS]


def _stalls(run: Trace, saddle: FlatPoint, size: Vector) -> bool:
    gaps = np.hypot(*((run.path[:-1] - saddle.place) / size).T)
    lengths, nearest = np.hypot(*np.diff(run.path, axis=0).T), int(gaps.argmin())
    around = min(lengths[: nearest + 1].max(), lengths[nearest:].max())
    return bool(
        gaps[nearest] < 0.04 and lengths[nearest] < STALL * around and run.final_loss < saddle.loss
    )
