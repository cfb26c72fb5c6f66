"""Standardizing a column, drawn on the data and worked for one point."""

from itertools import product

import numpy as np

from gdmath import Outcome, Trace
from gdvid.equations import EQUALS, OVER, Equation, Term, settle
from gdvid.numbers import MINUS, exactly, rounded_down, show
from gdvid.script.facts import RunFacts
from gdvid.stage.cards import ReadOut, SumCard
from gdvid.stage.clearing import Obstacles, Spot, centres, words_in
from gdvid.stage.drawing.geometry import Box, Point
from gdvid.stage.drawing.shape import Layer
from gdvid.stage.element import Element, Slot
from gdvid.stage.marks import Areas, Arrow, Curve
from gdvid.stage.motion import Motion, at_once, in_turn, together
from gdvid.stage.panels.fit_plot import FitPlot
from gdvid.stage.stepping import along
from gdvid.stage.tags import AFTER, Plated, Tag
from gdvid.stage.text import Size, Style

from .plan import ScalingStudy


class SharedFitPlot(FitPlot):
    """The data in its own units, with the line of either run."""

    def __init__(self, slot: Slot, study: ScalingStudy) -> None:
        super().__init__(slot, study.raw)
        self.study = study
        self.standardized_path = study.fit.to_user(study.trace.path)

    def follow_standardized(self, taken: float) -> None:
        self.set_params(along(self.standardized_path, taken))

    def start_again(self) -> Motion:
        return in_turn(at_once(lambda: self.follow_standardized(0)), self.show_line())

    def compare_with_best(self) -> Motion:
        known = len(self.children)
        motion = together() if self.trace.outcome is Outcome.CONVERGED else self.show_best()
        self.comparison = self.children[known:]
        return motion

    def clear_lines(self) -> Motion:
        return together(*(element.vanish() for element in (self.line, *self.comparison)))


class RunCard(ReadOut):
    """A run's steps so far, its rate, and the rate that it may not exceed."""

    def __init__(self, slot: Slot, run: Trace, label: str) -> None:
        super().__init__(
            slot, (label, "step"), ("label.rate", "rate"), ("scaling.label.limit", "rate")
        )
        self.rate, self.limit = exactly(run.learning_rate), rounded_down(run.stable_limit)
        self.steps = RunFacts(run).race_steps
        self.follow(0)

    def follow(self, taken: float) -> None:
        self.set(show(min(int(taken), self.steps)), str(self.rate), str(self.limit))


class Standardizing:
    """The x column's mean and standard deviation, and what they make of its largest value."""

    def __init__(self, plot: FitPlot, first: Slot, second: Slot, study: ScalingStudy) -> None:
        self.plot, self.cards = plot, (SumCard(first), SumCard(second))
        self.mean, self.spread = float(study.fit.x_centres[0]), float(study.fit.x_scales[0])
        self.point = plot.points[np.argmax(plot.points[:, 0])]
        self.drawn: list[Element] = [*self.cards]

    def equations(self) -> list[Equation]:
        x = float(self.point[0])
        value = Term("label.days" if self.plot.data.x_is_date else "scaling.label.value", x, "data")
        mean = Term("scaling.label.mean", self.mean, "ink")
        centred = Term("scaling.label.centred", x - self.mean, "data")
        spread = Term("scaling.label.spread", self.spread, "muted")
        scaled = Term("scaling.label.scaled", centred.value / self.spread, "data")
        return settle(
            Equation.of(value, MINUS, mean, EQUALS, centred),
            Equation.of(centred, OVER, spread, EQUALS, scaled),
        )

    def subtract_mean(self) -> Motion:
        plot, y = self.plot, self.plot.y
        line = Curve(plot, plot.upright_at(self.mean), "ink", width=3, dash=12)
        words, foot = plot.say("scaling.label.mean"), (self.mean, y.low + 0.08 * y.span)
        tag = Tag(plot, words, foot, side=AFTER, size=Size.LABEL)
        ring = plot.ring([self.point])
        arrow = Arrow(plot, [(self.mean, self.point[1]), self.point], "data", width=5)
        self.drawn += [line, tag, ring, arrow]
        marks = in_turn(line.grow(0.6), together(tag.appear(), ring.pop()), arrow.grow(0.6))
        return in_turn(marks, self.cards[0].work_out(self.equations()[0]))

    def divide_by_spread(self) -> Motion:
        left, right = self.mean - self.spread, self.mean + self.spread
        band = Areas(
            self.plot, [self.plot.band(left, right)], "muted", strength=0.14, layer=Layer.SURFACE
        )
        words, style = self.plot.say("scaling.label.spread"), Style("muted", Size.LABEL, bold=True)
        tag = Plated(self.plot, words, self.plot.area.centre, style)
        tip, at = self._clearest_place(tag.box)
        tag.set(at=at)
        arrow = Arrow(self.plot, [(self.mean, tip[1]), tip], "muted", width=5)
        self.drawn += [band, arrow, tag]
        division = self.cards[1].work_out(self.equations()[1], {0: self.cards[0].result})
        return in_turn(together(band.appear(), arrow.grow()), tag.appear(), division)

    def _clearest_place(self, label: Box) -> tuple[Point, Point]:
        """The tip of an arrow from the mean to the band's edge, and its label's centre above it."""
        plot, half = self.plot, np.array([label.width, label.height]) / 2
        dots, room = plot.to_screen(plot.points), plot.area.padded(*(-half - 12))
        middle, level = plot.to_screen(np.array([self.mean, self.point[1]]))
        # The whole width: a label level with the point's own arrow would seem to name that one.
        taken = [*words_in(plot), Box(plot.area.left, level - 24, plot.area.right, level + 24)]
        spots = []
        for side, share in product((1, -1), np.linspace(0.06, 0.84, 27).tolist()):
            tip = self.mean + side * self.spread, plot.y.low + share * plot.y.span
            x, y = plot.to_screen(np.array(tip))
            at = np.clip([middle + side * (half[0] + 14), y - half[1] - 20], room[:2], room[2:])
            arrow = Box(min(x, middle), y, max(x, middle), y)
            box = Box(*(at - half), *(at + half)).joined(arrow).padded(4, 6)
            spots.append(Spot((tip, tuple(at)), box))
        return Obstacles(taken, [centres(dots)], margin=(10, 8)).clearest(spots)

    def vanish(self) -> Motion:
        return together(*(element.vanish() for element in self.drawn))
