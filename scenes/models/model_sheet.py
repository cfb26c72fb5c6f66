"""Any fitted model on one sheet: its picture, its formula, its parameters and its loss."""

import re

from gdmath import CurveFit, Fit, PolynomialFit, Trace
from gdvid.equations import PLUS, Term, settle
from gdvid.inputs.formulas import ParsedFormula
from gdvid.numbers import MINUS, exactly
from gdvid.script import Words
from gdvid.stage.cards import Card, SumCard, Table
from gdvid.stage.element import Slot, Stage
from gdvid.stage.formula import Formula
from gdvid.stage.layouts import CARD, ONE, Cell, Layout, across, down
from gdvid.stage.motion import Motion, in_turn, staggered, together
from gdvid.stage.panels.falling_loss import LossMeter
from gdvid.stage.panels.names import direction_label
from gdvid.stage.panels.step_sums import update_sum
from gdvid.stage.text import BOTTOM, Size, Style, Text

from .coefficients import MOST_DIGITS, WrittenParameters
from .model_views import view_of
from .plan import ModelFacts

MOST_ROWS = 7
TALLEST_TABLE = 350
MOST_TERMS = 3
SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def sheet_layout(trace: Trace[Fit]) -> Layout:
    table = Cell(pixels=min(58 * (len(trace.parameters) + 1) + 24, TALLEST_TABLE))
    return Layout(
        across(ONE, down(CARD, table, ONE, pixels=720)), down(ONE, CARD, table, Cell(pixels=300))
    )


def model_source(fit: Fit, variable: str = "x") -> str:
    """Typst for the model, with its parameters marked."""
    if isinstance(fit, CurveFit):
        assert isinstance(fit.formula, ParsedFormula)
        names = "|".join(re.escape(fit.formula.name_typst[name]) for name in fit.parameters)
        return "y = " + re.sub(
            rf'(?<![\w"])({names})(?![\w"])', r"{{ \1 : model }}", fit.formula.typst
        )
    terms = ["{{ w_0 : model }}"]
    for index in range(1, len(fit.parameters)):
        power = f"{variable}^({index})" if index > 1 else variable
        factor = power if isinstance(fit, PolynomialFit) else f"x_({index})"
        terms.append(f"{{{{ w_({index}) : model }}}} {factor}")
    if len(terms) > MOST_TERMS + 1:
        terms[2:-1] = ["dots.c"]
    return "y = " + " + ".join(terms)


class ModelCard(Card):
    """The model typeset, or as it was typed if that would be too small to read."""

    def __init__(self, slot: Slot, fit: Fit, centre: float) -> None:
        super().__init__(slot)
        if centre:
            Formula(self, model_source(fit, "u"), self.inner.inset(bottom=44)).show()
            shift = f"{MINUS if centre > 0 else PLUS} {exactly(abs(centre))}"
            style = Style("ink", Size.LABEL, anchor=BOTTOM, width=self.inner.width)
            note = self.say("models.label.centred", shift=shift)
            Text(self, note, self.inner.inset(bottom=8).at(0.5, 1), style).show()
            return
        formula = Formula(self, model_source(fit), self.inner)
        if formula.size >= Size.SMALLEST or not isinstance(fit, CurveFit):
            formula.show()
            return
        assert isinstance(fit.formula, ParsedFormula)
        words = fit.formula.text.replace("/", " / ")
        style = Style(width=self.inner.width, lines=3, shorten=True)
        Text(self, words, self.box.centre, style).show()


def parameter_names(stage: Stage, fit: Fit) -> list[Words | str]:
    if isinstance(fit, CurveFit):
        return list(fit.parameters)
    symbols = [f"w{index}".translate(SUBSCRIPTS) for index in range(len(fit.parameters))]
    if isinstance(fit, PolynomialFit):
        return list(symbols)
    pairs = zip(symbols, (stage.say("label.intercept"), *fit.data.x_names), strict=True)
    return [stage.say("models.label.weight", symbol=symbol, name=name) for symbol, name in pairs]


class Parameters(Table):
    """The parameters in the user's units: at the start, and now. The check replaces the start."""

    def __init__(self, slot: Slot, trace: Trace[Fit]) -> None:
        self.trace, stage, count = trace, slot.parent.stage, len(trace.parameters)
        headings = ("parameter", "model"), ("start", "muted"), ("descent", "model")
        columns = [(stage.say(f"models.heading.{key}"), role) for key, role in headings]
        self.written = WrittenParameters(trace)
        # The names give up room to numbers with many digits.
        first = min(1.1, 0.55 + 0.18 * (MOST_DIGITS - self.written.digits))
        super().__init__(slot, columns, min(count, MOST_ROWS), first)
        self.listed = count if count <= MOST_ROWS else MOST_ROWS - 1
        names, start = parameter_names(stage, trace.problem), self.written.texts(trace.path[0])
        for row in range(self.listed):
            self.set_row(row, names[row], start[row], start[row])
        if self.listed < count:
            self.set_row(self.listed, self.say("label.others", count=count - self.listed))

    def follow(self, taken: float) -> None:
        values = self.written.texts(self.trace.path[int(taken)])
        for cells, value in zip(self.cells[: self.listed], values, strict=False):
            cells[2].set(value)

    def show_check(self) -> Motion:
        best, has_formula = self.trace.problem.best, ModelFacts(self.trace).has_formula
        heading = self.say("models.heading.formula" if has_formula else "models.heading.search")
        texts = self.written.texts(best)
        changes = [self.cells[row][1].change(texts[row], 0.6) for row in range(self.listed)]
        return together(self.headings[1].change(heading, 0.6), *changes)


class ModelSheet:
    def __init__(self, slots: list[Slot], trace: Trace[Fit]) -> None:
        self.main, card, table, low = slots
        self.trace, self.view, self.sum = trace, view_of(self.main, trace), SumCard(card)
        self.parameters, self.loss = Parameters(table, trace), LossMeter(low, trace)
        self.formula = ModelCard(card, trace.problem, self.parameters.written.centre)
        self.followers = self.view.follow, self.parameters.follow, self.loss.follow

    def show_model(self) -> Motion:
        cards = staggered(self.formula.appear(), self.parameters.appear(), self.loss.appear())
        return together(self.view.show_model(), cards)

    def work_first_step(self) -> Motion:
        """The sum for w₁, in the formula's place."""
        step = self.trace.steps[0]
        gradient = Term(
            direction_label(self.trace, "label.gradient"), step.direction[1], "gradient"
        )
        label = "models.label.{}_weight"
        (equation,) = settle(update_sum(label, step.params[1], step, gradient, step.new_params[1]))
        return in_turn(self.formula.vanish(), self.sum.work_out(equation))

    def restore_formula(self) -> Motion:
        return in_turn(self.sum.vanish(), self.formula.appear())
