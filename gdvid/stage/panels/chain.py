"""The chain rule: its lines of algebra, a residual to try them on, and the sums with the data."""

from dataclasses import dataclass

import numpy as np

from gdmath import Trace, round_down
from gdvid import derivations
from gdvid.equations import EQUALS, OVER, PLUS, TIMES, Equation, Term, settle
from gdvid.numbers import MINUS
from gdvid.plans.derivative import SlopeStudy
from gdvid.stage.cards import Card
from gdvid.stage.element import Slot
from gdvid.stage.formula import Formula
from gdvid.stage.geometry import Box
from gdvid.stage.motion import Motion, in_turn, staggered, together
from gdvid.stage.panels.residual_sheet import ResidualPlot
from gdvid.stage.panels.secants import SLOPE_DIGITS
from gdvid.stage.tags import BEFORE, Tag
from gdvid.stage.text import TOP, Size, Style, Text

# Where each row of the sheet ends, as a share of its height.
ROW_EDGES = (0, 0.1, 0.26, 0.49, 0.66, 0.83, 1)
HEADING_ROOM = 40
FORMULA_SIZE = 46
# Of a sum on the narrow card under the plot.
MOST_CHARACTERS = 38


class ChainSheet(Card):
    """The derivation, row under row. Each line grows out of earlier ones."""

    def __init__(self, slot: Slot, loss: str) -> None:
        super().__init__(slot)
        self.mean_loss = "mse" if loss == "ssr" else loss
        self.residual = self._line(derivations.RESIDUAL, self._cell(0))
        self.chain = self._line(derivations.CHAIN, self._cell(1))
        parts = {
            "outside": (derivations.OUTSIDE, "loss"),
            "inside_intercept": (derivations.INSIDE["c"], "model"),
            "inside_slope": (derivations.INSIDE["m"], "model"),
        }
        self.parts, self.headings = {}, {}
        for column, (name, (source, role)) in enumerate(parts.items()):
            cell = self._cell(2, column, len(parts)).inset(top=14)
            style = Style(role, Size.LABEL, anchor=TOP, width=cell.width)
            heading = self.say(f"chain-rule.label.{name}")
            self.headings[name] = Text(self, heading, cell.at(*TOP), style)
            self.parts[name] = self._line(source, cell.inset(top=HEADING_ROOM))
        self.sums = [
            self._line(derivations.summed_chain(by), self._cell(row), "ssr")
            for row, by in ((3, "c"), (4, "m"))
        ]
        self.means = [
            self._line(
                derivations.loss_derivative(self.mean_loss, by),
                self._cell(5, column, 2),
                self.mean_loss,
            )
            for column, by in enumerate("cm")
        ]
        self.in_use = self.sums[0] if loss == "ssr" else self.means[0]

    def _cell(self, row: int, column: int = 0, columns: int = 1) -> Box:
        top_left = self.inner.at(column / columns, ROW_EDGES[row])
        return Box(*top_left, *self.inner.at((column + 1) / columns, ROW_EDGES[row + 1])).padded(-8)

    def _line(self, source: str, room: Box, loss: str = "function") -> Formula:
        return Formula(self, source, room, size=FORMULA_SIZE, loss=self.say(f"loss.{loss}"))

    def work_out(self, part: str) -> Motion:
        return together(self.headings[part].appear(), self.parts[part].grow_from(self.chain))

    def add_up(self) -> Motion:
        outside, *insides = self.parts.values()
        pairs = zip(self.sums, insides, strict=True)
        return in_turn(*(line.grow_from(outside, inside) for line, inside in pairs))

    def average(self) -> Motion:
        pairs = zip(self.means, self.sums, strict=True)
        return staggered(*(mean.grow_from(total) for mean, total in pairs), lag=1)


