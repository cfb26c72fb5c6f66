"""Runs down one curve from several starts."""

import math
from dataclasses import dataclass, replace

import numpy as np

from gdmath import Landscape, Outcome, Reason, Trace
from gdvid.planning import SceneRequest, Study, plan
from gdvid.planning.functions import FUNCTION_OPTIONS, landscape
from gdvid.script.facts import RunFacts

from gdvid.planning.survey import Survey, survey

TWO_VALLEYS = "w^4 - 3w^2 + w"
RANDOM_STARTS = 8
USUAL_STEPS = 1000
RIDGE_SAMPLES = 500


@dataclass(frozen=True)
class LocalMinimaStudy(Study[Landscape]):
    view: Survey
    # The same settings from the far side of the picture, and from random starts.
    second: Trace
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
    def contrast(self) -> str:
        """How the second run's end compares with the first's."""
        first, second = self.trace, self.second
        if second.outcome is not Outcome.CONVERGED:
            return "out_of_steps" if second.reason is Reason.STEP_LIMIT else "none"
        if first.outcome is not Outcome.CONVERGED:
            return "found"
        if self.ends_at(second, first.path[-1, 0]):
            return "same"
        slack = 1e-3 * (self.view.top - self.view.bottom)
        if math.isclose(first.final_loss, second.final_loss, abs_tol=slack):
            return "as_deep"
        return "deeper" if second.final_loss < first.final_loss else "shallower"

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


@plan(*FUNCTION_OPTIONS, own_example=True)
def local_minima(request: SceneRequest) -> LocalMinimaStudy:
    problem, options = landscape(request, TWO_VALLEYS), request.options
    built_in = options.function is None
    worked = built_in and options.optimizer in (None, "plain") and options.start is None
    trace = request.solve(problem, **{"start": [2.0], "learning_rate": 0.02} if worked else {})
    view = survey(problem, trace)

    alike = SceneRequest(replace(options, start=None, lr=trace.learning_rate, decay=trace.decay))
    most = trace.limits.max_steps if trace.outcome is Outcome.CONVERGED else USUAL_STEPS

    def run_from(start: float) -> Trace:
        """With only as many steps as it needs, since a flat floor can take all that it is given."""
        for steps in (USUAL_STEPS, 5 * USUAL_STEPS, most):
            run = alike.solve(problem, start=[start], max_steps=min(steps, most))
            if run.reason is not Reason.STEP_LIMIT or run.outcome is Outcome.CONVERGED:
                break
        return run

    far = view.starts[np.abs(view.starts - trace.path[0, 0]).argmax()]
    count = min(RANDOM_STARTS, len(view.starts))
    drawn = np.random.default_rng(request.seed).choice(view.starts, count, replace=False)
    # A peak that is a corner has no level tangent to show.
    level = 1e-9 * (view.top - view.bottom) / (view.high - view.low)
    tops = [top for top in view.hilltops if abs(problem.evaluate([top])[1][0]) < level]
    tops.sort(key=lambda top: abs(2 * top - view.low - view.high))
    stuck = next((run for run in map(run_from, tops[:1]) if RunFacts(run).ending == "flat"), None)
    shows_global = built_in and len(view.valleys) == 2
    return LocalMinimaStudy(
        trace, view, run_from(far), tuple(map(run_from, drawn)), stuck, shows_global
    )
