"""Every optimizer on one landscape, from one start and at like rates."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from gdmath import OPTIMIZERS, Landscape, Outcome, Reason, Step, Trace, round_down
from gdvid.planning import SceneRequest, Study, plan
from gdvid.planning.functions import FUNCTION_OPTIONS, descend_function, landscape, range_of
from gdvid.planning.windows import Window, window_of
from gdvid.script.facts import RunFacts

LONG_VALLEY = "x^2/80 + y^2"
VALLEY_RANGE = np.array([[-10.0, -2.6], [2.5, 2.6]])
# The rate is near the most that all six can take there.
EXAMPLE: dict[str, Any] = {"start": (-9.0, 1.4), "learning_rate": 0.6, "max_steps": 1000}
EXAMPLE_MOMENTUM = 0.75
MOST_STEPS = 5000
# Each is shown alone for so many steps.
SOLO_STEPS = 30
# These multiply the gradient by their rate. For the others a rate is a distance.
BY_GRADIENT = "plain", "momentum", "nesterov"
RATES_TO_TRY = 5
NECK_AND_NECK = 1.05


@dataclass(frozen=True)
class OptimizersStudy(Study[Landscape]):
    # By name. The main run is one of them.
    runs: dict[str, Trace[Landscape]]
    # The steps of each until it has arrived, or else all of them.
    steps: dict[str, int]
    window: Window
    # Whether the user named the main run.
    chosen: bool
    is_long_valley: bool

    @property
    def solo_steps(self) -> int:
        return min(SOLO_STEPS, max(len(run.steps) for run in self.runs.values()))

    def gain(self, name: str) -> float:
        """Of the distance to the leader's end, the share that it has covered in its solo."""
        path, end = self.runs[name].path, next(iter(self.leaders), self.trace).path[-1]
        before, after = np.hypot(*(path[[0, min(self.solo_steps, len(path) - 1)]] - end).T)
        return float(1 - after / before) if self.leaders and before else 0.0

    @property
    def plain_crawls(self) -> bool:
        return (
            self.is_long_valley
            and 0 < self.gain("plain") < 0.5
            and RunFacts(self.runs["plain"]).falls
        )

    @property
    def momentum_gains(self) -> bool:
        return self.gain("momentum") > max(self.gain("plain"), 0) + 0.15

    @property
    def adam_gains(self) -> bool:
        return self.gain("adam") > max(self.gain("plain"), 0) + 0.15

    @property
    def is_lopsided(self) -> bool:
        small, large = np.sort(np.abs(self.trace.steps[0].gradient))
        return bool(large > 4 * small > 1e-5)

    @property
    def shares_one_rate(self) -> bool:
        return len({run.learning_rate for run in self.runs.values()}) == 1

    @property
    def telling_step(self) -> Step | None:
        """Of momentum's first steps, the one whose two parts make the clearest triangle."""
        run = self.runs["momentum"]

        def clearness(step: Step) -> float:
            push, whole = step.rate * step.gradient, step.size
            longest = max(np.hypot(*side) for side in (push, whole, whole - push))
            is_seen = 1e-3 < longest / (self.window.high - self.window.low).max() < 1
            return float(abs(np.linalg.det(np.array([push, whole]) / longest))) if is_seen else -1

        best = max(run.steps[1:SOLO_STEPS], key=clearness, default=None)
        return best if best and clearness(best) >= 0 else None

    @property
    def leaders(self) -> list[Trace[Landscape]]:
        """The runs that came to rest at a minimum in the fewest steps, or very nearly."""
        arrived = [name for name, run in self.runs.items() if run.outcome is Outcome.CONVERGED]
        fewest = min((self.steps[name] for name in arrived), default=0)
        return [self.runs[name] for name in arrived if self.steps[name] <= NECK_AND_NECK * fewest]

    @property
    def is_tie(self) -> bool:
        return len(self.leaders) > 1

    @property
    def out_of_steps(self) -> int:
        return sum(run.reason is Reason.STEP_LIMIT for run in self.runs.values())

    @property
    def all_ran_out(self) -> bool:
        return self.out_of_steps == len(self.runs)

    @property
    def needs_verdict(self) -> bool:
        return self.chosen or self.trace.outcome is not Outcome.CONVERGED


@plan(*FUNCTION_OPTIONS, own_example=True)
def optimizers(request: SceneRequest) -> OptimizersStudy:
    problem, options = landscape(request, LONG_VALLEY, 2), request.options
    built_in = options.function is None

    def run(name: str, rate: float | None = None) -> Trace[Landscape]:
        takes = OPTIMIZERS[name].settings
        own = request.without(*{"momentum", "beta2"} - takes.keys())
        own = replace(own, options=replace(own.options, optimizer=name, lr=rate or options.lr))
        defaults: dict[str, Any] = EXAMPLE.copy() if built_in else {"max_steps": MOST_STEPS}
        if built_in and "momentum" in takes:
            defaults["momentum"] = EXAMPLE_MOMENTUM
        return descend_function(own, problem, **defaults)

    def alike(names: list[str], first: str) -> dict[str, Trace[Landscape]]:
        """At the rate that suits the first, lowered if it is not given until none blows up."""
        rate, is_free = (
            run(first).learning_rate,
            options.lr == "auto" or not (options.lr or built_in),
        )
        for _ in range(RATES_TO_TRY if is_free else 1):
            runs = {name: run(name, rate) for name in names}
            if all(
                each.reason not in (Reason.BLEW_UP, Reason.LEFT_DOMAIN) for each in runs.values()
            ):
                break
            rate = round_down(rate / 2)
        return runs

    runs = alike([*BY_GRADIENT], "plain")
    runs |= alike([name for name in OPTIMIZERS if name not in runs], "adam")
    corners = range_of(request, problem)
    if corners is None and built_in and options.start is None:
        corners = VALLEY_RANGE
    steps = {name: RunFacts(each).steps_to_arrive for name, each in runs.items()}
    window, chosen = window_of(list(runs.values()), corners), request.optimizer
    return OptimizersStudy(
        runs[chosen or "plain"], runs, steps, window, chosen is not None, built_in
    )
