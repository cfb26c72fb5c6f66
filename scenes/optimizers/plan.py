"""Every optimizer on one landscape, from one start."""

from dataclasses import dataclass, replace
from typing import Any

from gdmath import OPTIMIZERS, Landscape, Limits, Outcome, Reason, Trace
from gdvid.planning import SceneRequest, Study, plan
from gdvid.planning.functions import FUNCTION_OPTIONS, landscape
from gdvid.script.facts import RunFacts

# Narrow, and so steep across that one of the rates is close to the best that plain descent has.
LONG_VALLEY = "x^2/50 + 3(y - x/4)^2"
START = (-8.0, 2.0)
# On the built-in valley all six choose from these rates, and stop by the same rules.
RATES = (0.1, 0.3, 1.0, 3.0)
RULES = Limits(1e-5, 1000)
MOST_STEPS = 5000


@dataclass(frozen=True)
class OptimizersStudy(Study[Landscape]):
    # In the order in which they are introduced. The main run is one of them.
    runs: tuple[Trace[Landscape], ...]
    # Whether the user named the main run.
    chosen: bool
    # The rates of which each runs at its best, if they were tried.
    rates: tuple[float, ...]

    @property
    def leaders(self) -> list[Trace[Landscape]]:
        """The runs that came to rest at a minimum in the fewest steps."""
        arrived = [run for run in self.runs if run.outcome is Outcome.CONVERGED]
        fewest = min((RunFacts(run).race_steps for run in arrived), default=0)
        return [run for run in arrived if RunFacts(run).race_steps == fewest]

    @property
    def is_tie(self) -> bool:
        return len(self.leaders) > 1

    @property
    def out_of_steps(self) -> int:
        return sum(run.reason is Reason.STEP_LIMIT for run in self.runs)

    @property
    def all_ran_out(self) -> bool:
        return self.out_of_steps == len(self.runs)

    @property
    def needs_verdict(self) -> bool:
        return self.chosen or self.trace.outcome is not Outcome.CONVERGED


@plan(*FUNCTION_OPTIONS, own_example=True)
def optimizers(request: SceneRequest) -> OptimizersStudy:
    problem, options = landscape(request, LONG_VALLEY), request.options

    built_in = options.function is None
    rates = RATES if built_in and options.lr is None else ()
    defaults: dict[str, Any] = {"max_steps": MOST_STEPS}
    if built_in:
        defaults = {"start": START, **vars(RULES)}

    def run(name: str) -> Trace[Landscape]:
        own = SceneRequest(replace(options, optimizer=name))
        tries = (own.solve(problem, learning_rate=rate, **defaults) for rate in rates)
        return min(tries, key=_shortfall) if rates else own.solve(problem, **defaults)

    runs = {name: run(name) for name in OPTIMIZERS}
    main = runs[options.optimizer or "plain"]
    return OptimizersStudy(main, tuple(runs.values()), options.optimizer is not None, rates)


def _shortfall(run: Trace[Landscape]) -> tuple[bool, float]:
    """Runs that settle rank by their steps, and come before the others, which rank by loss."""
    return (
        (False, RunFacts(run).race_steps)
        if run.outcome is Outcome.CONVERGED
        else (True, run.final_loss)
    )