class NudgedPlot(ResidualPlot):
    """One residual, and what a nudge to the intercept or to the slope does to it."""

    def __init__(self, slot: Slot, trace: Trace) -> None:
        super().__init__(slot, trace)
        self.start = trace.path[0]
        x, observed = self.worked.T
        gaps = observed - self.predict(self.start, x)
        self.gaps = np.where(np.abs(gaps) > 1e-12 * np.abs(observed), gaps, 0.0)
        # The farther a dot is from x = 0, the more a change of slope shows.
        self.row = int(np.abs(x).argmax())
        self.lever = float(x[self.row])
        self.lift = round_down(0.25 * self.y.span)
        self.turn = round_down(self.lift / (abs(self.lever) or self.x.span))

    def pick(self) -> Motion:
        return self.measure(self.row)

    def show_square(self) -> Motion:
        return self.squares[self.row].grow()

    def raise_intercept(self) -> Motion:
        return self.swing_to(self.start + self.lift, 0)

    def raise_slope(self) -> Motion:
        """The line turns about its intercept."""
        return self.swing_to(self.start + self.turn * self.middle, self.turn)

    def swing_back(self) -> Motion:
        return self.swing_to(self.start, 0, 0.7)

    def residual_sum(self) -> Equation:
        x, y = self.worked[self.row].tolist()
        observed = Term("label.observed", y, "data")
        predicted = Term("label.predicted", float(self.fit.predict(self.start, x)), "model")
        residual = self._residual("chain-rule.label.e")
        return settle(Equation.of(observed, MINUS, predicted, EQUALS, residual))[0]

    def _residual(self, label: str) -> Term:
        return Term(label, float(self.gaps[self.row]), "loss", digits=SLOPE_DIGITS)

    def intercept_sum(self) -> Equation:
        return self._change(self.lift, Term("chain-rule.label.nudge", self.lift, "model"))

    def slope_sum(self) -> Equation:
        nudge = Term("chain-rule.label.nudge", self.turn, "model")
        lever = Term("chain-rule.label.x", self.lever, "data")
        fall = self.turn * self.lever
        spelled_out = self._change(fall, nudge, TIMES, lever)
        if len(str(spelled_out)) <= MOST_CHARACTERS:
            return spelled_out
        return self._change(fall, Term("chain-rule.label.nudge_times_x", fall, "model"))

    def _change(self, fall: float, *parts: Term | str) -> Equation:
        old = self._residual("chain-rule.label.old")
        new = Term("chain-rule.label.new", old.value - fall, "loss", digits=SLOPE_DIGITS)
        return settle(Equation.of(old, MINUS, *parts, EQUALS, new))[0]

    def measure_all(self, total: Equation) -> Motion:
        """Each worked residual is drawn, and labelled as it stands in the sum."""
        middles = self.residuals_at(self.start, self.worked).mean(axis=1)
        self.tags = {
            row: Tag(self, term.text, middle, "loss", side=BEFORE, size=Size.LABEL)
            for row, (term, middle) in enumerate(zip(total.terms, middles, strict=False))
        }
        drawn = [mark.grow(0.5) for mark in (*self.stems, *self.marks_of_rows)]
        return in_turn(together(*drawn), *(tag.appear(0.2) for tag in self.tags.values()))


@dataclass(frozen=True)
class PluggedIn:
    """The residuals' total, and the derivative that the formula makes of it."""

    total: Equation
    derivative: Equation

    @classmethod
    def of(cls, plot: NudgedPlot, study: SlopeStudy) -> "PluggedIn":
        fit = plot.fit
        whole = float(fit.residuals(plot.start).sum()) if study.gradient else 0.0
        addends = [Term("label.residual", float(gap), "loss") for gap in plot.gaps]
        if fit.rows > len(addends):
            rest = whole - float(plot.gaps.sum())
            addends.append(Term("chain-rule.label.others", rest, "loss"))
        total = Term("chain-rule.label.total", whole, "loss", digits=SLOPE_DIGITS)
        adding = Equation((*addends, total), (*[PLUS] * (len(addends) - 1), EQUALS))

        factor = -1 if fit.loss_name == "half-mse" else -2
        parts: list[Term | str] = [Term("chain-rule.label.factor", factor, "ink"), TIMES, total]
        value = factor * whole
        if fit.loss.averages:
            parts += [OVER, Term("chain-rule.label.rows", fit.rows, "data")]
            value /= fit.rows
        result = Term("chain-rule.label.derivative", value, "gradient", digits=SLOPE_DIGITS)
        return cls(*settle(adding, Equation.of(*parts, EQUALS, result)))
