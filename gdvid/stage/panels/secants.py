"""Secants that shrink to a tangent, and a tangent that sweeps along the loss curve."""

from collections.abc import Callable

import numpy as np

from gdmath import Trace
from gdvid.equations import EQUALS, OVER, Equation, Term, settle
from gdvid.numbers import Number, resolving, show
from gdvid.planning.slopes import SlopeStudy
from gdvid.stage.axes import Axis
from gdvid.stage.cards import ReadOut, Table
from gdvid.stage.drawing.shape import Layer
from gdvid.stage.element import Slot
from gdvid.stage.marks import GHOST_OPACITY, Curve, Dots
from gdvid.stage.motion import Motion, easing, in_turn, together
from gdvid.stage.panels.loss_curve import LossCurve
from gdvid.stage.plot import Plot
from gdvid.stage.tags import BEFORE, BELOW, Tag

# With fewer, the last secant and the tangent would read almost alike.
SLOPE_DIGITS = 4
ACROSS_THE_PLOT = 2000
# Told the intercept at the ball, and the tangent's slope there.
Watcher = Callable[[float, float], object]


class SweptCurve(LossCurve):
    """A loss curve whose ball can roll to any intercept, with its tangent."""

    def __init__(self, slot: Slot, trace: Trace) -> None:
        super().__init__(slot, trace)
        self.intercepts, losses = self.curve.points.T
        # Exact for a parabola, and for any loss no further pass over the rows.
        self.slopes = np.gradient(losses, self.intercepts, edge_order=2)
        self.left_end, self.right_end = self.intercepts[[8, -9]]
        self.at = float(trace.path[0, 0])

    def roll(self, intercept: float, *watchers: Watcher) -> None:
        self.at = intercept
        slope = float(np.interp(intercept, self.intercepts, self.slopes))
        slope = slope if abs(slope) > 1e-6 * np.abs(self.slopes).max() else 0.0
        point = np.array([intercept, np.interp(intercept, *self.curve.points.T)])
        self.put_ball(point)
        self.tangent.set(self.tangent_at(point, slope))
        for watcher in watchers:
            watcher(intercept, slope)

    def roll_to(self, intercept: float, *watchers: Watcher, seconds: float = 2) -> Motion:
        return easing(lambda: self.at, intercept, lambda at: self.roll(at, *watchers), seconds)


class SecantCurve(SweptCurve):
    def __init__(self, slot: Slot, study: SlopeStudy) -> None:
        super().__init__(slot, study.trace)
        self.study, self.start = study, self.landings[0]
        self.secant = Curve(self, [], "ink", width=4.5, layer=Layer.LINE)
        self.run_leg = Curve(self, [], "model", width=5, dash=10, layer=Layer.GHOST)
        self.rise_leg = Curve(self, [], "loss", width=5, dash=10, layer=Layer.GHOST)
        self.other = Dots(self, [], "ink", radius=10)
        self.set_run(study.reach)

    def set_run(self, run: float) -> None:
        self.run, end = run, self.on_curve(self.start[0] + run)
        slope = (end[1] - self.start[1]) / run if run else self.study.gradient
        corner = self.start[0], end[1]
        self.secant.set(self.tangent_at(self.start, slope, ACROSS_THE_PLOT))
        self.rise_leg.set([tuple(self.start), corner])
        self.run_leg.set([corner, tuple(end)])
        self.other.set([end])

    def show_secant(self) -> Motion:
        return in_turn(self.drop.vanish(), self.other.pop(), self.secant.grow(1.2))

    def show_legs(self) -> Motion:
        rise, run = (leg.points.mean(axis=0) for leg in (self.rise_leg, self.run_leg))
        self.leg_names = (
            Tag(self, self.say("derivative.label.rise"), rise, "loss", side=BEFORE),
            Tag(self, self.say("derivative.label.run"), run, "model", side=BELOW),
        )
        drawn = together(self.rise_leg.grow(), self.run_leg.grow())
        return in_turn(drawn, *(name.appear(0.3) for name in self.leg_names))

    def shrink_to(self, run: float, seconds: float = 1.3) -> Motion:
        """The secant stays behind, faintly, as the second point slides towards the ball."""
        before = self.run
        ghost = Curve(self, self.secant.points, "ink", width=2.5, layer=Layer.GHOST)
        return together(
            *(name.vanish() for name in self.leg_names),
            ghost.fade_to(GHOST_OPACITY, 0.2),
            Motion(lambda share: self.set_run((1 - share) * before + share * run), seconds),
        )

    def become_tangent(self) -> Motion:
        self.ghosts = [m for m in self.marks if isinstance(m, Curve) and m.opacity == GHOST_OPACITY]
        whole = self.tangent_at(self.start, self.study.gradient, ACROSS_THE_PLOT)
        leaving = self.secant, self.other, self.run_leg, self.rise_leg
        return together(self.tangent.set(whole).grow(1.2), *(mark.vanish(1.2) for mark in leaving))

    def clear_secants(self) -> Motion:
        short = self.tangent.glide(self.tangent_at(self.start, self.study.gradient), 0.6)
        return together(short, self.drop.appear(), *(ghost.vanish() for ghost in self.ghosts))


