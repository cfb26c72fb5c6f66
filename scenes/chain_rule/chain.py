"""The chain rule: a residual to try it on, and the sums with the data."""

from dataclasses import dataclass

import numpy as np

from gdmath import InterceptFit, Trace, round_down
from gdvid.equations import EQUALS, OVER, PLUS, TIMES, Equation, Term, settle
from gdvid.numbers import MINUS
from gdvid.planning.slopes import SLOPE_DIGITS, SlopeStudy
from gdvid.stage.drawing.geometry import Array
from gdvid.stage.drawing.outlines import Lines
from gdvid.stage.drawing.shape import Layer
from gdvid.stage.element import FADE_SECONDS, Slot
from gdvid.stage.motion import Motion, at_once, in_turn, together
from gdvid.stage.panels.residual_sheet import DIMMED, ResidualPlot
from gdvid.stage.tags import ABOVE, BEFORE, BELOW, Tag
from gdvid.stage.text import Size

# Of the y axis: a residual shorter than this cannot be seen, nor could a part of it.
TOO_SHORT = 0.02
# Of a sum on the narrow card under the plot.
MOST_CHARACTERS = 38


class ResidualLabel(Tag):
    """Beside a residual; in a crowd, across the line from its dot, where there are fewer dots."""

    def __init__(self, plot: ResidualPlot, text: str, stem: Array) -> None:
        foot, head = stem
        across = BELOW if head[1] >= foot[1] else ABOVE
        point, side = (stem.mean(axis=0), BEFORE) if plot.few else (foot, across)
        super().__init__(plot, text, point, "loss", side=side, size=Size.LABEL)

    def point_out(self, seconds: float = FADE_SECONDS) -> Motion:
        """The leader leaves from the top or bottom: beside a number it would read as a minus."""
        leader = self.shape(Layer.LINE, stroke="muted", width=2)

        def draw() -> None:
            target = self._on_screen(self.point, self.space.area)
            edge = np.clip(target[1], self.box.top, self.box.bottom)
            if edge != target[1]:
                leader.draw(Lines([np.array([(self.box.centre[0], edge), target])]))

        return together(self.appear(seconds), at_once(draw))


class NudgedPlot(ResidualPlot):
    """One residual, and what a nudge to the intercept or to the slope does to it."""

    def __init__(self, slot: Slot, trace: Trace[InterceptFit]) -> None:
        super().__init__(slot, trace)
        self.start = trace.path[0]
        x, observed = self.worked.T
        gaps = observed - self.predict(self.start, x)
        self.gaps = np.where(np.abs(gaps) > 1e-12 * np.abs(observed), gaps, 0.0)
        # The farther a dot is from x = 0, the more a change of slope shows.
        self.row = int(np.abs(x * self.gaps if (x * self.gaps).any() else x).argmax())
        self.lever = float(x[self.row])
        gap = abs(float(self.gaps[self.row]))
        # A round fifth to half of the residual, so that most of it is left.
        self.lift = round_down(gap / 2 if gap > TOO_SHORT * self.y.span else self.y.span / 10)
        self.turn = round_down(self.lift / (abs(self.lever) or self.x.span))

    def pick(self) -> Motion:
        return self.measure(self.row)

    def show_square(self) -> Motion:
        return together(self.squares[self.row].grow(), self._dim_dots())

    def _dim_dots(self) -> Motion:
        return together(*(wave.fade_to(DIMMED) for wave in self.waves if not self.few))

    def show_other_residuals(self) -> Motion:
        """In a crowd they stay faint, so that the square still shows."""
        if self.few:
            return self.show_residuals()
        measure = at_once(lambda: self.residuals.set(self.residuals_at(self.start, self.measured)))
        return in_turn(measure, self.residuals.fade_to(DIMMED, 0.7))

    def raise_intercept(self) -> Motion:
        return self.swing_to(self.start + self.lift, 0)

    def keep_old_line(self) -> Motion:
        return self.leave_ghost(self.start)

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
        labels = [
            ResidualLabel(self, term.text, stem).point_out(0.3)
            for term, stem in zip(
                total.terms, self.residuals_at(self.start, self.worked), strict=False
            )
        ]
        rings = self.rings if self.data.rows > len(self.worked) else []
        drawn = [mark.grow(0.5) for mark in (*self.stems, *self.marks_of_rows, *rings)]
        return in_turn(together(*drawn, self._dim_dots()), *labels)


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
