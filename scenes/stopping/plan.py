"""A run under the two stopping rules, and a run that each rule cuts short."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace

from gdmath import InterceptFit, Limits, Outcome, Plain, Problem, Trace, Vector, descend
from gdmath.rounding import round_down
from gdvid.numbers import rounded_down
from gdvid.planning import DATA, DESCENT, SceneRequest, Study, plan
from gdvid.planning.lines import intercept_trace

# First steps to try, in minimum steps. From very far away, only one below the minimum stops early.
TIMID_STEPS = (3, 0.9)
# A timid run walks visibly if the bottom is at most this many minimum steps away.
LONGEST_WALK = 1500


@dataclass(frozen=True)
class StoppingStudy(Study[InterceptFit]):
    # Plain descent at other rates. None where no rate tried ends that way.
    endless: Trace | None
    timid: Trace | None

    @property
    def main_run_is_plain(self) -> bool:
        return self.trace.optimizer.name == "plain"

    @property
    def timid_manner(self) -> str:
        """It stops `at_once`, or `walks`, perhaps under a `coarser` minimum than the main run."""
        assert self.timid is not None
        if len(self.timid.steps) == 1:
            return "at_once"
        return "coarser" if self.timid.limits.min_step > self.trace.limits.min_step else "walks"


@plan(*DATA, *DESCENT, "slope")
def stopping(request: SceneRequest) -> StoppingStudy:
    trace = intercept_trace(request)
    problem, limits = trace.problem, trace.limits
    start = problem.default_start() if problem.is_solved(trace.path[0]) else trace.path[0]
    steepness = abs(float(problem.evaluate(start)[1][0]))
    if not steepness:
        return StoppingStudy(trace, None, None)

    # At this rate the first step lands as far past the bottom as it started before it.
    mirror = 2 * problem.journey(start) / steepness
    digits = max(3, math.ceil(math.log10(limits.max_steps)))
    near_mirror = [rounded_down(mirror * (1 - 1e-6), digits + more).value for more in (1, 2)]
    # A run that is only an illustration may not take minutes to reach a huge step limit.
    affordable = limits.max_steps <= problem.step_budget
    endless = _first_to_end(
        Outcome.MAX_STEPS, problem, limits, start, near_mirror if affordable else []
    )

    if request.options.min_step is None:
        coarse = 10.0 ** math.ceil(math.log10(problem.journey(start) / LONGEST_WALK))
        limits = replace(limits, min_step=max(limits.min_step, coarse))
    firsts = [share * limits.min_step for share in TIMID_STEPS if affordable or share < 1]
    tiny = [round_down(first / steepness) for first in firsts if first]
    timid = _first_to_end(
        Outcome.STOPPED_EARLY, problem, limits, start, [r for r in tiny if r < mirror / 20]
    )
    return StoppingStudy(trace, endless, timid)


def _first_to_end(
    outcome: Outcome, problem: Problem, limits: Limits, start: Vector, rates: Iterable[float]
) -> Trace | None:
    runs = (descend(problem, Plain(rate), start, limits=limits) for rate in rates)
    return next((run for run in runs if run.outcome is outcome), None)
