"""The cards under a squiggle: its formula, a cost and the coefficients."""

from gdmath import LogisticFit, Trace
from gdvid.numbers import show
from gdvid.stage.cards import FormulaCard, ReadOut
from gdvid.stage.element import Slot
from gdvid.vocabulary import short_name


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
