"""Every optimizer on one landscape, from one start."""

from dataclasses import dataclass, replace
from typing import Any

from gdmath import OPTIMIZERS, Outcome, Trace
from gdvid.brief import Study
from gdvid.plans import Request, plan
from gdvid.plans.functions import FUNCTION_OPTIONS, landscape

LONG_VALLEY = "x^2/20 + (y - x/4)^2"
START = (-8.0, 2.0)
# The first three share a rate, so that their paths differ by their ideas alone.
RATES = {"plain": 0.1, "momentum": 0.1, "nesterov": 0.1, "adagrad": 1, "rmsprop": 0.3, "adam": 0.5}
# At a constant rate, RMSProp's steps do not shrink.
DECAYS = {"rmsprop": 0.02}
MOST_STEPS = 5000


@dataclass(frozen=True)
class OptimizersStudy(Study):
    # In the order in which they are introduced. The main run is one of them.
    runs: tuple[Trace, ...]
    # Whether the user named the main run.
    chosen: bool

    @staticmethod
    def idea(run: Trace) -> str:
        """The script's word for the run. RMSProp may have been given a decay, and must say so."""
        name = run.optimizer.name
        return f"{name}_decaying" if name == "rmsprop" and run.decay else name

    @property
    def leaders(self) -> list[Trace]:
        """The runs that came to rest at a minimum in the fewest steps."""
        arrived = [run for run in self.runs if run.outcome is Outcome.CONVERGED]
        fewest = min((len(run.steps) for run in arrived), default=0)
        return [run for run in arrived if len(run.steps) == fewest]

    @property
    def finish(self) -> str:
        return ("nobody", "leader", "tie")[min(len(self.leaders), 2)]

    @property
    def needs_verdict(self) -> bool:
        return self.chosen or self.trace.outcome is not Outcome.CONVERGED


@plan(*FUNCTION_OPTIONS, own_example=True)
def optimizers(request: Request) -> OptimizersStudy:
    problem, options = landscape(request, LONG_VALLEY), request.options

    def run(name: str) -> Trace:
        defaults: dict[str, Any] = {"max_steps": MOST_STEPS}
        if options.function is None:
            defaults |= {"start": START, "learning_rate": float(RATES[name])}
            defaults["decay"] = DECAYS.get(name) if options.lr is None else None
        return Request(replace(options, optimizer=name)).solve(problem, **defaults)

    runs = {name: run(name) for name in OPTIMIZERS}
    main = runs[options.optimizer or "plain"]
    return OptimizersStudy(main, tuple(runs.values()), options.optimizer is not None)
