"""The numbers under a curve with several valleys."""

import math

from gdmath import Trace
from gdvid.equations import Equation, Term, settle
from gdvid.numbers import show
from gdvid.stage.cards import ReadOut
from gdvid.stage.element import Slot
from gdvid.stage.panels.names import direction_label
from gdvid.stage.panels.step_sums import update_sum

from .terrain import Terrain

NO_VALUE = "–"


class Whereabouts(ReadOut):
    """Where a run started, where it is, and its loss there."""

    def __init__(self, slot: Slot, terrain: Terrain, run: Trace) -> None:
        labels = ("local-minima.label.start", "muted"), ("local-minima.label.now", "model")
        super().__init__(slot, *labels, ("label.loss", "loss"))
        self.terrain, self.run = terrain, run
        self.follow(0)

    def follow(self, taken: float) -> None:
        numbers = self.terrain.numbers(self.run, int(taken))
        depth = show(numbers["depth"]) if math.isfinite(numbers["depth"].value) else NO_VALUE
        self.set(show(numbers["start"]), show(numbers["end"]), depth)


class Findings(ReadOut):
    """What the random starts found. All but their count is hidden until they have run."""

    def __init__(self, slot: Slot, terrain: Terrain) -> None:
        columns = ("starts", "data"), ("valleys", "ink"), ("lowest", "loss")
        super().__init__(slot, *((f"local-minima.label.{key}", role) for key, role in columns))
        tallies = terrain.study.tallies
        lowest = show(terrain.numbers(tallies[0][0])["depth"]) if tallies else NO_VALUE
        self.set(show(len(terrain.study.scattered)), show(len(tallies)), lowest)
        self.results = [value.hide() for value in self.values[1:]]


def step_sum(run: Trace, *, level: bool = False) -> Equation:
    """The first step: old − rate × slope = new. The slope of a `level` tangent is rounding."""
    step = run.steps[0]
    before = float(step.params[0])
    if level:
        before = before if abs(before) > 1e-12 else 0.0
    slope, after = (0.0, before) if level else (step.direction[0], step.new_params[0])
    direction = Term(direction_label(run, "label.tangent_slope"), slope, "gradient")
    return settle(update_sum("label.{}_value", before, step, direction, after))[0]
