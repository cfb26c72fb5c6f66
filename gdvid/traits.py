"""What a run is like, in the words by which scenes choose their captions."""

import numpy as np

from gdmath import Outcome, Step, Trace
from gdvid.numbers import Number, rounded_down

WORKED_STEPS = 3


def worked_steps(trace: Trace, count: int = WORKED_STEPS) -> tuple[Step, ...]:
    return trace.steps[:count]


def visible_steps(trace: Trace) -> tuple[Step, ...]:
    """The worked steps, or only the first of them where the others are too small to see."""
    worked = worked_steps(trace)
    is_crawl = (
        np.ptp(trace.path[: len(worked) + 1], axis=0).max() < np.ptp(trace.path, axis=0).max() / 12
    )
    return worked[:1] if is_crawl and trace.outcome is not Outcome.DIVERGED else worked


def stable_limit(trace: Trace) -> Number | None:
    return rounded_down(trace.stable_rate) if trace.stable_rate else None


def downhill(step: Step) -> str:
    """The way down from a step of one parameter: right, left or nowhere."""
    return "right" if step.gradient[0] < 0 else "left" if step.gradient[0] > 0 else "nowhere"


def steepness(before: Step, step: Step) -> str:
    """How the tangent of one parameter has changed since the step before."""
    old, new = float(before.gradient[0]), float(step.gradient[0])
    if abs(new) <= 1e-9 * abs(old):
        return "level"
    if np.isclose(abs(new), abs(old), rtol=1e-9, atol=0):
        return "other"
    if abs(new) > abs(old):
        return "steeper"
    return "overshot" if old * new < 0 else "flatter"


def character(trace: Trace) -> str:
    """explodes, zigzags, shrinks (every step smaller than the last) or other."""
    if trace.outcome is Outcome.DIVERGED:
        return "explodes"
    if trace.zigzags:
        return "zigzags"
    sizes = np.linalg.norm(np.diff(trace.path[:200], axis=0), axis=1)
    return "shrinks" if trace.optimizer.name == "plain" and (np.diff(sizes) < 0).all() else "other"
