"""The line with its squares: one dot's at first, and then every dot's share of the derivative."""

import numpy as np

from gdvid.equations import EQUALS, OVER, PLUS, Equation, Term, settle
from gdvid.numbers import Number
from gdvid.planning.slopes import SLOPE_DIGITS
from gdvid.stage.element import Slot
from gdvid.stage.motion import Motion, in_turn, staggered, together
from gdvid.stage.panels.residual_sheet import ResidualPlot
from gdvid.stage.sums import Sum
from gdvid.stage.tags import Tag

from .plan import ChainStudy

# Of the y axis: how far a nudge is drawn, which is far more than it is.
NUDGE = 0.07


class EveryDot(ResidualPlot):
    dimmed = 1

    def __init__(self, slot: Slot, study: ChainStudy) -> None:
        super().__init__(slot, study.trace)
        self.study, self.start = study, study.trace.path[0]
        self.misses = self.worked[:, 1] - self.fit.predict(self.start, self.worked[:, 0])
        self.chosen = int(
            np.lexsort((np.abs(self.worked[:, 0]), np.abs(self.misses * self.worked[:, 0])))[-1]
        )
        self.dot = self.worked[self.chosen]

    def single_out(self) -> Motion:
        parts = self.marks_of_rows, self.rings, self.stems, self.squares
        return in_turn(*(part[self.chosen].grow(0.4) for part in parts))

    def nudge(self, *, tilting: bool = False) -> Motion:
        def update(share: float) -> None:
            lift = share * NUDGE * self.y.span
            self.tilt = tilting * lift / (np.abs(self.x.samples(2)).max())
            self.set_params(self.start + (self.tilt * self.middle if tilting else lift))

        return Motion(update, 0.8)

    def put_back(self) -> Motion:
        return together(self.move_to(self.start, 0.3), self.rings[self.chosen].vanish())

    def _shares(self) -> Equation:
        """Of the SSR's derivative."""
        whole = -2 * float(self.fit.residuals(self.start).sum()) if self.study.gradient else 0.0
        shares = (-2 * self.misses * (np.abs(self.misses) > 1e-9 * self.fit.y_spread)).tolist()
        terms = [Term("chain-rule.label.dot", share, "gradient") for share in shares]
        if self.fit.rows > len(shares):
            terms.append(Term("chain-rule.label.others", whole - sum(shares), "gradient"))
        total = Term("label.total", whole, "gradient", digits=SLOPE_DIGITS)
        parts = [part for term in terms for part in (PLUS, term)][1:]
        return settle(Equation.of(*parts, EQUALS, total))[0]

    def name_each_share(self) -> Motion:
        stems = self.residuals_at(self.start, self.worked)
        tags = (
            Tag(
                self,
                self.say(
                    "chain-rule.label.share", residual=Number(miss, term.digits), value=term.text
                ),
                ends.mean(axis=0),
                side=self.open_side(ends[0]),
            )
            for miss, term, ends in zip(self.misses, self._shares().terms, stems, strict=False)
        )
        squares = together(
            *(each.appear() for each in (*self.squares, *self.stems, *self.marks_of_rows))
        )
        return in_turn(squares, staggered(*(tag.appear(0.3) for tag in tags), lag=0.5))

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
