"""The cards under a squiggle: its formula, a cost and the coefficients."""

from gdmath import LogisticFit, Trace
from gdvid.equations import EQUALS, OVER, Equation, Term, settle
from gdvid.numbers import show
from gdvid.script.vocabulary import short_name
from gdvid.stage.cards import FormulaCard, ReadOut
from gdvid.stage.element import Slot


def squiggle_formula(slot: Slot, *, explained: bool = False) -> FormulaCard:
    say = slot.parent.stage.say
    return FormulaCard(
        slot,
        "{{ @probability : model }} = 1 / (1 + exp(-{{ @score : model.score }}))"
        + " wide wide exp(z) approx 2.718^z" * explained,
        probability=say("logistic.label.chance"),
        score=say("logistic.label.score_word"),
    )


def cost_read_out(slot: Slot) -> ReadOut:
    return ReadOut(slot, ("logistic.label.own", "model"), ("logistic.label.cost", "loss"))


def mean_cost(trace: Trace[LogisticFit]) -> Equation:
    mean, rows = float(trace.path_losses[0]), trace.problem.rows
    total = Term("logistic.label.total", mean * rows, "loss")
    count, result = Term("label.rows", rows, "data"), Term("label.loss", mean, "loss")
    return settle(Equation.of(total, OVER, count, EQUALS, result))[0]


class Coefficients(ReadOut):
    """The intercept and the first slopes, in the table's units."""

    def __init__(self, slot: Slot, trace: Trace[LogisticFit]) -> None:
        self.trace, names = trace, trace.problem.data.x_names[:3]
        super().__init__(slot, *[("label.intercept", "model")] * (1 + len(names)))
        self.columns[1:] = [
            (self.say("logistic.label.slope", x=short_name(name)), "model") for name in names
        ]
        self.follow(1)

    def follow(self, taken: float) -> None:
        values = self.trace.problem.to_user(self.trace.path[int(taken)])
        self.set(*map(show, values[: len(self.columns)]))
