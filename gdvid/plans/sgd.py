"""A mini-batch run, and the runs that it is compared with."""

from dataclasses import dataclass

import numpy as np

from gdmath import Limits, LineFit, MiniBatches, Outcome, Trace, Vector, descend, synthetic_line
from gdvid.brief import Study
from gdvid.plans import DATA, DESCENT, Request, Unsuited, plan

BATCH_SIZE = 32
# The finish line of the race: this share of the loss that can be shed is gone.
MOST_OF_THE_WAY = 0.95
# By its last step, the calmed run has this share of the first rate.
FINAL_RATE_SHARE = 0.1


@dataclass(frozen=True)
class SgdStudy(Study):
    # The same start and rate, with every row in every step.
    full: Trace
    # The same batches with a constant rate and a decaying one. One of them is the main run.
    constant: Trace
    decaying: Trace

    @property
    def goal(self) -> float:
        problem = self.trace.problem
        assert problem.optimum is not None
        least = float(problem.losses(problem.optimum))
        return least + (1 - MOST_OF_THE_WAY) * (float(self.trace.path_losses[0]) - least)

    def visits(self, run: Trace) -> Vector:
        """Rows visited after each step."""
        return (run.batch_size or run.problem.rows) * np.arange(1.0, len(run.steps) + 1)

    def visits_to_goal(self, run: Trace) -> int | None:
        reached = np.flatnonzero(run.path_losses[1:] <= self.goal)
        if run.outcome is Outcome.DIVERGED or not len(reached):
            return None
        return int(self.visits(run)[reached[0]])

    def late_points(self, run: Trace) -> Vector:
        return run.path[-max(len(run.path) // 4, 2) :]

    def wander(self, run: Trace) -> float:
        """How far the last quarter of a run strays from the best line."""
        return float(np.mean([run.problem.gap(point) for point in self.late_points(run)[-100:]]))


@plan(*DATA, *DESCENT, "standardize", "batch_size")
def sgd(request: Request) -> SgdStudy:
    if request.options.loss == "ssr":
        raise Unsuited("loss", "sgd averages over each batch, so it cannot use ssr. Use mse.")
    data = request.dataset(lambda: synthetic_line(seed=request.seed))
    if (request.options.batch_size or 1) >= data.rows:
        raise Unsuited("batch_size", f"--batch-size must be below the {data.rows:,} rows; lower it.")
    fit = LineFit(data, request.options.loss or "mse", request.standardizes(data))
    defaults = {"start": [0.0, 1.0], "learning_rate": 0.1} if request.is_worked_example() else {}
    trace = request.solve(fit, batch_size=min(BATCH_SIZE, max(data.rows // 4, 1)), **defaults)

    steps = trace.limits.max_steps

    def rerun(decay: float, batch_size: int | None = trace.batch_size) -> Trace:
        batches = None if batch_size is None else MiniBatches(batch_size, request.seed)
        limits = Limits(0, steps)
        return descend(fit, trace.optimizer, trace.path[0], limits=limits, batches=batches, decay=decay)

    full = rerun(trace.decay, None)
    if trace.decay:
        return SgdStudy(trace, full, rerun(0), trace)
    return SgdStudy(trace, full, trace, rerun((1 / FINAL_RATE_SHARE - 1) / steps))