def quotients(study: SlopeStudy) -> list[Equation]:
    """Rise ÷ run = slope, for each secant."""
    return [
        settle(
            Equation.of(
                Term("derivative.label.rise_in_loss", secant.rise, "loss", digits=SLOPE_DIGITS),
                OVER,
                Term("derivative.label.run_along", secant.run, "model"),
                EQUALS,
                Term("derivative.label.secant_slope", secant.slope, "ink", digits=SLOPE_DIGITS),
            )
        )[0]
        for secant in study.secants
    ]


class QuotientTable(Table):
    """Each run with its secant's slope, and in the last row the slope that they close in on."""

    def __init__(self, slot: Slot, study: SlopeStudy) -> None:
        say, self.sums = slot.parent.stage.say, quotients(study)
        columns = [(say("derivative.label.run"), "model"), (say("derivative.label.slope"), "ink")]
        super().__init__(slot, columns, len(self.sums) + 1)
        for (run, slope), equation in zip(self.cells, self.sums, strict=False):
            run.set(equation.terms[1].text)
            slope.set(equation.result.text)
        run, self.limit = self.cells[-1]
        run.set(say("derivative.label.towards_zero"))
        self.limit.set(say("derivative.label.limit", value=Number(study.gradient, SLOPE_DIGITS)))

    def enter(self, row: int) -> Motion:
        return together(*(cell.appear() for cell in self.cells[row]))

    def show_limit(self) -> Motion:
        return together(*(cell.appear() for cell in self.cells[-1]))


class SlopePlot(Plot):
    """The tangent's slope against the intercept, drawn as far as the ball has been."""

    def __init__(self, slot: Slot, curve: SweptCurve) -> None:
        name = slot.parent.stage.say("derivative.label.axis")
        super().__init__(slot, curve.x, Axis.over(curve.slopes, name))
        Curve(self, self.level_at(0), "muted", width=2.5, dash=8, layer=Layer.AXIS).show()
        self.line = Curve(self, [], "gradient").show()
        self.dot = Dots(self, [], "gradient", radius=12).show()
        self.first: tuple[float, float] | None = None

    def point_at(self, intercept: float, slope: float) -> None:
        self.dot.set([(intercept, slope)])

    def draw_to(self, intercept: float, slope: float) -> None:
        """A parabola's slope changes along a straight line."""
        self.first = self.first or (intercept, slope)
        self.line.set([self.first, (intercept, slope)])
        self.point_at(intercept, slope)


class SlopeReadOut(ReadOut):
    def __init__(self, slot: Slot, curve: SweptCurve) -> None:
        super().__init__(slot, ("label.intercept", "model"), ("label.tangent_slope", "gradient"))
        self.span = curve.x.span
        self.watch(curve.at, float(curve.trace.steps[0].gradient[0]))

    def watch(self, intercept: float, slope: float) -> None:
        intercept = intercept if abs(intercept) > 1e-9 * self.span else 0.0
        self.set(str(resolving(intercept, self.span)), show(slope))
