"""The one descent loop."""

import itertools
import math
from collections.abc import Iterator
from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from gdmath.base import FitError, Vector, check_number
from gdmath.batches import MiniBatches
from gdmath.objective import Objective
from gdmath.optimizers import Optimizer
from gdmath.outcomes import Outcome, Reason
from gdmath.problem import Problem, SameProblem
from gdmath.steps import Limits, Step
from gdmath.trace import Trace
from gdmath.verdict import OVERFLOW, RUNAWAYS, Watch, judge, judge_noise

# Every step is kept, so steps x (parameters + batch size) is bounded.
MAX_RECORDED_VALUES = 50_000_000
DEFAULT_LIMITS = Limits()


def walk(
    problem: Objective,
    optimizer: Optimizer,
    params: Vector,
    batches: MiniBatches | None,
    decay: float,
) -> Iterator[Step]:
    """The recipe itself, without end."""
    state = optimizer.init(params)
    draws = itertools.repeat(None) if batches is None else batches.draw(problem.rows)
    for index, batch in enumerate(draws):
        loss, gradient = problem.evaluate(params, batch)
        direction, state = optimizer.direction(gradient, state)
        rate = optimizer.learning_rate / (1 + decay * index)
        size = rate * direction
        yield Step(index, params, loss, gradient, size, rate, batch, direction)
        params = params - size


@np.errstate(all="ignore")
def descend(
    problem: SameProblem,
    optimizer: Optimizer,
    start: ArrayLike,
    *,
    limits: Limits = DEFAULT_LIMITS,
    batches: MiniBatches | None = None,
    decay: float = 0.0,
    refine: bool = False,
) -> Trace[SameProblem]:
    """Walk downhill from `start` (in descent units), and say truthfully how it ended.

    With `batches`, a summed loss is replaced by its mean, and only the step limit ends the run:
    a random step can be tiny by luck. With `refine`, the minimum step is divided by ten
    whenever it would end the run short of the answer; the trace holds the one that was used.
    """
    check_number(decay, "the decay", zero_allowed=True)
    problem = problem if batches is None else problem.averaged()
    batch_size = None if batches is None else min(int(batches.size), problem.rows)
    _check_size(problem, limits, batch_size)
    first = checked_start(problem, start)

    walk_on = partial(walk, problem, optimizer, first, batches, decay)
    watch = Watch(problem, optimizer, decay, walk_on)
    min_step = limits.min_step
    steps: list[Step] = []
    reason = Reason.STEP_LIMIT if batches is None else Reason.BUDGET
    for step in walk_on():
        length = float(np.abs(step.size).max())
        if not (abs(step.loss) < OVERFLOW and length < OVERFLOW):
            reason = watch.explain_breakdown(steps, step)
            break
        steps.append(step)
        if runaway := watch.runaway(steps):
            reason = runaway
            break
        if batches is None and length < min_step:
            is_moving = (step.new_params != step.params).any()
            if not (refine and is_moving) or _is_enough(problem, step.new_params, decay):
                reason = Reason.SMALL_STEP
                break
            min_step = float(f"1e{math.floor(math.log10(length))}")
        if len(steps) == limits.max_steps:
            break

    if reason not in RUNAWAYS:
        problem = problem.informed_by(steps[-1].new_params)
    outcome, reason = judge(problem, watch, steps, reason)
    if (outcome, reason) == (Outcome.MAX_STEPS, Reason.BUDGET) and (
        best := problem.optimum
    ) is not None:
        twin = itertools.islice(walk(problem, optimizer, best, batches, decay), len(steps))
        outcome, reason = judge_noise(problem, steps, list(twin))
    used = Limits(min_step, limits.max_steps)
    return Trace(problem, optimizer, tuple(steps), outcome, reason, used, batch_size, decay)


def _is_enough(problem: Problem, params: Vector, decay: float) -> bool:
    # Steps that shrink only as the rate decays pay for each further digit with ten times as many.
    return problem.is_finished(params) or (decay > 0 and problem.is_solved(params))


def checked_start(problem: Problem, start: ArrayLike) -> Vector:
    params = problem.as_points(start).copy()
    if params.ndim != 1 or not (np.abs(params) < OVERFLOW).all():
        raise FitError("the start must be one finite number for each parameter; give another")
    return params


def _check_size(problem: Problem, limits: Limits, batch_size: int | None) -> None:
    most = MAX_RECORDED_VALUES // (len(problem.parameters) + (batch_size or 0))
    if limits.max_steps > most:
        raise FitError(
            f"{limits.max_steps:,} steps of this size are too many to record; "
            f"use at most {most:,} steps, or a smaller batch"
        )
