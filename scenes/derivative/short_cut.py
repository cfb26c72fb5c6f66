"""Why the derivative comes straight from the residuals: each square changes by two strips."""

import numpy as np

from gdvid.equations import EQUALS, OVER, TIMES, Equation, Term, settle
from gdvid.numbers import Number
from gdvid.planning.lines import SQUARED_LOSSES
from gdvid.planning.slopes import SLOPE_DIGITS, SlopeStudy
from gdvid.stage.drawing.geometry import Array, clip_polygon
from gdvid.stage.drawing.outlines import Lines, Outline
from gdvid.stage.element import Slot
from gdvid.stage.motion import Motion, staggered, together
from gdvid.stage.panels.residual_sheet import ResidualPlot, Squares
from gdvid.stage.sums import Sum
from gdvid.stage.tags import Tag

# Of the y axis.
NUDGE = 0.035


class Strips(Squares):
    """What parts each square from the one that it was before the line was raised by `nudge`."""

    nudge = 0.0

    def outline(self, screen: Array) -> Outline:
        before = screen.copy()
        before[:, 0] = self.space.to_screen(self.points[:, 0] - (0, self.nudge))
        # The two squares share the corner at the dot, so the rest of their corners bound an L.
        old, new = (self.corners(stems)[:, [2, 3, 0]] for stems in (before, screen))
        shapes = np.concatenate([old, new[:, ::-1]], axis=1)
        return Lines([clip_polygon(shape, self.space.area) for shape in shapes], closed=True)


class NudgedLine(ResidualPlot):
    def __init__(self, slot: Slot, study: SlopeStudy) -> None:
        super().__init__(slot, study.trace)
        self.study, self.start = study, study.trace.path[0]
        self.factor = SQUARED_LOSSES[self.fit.loss_name]
        self.strips = Strips(self, [], "gradient", strength=0.5).show()

    def bring_back_the_squares(self) -> Motion:
        return together(
            self.dim_others(),
            *(each.appear() for each in (*self.squares[:-1], *self.marks_of_rows, *self.stems)),
        )

    def _raise_by(self, share: float) -> None:
        self.strips.nudge = share * NUDGE * self.y.span
        self.set_params(self.start + self.strips.nudge)
        self.strips.set(self.residuals_at(self.params, self.worked))

    def nudge(self) -> Motion:
        return Motion(self._raise_by, 1.6)

    def add_up_the_residuals(self) -> Motion:
        """The same slope, from the formula of this squared loss."""
        fit, gradient = self.fit, self.study.gradient
        total = float(fit.residuals(self.start).sum()) if gradient else 0.0
        factor = Term("derivative.label.factor", self.factor, "gradient")
        left: list[Term | str] = [
            factor,
            TIMES,
            Term("derivative.label.residuals", total, "loss", digits=SLOPE_DIGITS),
        ]
        left += [OVER, Term("label.rows", fit.rows, "data")] * (fit.loss_name != "ssr")
        (short_cut,) = settle(
            Equation.of(
                *left,
                EQUALS,
                Term("label.tangent_slope", gradient, "gradient", digits=SLOPE_DIGITS),
            )
        )
        return Sum(self, short_cut, point=(self.x.low, self.y.high)).work_out()

    def name_the_residuals(self) -> Motion:
        labels = (
            Tag(
                self,
                str(Number(head[1] - foot[1], SLOPE_DIGITS)),
                (foot + head) / 2,
                "loss",
                side=self.open_side(foot),
            ).appear(0.3)
            for foot, head in self.residuals_at(self.start, self.worked)
        )
        return staggered(*labels)

    def put_away_the_squares(self) -> Motion:
        going = (self.strips, *self.squares, *self.marks_of_rows, *self.stems)
        return together(
            self.restore_others(), self.move_to(self.start, 0.3), *(mark.vanish() for mark in going)
        )
