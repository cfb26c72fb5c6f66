"""Four runs from one start that differ only in the learning rate."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from gdmath import InterceptFit, Limits, Outcome, Plain, Trace, descend
from gdmath.rounding import significant
from gdvid.planning import DATA, SceneRequest, Study, Unsuited, plan
from gdvid.planning.lines import intercept_trace, require_squares
from gdvid.script.facts import RunFacts

# Each racer's rate as a share of the stable limit, unless the main run takes its place.
SHARES = {"crawls": 0.03, "works": 0.3, "zigzags": 0.9, "explodes": 1.05}
# A step covers twice its rate's share of the way to the bottom: here a fifth, and 1.3 times it.
CRAWLS_BELOW, ZIGZAGS_ABOVE = 0.1, 0.65
# With less than this share of the way left, the ball is drawn on the bottom.
NEARLY = 0.03


@dataclass(frozen=True)
class RateStudy(Study[InterceptFit]):
    # By what they do, slowest first. One of them is the main run.
    racers: Mapping[str, Trace]
    # One step at half the stable limit, and one at the limit.
    to_bottom: Trace
    to_far_side: Trace
    # Whether the user gave the main run's rate.
    chosen: bool

    @property
    def limit(self) -> float:
        return self.to_far_side.learning_rate

    @property
    def fastest(self) -> str:
        arrived = [name for name, run in self.racers.items() if run.outcome is Outcome.CONVERGED]
        return min(arrived, key=lambda name: RacerFacts(self.racers[name]).steps_needed)

    @property
    def standing(self) -> str:
        """Whether the main run's rate is `below`, `at` or `above` the stable limit."""
        share = self.trace.learning_rate / self.limit
        return "at" if abs(share - 1) <= 1e-12 else "below" if share < 1 else "above"


def conduct(run: Trace) -> str | None:
    """The racer's name that is true of a run, if any is."""
    share = run.learning_rate / run.stable_limit
    if run.outcome is Outcome.DIVERGED:
        return "explodes"
    if share < CRAWLS_BELOW:
        return "crawls"
    if share > ZIGZAGS_ABOVE:
        return "zigzags" if run.zigzags else None
    return "works" if run.outcome is Outcome.CONVERGED else None


class RacerFacts(RunFacts):
    @property
    def conduct(self) -> str | None:
        return conduct(self.run)

    @property
    def nearly_arrives(self) -> bool:
        before, after = map(self.run.problem.gap, self.run.path[[0, -1]])
        return after < NEARLY * before


@plan(*DATA, "slope", "lr", "start", "loss", "min_step", "max_steps", "seed")
def learning_rate(request: SceneRequest) -> RateStudy:
    require_squares(request)
    trace = intercept_trace(request)
    problem, start, limit = trace.problem, trace.path[0], trace.stable_limit
    if problem.is_solved(start):
        raise Unsuited("start", "The start is already the best intercept. Give another --start.")

    def racer(name: str, **rules: float) -> Trace:
        # Two digits could round the explosive rate down onto the limit.
        rate = significant(SHARES[name] * limit, 3 if name == "explodes" else 2)
        options = replace(request.options, lr=rate)
        return replace(request, options=options).solve(problem, start=start, **rules)

    def one_step(rate: float) -> Trace:
        return descend(problem, Plain(rate), start, limits=Limits(0, 1))

    # Counts of steps compare only under one pair of stopping rules: those of the run that works.
    rules = vars((trace if conduct(trace) == "works" else racer("works")).limits)
    trace = request.solve(problem, start=start, learning_rate=trace.learning_rate, **rules)
    own = conduct(trace)
    racers = {name: trace if name == own else racer(name, **rules) for name in SHARES}
    if own is None or any(conduct(run) != name for name, run in racers.items()):
        raise _cut_short(request)
    chosen = request.options.lr not in (None, "auto")
    return RateStudy(trace, racers, one_step(limit / 2), one_step(limit), chosen)


def _cut_short(request: SceneRequest) -> Unsuited:
    problem = "The runs end too soon to show what each learning rate does."
    if request.options.max_steps is not None:
        return Unsuited("max_steps", f"{problem} Raise --max-steps, or leave it out.")
    if request.options.min_step is not None:
        return Unsuited("min_step", f"{problem} Lower --min-step, or leave it out.")
    option = "start" if request.options.start is not None else "data"
    return Unsuited(option, f"{problem} Give a --start farther from the best intercept.")
