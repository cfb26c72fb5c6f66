"""The arithmetic of a step."""

from collections.abc import Sequence

import numpy as np

from gdmath import Step, Trace
from gdvid.equations import EQUALS, TIMES, Equation, Term, settle
from gdvid.numbers import MINUS
from gdvid.stage.cards import SumCard, set_alike
from gdvid.stage.columns import common_size
from gdvid.stage.element import Slot
from gdvid.stage.motion import Motion, staggered, together
from gdvid.stage.panels import needs
from gdvid.stage.panels.names import direction_label
from gdvid.stage.stepping import step_at

LINE_LABELS = "label.{}_intercept", "label.{}_slope"


def update_sum(label: str, old: float, step: Step, direction: Term, new: float) -> Equation:
    """Old − learning rate × direction = new. `label` is a script key with {} for old or new."""
    before, after = Term(label.format("old"), old, "model"), Term(label.format("new"), new, "model")
    rate = rate_term(step, "label.rate_short")
    return Equation.of(before, MINUS, rate, TIMES, direction, EQUALS, after)


def finest_change(trace: Trace) -> float:
    """The last steps of a long run are too small to be worth their digits."""
    whole = float(np.abs(trace.path[-1] - trace.path[0]).max())
    return min(whole / 1000, float(np.abs(trace.steps[0].size).max()))


def updates(
    trace: Trace, step: Step, labels: Sequence[str] = LINE_LABELS, first: int = 0
) -> list[Equation]:
    """A sum for each parameter from the `first` on. `labels` are as `update_sum` takes them."""
    plain = "label.gradient" if step.batch is None else "label.batch_gradient"
    equations = []
    for index, label in enumerate(labels, first):
        direction = Term(direction_label(trace, plain), step.direction[index], "gradient")
        equations.append(
            update_sum(label, step.params[index], step, direction, step.new_params[index])
        )
    return settle(*equations, finest=finest_change(trace))


class UpdateSums:
    """Two cards, with the sums for two parameters in whichever step is under way."""

    labels, first_parameter = LINE_LABELS, 0

    def __init__(self, first: Slot, second: Slot, trace: Trace) -> None:
        needs.SEVERAL_PARAMETERS.check(self, trace)
        self.trace, self.cards = trace, (SumCard(first), SumCard(second))
        self.shown: Step | None = None

    def equations(self, step: Step) -> list[Equation]:
        return updates(self.trace, step, self.labels, self.first_parameter)

    def vanish(self) -> Motion:
        return together(*(card.vanish() for card in self.cards))

    def follow(self, taken: float) -> None:
        if (step := step_at(self.trace, taken)) is not self.shown:
            self.shown = step
            set_alike(self.cards, self.equations(step))

    def work_out(self, step: Step) -> Motion:
        pairs = list(zip(self.cards, self.equations(step), strict=True))
        size = common_size(*(card.measure(equation) for card, equation in pairs))
        return staggered(
            *(card.work_out(equation, None, size) for card, equation in pairs), lag=0.5
        )


def rate_term(step: Step, label: str = "label.rate") -> Term:
    return Term(label, float(step.rate), "rate")
