"""Choosing the settings that the user leaves open."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import islice

import numpy as np
from numpy.typing import ArrayLike

from gdmath.base import FitError, Vector, seeded
from gdmath.batches import MiniBatches
from gdmath.descent import MAX_RECORDED_VALUES, checked_start, descend
from gdmath.optimizers import OPTIMIZERS, Optimizer, Plain
from gdmath.outcomes import Outcome, Reason
from gdmath.problem import Problem, SameProblem
from gdmath.rounding import round_down, round_up
from gdmath.steps import Limits
from gdmath.trace import Trace
from gdmath.tuning import CORNER_DECAY, HURRIED_SHARE

MIN_STEP = 0.001
USUAL_STEP_LIMIT = 1_000
MINI_BATCH_STEPS = 300
RATES_TO_TRY = 9
RATES_TO_RAISE = 4


@np.errstate(all="ignore")
def solve(
    problem: SameProblem,
    *,
    start: ArrayLike | None = None,
    learning_rate: float | None = None,
    optimizer: str = "plain",
    min_step: float | None = None,
    max_steps: int | None = None,
    batch_size: int | None = None,
    decay: float | None = None,
    seed: int = 0,
    momentum: float | None = None,
    beta2: float | None = None,
) -> Trace[SameProblem]:
    """Descend, obeying each setting that is given and choosing each that is None.

    `start` is in descent units, or "random". The decay is 0 unless the run cannot settle
    without one: with absolute loss, and at an automatic rate with RMSProp or in a V-shaped valley.
    `momentum` is how much a running mean of gradients remembers, and `beta2` one of their squares.
    """
    if optimizer not in OPTIMIZERS:
        raise FitError(f"there is no optimizer {optimizer!r}; use one of {', '.join(OPTIMIZERS)}")
    kind = OPTIMIZERS[optimizer]
    memories = {}
    for name, value in {"momentum": momentum, "beta2": beta2}.items():
        if value is not None and name not in kind.settings:
            raise FitError(f"{name} has no effect on the optimizer {optimizer!r}; leave it out")
        if value is not None:
            memories[kind.settings[name]] = value
    batches = None if batch_size is None else MiniBatches(batch_size, seed)
    problem = problem if batches is None else problem.averaged()
    first = _choose_start(problem, start, seed)

    may_decay = decay is None
    if decay is None:
        decay = problem.suggested_decay or (kind.settling_decay if learning_rate is None else 0.0)
    threshold = _largest_min_step(first) if min_step is None else min_step
    given_limits = Limits(threshold, MINI_BATCH_STEPS if max_steps is None else max_steps)

    def run(rate: float, decay: float = decay) -> Trace[SameProblem]:
        stepper = kind(rate, **memories)
        attempt = partial(
            descend, problem, stepper, first, batches=batches, decay=decay, refine=min_step is None
        )
        if max_steps is not None or batches is not None:
            return attempt(limits=given_limits)
        budget = _step_budget(problem, stepper)
        trace = attempt(limits=Limits(threshold, min(budget, USUAL_STEP_LIMIT)))
        if budget <= USUAL_STEP_LIMIT or not _is_worth_more_steps(trace):
            return trace
        trace = attempt(limits=Limits(threshold, budget))
        enough = min(int(round_up(len(trace.steps))), budget)
        return replace(trace, limits=Limits(trace.limits.min_step, enough))

    if learning_rate is not None:
        return run(learning_rate)
    trace = run(_first_rate(problem, kind, first, batches, given_limits.max_steps))
    if trace.reason is Reason.BOUNCING and may_decay and problem.has_corner_below(first):
        return run(trace.learning_rate, CORNER_DECAY)
    is_cheap_crawl = trace.reason is Reason.STEP_LIMIT and max_steps is None and not problem.rows
    return _hurried(trace, run) if is_cheap_crawl else _slowed(trace, run)


def _slowed(
    original: Trace[SameProblem], run: Callable[[float], Trace[SameProblem]]
) -> Trace[SameProblem]:
    """Curvature says little about a formula elsewhere, or about noise, so back off if need be."""
    trace = original
    for _ in range(RATES_TO_TRY):
        if not _is_too_fast(trace):
            return trace
        trace = run(round_down(trace.learning_rate / 2))
    return original if _is_too_fast(trace) and original.reason is not Reason.BLEW_UP else trace


def _hurried(
    original: Trace[SameProblem], run: Callable[[float], Trace[SameProblem]]
) -> Trace[SameProblem]:
    """A rate that is gentle on a steep wall can crawl on the floor, so try larger ones."""
    tried = [original]
    while len(tried) <= RATES_TO_RAISE and tried[-1].reason is Reason.STEP_LIMIT:
        tried.append(run(round_down(2.5 * tried[-1].learning_rate)))
    arrived = (trace for trace in tried if trace.outcome is Outcome.CONVERGED)
    return min(arrived, key=lambda trace: (len(trace.steps), trace.final_loss), default=original)


def _is_too_fast(trace: Trace) -> bool:
    if trace.reason is Reason.BOUNCING:
        return trace.decay == 0
    if trace.outcome is Outcome.STOPPED_EARLY:
        # It was flung onto a plateau.
        return trace.final_loss > trace.steps[0].loss
    return trace.reason in (Reason.BLEW_UP, Reason.LEFT_DOMAIN, Reason.NOISY)


def _is_worth_more_steps(trace: Trace) -> bool:
    halfway, last = (np.abs(trace.steps[index].size).max() for index in (len(trace.steps) // 2, -1))
    if trace.outcome is Outcome.CONVERGED and last >= halfway:
        return False
    return trace.reason is Reason.STEP_LIMIT or (
        trace.reason is Reason.BOUNCING and trace.decay > 0
    )


def _choose_start(problem: Problem, start: ArrayLike | None, seed: int) -> Vector:
    if start is None:
        return problem.default_start()
    if not isinstance(start, str):
        return checked_start(problem, start)
    if start != "random":
        raise FitError(f"the start must be numbers or 'random', not {start!r}")
    return problem.random_start(seeded(seed))


def _first_rate(
    problem: Problem, kind: type[Optimizer], start: Vector, batches: MiniBatches | None, steps: int
) -> float:
    if kind.stride is not None:
        return round_down(kind.stride * problem.journey(start))
    rate = problem.suggested_rate(start, None if batches is None else batches.size)
    if batches is not None:
        # One far-out row makes its batch much steeper than the table.
        drawn, ends = islice(batches.draw(problem.rows), steps), problem.landmarks(start)
        bend = max(problem.batch_bend(end, batch) for batch in drawn for end in ends)
        rate = min(rate, round_down(HURRIED_SHARE / bend)) if 0 < bend < math.inf else rate
    # Velocity builds up to ten times the gradient.
    return rate if kind is Plain else round_down(rate / 4)


def _largest_min_step(start: Vector) -> float:
    """0.001, unless the parameters are so large that a float cannot move by so little."""
    resolution = 100 * float(np.spacing(np.abs(start).max()))
    return MIN_STEP if resolution < MIN_STEP else 10.0 ** math.ceil(math.log10(resolution))


def _step_budget(problem: Problem, optimizer: Optimizer) -> int:
    budget = min(problem.step_budget, MAX_RECORDED_VALUES // len(problem.parameters))
    hessian = problem.hessian
    if hessian is not None and isinstance(optimizer, Plain):
        # Each step closes this share of the gap along the valley; do not wait for a hopeless run.
        share = optimizer.learning_rate * float(np.linalg.eigvalsh(hessian)[0])
        if share * budget < 4:
            return USUAL_STEP_LIMIT
    return budget
