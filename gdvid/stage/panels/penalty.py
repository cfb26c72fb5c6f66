"""What a loss charges for one residual, as a curve and as a worked sum."""

from functools import partial

import numpy as np

from gdmath import LOSSES as LOSS_FUNCTIONS
from gdmath import Huber
from gdvid.equations import EQUALS, TIMES, Equation, Term, settle
from gdvid.numbers import MINUS
from gdvid.plans.losses import ABSOLUTE, HUBER, SQUARED, LossesStudy
from gdvid.stage.axes import Axis
from gdvid.stage.cards import SumCard
from gdvid.stage.element import Slot
from gdvid.stage.geometry import Array
from gdvid.stage.marks import Curve, Dots, Segments
from gdvid.stage.motion import Motion, at_once, in_turn, steady, together
from gdvid.stage.panels.outlier import ROLES
from gdvid.stage.plot import Plot
from gdvid.stage.shape import Layer
from gdvid.stage.stepping import along
from gdvid.stage.tags import Plated
from gdvid.stage.text import TOP, Size, Style

TANGENT_PIXELS = 90


class PenaltyPlot(Plot):
    """What one loss charges for a residual. The ball is the dragged point."""

    def __init__(self, slot: Slot, card: SumCard, study: LossesStudy, name: str) -> None:
        self.name, self.threshold, say = name, study.threshold, slot.parent.stage.say
        self.loss = Huber(threshold=study.threshold) if name == HUBER else LOSS_FUNCTIONS[name]
        self.residuals = study.residuals(name)
        reach = 1.25 * float(np.abs(self.residuals).max()) or study.threshold
        x = Axis(-reach, reach, say("losses.label.residual"))
        curve = self.on_curve(x.samples(161))
        top = float(curve[:, 1].max())
        super().__init__(slot, x, Axis(-0.06 * top, 1.1 * top, say("losses.label.cost_axis")))

        style = Style(ROLES[name], Size.VALUE, True, TOP, self.area.width - 40)
        Plated(self, say(f"losses.name.{name}"), self.area.inset(top=8).at(0.5, 0), style).show()
        self.curve = Curve(self, curve, ROLES[name])
        if name == HUBER:
            edges = [
                [(at, self.y.low), (at, 0.8 * top)] for at in (-self.threshold, self.threshold)
            ]
            Segments(self, edges, "muted", width=2.5, dash=7, layer=Layer.GHOST).show()
        self.tangent = Curve(self, [], "gradient", width=7, layer=Layer.LINE)
        self.ball = Dots(self, [], "data", radius=14)
        self.halo = Dots(self, [], "ink", radius=20, ring=True)
        self.card, self.costs = card, [self._cost(float(each)) for each in self.residuals]
        self._put_ball(self.residuals[0])

    def on_curve(self, residuals: Array) -> Array:
        return np.column_stack([residuals, self.loss.values(np.zeros_like(residuals), residuals)])

    def show_all(self) -> Motion:
        ball = together(self.ball.pop(), self.halo.pop(), self.tangent.appear())
        curve = together(self.appear(), self.curve.grow(1))
        return in_turn(curve, together(ball, self.card.work_out(self.costs[0])))

    def follow(self, stops: float) -> None:
        self._put_ball(float(along(self.residuals, stops)))
        self.card.set(self.costs[round(stops)])

    def cross_the_bottom(self) -> Motion:
        """The ball swings through zero, where a corner makes the tangent flip without levelling."""
        reach = 0.5 * self.x.high
        swing = Motion(
            lambda share: self._put_ball(-reach * np.cos(3 * np.pi * share)), 4.5, steady
        )
        marks = self, self.curve, self.ball, self.tangent
        return in_turn(
            at_once(partial(self._put_ball, -reach)), together(*(m.appear() for m in marks)), swing
        )

    def _put_ball(self, at: float) -> None:
        residual = np.array([at])
        point = self.on_curve(residual)
        gradient = -float(self.loss.derivatives(np.zeros(1), residual)[0])
        self.ball.set(point)
        self.halo.set(point)
        self.tangent.set(self.tangent_at(point, gradient, TANGENT_PIXELS))

    def _cost(self, value: float) -> Equation:
        cost = float(self.on_curve(np.array([value]))[0, 1])
        square = Term("label.residual", value, "loss", squared=True)
        half = Term("losses.label.half", 0.5, "ink")
        parts: tuple[Term | str, ...]
        if self.name == SQUARED:
            parts = (square,)
        elif self.name == ABSOLUTE:
            sign = Term("losses.label.sign", -1 if value < 0 else 1, "ink")
            parts = Term("label.residual", value, "loss"), TIMES, sign
        elif abs(value) <= self.threshold:
            parts = half, TIMES, square
        else:
            label = "losses.label.threshold"
            size = Term("losses.label.size", abs(value), "loss")
            parts = Term(label, self.threshold, "ink"), TIMES, size, MINUS, half, TIMES
            parts += (Term(label, self.threshold, "ink", squared=True),)
        result = Term("losses.label.cost", cost, ROLES[self.name])
        return settle(Equation.of(*parts, EQUALS, result))[0]
