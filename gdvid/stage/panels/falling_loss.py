"""The loss of a run against the steps taken, drawn as they are taken."""

from dataclasses import dataclass

import numpy as np

from gdmath import Trace
from gdvid.script import Words
from gdvid.stage.axes import Axis, Ticks
from gdvid.stage.balls import Trail
from gdvid.stage.drawing.geometry import Array
from gdvid.stage.element import Slot
from gdvid.stage.panels import needs
from gdvid.stage.plot import Plot
from gdvid.stage.stepping import trail


@dataclass(frozen=True)
class StepAxis(Axis):
    """Spaced by log(1 + step), which stretches the early steps and has room for step 0."""

    def share(self, values: Array) -> Array:
        return np.log1p(values) / np.log1p(self.high)

    def ticks(self, most: int) -> Ticks:
        steps = [step for step in (0, *(10**power for power in range(7))) if step <= self.high]
        return [(step, f"{step:,}") for step in steps[:: -(-len(steps) // most)]]


class FallingLoss(Plot):
    """With `percent`, the loss is a share of the first, so that unlike runs can be compared."""

    def __init__(
        self,
        slot: Slot,
        trace: Trace,
        names: tuple[Words | str, Words | str],
        *,
        percent: bool = False,
        unit: float = 1,
    ) -> None:
        needs.ANY_RUN.check(self, trace)
        self.trace, losses = trace, trace.path_losses
        shown = 100 * losses / losses[0] if percent else unit * losses
        self.landings = np.column_stack([np.arange(len(shown)), shown])
        top = 1.12 * float(shown[shown <= 3 * shown[0]].max(initial=0)) or 1.0
        x = StepAxis(0, 1.15 * len(trace.steps), names[0])
        super().__init__(slot, x, Axis(0, top, names[1]))
        self.trail = Trail(self, "loss", width=5, radius=10)
        self.trail.set(self.landings[:1])

    def follow(self, taken: float) -> None:
        self.trail.set(trail(self.landings, taken, most=120))
