"""What a loss charges for one residual, as a curve and as a worked sum."""

import numpy as np

from gdmath import LOSSES as LOSS_FUNCTIONS
from gdmath import Huber, Loss
from gdmath.rounding import significant
from gdvid.equations import EQUALS, PLUS, TIMES, Equation, Term, settle
from gdvid.numbers import USUAL_DIGITS, exactly
from gdvid.stage.axes import Axis
from gdvid.stage.cards import SumCard
from gdvid.stage.drawing.geometry import Array
from gdvid.stage.drawing.shape import Layer
from gdvid.stage.element import Slot
from gdvid.stage.marks import Curve, Dots, Segments
from gdvid.stage.motion import Motion, in_turn, together
from gdvid.stage.plot import Plot
from gdvid.stage.stepping import along
from gdvid.stage.tags import Plated
from gdvid.stage.text import BOTTOM, TOP, Size, Style

from .outlier import ROLES
from .plan import ABSOLUTE, HUBER, LOSSES, SQUARED, LossesStudy

TANGENT_PIXELS = 90


def costs_of(loss: Loss, residuals: Array) -> Array:
    return loss.values(np.zeros_like(residuals), residuals)


class PenaltyPlot(Plot):
    """What one loss charges for a residual, on axes that all share. The ball is the outlier."""

    def __init__(self, slot: Slot, card: SumCard, study: LossesStudy, name: str) -> None:
        self.name, self.threshold = name, study.threshold / study.unit
        stage, mark = slot.parent.stage, "" if study.unit == 1 else "_in_units"
        say, stage.values["unit"] = stage.say, exactly(study.unit)
        self.residual_label = f"losses.label.term{mark}"
        losses = {**LOSS_FUNCTIONS, HUBER: Huber(threshold=self.threshold)}
        residuals = {each: study.residuals(each) / study.unit for each in LOSSES}
        self.loss, self.residuals = losses[name], residuals[name]
        reach = 1.2 * float(np.abs(list(residuals.values())).max()) or self.threshold
        top = max(float(costs_of(losses[each], residuals[each]).max()) for each in LOSSES) or 1.0
        x = Axis(-reach, reach, say(f"losses.label.residual{mark}"))
        super().__init__(slot, x, Axis(-0.08 * top, 1.25 * top, say("losses.label.cost_axis")))

        style = Style(ROLES[name], Size.VALUE, True, TOP, self.area.width - 40)
        Plated(self, say(f"losses.name.{name}"), self.area.inset(top=8).at(0.5, 0), style).show()
        xs = x.samples(161)
        for earlier in LOSSES[: LOSSES.index(name)]:
            points = np.column_stack([xs, costs_of(losses[earlier], xs)])
            Curve(self, points, ROLES[earlier], width=3, strength=0.3, layer=Layer.CLOUD).show()
        self.curve = Curve(self, self.on_curve(xs), ROLES[name])
        if name == HUBER:
            self._mark_threshold(0.6 * top)
        self.tangent = Curve(self, [], "gradient", width=7, layer=Layer.LINE)
        self.ball = Dots(self, [], "data", radius=14)
        self.halo = Dots(self, [], "ink", radius=20, ring=True)
        self.card = card
        self._put_ball(self.residuals[0])

    def _mark_threshold(self, height: float) -> None:
        edges = [[(at, self.y.low), (at, height)] for at in (-self.threshold, self.threshold)]
        Segments(self, edges, "muted", width=2.5, dash=7, layer=Layer.GHOST).show()
        x, y = self.to_screen(np.array([0, height]))
        style = Style("muted", Size.LABEL, anchor=BOTTOM)
        Plated(self, self.say("losses.label.threshold"), (x, y - 12), style).show()

    def on_curve(self, residuals: Array) -> Array:
        return np.column_stack([residuals, costs_of(self.loss, residuals)])

    def show_all(self) -> Motion:
        ball = together(self.ball.pop(), self.halo.pop(), self.tangent.appear())
        curve = together(self.appear(), self.curve.grow(1))
        cost = self.card.work_out(self._cost(float(self.residuals[0])))
        return in_turn(curve, together(ball, cost))

    def follow(self, stops: float) -> None:
        residual = float(along(self.residuals, stops))
        self._put_ball(residual)
        # In passing it is rounded first, so that its count of digits does not flicker.
        self.card.set(self._cost(significant(residual, USUAL_DIGITS) if stops % 1 else residual))

    def _put_ball(self, at: float) -> None:
        residual = np.array([at])
        point = self.on_curve(residual)
        gradient = -float(self.loss.derivatives(np.zeros(1), residual)[0])
        self.ball.set(point)
        self.halo.set(point)
        self.tangent.set(self.tangent_at(point, gradient, TANGENT_PIXELS))

    def _cost(self, value: float) -> Equation:
        cost = float(self.on_curve(np.array([value]))[0, 1])
        square = Term(self.residual_label, value, "loss", squared=True)
        half = Term("losses.label.half", 0.5, "ink")
        parts: tuple[Term | str, ...]
        if self.name == SQUARED:
            parts = (square,)
        elif self.name == ABSOLUTE:
            sign = Term("losses.label.sign", -1 if value < 0 else 1, "ink")
            parts = Term(self.residual_label, value, "loss"), TIMES, sign
        elif abs(value) <= self.threshold:
            parts = half, TIMES, square
        else:
            so_far = Term("losses.label.so_far", self.threshold**2 / 2, "ink")
            slope = Term("losses.label.steepness", self.threshold, "gradient")
            beyond = Term("losses.label.beyond", abs(value) - self.threshold, "loss")
            parts = so_far, PLUS, slope, TIMES, beyond
        result = Term("losses.label.cost", cost, ROLES[self.name])
        return settle(Equation.of(*parts, EQUALS, result))[0]
