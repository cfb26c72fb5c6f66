"""One line fitted twice from the same start: on the raw columns, and on standardized ones."""

from dataclasses import dataclass

import numpy as np

from gdmath import Dataset, Limits, LineFit, Outcome, Plain, Trace, descend
from gdvid.numbers import Number, rounded_down
from gdvid.planning import DATA, SceneRequest, Study, plan
from gdvid.planning.lines import require_squares
from gdvid.script.facts import RunFacts

# A valley's length over its width, up to which it has each shape.
SHAPES = {"round": 1.1, "oval": 4, "narrow": 200, "hairline": np.inf}
CRAWL_STEPS = 100
FATES = "flies", "crawls", "arrives"
FLUNG_STEPS, MOST_RAW_STEPS = 4, 5000
# Past this percentage of the way, the ball is drawn on the cross.
NEARLY = 97


@dataclass(frozen=True)
class ScalingStudy(Study[LineFit]):
    """The main run is the standardized one."""

    raw: Trace[LineFit]
    # In raw units at the main run's rate, if that is too much for them.
    flung: Trace[LineFit] | None

    @property
    def steps(self) -> int:
        return RunFacts(self.trace).steps_to_arrive

    @property
    def raw_steps(self) -> int:
        return RunFacts(self.raw).steps_to_arrive

    @property
    def fate(self) -> str:
        if self.trace.outcome is Outcome.DIVERGED:
            return "flies"
        is_quick = self.trace.outcome is Outcome.CONVERGED and self.steps < CRAWL_STEPS
        return "arrives" if is_quick else "crawls"

    @property
    def rate_is_larger(self) -> bool:
        limits = self.trace.stable_limit / self.raw.stable_limit
        return min(limits, self.trace.learning_rate / self.raw.learning_rate) >= 1.5

    @property
    def is_off_centre(self) -> bool:
        return bool(abs(self.fit.x_centres[0]) > 0.3 * self.fit.x_scales[0])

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
        return self.steps < self.raw_steps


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
    trace = request.solve(fit)
    raw, start = LineFit(data, loss), fit.to_user(trace.path[0])
    # It finds its own rate, and no minimum step cuts it short unless the user has set one.
    slow = request.without("lr", "start").solve(
        raw, start=start, min_step=0, max_steps=MOST_RAW_STEPS
    )
    flung = None
    if trace.learning_rate > 1.2 * slow.stable_limit and not fit.is_solved(trace.path[0]):
        flung = descend(raw, Plain(trace.learning_rate), start, limits=Limits(0, FLUNG_STEPS))
        flung = flung if flung.final_loss > 2 * flung.steps[0].loss else None
    return ScalingStudy(trace, slow, flung)
