"""All four runs as they would be watched in practice: the loss against the step."""

import numpy as np

from gdvid.numbers import exactly
from gdvid.stage.axes import Axis
from gdvid.stage.balls import Trail
from gdvid.stage.element import Slot
from gdvid.stage.motion import Motion, in_turn, staggered, steady, together
from gdvid.stage.panels.names import coloured, loss_axis_name
from gdvid.stage.plot import Plot
from gdvid.stage.stepping import trail
from gdvid.stage.tags import Tag

from .plan import RateStudy

STEPS = 12
# The step at which each run is named, where the four lie well apart, and on which side.
NAMED_AT = {
    "crawls": (9, (1, -1)),
    "works": (2, (-1, 1)),
    "zigzags": (2, (1, -1)),
    "explodes": (2, (1, 1)),
}


class LossChart(Plot):
    def __init__(self, slot: Slot, study: RateStudy) -> None:
        stage, problem = slot.parent.stage, study.trace.problem
        least, first = float(problem.losses(problem.best)), float(study.trace.path_losses[0])
        x = Axis(0, STEPS + 0.3, stage.say("axis.step"), whole=True)
        name = coloured(loss_axis_name(stage, problem, short=True), "loss")
        super().__init__(
            slot, x, Axis(max(least - 0.25 * (first - least), 0), 2 * first - least, name)
        )
        self.racers, self.fastest = study.racers, study.fastest
        self.paths = [
            np.column_stack([np.arange(len(run.path)), run.path_losses])[: STEPS + 1]
            for run in self.racers.values()
        ]
        self.trails = [Trail(self, "rate", width=5, radius=9) for _ in self.paths]

    def race(self) -> Motion:
        def update(share: float) -> None:
            for line, path in zip(self.trails, self.paths, strict=True):
                line.set(trail(path, min(share * STEPS, len(path) - 1)))

        names = []
        for (name, run), path in zip(self.racers.items(), self.paths, strict=True):
            step, side = NAMED_AT[name]
            words = self.say(
                "learning-rate.label.lane",
                rate=exactly(run.learning_rate),
                name=self.say(f"learning-rate.name.{name}"),
            )
            names.append(Tag(self, words, path[min(step, len(path) - 1)], side=side).point_out(0.3))
        return in_turn(Motion(update, 2.2, steady), staggered(*names, lag=0.2))

    def single_out_the_fastest(self) -> Motion:
        losers = (
            line
            for line, name in zip(self.trails, self.racers, strict=True)
            if name != self.fastest
        )
        return together(*(line.line.fade_to(0.35) for line in losers))
