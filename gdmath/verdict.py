"""Telling how a run is going, and how it ended."""

import itertools
import math
from collections.abc import Callable, Iterator
from functools import cached_property

import numpy as np

from gdmath.base import FitError
from gdmath.optimizers import Optimizer
from gdmath.outcomes import Outcome, Reason
from gdmath.problem import Problem
from gdmath.steps import Step

# No run records a number past this, so that its square is still finite.
OVERFLOW = 1e150
# A runaway is shown for this many steps before it is stopped.
HANDFUL = 6
RUNAWAYS = (Reason.BLEW_UP, Reason.LEFT_DOMAIN, Reason.UNBOUNDED)


class Watch:
    """Stops a run that is plainly running away. `rerun` walks the same run again, without end."""

    def __init__(
        self,
        problem: Problem,
        optimizer: Optimizer,
        decay: float,
        rerun: Callable[[], Iterator[Step]],
    ) -> None:
        self.problem, self.decay, self.rerun = problem, decay, rerun
        plain, stability = problem.stable_rate, optimizer.stability
        limit = math.inf if plain is None or stability is None else plain * stability
        # At the limit itself a run neither settles nor grows; rounding must not tip it over.
        self.is_doomed = decay == 0 and optimizer.learning_rate > limit * (1 + 1e-12)
        # Growth that is not sure to last must be far larger before it counts: a lucky batch or a
        # gentler part of the landscape may yet bring the run back.
        self.growth = 10.0 if self.is_doomed else 1e6

    @cached_property
    def is_rescued(self) -> bool:
        """Whether a run that has grown comes back as its rate decays, step limit aside."""
        if not self.decay:
            return False
        steps = itertools.islice(self.rerun(), self.problem.step_budget)
        first, has_grown = float(self.problem.losses(next(steps).params)), False
        for step in steps:
            if not abs(step.loss) < OVERFLOW:
                break
            if has_grown and step.loss < first and self.problem.losses(step.params) < first:
                return True
            has_grown = has_grown or step.loss > first
        return False

    def runaway(self, steps: list[Step]) -> Reason | None:
        if len(steps) < HANDFUL:
            return None
        first, last = steps[0], steps[-1]
        scale = abs(first.loss) or abs(steps[1].loss)
        if last.loss - first.loss > self.growth * scale and self._is_growing(steps):
            return None if self.is_rescued else Reason.BLEW_UP
        has_plunged = first.loss - last.loss > 10 * max(scale, 1.0)
        if has_plunged and self.problem.falls_for_ever(last.params, -last.size):
            return Reason.UNBOUNDED
        return None

    def _is_growing(self, steps: list[Step]) -> bool:
        is_rising = all(old.loss < new.loss for old, new in itertools.pairwise(steps[-4:]))
        has_sped_up = np.abs(steps[-1].size).max() > 2 * np.abs(steps[0].size).max()
        return is_rising and (self.is_doomed or bool(has_sped_up))

    def explain_breakdown(self, steps: list[Step], broken: Step) -> Reason:
        """Why there is no usable step from where `steps` ended. Drops a step into overflow."""
        if not steps:
            raise FitError(
                "the loss or its gradient is undefined or too large at the start; "
                "start somewhere else, or lower the rate"
            )
        # The tip of a cone has a height but no slope.
        has_no_slope = math.isfinite(broken.loss) and np.isnan(broken.gradient).any()
        if has_no_slope and self.problem.is_solved(broken.params):
            return Reason.SMALL_STEP
        is_undefined = math.isnan(broken.loss) or np.isnan(broken.gradient).any()
        is_pole = not (math.isfinite(broken.loss) and np.isfinite(broken.gradient).all())
        reach = float(np.abs(broken.params).max() / max(np.abs(steps[0].params).max(), 1.0))
        if (is_undefined and reach < 1e30) or (is_pole and reach <= 1):
            return Reason.LEFT_DOMAIN
        is_falling = broken.loss < steps[-1].loss
        if len(steps) > 1 and not abs(broken.loss) < OVERFLOW:
            steps.pop()
        return Reason.UNBOUNDED if is_falling else Reason.BLEW_UP


