"""The loss curve, found by trying one intercept after another."""

import numpy as np

from gdmath import Trace, round_down
from gdvid.stage.drawing.geometry import Array
from gdvid.stage.drawing.shape import Layer
from gdvid.stage.element import Slot
from gdvid.stage.marks import Areas, Dots
from gdvid.stage.motion import Motion, Update, at_once, easing, in_turn, together
from gdvid.stage.panels.loss_curve import LossCurve
from gdvid.stage.panels.residual_sheet import ResidualPlot
from gdvid.stage.plot import ScreenSpace
from gdvid.stage.questions import Spots
from gdvid.stage.tags import ABOVE, Tag

BAR_WIDTH = 44


def tried_values(trace: Trace, low: float, high: float) -> Array:
    """Round steps from the start, across the bottom and up the other side."""
    start, spacing = trace.path[0, 0], round_down((high - low) / 9)
    values = start + (1 if start <= trace.problem.best[0] else -1) * spacing * np.arange(30)
    values[np.abs(values) < 1e-9 * spacing] = 0
    return values[(values >= low) & (values <= high)]


class Trials(LossCurve):
    def __init__(self, slot: Slot, fit: ResidualPlot) -> None:
        super().__init__(slot, fit.trace)
        self.fit, self.tries = fit, self.on_curve(tried_values(fit.trace, self.x.low, self.x.high))
        self.dots = [
            Dots(self, [point], "loss", radius=11, layer=Layer.LINE) for point in self.tries
        ]
        self.lowest = int(self.tries[:, 1].argmin())
        self.handle = Dots(fit, [], "model", radius=13).show()
        self.overlay = ScreenSpace(Slot(self, self.stage.frame)).show()

    def slide_line(self, number: int, seconds: float = 0.8) -> Motion:
        return easing(
            lambda: float(self.fit.params[0]), self.tries[number, 0], self._set_line, seconds
        )

    def _set_line(self, intercept: float) -> None:
        """A handle marks the intercept, if the plot reaches to where x is 0."""
        self.fit.set_intercept(intercept)
        self.handle.set([(0, intercept)])

    def _bar(self, number: int, squares: Array) -> Array:
        """The squares as slices of one bar, each as tall as its share of their area."""
        x, loss = self.tries[number]
        (middle, foot), (_, top) = self.to_screen(np.array([(x, max(self.y.low, 0)), (x, loss)]))
        areas = (squares[:, 1, 1] - squares[:, 0, 1]) ** 2
        levels = foot + (top - foot) * np.cumsum([0, *areas]) / (areas.sum() or 1)
        gap = 1.5 * (len(areas) < 13)
        left, right = middle - BAR_WIDTH / 2, middle + BAR_WIDTH / 2
        lows, highs = levels[:-1] - gap, np.minimum(levels[1:] + gap, levels[:-1] - gap)
        return np.array(
            [
                [(left, a), (left, b), (right, b), (right, a)]
                for a, b in zip(lows, highs, strict=True)
            ]
        )

    def stack(self, number: int, seconds: float = 1.4) -> Motion:
        """Copies of the squares fly across, and pile up over their intercept."""
        self.pile = pile = Areas(self.overlay, [], "loss", strength=0.4, layer=Layer.FLYING_PLATE)

        def prepare() -> Update:
            fit = self.fit
            stems = fit.to_screen(fit.residuals_at(fit.params, fit.measured))
            squares = np.clip(fit.squares[0].corners(stems), fit.area[:2], fit.area[2:])
            bar = self._bar(number, fit.squares[0].corners(stems))
            return lambda share: pile.set(squares + share * (bar - squares)).show()

        return Motion.starting(prepare, seconds)

    def top_off(self, number: int) -> Motion:
        """The bar leaves the ball at its top."""
        return together(self._land(number), self.pile.vanish(0.6))

    def _land(self, number: int) -> Motion:
        there = at_once(
            lambda: self.put_ball(self.tries[number]), self.dots[number].show, self.drop.show
        )
        return in_turn(there, self.ball.pop(0.25))

    def label(self, number: int) -> Motion:
        words = self.say("tag.loss", value=self.tries[number, 1])
        return Tag(self, words, self.tries[number], "loss").appear(0.3)

    def try_slowly(self, number: int) -> Motion:
        return in_turn(
            together(self.clear_words(), self.slide_line(number, 0.6)),
            self.stack(number, 0.8),
            self.top_off(number),
        )

    def try_quickly(self, numbers: range) -> Motion:
        return in_turn(
            *(in_turn(self.slide_line(n, 0.22), self._land(n).lasting(0.1)) for n in numbers)
        )

    def choices(self) -> Spots:
        """For the last intercept: back up where it really is, level with the lowest, or lower."""
        (x, loss), least = self.tries[-1], self.tries[self.lowest, 1]
        return Spots(self, [(x, loss), (x, (least + loss) / 2), (x, self.y.low)], answer=0)

    def find_the_bottom(self) -> Motion:
        tag = Tag(self, self.say("tag.lowest"), self.bottom, side=ABOVE)
        sliding = together(self._roll_to(self.bottom[0], 1), *(dot.ghost() for dot in self.dots))
        return in_turn(sliding, tag.appear(0.3))

    def start_afresh(self) -> Motion:
        """Only the curve, and the ball back at the first guess."""
        going = (*self.fit.squares, *self.dots)
        return together(
            self.clear_words(),
            *(mark.vanish() for mark in going),
            self.drop.appear(),
            self._roll_to(self.tries[0, 0], 1),
        )

    def _roll_to(self, value: float, seconds: float) -> Motion:
        def put(at: float) -> None:
            self.put_ball(self.on_curve(at))
            self._set_line(at)

        return easing(lambda: float(self.ball.points[0, 0]), value, put, seconds)
