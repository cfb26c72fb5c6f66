"""The cards under a squiggle: its formula, a cost, a step's sums and the coefficients."""

from gdmath import LogisticFit, Step, Trace
from gdvid.equations import EQUALS, TIMES, Equation, Term, settle
from gdvid.numbers import MINUS, show
from gdvid.stage.cards import FormulaCard, ReadOut
from gdvid.stage.element import Slot
from gdvid.stage.panels.names import direction_label
from gdvid.stage.panels.step_sums import UpdateSums, rate_term
from gdvid.vocabulary import short_name


class SquiggleUpdates(UpdateSums):
    """The intercept and the first slope, however many slopes there are."""

    def equations(self, step: Step) -> list[Equation]:
        equations = []
        for index, name in enumerate(("intercept", "slope")):
            old = Term(f"label.old_{name}", step.params[index], "model")
            gradient = Term(direction_label(self.trace), step.direction[index], "gradient")
            new = Term(f"label.new_{name}", step.new_params[index], "model")
            rate = rate_term(step, "label.rate_short")
            equations.append(Equation.of(old, MINUS, rate, TIMES, gradient, EQUALS, new))
        return settle(*equations)


def squiggle_formula(slot: Slot) -> FormulaCard:
    say = slot.parent.stage.say
    return FormulaCard(
        slot,
        "{{ @probability : model }} = 1 / (1 + e^(-{{ @score : model.score }}))",
        probability=say("logistic.label.chance"),
        score=say("logistic.label.score_word"),
    )


def cost_read_out(slot: Slot) -> ReadOut:
    return ReadOut(slot, ("logistic.label.own", "model"), ("logistic.label.cost", "loss"))


def coefficients(slot: Slot, trace: Trace) -> ReadOut:
    """Where the run ended, in the table's units: the intercept and the first slopes."""
    assert isinstance(trace.problem, LogisticFit)
    say, names = slot.parent.stage.say, trace.problem.data.x_names[:3]
    card = ReadOut(slot, *[("label.intercept", "model")] * (1 + len(names)))
    card.columns[1:] = [(say("logistic.label.slope", x=short_name(n)), "model") for n in names]
    return card.set(*map(show, trace.result[: 1 + len(names)]))
