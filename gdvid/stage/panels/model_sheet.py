"""Any fitted model on one sheet: its picture, its formula, its parameters and its loss."""

import re

from gdmath import CurveFit, Fit, Outcome, PolynomialFit, Trace
from gdmath.losses import Squared
from gdvid.inputs.formulas import ParsedFormula
from gdvid.numbers import show
from gdvid.script import Words
from gdvid.stage.cards import Card, Table
from gdvid.stage.element import Slot, Stage
from gdvid.stage.formula import Formula
from gdvid.stage.layouts import CARD, ONE, Cell, Layout, across, down
from gdvid.stage.motion import Motion, staggered, together
from gdvid.stage.panels.falling_loss import LossMeter
from gdvid.stage.panels.model_views import view_of
from gdvid.stage.text import Size, Style, Text

MOST_ROWS = 7
TALLEST_TABLE = 350
MOST_TERMS = 3
SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def fit_of(trace: Trace) -> Fit:
    assert isinstance(trace.problem, Fit)
    return trace.problem


def kind_of(trace: Trace) -> str:
    """The word by which the script tells models apart."""
    fit = fit_of(trace)
    if isinstance(fit, CurveFit):
        return "curve"
    if isinstance(fit, PolynomialFit):
        return "polynomial" if fit.degree > 1 else "line"
    return "plane" if fit.data.x.shape[1] == 2 else "columns"


def picture_of(trace: Trace) -> str:
    return {1: "flat", 2: "solid"}.get(fit_of(trace).data.x.shape[1], "diagonal")


def source_of(trace: Trace) -> str:
    return "synthetic" if fit_of(trace).data.synthetic else "table"


def check_of(trace: Trace) -> str | None:
    """How the run compares with the answer got another way, if there is one."""
    fit = fit_of(trace)
    if fit.optimum is None:
        return None
    has_formula = not isinstance(fit, CurveFit) and isinstance(fit.loss, Squared)
    agreement = "agrees" if trace.outcome is Outcome.CONVERGED else "differs"
    return f"{'formula' if has_formula else 'search'}_{agreement}"


def sheet_layout(trace: Trace) -> Layout:
    table = Cell(pixels=min(58 * (len(trace.parameters) + 1) + 24, TALLEST_TABLE))
    return Layout(
        across(ONE, down(CARD, table, ONE, pixels=720)), down(ONE, CARD, table, Cell(pixels=300))
    )


def model_source(fit: Fit) -> str:
    """Typst for the model, with its parameters marked."""
    if isinstance(fit, CurveFit):
        assert isinstance(fit.formula, ParsedFormula)
        names = "|".join(re.escape(fit.formula.name_typst[name]) for name in fit.parameters)
        return "y = " + re.sub(
            rf'(?<![\w"])({names})(?![\w"])', r"{{ \1 : model }}", fit.formula.typst
        )
    terms = ["{{ w_0 : model }}"]
    for index in range(1, len(fit.parameters)):
        power = f"x^({index})" if index > 1 else "x"
        factor = power if isinstance(fit, PolynomialFit) else f"x_({index})"
        terms.append(f"{{{{ w_({index}) : model }}}} {factor}")
    if len(terms) > MOST_TERMS + 1:
        terms[2:-1] = ["dots.c"]
    return "y = " + " + ".join(terms)


class ModelCard(Card):
    """The model typeset, or as it was typed if that would be too small to read."""

    def __init__(self, slot: Slot, fit: Fit) -> None:
        super().__init__(slot)
        formula = Formula(self, model_source(fit), self.inner)
        if formula.size >= Size.SMALLEST or not isinstance(fit, CurveFit):
            formula.show()
            return
        assert isinstance(fit.formula, ParsedFormula)
        words = re.sub(r"\s*([+/]|(?<=[\w)])(?<!\d[eE])-)\s*", r" \1 ", fit.formula.text)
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

    def __init__(self, slot: Slot, trace: Trace) -> None:
        self.trace, stage, count = trace, slot.parent.stage, len(trace.parameters)
        headings = ("parameter", "model"), ("start", "muted"), ("descent", "model")
        columns = [(stage.say(f"models.heading.{key}"), role) for key, role in headings]
        super().__init__(slot, columns, min(count, MOST_ROWS), first=1.1)
        self.listed = count if count <= MOST_ROWS else MOST_ROWS - 1
        names, start = parameter_names(stage, fit_of(trace)), trace.problem.to_user(trace.path[0])
        for row in range(self.listed):
            self.set_row(row, names[row], show(start[row]), show(start[row]))
        if self.listed < count:
            self.set_row(self.listed, self.say("label.others", count=count - self.listed))

    def follow(self, taken: float) -> None:
        values = self.trace.problem.to_user(self.trace.path[int(taken)])
        for cells, value in zip(self.cells[: self.listed], values, strict=False):
            cells[2].set(show(value))

    def show_check(self) -> Motion:
        best, check = self.trace.optimum, check_of(self.trace)
        assert best is not None and check is not None
        heading = self.say(f"models.heading.{check.split('_')[0]}")
        changes = [self.cells[row][1].change(show(best[row]), 0.6) for row in range(self.listed)]
        return together(self.headings[1].change(heading, 0.6), *changes)


class ModelSheet:
    def __init__(self, slots: list[Slot], trace: Trace) -> None:
        self.main, card, table, low = slots
        self.view, self.formula = view_of(self.main, trace), ModelCard(card, fit_of(trace))
        self.parameters, self.loss = Parameters(table, trace), LossMeter(low, trace)
        self.followers = self.view.follow, self.parameters.follow, self.loss.follow

    def show_model(self) -> Motion:
        cards = staggered(self.formula.appear(), self.parameters.appear(), self.loss.appear())
        return together(self.view.show_model(), cards)
