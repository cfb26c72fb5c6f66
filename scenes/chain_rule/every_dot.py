"""The line with its squares: one dot's at first, and then every dot's share of the derivative."""

import numpy as np

from gdvid.equations import EQUALS, OVER, PLUS, Equation, Term, settle
from gdvid.numbers import Number, as_typed
from gdvid.planning.slopes import SLOPE_DIGITS
from gdvid.stage.axes import Axis
from gdvid.stage.element import Slot
from gdvid.stage.marks import Arrows, Curve, Dots
from gdvid.stage.motion import Motion, in_turn, staggered, together
from gdvid.stage.panels.residual_sheet import ResidualPlot
from gdvid.stage.sums import Sum
from gdvid.stage.tags import BELOW, Tag

from .plan import ChainStudy

# Of the y axis: how far a nudge is drawn, which is far more than it is.
NUDGE = 0.07


class EveryDot(ResidualPlot):
    dimmed = 1

    def __init__(self, slot: Slot, study: ChainStudy) -> None:
        super().__init__(slot, study.trace)
        self.study, self.start = study, study.trace.path[0]
        self.misses = self.worked[:, 1] - self.fit.predict(self.start, self.worked[:, 0])
        self.misses *= np.abs(self.misses) > 1e-9 * self.fit.y_spread
        self.chosen = int(
            np.lexsort((np.abs(self.worked[:, 0]), np.abs(self.misses * self.worked[:, 0])))[-1]
        )
        self.dot = self.worked[self.chosen]

    def single_out(self) -> Motion:
        parts = self.marks_of_rows, self.rings, self.stems, self.squares
        return in_turn(*(part[self.chosen].grow(0.4) for part in parts))

    def nudge(self) -> Motion:
        return self.move_to(self.start + NUDGE * self.y.span, 0.8)

    def take_in_the_pivot(self) -> Motion:
        x = Axis.over([0, self.x.low, self.x.high], margin=0.01)
        y = Axis.over([self.start[0], self.y.low, self.y.high], margin=0.01)
        going = (each.vanish() for each in (*self.squares, *self.stems))
        return together(
            self.clear_words(), self.zoom((x.low, x.high), (y.low, y.high), 0.8), *going
        )

    def lever(self) -> Motion:
        """A copy of the line swings about its intercept, and lifts a far dot's prediction most."""
        ends = np.array([0, *self.worked[:, 0], *self.xs])
        flat = np.column_stack([ends, self.predict(self.start, ends)])
        span = np.ptp([self.start[0], self.y.low, self.y.high])
        tilted = flat + np.outer(ends, (0, 2.5 * NUDGE * span / np.abs(ends).max()))
        order, rows = np.argsort(ends), slice(1, 1 + len(self.worked))
        line = Curve(self, flat[order], "model", width=4, dash=12)
        arrows = Arrows(self, np.stack([flat[rows], tilted[rows]], axis=1), "model", width=8)
        words = self.say("chain-rule.label.lever", value=as_typed(self.dot[0], self.x.span))
        tag = Tag(self, words, flat[1 + self.chosen], "data", side=BELOW)
        self.words_on_it += [line, arrows]
        swing = together(line.appear(0), line.glide(tilted[order], 1.4), arrows.grow(1.4))
        return in_turn(Dots(self, flat[:1], "model", radius=10).pop(), swing, tag.appear(0.3))

    def put_back(self) -> Motion:
        return together(self.move_to(self.start, 0.3), self.rings[self.chosen].vanish())

    def _shares(self) -> Equation:
        """Of the SSR's derivative."""
        whole = -2 * float(self.fit.residuals(self.start).sum()) if self.study.gradient else 0.0
        shares = (-2 * self.misses).tolist()
        terms = [Term("chain-rule.label.dot", share, "gradient") for share in shares]
        if self.fit.rows > len(shares):
            terms.append(Term("chain-rule.label.others", whole - sum(shares), "gradient"))
        if not whole:
            # No rounding of several shares would add up to exactly nothing.
            above = -2 * float(self.fit.residuals(self.start).clip(0).sum())
            terms = [
                Term("label.above", above, "gradient"),
                Term("label.below", -above, "gradient"),
            ]
        total = Term("label.total", whole, "gradient", digits=SLOPE_DIGITS)
        parts = [part for term in terms for part in (PLUS, term)][1:]
        return settle(Equation.of(*parts, EQUALS, total))[0]

    def name_each_share(self) -> Motion:
        tags = []
        for miss, ends in zip(self.misses, self.residuals_at(self.start, self.worked), strict=True):
            residual, share = (Number(times * miss, SLOPE_DIGITS) for times in (1, -2))
            words = self.say("chain-rule.label.share", residual=residual, value=share)
            tags.append(Tag(self, words, ends.mean(axis=0), side=self.open_side(ends[0])))
        squares = (each.appear() for each in (*self.squares, *self.stems, *self.marks_of_rows))
        return in_turn(together(*squares), staggered(*(tag.appear(0.3) for tag in tags), lag=0.5))

    def add_up(self) -> Motion:
        self.sum = Sum(self, self._shares(), point=(self.x.low, self.y.high))
        return self.sum.work_out(0.4)

    def average(self) -> Motion:
        """For a loss that is a mean."""
        count = self.fit.rows * (2 if self.fit.loss_name == "half-mse" else 1)
        mean = Term("label.tangent_slope", self.study.gradient, "gradient", digits=SLOPE_DIGITS)
        key = "chain-rule.label.twice" if count > self.fit.rows else "label.rows"
        (division,) = settle(
            Equation.of(self._shares().result, OVER, Term(key, count, "data"), EQUALS, mean)
        )
        worked = Sum(self, division, point=(self.x.low, self.y.high))
        return in_turn(self.sum.vanish(), worked.work_out())
