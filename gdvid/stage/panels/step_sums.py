"""The arithmetic of a step, on two cards."""

import math

from gdmath import Step, Trace
from gdvid.equations import EQUALS, TIMES, Equation, Term, settle
from gdvid.numbers import MINUS
from gdvid.stage.cards import SumCard
from gdvid.stage.element import Slot
from gdvid.stage.motion import Motion, staggered
from gdvid.stage.panels.names import direction_label


def step_at(trace: Trace, taken: float) -> Step:
    """The step that is under way, or has just landed."""
    return trace.steps[max(math.ceil(taken) - 1, 0)]


class StepSums:
    """One parameter: gradient × learning rate = step size, and old − step size = new."""

    def __init__(self, first: Slot, second: Slot, trace: Trace) -> None:
        self.trace = trace
        self.sizing, self.moving = SumCard(first), SumCard(second)
        self.shown: Step | None = None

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
        )

    def numbers(self, step: Step) -> dict[str, str]:
        """For a caption, with the digits that the cards show."""
        sizing, moving = self.equations(step)
        terms = (*sizing.terms, moving.terms[0], moving.result)
        names = "direction", "rate", "size", "old", "new"
        return {name: term.text for name, term in zip(names, terms, strict=True)}

    def work_out_size(self, step: Step) -> Motion:
        return self.sizing.work_out(self.equations(step)[0])

    def work_out_move(self, step: Step) -> Motion:
        return self.moving.work_out(self.equations(step)[1], {1: self.sizing.result})

    def clear(self) -> Motion:
        return staggered(self.sizing.clear(), self.moving.clear(), lag=0)

    def follow(self, taken: float) -> None:
        if (step := step_at(self.trace, taken)) is not self.shown:
            self.shown = step
            for card, equation in zip(
                (self.sizing, self.moving), self.equations(step), strict=True
            ):
                card.set(equation)


class UpdateSums:
    """Two parameters, a card each: old − learning rate × gradient = new."""

    def __init__(self, first: Slot, second: Slot, trace: Trace) -> None:
        self.trace = trace
        self.cards = SumCard(first), SumCard(second)
        self.shown: Step | None = None

    def equations(self, step: Step) -> list[Equation]:
        plain = "label.gradient" if step.batch is None else "label.batch_gradient"
        equations = []
        for index, name in enumerate(self.trace.parameters):
            old = Term(f"label.old_{name}", step.params[index], "model")
            gradient = Term(direction_label(self.trace, plain), step.direction[index], "gradient")
            new = Term(f"label.new_{name}", step.new_params[index], "model")
            rate = rate_term(step, "label.rate_short")
            equations.append(Equation.of(old, MINUS, rate, TIMES, gradient, EQUALS, new))
        return settle(*equations)

    def work_out(self, step: Step) -> Motion:
        pairs = zip(self.cards, self.equations(step), strict=True)
        return staggered(*(card.work_out(equation) for card, equation in pairs), lag=0.5)

    def vanish(self) -> Motion:
        return staggered(*(card.vanish() for card in self.cards), lag=0)

    def follow(self, taken: float) -> None:
        if (step := step_at(self.trace, taken)) is not self.shown:
            self.shown = step
            for card, equation in zip(self.cards, self.equations(step), strict=True):
                card.set(equation)


def rate_term(step: Step, label: str = "label.rate") -> Term:
    return Term(label, float(step.rate), "rate")
