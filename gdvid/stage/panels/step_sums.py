"""The arithmetic of a step, on two cards."""

from abc import ABC, abstractmethod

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
from gdvid.stage.text import Text


def update_sum(label: str, old: float, step: Step, direction: Term, new: float) -> Equation:
    """Old − learning rate × direction = new. `label` is a script key with {} for old or new."""
    before, after = Term(label.format("old"), old, "model"), Term(label.format("new"), new, "model")
    rate = rate_term(step, "label.rate_short")
    return Equation.of(before, MINUS, rate, TIMES, direction, EQUALS, after)


class TwoSums(ABC):
    """Two cards that show the sums of whichever step is under way."""

    need = needs.ANY_RUN

    def __init__(self, first: Slot, second: Slot, trace: Trace) -> None:
        self.need.check(self, trace)
        self.trace = trace
        self.cards = SumCard(first), SumCard(second)
        self.shown: Step | None = None
        # The last steps of a long run are too small to be worth their digits.
        self.finest = float(np.abs(trace.path[-1] - trace.path[0]).max()) / 1000
        self.finest = min(self.finest, float(np.abs(trace.steps[0].size).max()))

    @abstractmethod
    def equations(self, step: Step) -> list[Equation]: ...

    def clear(self) -> Motion:
        return together(*(card.clear() for card in self.cards))

    def vanish(self) -> Motion:
        return together(*(card.vanish() for card in self.cards))

    def follow(self, taken: float) -> None:
        if (step := step_at(self.trace, taken)) is not self.shown:
            self.shown = step
            set_alike(self.cards, self.equations(step))

    def _work_out(self, card: int, step: Step, sources: dict[int, Text] | None = None) -> Motion:
        """In a type size that suits the other card's sum too."""
        equations = self.equations(step)
        size = common_size(*map(SumCard.measure, self.cards, equations))
        return self.cards[card].work_out(equations[card], sources, size)


class StepSums(TwoSums):
    """One parameter: gradient × learning rate = step size, and old − step size = new."""

    need = needs.ONE_PARAMETER

    def equations(self, step: Step) -> list[Equation]:
        name = self.trace.parameters[0] if self.trace.parameters == ("intercept",) else "value"
        label = direction_label(self.trace, "label.tangent_slope")
        gradient, rate = Term(label, step.direction[0], "gradient"), rate_term(step)
        size = Term("label.step_size", step.size[0], "step")
        old = Term(f"label.old_{name}", step.params[0], "model")
        new = Term(f"label.new_{name}", step.new_params[0], "model")
        return settle(
            Equation.of(gradient, TIMES, rate, EQUALS, size),
            Equation.of(old, MINUS, size, EQUALS, new),
            finest=self.finest,
        )

    def numbers(self, step: Step) -> dict[str, str]:
        """For a caption, with the digits that the cards show."""
        sizing, moving = self.equations(step)
        terms = (*sizing.terms, moving.terms[0], moving.result)
        names = "direction", "rate", "size", "old", "new"
        return {name: term.text for name, term in zip(names, terms, strict=True)}

    def work_out_size(self, step: Step) -> Motion:
        return self._work_out(0, step)

    def work_out_move(self, step: Step) -> Motion:
        return self._work_out(1, step, {1: self.cards[0].result})


class UpdateSums(TwoSums):
    """The first two parameters, a card each. `labels` are as `update_sum` takes them."""

    need = needs.SEVERAL_PARAMETERS
    labels = "label.{}_intercept", "label.{}_slope"

    def equations(self, step: Step) -> list[Equation]:
        plain = "label.gradient" if step.batch is None else "label.batch_gradient"
        equations = []
        for index, label in enumerate(self.labels):
            direction = Term(direction_label(self.trace, plain), step.direction[index], "gradient")
            equations.append(
                update_sum(label, step.params[index], step, direction, step.new_params[index])
            )
        return settle(*equations, finest=self.finest)

    def work_out(self, step: Step) -> Motion:
        return staggered(self._work_out(0, step), self._work_out(1, step), lag=0.5)


def rate_term(step: Step, label: str = "label.rate") -> Term:
    return Term(label, float(step.rate), "rate")
