"""The work that each kind of descent needs to get most of the way down, as two bars."""

import numpy as np

from gdvid.equations import EQUALS, OVER, Equation, Term, settle
from gdvid.stage.axes import Axis, BareAxis
from gdvid.stage.drawing.geometry import Array
from gdvid.stage.drawing.outlines import Lines, Outline
from gdvid.stage.element import Slot
from gdvid.stage.marks import Areas
from gdvid.stage.motion import Motion, in_turn, steady, together
from gdvid.stage.plot import Plot
from gdvid.stage.questions import Choices
from gdvid.stage.sums import Sum
from gdvid.stage.tags import Plated
from gdvid.stage.text import BOTTOM_LEFT, Size, Style

from .plan import SgdStudy

THICKNESS = 0.13
# In pixels: blocks that are any narrower merge into one bar, which is never thinner than a line.
NARROWEST_BLOCK, THINNEST_BAR = 9, 4


class Bar(Areas):
    """A block for each step, as wide as the dots that the step measured."""

    def __init__(self, plot: Plot, role: str, level: float, stride: int, steps: int) -> None:
        super().__init__(plot, [(0, level), (stride, level + THICKNESS)], role, strength=1)
        self.stride, self.steps, self.taken = stride, steps, 0

    def outline(self, screen: Array) -> Outline:
        (left, bottom), (right, top) = screen
        width, edge = right - left, self.space.area.right
        spans = [(left, left + max(width * self.taken, THINNEST_BAR))][: self.taken]
        if width > NARROWEST_BLOCK:
            spans = [
                (x + 1.5, x + width - 1.5) for x in left + width * np.arange(self.taken) if x < edge
            ]
        return Lines(
            [
                np.array([(a, top), (min(b, edge), top), (min(b, edge), bottom), (a, bottom)])
                for a, b in spans
            ],
            closed=True,
        )

    def take(self, steps: int, seconds: float) -> Motion:
        before = self.taken

        def update(share: float) -> None:
            self.taken, self.stale = round(before + share * (steps - before)), True
            self.show()

        return Motion(update, seconds, steady)


class WorkBars(Plot):
    def __init__(self, slot: Slot, study: SgdStudy, mini: int, whole: int) -> None:
        """`mini` and `whole` are the dots that the two runs had measured by then."""
        say, rows, batch = (
            slot.parent.stage.say,
            study.trace.problem.rows,
            study.trace.batch_size or 1,
        )
        super().__init__(slot, Axis(0, 1.15 * mini, say("axis.visits"), whole=True), BareAxis(0, 1))
        self.mini, self.whole, self.rows = mini, whole, rows
        self.bars = (
            Bar(self, "step", 0.36, batch, mini // batch),
            Bar(self, "ink", 0.06, rows, whole // rows),
        )

    def _name(self, bar: Bar, key: str, role: str, steps: int) -> Plated:
        top = float(self.to_screen(bar.points[1])[1])
        words = self.say(key, steps=steps, count=bar.stride)
        style = Style(role, Size.VALUE, True, BOTTOM_LEFT, self.area.width - 40, shorten=True)
        return Plated(self, words, (self.area.left + 18, top - 22), style)

    def _take_in(self, visits: int, seconds: float) -> Motion:
        return self.zoom((0, 1.15 * max(visits, self.mini)), (0, 1), seconds)

    def count_the_batches(self) -> Motion:
        return in_turn(
            self.bars[0].take(self.bars[0].steps, 1.5),
            self._name(self.bars[0], "sgd.label.batches", "step", self.bars[0].steps).appear(0.3),
        )

    def guesses(self) -> Choices:
        """How many exact steps it takes, among two other counts."""
        steps = self.bars[1].steps
        counts = sorted(
            [steps, *((steps // 10, steps // 3) if steps >= 10 else (3 * steps, 10 * steps))]
        )
        labels = [self.say("sgd.label.steps", steps=count) for count in counts]
        return Choices(self, labels, (0.3 * self.mini, 0.14), counts.index(steps))

    def show_one_epoch(self) -> Motion:
        self.epoch = self._name(self.bars[1], "sgd.label.epochs", "ink", 1)
        return in_turn(
            self.bars[1].take(1, 0), self.epoch.appear(0.2), self._take_in(self.rows, 2.2)
        )

    def count_the_epochs(self) -> Motion:
        bar = self.bars[1]
        return in_turn(
            together(self.epoch.vanish(), bar.take(bar.steps, 1.6), self._take_in(self.whole, 1.6)),
            self._name(bar, "sgd.label.epochs", "ink", bar.steps).appear(0.3),
        )

    @property
    def saving(self) -> Equation:
        whole, mini = (
            Term("label.whole_visits", self.whole, "ink"),
            Term("label.mini_visits", self.mini, "step"),
        )
        return settle(
            Equation.of(
                whole, OVER, mini, EQUALS, Term("label.times", self.whole / self.mini, "ink")
            )
        )[0]

    def work_out_the_saving(self) -> Motion:
        return Sum(self, self.saving, point=(self.whole / 2, 0.7)).work_out(0.4)
