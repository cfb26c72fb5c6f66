"""One line fitted twice from the same start: on the raw columns, and on standardized ones."""

from dataclasses import dataclass, replace

import numpy as np

from gdmath import Dataset, Limits, LineFit, Outcome, Trace
from gdvid.numbers import Number, rounded_down
from gdvid.planning import DATA, SceneRequest, Study, plan
from gdvid.planning.lines import require_squares
from gdvid.script.facts import RunFacts

# A valley's length over its width, up to which it has each shape.
SHAPES = {"round": 1.1, "oval": 4, "narrow": 200, "hairline": np.inf}
CRAWL_STEPS = 100
# Past this percentage of the way, the ball is drawn on the cross.
NEARLY = 97


@dataclass(frozen=True)
class ScalingStudy(Study[LineFit]):
    """The main run is the standardized one."""

    raw: Trace[LineFit]

    @property
    def fit(self) -> LineFit:
        return self.trace.problem

    @property
    def stretch(self) -> float:
        """The raw valley's length over its width."""
        # From the change of units: the Hessian's small eigenvalue can be lost to rounding.
        mean, spread = self.fit.x_centres[0], self.fit.x_scales[0]
        return float(np.linalg.norm([[1, mean], [0, spread]], 2) ** 2 / spread)

    @property
    def shape(self) -> str:
        return next(name for name, most in SHAPES.items() if self.stretch <= most)

    @property
    def raw_crawls(self) -> bool:
        return self.stretch > SHAPES["oval"] and len(self.raw.steps) >= CRAWL_STEPS

    @property
    def raw_percent(self) -> Number:
        """By how much the raw run has shortened its distance from the best fit, on the map."""
        before, after = np.linalg.norm(self.raw.path[[0, -1]] - self.raw.problem.best, axis=1)
        return rounded_down(100 * float(max(1 - after / before, 0)) if before else 100)

    @property
    def raw_ending(self) -> str:
        """The raw run's outcome, or `nearly` if it falls short by too little to see."""
        is_near = self.raw.outcome is not Outcome.CONVERGED and self.raw_percent.value >= NEARLY
        return "nearly" if is_near else self.raw.outcome.value

    @property
    def heading(self) -> str:
        """How the standardized run goes: `straight`, `overshoots` or `nowhere`."""
        if self.fit.is_solved(self.trace.path[0]):
            return "nowhere"
        share_of_the_way = 2 * self.trace.learning_rate / self.trace.stable_limit
        return "overshoots" if share_of_the_way > 1 + 1e-9 else "straight"

    @property
    def raw_falls_short(self) -> bool:
        return self.raw_ending not in ("converged", "nearly")

    @property
    def saves_steps(self) -> bool:
        return RunFacts(self.trace).race_steps < RunFacts(self.raw).race_steps


def saplings(seed: int, rows: int = 30) -> Dataset:
    """Height = 0.3 + 0.13 × age + noise of SD 0.06, with age uniform on 3 to 9."""
    random = np.random.default_rng(seed)
    ages = random.uniform(3, 9, rows).round(1)
    heights = (0.3 + 0.13 * ages + random.normal(0, 0.06, rows)).round(2)
    return Dataset(ages, heights, ("Age (years)",), "Height (m)", synthetic=True)


@plan(*DATA, "lr", "start", "loss", "min_step", "max_steps", "seed", own_example=True)
def scaling(request: SceneRequest) -> ScalingStudy:
    require_squares(request)
    data, loss = request.dataset(lambda: saplings(request.seed)), request.options.loss or "mse"
    fit = LineFit(data, loss, standardize=True)
    # The usual rules stop the example's raw run early. A table gets rules fine enough for its line.
    trace = request.solve(fit, **vars(Limits()) if request.table is None else {})

    # A rate means something else in other units, so the raw run finds its own.
    raw_request = replace(request, options=replace(request.options, lr=None, start=None))
    # Counts of steps compare only under one pair of stopping rules.
    rules = vars(trace.limits)
    raw = raw_request.solve(LineFit(data, loss), start=fit.to_user(trace.path[0]), **rules)
    return ScalingStudy(trace, raw)
