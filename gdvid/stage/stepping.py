"""Playing a run of steps: the first ones as hops, later ones ever faster."""

import math
from collections.abc import Callable

import numpy as np

from gdmath import Step, Trace
from gdvid.stage.drawing.geometry import Array
from gdvid.stage.motion import Motion, smooth, steady

# Told how many steps are taken: 2.5 is the middle of the third hop.
Follower = Callable[[float], object]

# A step shown for less time than this jumps, since a hop could not be seen.
SHORTEST_HOP = 0.12
# The rest of a step's time is a pause, which is what makes it a hop and not a slide.
AIRBORNE = 0.7
SLOW_START = 3


def stepping(first: int, last: int, *followers: Follower, seconds: float = 0) -> Motion:
    count = last - first
    seconds = seconds or min(0.9 * count, 7.0)
    growth = math.log(1 + count / SLOW_START)

    def start_of(step: int) -> float:
        return math.log(1 + step / SLOW_START) / growth

    def update(share: float) -> None:
        taken = float(count)
        if share < 1 and count:
            step = min(int(SLOW_START * math.expm1(share * growth)), count - 1)
            lasts = start_of(step + 1) - start_of(step)
            hop = smooth(min(max(share - start_of(step), 0) / lasts / AIRBORNE, 1))
            taken = step + (hop if lasts * seconds >= SHORTEST_HOP else 1)
        for follower in followers:
            follower(first + taken)

    run = Motion(update, seconds, steady)
    run.jumps = count > 1
    return run


def whole_run(run: Trace, *followers: Follower, seconds: float = 0) -> Motion:
    return stepping(0, len(run.steps), *followers, seconds=seconds)


def step_at(trace: Trace, taken: float) -> Step:
    """The step that is under way, or has just landed."""
    return trace.steps[max(math.ceil(taken) - 1, 0)]


def along(path: Array, taken: float) -> Array:
    """The point of a path after so many steps, whole or not."""
    step = min(int(taken), len(path) - 1)
    here: Array = path[step]
    return (
        here
        if taken <= step or step + 1 == len(path)
        else here + (taken - step) * (path[step + 1] - here)
    )


def trail(path: Array, taken: float, most: int = 400) -> Array:
    """The path so far. Of a long one, every early step is kept and ever fewer of the later."""
    kept = np.arange(int(taken) + 1)
    if len(path) > most:
        early = most // 2
        later = np.geomspace(early, len(path), early).astype(int)
        kept = np.concatenate([np.arange(early), later])
        kept = kept[kept <= taken]
    return np.concatenate([path[kept], [along(path, taken)]])
