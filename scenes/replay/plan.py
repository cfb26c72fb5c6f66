"""A run that was recorded elsewhere, boiled down to what can be drawn."""

from dataclasses import dataclass

import numpy as np

from gdmath import Trace, Vector, project
from gdvid.inputs.traces import HOW_TO_WRITE, read_trace
from gdvid.planning import SceneRequest, Study, Unsuited, plan

# A log scale helps once the largest value is this many times the smallest.
WIDE_RANGE = 10


@dataclass(frozen=True)
class ReplayStudy(Study):
    # At the start and after each step, as far as the record has them.
    losses: Vector
    step_lengths: Vector
    gradient_lengths: Vector | None
    # One or two parameters as they are; more, on their first two principal components.
    path: Vector
    # The share of the path's variance that those components show.
    explained: float | None

    @property
    def view(self) -> str:
        return {1: "one", 2: "two"}.get(len(self.trace.parameters), "many")

    @property
    def trend(self) -> str:
        first, last = self.losses[0], self.losses[-1]
        if len(self.losses) == 1:
            return "single"
        return "falls" if last < first else "rises" if last > first else "level"


def suits_log_scale(values: Vector) -> bool:
    """Zero is let through, as where an exact run ends; an arrow at the edge stands for it."""
    positive = values[values > 0]
    if (values < 0).any() or 2 * len(positive) <= len(values):
        return False
    return bool(positive.max() / WIDE_RANGE >= positive.min())


def _lengths(vectors: list[Vector]) -> Vector:
    # Unlike a sum of squares, hypot cannot overflow on a run that diverged.
    return np.hypot.reduce(np.abs(vectors), axis=1)


def study_of(trace: Trace) -> ReplayStudy:
    # A mini-batch step holds its batch's loss, and the final loss is the whole table's.
    has_last = np.isfinite(trace.final_loss) and trace.batch_size is None
    flat = project(trace.path) if len(trace.parameters) > 2 else None
    return ReplayStudy(
        trace,
        trace.path_losses if has_last else trace.path_losses[:-1],
        _lengths([step.size for step in trace.steps]),
        _lengths([step.gradient for step in trace.steps]) if trace.has_gradients else None,
        trace.path if flat is None else flat.points,
        None if flat is None else float(flat.explained.sum()),
    )


@plan("trace")
def replay(request: SceneRequest) -> ReplayStudy:
    if request.options.trace is None:
        raise Unsuited("trace", f"replay needs a recorded run: give --trace FILE. {HOW_TO_WRITE}")
    return study_of(read_trace(request.options.trace))
