"""A look over a function of one variable, to choose the stretch of it that is worth drawing."""

from dataclasses import dataclass

import numpy as np

from gdmath import Landscape, Trace, Vector, round_down
from gdvid.planning.functions import has_settled

SAMPLES = 2000
MOST_VALLEYS = 4
# People write functions whose features lie around the origin.
USUAL_REACH = 2.0


@dataclass(frozen=True)
class Survey:
    """The stretch from `low` to `high`, drawn between the losses `bottom` and `top`."""

    low: float
    high: float
    bottom: float
    top: float
    # Lowest first.
    valleys: tuple[float, ...]
    hilltops: tuple[float, ...]
    # Round values in view, from which a run can start.
    starts: Vector

    @property
    def span(self) -> tuple[float, float]:
        return self.low, self.high

    @property
    def heights(self) -> tuple[float, float]:
        """With room for a label under the lowest valley."""
        rise = self.top - self.bottom
        return self.bottom - 0.2 * rise, self.top + 0.14 * rise


@np.errstate(all="ignore")
def survey(problem: Landscape, run: Trace, given: Vector | None = None) -> Survey:
    low, high = _with_margin(*_stretch(problem, run)) if given is None else given[:, 0].tolist()
    valleys, hilltops = (_turns(problem, low, high, way) for way in (1, -1))
    heights = _heights(problem, np.linspace(low, high, SAMPLES))
    heights = np.append(heights[np.abs(heights) < 1e100], run.path_losses[0])
    # The ends of the range are cut, so that a pole cannot flatten everything else.
    kept = [*np.quantile(heights, [0.03, 0.95]), *_heights(problem, [*valleys, *hilltops])]
    bottom, top = min(*kept, heights[-1]), max(*kept, heights[-1])
    if top - bottom <= 1e-9 * abs(top):
        top += abs(top) or 1.0

    pitch = round_down((high - low) / 30)
    grid = pitch * np.arange(np.ceil(low / pitch - 1e-6), np.floor(high / pitch + 1e-6) + 1) + 0.0
    losses, slopes = _heights(problem, grid), np.abs(_slopes(problem, grid))
    usable = (losses >= bottom) & (losses <= top) & (slopes > 0) & (slopes < 1e100)
    if has_settled(run) and run.optimizer.stability:
        # Where the walls are too steep for the user's rate, a start would only show it explode.
        usable &= _heights(problem, grid - run.learning_rate * _slopes(problem, grid)) < losses
    starts = grid[usable] if usable.any() else run.path[0]
    valleys.sort(key=lambda valley: float(problem.losses([valley])))
    return Survey(low, high, float(bottom), float(top), tuple(valleys), tuple(hilltops), starts)


def _with_margin(low: float, high: float) -> tuple[float, float]:
    return low - 0.06 * (high - low), high + 0.06 * (high - low)


def _stretch(problem: Landscape, run: Trace) -> tuple[float, float]:
    start, end = run.path[[0, -1], 0].tolist()
    size = max(abs(start), USUAL_REACH)
    around = [-size, size] if size <= 5 else [start - 1, start + 1]
    valleys = _turns(problem, start - 5 * size, start + 5 * size, 1)
    sights = sorted(valleys, key=lambda valley: abs(valley - start))[:MOST_VALLEYS]
    if has_settled(run):
        sights.append(end)
    else:
        around += [value for value in run.path[:4, 0].tolist() if abs(value - start) < 2 * size]
    # A valley needs both of its walls.
    wall = float(np.ptp([*around, *sights])) * (0.17 if len(valleys) > 1 else 0.4)
    around += [sight + side * wall for sight in sights for side in (-1, 1)]

    values = np.append(np.linspace(min(around), max(around), SAMPLES), start)
    if valleys:
        values = _within_walls(problem, np.sort(values), [start, *sights])
        around = [values[0], values[-1]]
    defined = values[np.isfinite(_heights(problem, values))]
    beyond = 0.2 * float(np.ptp(defined)) or size
    return max(min(around), defined.min() - beyond), min(max(around), defined.max() + beyond)


def _within_walls(problem: Landscape, values: Vector, sights: list[float]) -> Vector:
    """Less the ends, where the walls rise so high that the valleys would look flat."""
    heights, is_inner = _heights(problem, values), (values >= min(sights)) & (values <= max(sights))
    floor, peak = np.nanmin(_heights(problem, sights)), np.nanquantile(heights[is_inner], 0.98)
    peak = max(peak, _heights(problem, sights[:1])[0])
    if np.ptp(sights) < np.ptp(values) / 100:
        return values
    too_high = values[(heights > 2 * peak - floor) & ~is_inner]
    left = too_high[too_high < min(sights)].max(initial=-np.inf)
    right = too_high[too_high > max(sights)].min(initial=np.inf)
    return np.asarray(values[(values > left) & (values < right)])


def _turns(problem: Landscape, low: float, high: float, way: int) -> list[float]:
    """Where the curve turns upwards (`way` 1) or downwards (−1), by bisection."""
    values = np.linspace(low, high, SAMPLES)
    slopes = way * _slopes(problem, values)
    values, slopes = values[slopes != 0], slopes[slopes != 0]
    turning = (slopes[:-1] < 0) & (slopes[1:] > 0)
    left, right = values[:-1][turning], values[1:][turning]
    for _ in range(60):
        middle = (left + right) / 2
        before = way * _slopes(problem, middle) < 0
        left, right = np.where(before, middle, left), np.where(before, right, middle)
    here, beside = (_heights(problem, right + nudge) for nudge in (0, 1e-11 * (high - low)))
    # The slope also changes sign across a pole.
    turns: list[float] = right[np.isclose(here, beside, rtol=1e-3, atol=1e-3)].tolist()
    return turns


def _heights(problem: Landscape, values: Vector | list[float]) -> Vector:
    return problem.formula.value([values])


def _slopes(problem: Landscape, values: Vector) -> Vector:
    return problem.formula.gradient([values])[0]
