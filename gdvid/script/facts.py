"""What is true of a run and of its steps, in the words that claims.toml uses."""

from bisect import bisect_left
from functools import cached_property

import numpy as np

from gdmath import (
    Fit,
    InterceptFit,
    Landscape,
    Limits,
    LinearFit,
    Outcome,
    PolynomialFit,
    Reason,
    Step,
    Trace,
    Vector,
)
from gdvid.numbers import Number, rounded_down

WORKED_STEPS = 3
# Two numbers this far apart differ in their first three digits, so a viewer can see it.
VISIBLE_CHANGE = 1.015
# Beside the first step, one this small is rounding.
ROUNDING = 1e-9


def worked_steps(trace: Trace, count: int = WORKED_STEPS) -> tuple[Step, ...]:
    return trace.steps[:count]


def stable_limit(trace: Trace) -> Number | None:
    return rounded_down(trace.stable_rate) if trace.stable_rate else None


class RunFacts:
    def __init__(self, run: Trace) -> None:
        self.run, problem = run, run.problem
        self.outcome, self.reason = run.outcome, run.reason
        self.converged = run.outcome is Outcome.CONVERGED
        self.diverged = run.outcome is Outcome.DIVERGED

        self.loss, self.optimizer = problem.loss_name, run.optimizer.name
        self.plain, self.decays = self.optimizer == "plain", run.decay > 0
        self.standardized, self.has_batches = problem.standardized, run.batch_size is not None
        self.has_minimum = run.limits.min_step > 0
        self.has_finer_minimum = run.limits.min_step < Limits().min_step
        self.is_long = len(run.steps) > Limits().max_steps

        self.has_one_valley = isinstance(problem, LinearFit)
        self.can_be_wild = isinstance(problem, PolynomialFit) and problem.degree > 1
        self.is_function = isinstance(problem, Landscape)
        self.holds_the_slope = isinstance(problem, InterceptFit)
        data = problem.data if isinstance(problem, Fit) else None
        self.synthetic = data is not None and data.synthetic
        self.has_one_column = data is not None and data.x.shape[1] == 1

    @property
    def has_optimum(self) -> bool:
        return self.run.optimum is not None

    @property
    def is_past_the_limit(self) -> bool:
        return self.run.learning_rate > (self.run.stable_rate or np.inf)

    @property
    def starts_level(self) -> bool:
        first, problem = self.run.steps[0], self.run.problem
        at_bottom = problem.optimum is not None and problem.gap(first.params) < ROUNDING
        return at_bottom or not first.gradient.any()

    @property
    def downhill(self) -> str:
        """From the start, along the first parameter."""
        if self.starts_level:
            return "nowhere"
        return "right" if self.run.steps[0].gradient[0] < 0 else "left"

    @property
    def falls(self) -> bool:
        return not self.diverged and self.run.final_loss < self.run.path_losses[0]

    @property
    def halves_the_loss(self) -> bool:
        return self.converged or (self.falls and self.run.final_loss < self.run.path_losses[0] / 2)

    @property
    def is_still_falling(self) -> bool:
        """Every step has lowered the loss, and so would one more of plain descent."""
        run, end = self.run, self.run.path[-1]
        onwards = run.problem.losses(end - run.steps[-1].rate * run.problem.evaluate(end)[1])
        return bool((np.diff([*run.path_losses, onwards]) < 0).all())

    @property
    def climbs(self) -> bool:
        return not self.run.final_loss < 2 * self.run.path_losses[0]

    @property
    def nears_the_bottom(self) -> bool:
        if not self.has_optimum:
            return self.converged
        before, after = map(self.run.problem.gap, self.run.path[[0, -1]])
        return self.converged or after < 0.1 * before

    @cached_property
    def steps_needed(self) -> int:
        """A run that a fine minimum step keeps going at the bottom has arrived long before."""
        steps, problem = self.run.steps, self.run.problem
        # Adam can rest and then leap away again, so only what follows the last leap counts.
        leaps = np.flatnonzero(self._lengths >= Limits().min_step)
        calm = int(leaps[-1]) + 1 if len(leaps) else 0
        first = bisect_left(steps, True, calm, key=lambda step: problem.is_solved(step.new_params))
        return min(first + 1, len(steps))

    @property
    def steps_to_arrive(self) -> int:
        """All its steps, if it never does."""
        return self.steps_needed if self.converged else len(self.run.steps)

    @property
    def comes_back(self) -> bool:
        """The steps still grow after the worked ones, and yet the run converges."""
        lengths = self._lengths
        return self.converged and bool(lengths.argmax() >= WORKED_STEPS) and self.ends_shorter

    @cached_property
    def _lengths(self) -> Vector:
        # Unlike a sum of squares, hypot cannot overflow on a run that diverged.
        return np.hypot.reduce(np.abs([step.size for step in self.run.steps]), axis=1)

    @property
    def shrinks(self) -> bool:
        """Each step is shorter than the last, until only rounding is left."""
        lengths = self._lengths[self._lengths > ROUNDING * self._lengths[0]]
        return self.ends_shorter and bool((np.diff(lengths) < 0).all())

    @property
    def grows(self) -> bool:
        """After the worked steps, each is longer than the last."""
        return self.ends_longer and bool((np.diff(self._lengths[WORKED_STEPS - 1 :]) > 0).all())

    @property
    def ends_shorter(self) -> bool:
        return bool(2 * self._lengths[-1] < self._lengths[0])

    @property
    def ends_longer(self) -> bool:
        return bool(self._lengths[-1] > VISIBLE_CHANGE * self._lengths[0])

    def _turns_back(self, first: int, last: int | None) -> bool:
        sizes = np.array([step.size for step in self.run.steps[first:last]], ndmin=2)
        sizes = sizes / (np.abs(sizes).max(initial=0) or 1.0)
        return len(sizes) > 1 and bool(((sizes[1:] * sizes[:-1]).sum(axis=1) < 0).all())

    @property
    def overshoots_more(self) -> bool:
        return self.grows and self._turns_back(WORKED_STEPS - 1, None)

    @property
    def zigzags(self) -> bool:
        """It still does so after the worked steps."""
        return self.run.zigzags and self._turns_back(WORKED_STEPS - 1, 2 * WORKED_STEPS)

    @property
    def ending(self) -> str:
        """On a function. No word takes for granted that there is a minimum to find."""
        if self.converged:
            return "minimum"
        if self.reason is Reason.FLAT_POINT and self._has_levelled_out():
            return "flat"
        if self.reason in (Reason.UNBOUNDED, Reason.LEFT_DOMAIN, Reason.BLEW_UP, Reason.BOUNCING):
            return self.reason.value
        return "small_step" if self.outcome is Outcome.STOPPED_EARLY else "step_limit"

    def _has_levelled_out(self) -> bool:
        """Far from the origin, a flat point can count as near while the ground is still steep."""
        ends = self.run.path[[0, -1]]
        first, last = (np.abs(self.run.problem.evaluate(point)[1]).max() for point in ends)
        return bool(last <= max(0.05 * first, 1e-3))


class StepFacts:
    """How a step of one parameter differs from the one before."""

    def __init__(self, before: Step, step: Step) -> None:
        old, new = float(before.gradient[0]), float(step.gradient[0])
        self.level = abs(new) <= ROUNDING * abs(old)
        self.crossed = old * new < 0
        self.flatter, self.steeper = _compared(old, new)
        self.shorter, self.longer = _compared(float(before.size[0]), float(step.size[0]))


def _compared(old: float, new: float) -> tuple[bool, bool]:
    """Whether the new size is visibly smaller, and whether it is visibly larger."""
    return VISIBLE_CHANGE * abs(new) < abs(old), abs(new) > VISIBLE_CHANGE * abs(old)
