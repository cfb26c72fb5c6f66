"""A line being scored: its misses, their squares, and two rivals to compare."""

from typing import NamedTuple

import numpy as np

from gdmath import InterceptFit, Trace, Vector
from gdvid.equations import EQUALS, OVER, PLUS, Equation, Term, settle
from gdvid.numbers import show
from gdvid.stage.drawing.shape import Layer
from gdvid.stage.element import Slot
from gdvid.stage.marks import Curve, Dots
from gdvid.stage.motion import Motion, in_turn, staggered, together
from gdvid.stage.panels.residual_sheet import ResidualPlot
from gdvid.stage.questions import Spots
from gdvid.stage.sums import Sum, is_readable
from gdvid.stage.tags import Tag

from .working import Working


class Rival(NamedTuple):
    params: Vector
    tilt: float
    ssr: float


class Scoring(ResidualPlot):
    def __init__(self, slot: Slot, trace: Trace[InterceptFit]) -> None:
        super().__init__(slot, trace)
        self.guess = trace.path[0]
        self.working = Working.of(self, self.guess)
        self.misses = self.residuals_at(self.guess, self.worked)
        self.exact, self.balanced = self._through_two_dots(), self._rival(self.fit.best, 0)
        self.rivals: list[Curve] = []

    def _residuals_of(self, params: Vector, tilt: float) -> Vector:
        return self.fit.residuals(params) - tilt * (self.data.x[:, 0] - self.middle)

    def _rival(self, params: Vector, tilt: float) -> Rival:
        return Rival(params, tilt, float(np.sum(self._residuals_of(params, tilt) ** 2)))

    def _through_two_dots(self) -> Rival:
        (x, y), (other_x, other_y) = self.worked[:2]
        tilt = (other_y - y) / (other_x - x) - self.fit.slope if other_x != x else 0.0
        return self._rival(np.array([y - self.fit.slope * x - tilt * (x - self.middle)]), tilt)

    @property
    def has_a_contest(self) -> bool:
        """Whether the line through two dots is really that, and scores clearly worse."""
        is_rounding = self.exact.ssr < 1e-12 * self.fit.rows * self.fit.y_spread**2
        is_worse = self.exact.ssr > 1.05 * self.balanced.ssr
        return bool(self.worked[0, 0] != self.worked[1, 0]) and is_worse and not is_rounding

    @property
    def improves(self) -> bool:
        return 1.02 * self.balanced.ssr < self.working.total.result.value

    def _sum(self, equation: Equation, point: Vector) -> Motion:
        return Sum(self, equation, point=point).work_out(0.4)

    def predict_for_one(self) -> Motion:
        foot = self.misses[0, 0]
        up = Curve(self, [(foot[0], self.y.low), foot], "model", width=3, dash=10)
        spot = Dots(self, [foot], "model", radius=11)
        self.reading = up, spot
        picked = together(
            self.rings[0].pop(),
            self.rings[0].pulse(0.5),
            self.marks_of_rows[0].appear(),
            self.dim_others(),
        )
        prediction = self.working.prediction
        worked = (
            Sum(self, prediction, point=foot).work_out(0.4)
            if is_readable(prediction) and not self.data.x_is_date
            else together()
        )
        return in_turn(picked, up.grow(0.4), spot.pop(0.2), worked)

    def measure_the_first(self) -> Motion:
        opening = together(self.stems[0].grow(0.5), self.clear_words())
        return in_turn(opening, self._sum(self.working.residuals[0], self.misses[0, 1]))

    def _label(self, stem: Vector, text: str) -> Motion:
        return Tag(self, text, stem.mean(axis=0), "loss", side=self.open_side(stem[0])).appear(0.3)

    def measure_the_rest(self) -> Motion:
        going = together(
            self.clear_words(), self.rings[0].vanish(), *(m.vanish() for m in self.reading)
        )
        each = (
            in_turn(
                together(
                    self.marks_of_rows[row].appear(0.2),
                    self.stems[row].grow(0.4) if row else together(),
                ),
                self._label(self.misses[row], equation.result.text),
            )
            for row, equation in enumerate(self.working.residuals)
        )
        others = (
            [self.restore_others(), self.show_residuals()]
            if self.data.rows > len(self.worked)
            else []
        )
        return in_turn(going, staggered(*each, lag=0.5), together(*others))

    @property
    def _wrong_tilt(self) -> float:
        """Makes the line lean against the data."""
        natural = self.fit.y_spread / (float(self.points[:, 0].std()) or 1.0)
        return -self.fit.slope - np.copysign(0.6 * natural, self.fit.slope)

    def swing_wrong(self) -> Motion:
        return in_turn(self.clear_words(), self.swing_to(self.fit.best, self._wrong_tilt, 1.2))

    def cancel(self) -> Motion:
        misses = self._residuals_of(self.fit.best, self._wrong_tilt)
        # They cancel exactly; summing each side apart would only add rounding.
        half = float(np.abs(misses).sum()) / 2
        above, below = Term("label.above", half, "loss"), Term("label.below", -half, "loss")
        (zero,) = settle(Equation.of(above, PLUS, below, EQUALS, Term("label.total", 0.0, "ink")))
        stems = self.residuals_at(self.params, self.worked[:0] if len(self.rest) else self.worked)
        labels = (self._label(stem, show(stem[1, 1] - stem[0, 1])) for stem in stems)
        return in_turn(together(*labels), self._sum(zero, np.array([self.middle, self.y.high])))

    def square_up(self) -> Motion:
        return together(self.clear_words(), self.show_squares(0.25), self.dim_others(0.5))

    def swing_back(self) -> Motion:
        labels = (
            self._label(self.misses[row], str(each))
            for row, each in enumerate(self.working.squares)
        )
        self.stage.sums += map(str, self.working.squares)
        return in_turn(self.swing_to(self.guess, 0, 1), staggered(*labels))

    def add_up(self) -> Motion:
        return self._sum(self.working.total, np.array([self.x.low, self.y.high]))

    def draw_rivals(self) -> Motion:
        self.rivals = [
            Curve(self, self._line_of(rival), "model", width=6, layer=Layer.LINE)
            for rival in (self.exact, self.balanced)
        ]
        going = [self.line, self.residuals, *self.stems, *self.squares]
        leaving = together(
            self.clear_words(),
            *(wave.appear() for wave in self.waves),
            *(m.vanish() for m in going),
        )
        return in_turn(leaving, staggered(*(line.grow(0.6) for line in self.rivals), lag=0.3))

    def _line_of(self, rival: Rival) -> Vector:
        heights = self.fit.predict(rival.params, self.xs) + rival.tilt * (self.xs - self.middle)
        return np.column_stack([self.xs, heights])

    def choices(self) -> Spots:
        """Each letter stands where the two lines are apart, and clear of the squares to come."""
        exact, balanced = map(self._line_of, (self.exact, self.balanced))
        shares = (0.66, 0.5) if np.abs(exact - balanced)[:, 1].argmax() else (0.2, 0.36)
        points = [
            line[0] + share * (line[1] - line[0])
            for line, share in zip((exact, balanced), shares, strict=True)
        ]
        return Spots(self, points, int(self.balanced.ssr < self.exact.ssr))

    def score(self, rival: Rival) -> Motion:
        ends = self._line_of(rival)
        is_upper = ends[0, 1] == max(
            self._line_of(each)[0, 1] for each in (self.exact, self.balanced)
        )
        words = self.say("tag.loss", loss=self.say("loss.ssr"), value=rival.ssr)
        tag = Tag(
            self,
            words,
            ends[0] + 0.02 * (ends[1] - ends[0]),
            "loss",
            side=(1, -1 if is_upper else 1),
        )
        return in_turn(self._become(rival), tag.appear(0.2))

    def _become(self, rival: Rival) -> Motion:
        """The line becomes that rival, and grows its squares."""
        if self.line.opacity:
            return self.swing_to(rival.params, rival.tilt, 1.1)
        faint = together(*(line.ghost() for line in self.rivals))
        coming = [self.line, *self.stems]
        return in_turn(
            self.swing_to(rival.params, rival.tilt, 0),
            together(faint, *(mark.appear(0.3) for mark in coming)),
            self.show_squares(0.1),
        )

    def take_the_mean(self) -> Motion:
        ssr, rows = (
            Term("loss.ssr", self.balanced.ssr, "loss"),
            Term("label.rows", self.fit.rows, "data"),
        )
        mse = Term("loss.mse", ssr.value / self.fit.rows, "loss")
        (self.mean,) = settle(Equation.of(ssr, OVER, rows, EQUALS, mse))
        going = together(self.clear_words(), *(line.vanish() for line in self.rivals))
        return in_turn(going, self._sum(self.mean, np.array([self.x.low, self.y.high])))
