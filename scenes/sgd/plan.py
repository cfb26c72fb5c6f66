"""A mini-batch run, and the runs that it is compared with."""

from dataclasses import dataclass
from itertools import islice

import numpy as np

from gdmath import (
    Indices,
    Limits,
    LineFit,
    MiniBatches,
    Outcome,
    Trace,
    Vector,
    descend,
    synthetic_line,
)
from gdvid.planning import DATA, DESCENT, SceneRequest, Study, Unsuited, plan

BATCH_SIZE = 32
# The finish line of the race: this share of the loss that can be shed is gone.
MOST_OF_THE_WAY = 0.95
# By its last step, the calmed run has this share of the first rate.
FINAL_RATE_SHARE = 0.08
# A run that slows down needs more steps to arrive.
LONGER, LONGEST = 4, 2000
MOST_LATE_STEPS = 100
FAN = 30
# The batches' average is called right if it is within this share of the true gradient's length.
NEAR = 0.25


@dataclass(frozen=True)
class SgdStudy(Study[LineFit]):
    # The same start and rate, with every row in every step.
    full: Trace[LineFit]
    # The same batches with a constant rate and a decaying one, for long enough to settle.
    constant: Trace[LineFit]
    decaying: Trace[LineFit]
    # Many batches, and the gradients that they give at the start. A typical one is first.
    batches: tuple[Indices, ...]
    fan: Vector

    @property
    def average_is_near(self) -> bool:
        true = self.full.steps[0].gradient
        return bool(np.hypot(*(self.fan.mean(axis=0) - true)) < NEAR * np.hypot(*true))

    @property
    def goal(self) -> float:
        problem = self.trace.problem
        least = float(problem.losses(problem.best))
        return least + (1 - MOST_OF_THE_WAY) * (float(self.trace.path_losses[0]) - least)

    def visits(self, run: Trace[LineFit]) -> Vector:
        """Rows visited after each step."""
        return (run.batch_size or run.problem.rows) * np.arange(1.0, len(run.steps) + 1)

    def visits_to_goal(self, run: Trace[LineFit]) -> int | None:
        reached = np.flatnonzero(run.path_losses[1:] <= self.goal)
        if run.outcome is Outcome.DIVERGED or not len(reached):
            return None
        return int(self.visits(run)[reached[0]])

    @property
    def saves_work(self) -> bool:
        mini, whole = self.visits_to_goal(self.trace), self.visits_to_goal(self.full)
        return bool(mini and whole and whole > mini)

    @property
    def is_far_cheaper(self) -> bool:
        return self.trace.problem.rows >= 8 * (self.trace.batch_size or 1)

    @property
    def first_late_step(self) -> int:
        steps = len(self.constant.steps)
        return max(steps * 3 // 4, steps - MOST_LATE_STEPS)

    @property
    def late_points(self) -> Vector:
        """Where the constant and the decaying run spend their last steps."""
        return np.vstack(
            [run.path[self.first_late_step :] for run in (self.constant, self.decaying)]
        )

    @property
    def calming(self) -> float:
        """How many times more widely the constant run's last steps scatter than the other's."""
        constant, decaying = (
            np.hypot(*run.path[self.first_late_step :].std(axis=0))
            for run in (self.constant, self.decaying)
        )
        return float(constant / decaying) if decaying else 1.0

    @property
    def steps_are_as_good(self) -> bool:
        """Whether batches reach the goal in at most twice the steps that the whole table takes."""
        mini, whole = self.visits_to_goal(self.trace), self.visits_to_goal(self.full)
        rows, batch = self.trace.problem.rows, self.trace.batch_size or 1
        return bool(mini and whole and mini / batch <= 2 * whole / rows)

    @property
    def decay_calms(self) -> bool:
        """Whether the constant run ends in noise, and the decaying one is clearly calmer."""
        lengths = {len(run.steps) for run in (self.constant, self.decaying)}
        is_noisy = self.constant.outcome is Outcome.HOVERING
        return (
            is_noisy
            and self.trace.outcome is Outcome.HOVERING
            and len(lengths) == 1
            and min(lengths) >= 8
            and self.calming > 1.2
        )


def _batch_size(rows: int) -> int:
    """Of a small table, a part that is small enough for its noise to show."""
    return int(np.clip(rows // 24, min(4, rows // 2), BATCH_SIZE))


@plan(*DATA, *DESCENT, "standardize", "batch_size")
def sgd(request: SceneRequest) -> SgdStudy:
    if request.options.loss == "ssr":
        raise Unsuited("loss", "sgd averages over each batch, so it cannot use ssr. Use mse.")
    data = request.dataset(lambda: synthetic_line(seed=request.seed))
    if (request.options.batch_size or 1) >= data.rows:
        raise Unsuited(
            "batch_size", f"--batch-size must be below the {data.rows:,} rows; lower it."
        )
    fit = LineFit(data, request.options.loss or "mse", request.standardizes(data))
    defaults = {"start": [0.0, 1.0], "learning_rate": 0.1} if request.is_worked_example() else {}
    trace = request.solve(fit, batch_size=_batch_size(data.rows), **defaults)

    steps = trace.limits.max_steps

    longer = max(steps, min(LONGER * steps, LONGEST))

    def rerun(decay: float, batch_size: int | None = trace.batch_size) -> Trace[LineFit]:
        batches = None if batch_size is None else MiniBatches(batch_size, request.seed)
        limits = Limits(0, steps if batch_size is None else longer)
        return descend(
            fit, trace.optimizer, trace.path[0], limits=limits, batches=batches, decay=decay
        )

    full = rerun(trace.decay, None)
    batches = list(islice(MiniBatches(trace.batch_size or 1, request.seed).draw(data.rows), FAN))
    fan = np.array([fit.evaluate(trace.path[0], batch)[1] for batch in batches])
    errors = np.hypot(*(fan - full.steps[0].gradient).T)
    order = np.roll(np.arange(FAN), -errors.argsort()[2 * FAN // 3])
    guesses = tuple(batches[index] for index in order), fan[order]
    decay = trace.decay or (1 / FINAL_RATE_SHARE - 1) / longer
    return SgdStudy(trace, full, rerun(0), rerun(decay), *guesses)
