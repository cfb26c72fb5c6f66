"""Runs down one curve from several starts."""

from dataclasses import dataclass

import numpy as np

from gdmath import Landscape, Outcome, Reason, Trace
from gdvid.planning import SceneRequest
from gdvid.planning.functions import range_of
from gdvid.planning.survey import Survey, survey
from gdvid.script.facts import RunFacts

from .restarts import RANDOM_STARTS, restarter

RIDGE_SAMPLES = 500


@dataclass(frozen=True)
class CurveRuns:
    trace: Trace[Landscape]
    view: Survey
    # The same settings from random starts.
    scattered: tuple[Trace, ...]
    # A run that starts on a hilltop and stays there, if the curve has one.
    stuck: Trace | None
    # Only of the built-in curve is it known that nothing lower lies out of view.
    shows_global: bool

    @property
    def terrain(self) -> str:
        return ("no_valley", "one_valley", "valleys")[min(len(self.view.valleys), 2)]

    def ends_at(self, run: Trace, place: float) -> bool:
        """Whether it came to rest in that valley: a flat floor is one valley, however wide."""
        heights = run.problem.losses(np.linspace(run.path[-1], [place], RIDGE_SAMPLES))
        rounding = 1e-9 * (self.view.top - self.view.bottom)
        has_no_ridge = heights.max() <= heights[[0, -1]].max() + rounding
        return run.outcome is Outcome.CONVERGED and bool(has_no_ridge)

    @property
    def _lower_than(self) -> float:
        return self.trace.final_loss - 1e-3 * (self.view.top - self.view.bottom)

    @property
    def has_deeper_valley(self) -> bool:
        return any(self.trace.problem.losses([at]) < self._lower_than for at in self.view.valleys)

    @property
    def has_lower_ground(self) -> bool:
        """In view, than where the main run ended."""
        places = np.linspace([self.view.low], [self.view.high], RIDGE_SAMPLES)
        return self.has_deeper_valley or bool(
            (self.trace.problem.losses(places) < self._lower_than).any()
        )

    @property
    def starts_differ(self) -> bool:
        return len(self.tallies) > 1

    @property
    def tallies(self) -> list[tuple[Trace, int]]:
        """For each valley that random starts found, lowest first: a run, and how many there are."""
        left = [run for run in self.scattered if run.outcome is Outcome.CONVERGED]
        tallies = []
        while left:
            lowest = min(left, key=lambda run: run.final_loss)
            others = [run for run in left if not self.ends_at(run, lowest.path[-1, 0])]
            tallies.append((lowest, len(left) - len(others)))
            left = others
        return tallies

    @property
    def luck(self) -> str:
        """What the random starts came to."""
        counts = [count for _, count in self.tallies]
        if len(counts) == 1:
            return "all_alike" if counts[0] == len(self.scattered) else "some"
        if counts:
            return "mixed"
        ran_out = any(run.reason is Reason.STEP_LIMIT for run in self.scattered)
        return "out_of_steps" if ran_out else "none"


def curve_runs(request: SceneRequest, trace: Trace[Landscape]) -> CurveRuns:
    problem, run_from = trace.problem, restarter(request, trace)
    view = survey(problem, trace, range_of(request, problem))
    count = min(RANDOM_STARTS, len(view.starts))
    # One from each stretch, so that so few do not bunch on one side.
    random = np.random.default_rng(request.seed)
    drawn = [random.choice(part) for part in np.array_split(view.starts, count or 1) if len(part)]
    # A peak that is a corner has no level tangent to show.
    level = 1e-9 * (view.top - view.bottom) / (view.high - view.low)
    tops = [top for top in view.hilltops if abs(problem.evaluate([top])[1][0]) < level]
    tops.sort(key=lambda top: abs(2 * top - view.low - view.high))
    balanced = (run_from([top]) for top in tops[:1])
    stuck = next((run for run in balanced if RunFacts(run).ending == "flat"), None)
    shows_global = request.options.function is None and len(view.valleys) == 2
    return CurveRuns(trace, view, tuple(run_from([at]) for at in drawn), stuck, shows_global)