def judge(
    problem: Problem, watch: Watch, steps: list[Step], reason: Reason
) -> tuple[Outcome, Reason]:
    """The outcome of a run that the loop ended for `reason`, and the finest reason for it."""
    last = steps[-1]
    end = last.new_params
    if reason in RUNAWAYS:
        return Outcome.DIVERGED, reason
    if not math.isfinite(final_loss := float(problem.losses(end))):
        return Outcome.DIVERGED, Reason.LEFT_DOMAIN if math.isnan(final_loss) else Reason.BLEW_UP
    is_bouncing = reason is Reason.STEP_LIMIT and _is_bouncing(steps)
    # A run that hops across a corner can land on it by luck, and would leave it again.
    if problem.is_solved(end) and (not is_bouncing or problem.is_solved(last.params)):
        return Outcome.CONVERGED, reason
    if watch.is_doomed and reason is not Reason.SMALL_STEP:
        return Outcome.DIVERGED, Reason.BLEW_UP
    has_drifted = reason is Reason.BUDGET and _has_drifted_off(problem, steps, final_loss)
    is_creeping = reason is Reason.STEP_LIMIT and _is_creeping_off(steps)
    if (has_drifted or is_creeping) and not watch.is_rescued:
        return Outcome.DIVERGED, Reason.BLEW_UP
    outcome = Outcome.STOPPED_EARLY if reason is Reason.SMALL_STEP else Outcome.MAX_STEPS
    if obstacle := problem.obstacle(end):
        return outcome, obstacle
    if problem.falls_for_ever(end, -last.size):
        is_slowing = np.abs(last.gradient).max() < np.abs(steps[len(steps) // 2].gradient).max()
        is_leaving = outcome is Outcome.MAX_STEPS and not is_slowing
        return Outcome.DIVERGED if is_leaving else outcome, Reason.UNBOUNDED
    return outcome, Reason.BOUNCING if is_bouncing else reason


def _has_drifted_off(problem: Problem, steps: list[Step], final_loss: float) -> bool:
    """Small batches can be unstable, by fits and starts, at a rate that suits the whole table."""
    has_sped_up = np.abs(steps[-1].size).max() > 10 * np.abs(steps[0].size).max()
    return bool(has_sped_up and final_loss > 1e4 * problem.losses(steps[0].params))


def _is_creeping_off(steps: list[Step]) -> bool:
    """Just past the stable rate, the loss and the steps grow too slowly to trip the watch."""
    recent = [(step.loss, np.abs(step.size).max()) for step in steps[-20:]]
    is_growing = len(recent) >= HANDFUL and (np.diff(recent, axis=0) > 0).all()
    return bool(is_growing) and steps[-1].loss > steps[0].loss


def _is_bouncing(steps: list[Step]) -> bool:
    """Whether the last steps got almost nowhere, for all the ground that they covered."""
    if len(steps) < 40:
        return False
    halfway = min(step.loss for step in steps[: len(steps) // 2])
    if min(step.loss for step in steps[-20:]) < halfway - 1e-6 * abs(halfway):
        return False
    sizes = np.array([step.size for step in steps[-20:]])
    is_stuck = np.abs(sizes.sum(axis=0)).max() < 0.3 * np.abs(sizes).sum(axis=0).max()
    return bool(is_stuck)


def judge_noise(problem: Problem, steps: list[Step], twin: list[Step]) -> tuple[Outcome, Reason]:
    """How a mini-batch run that has neither converged nor diverged ends.

    The `twin` saw the same batches but started at the optimum, so its distance is pure noise.
    """
    tail = np.unique(np.linspace(0.8 * len(steps), len(steps) - 1, 20).astype(int))
    gaps, noise = (
        np.array([problem.gap(run[index].new_params) for index in tail]) for run in (steps, twin)
    )
    typical, floor = (float(np.sqrt(np.mean(each**2))) for each in (gaps, noise))
    is_near, is_noise = max(typical, gaps[-1]) <= problem.near_gap, typical <= 1.5 * floor
    if is_near:
        return Outcome.HOVERING if is_noise else Outcome.MAX_STEPS, Reason.BUDGET
    return (
        Outcome.MAX_STEPS,
        Reason.NOISY if is_noise or floor > problem.near_gap else Reason.BUDGET,
    )
