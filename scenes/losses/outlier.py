"""A point that is dragged away, and the lines that answer it."""

import math
from dataclasses import replace
from functools import partial

import numpy as np

from gdmath import Vector
from gdvid.numbers import show
from gdvid.stage.axes import Axis
from gdvid.stage.cards import Table
from gdvid.stage.drawing.geometry import Array
from gdvid.stage.drawing.shape import Layer
from gdvid.stage.element import Slot
from gdvid.stage.marks import Curve, Dots, Segments
from gdvid.stage.motion import Motion, at_once, in_turn, staggered, together
from gdvid.stage.panels.fit_plot import dot_radius, points_of
from gdvid.stage.plot import Plot
from gdvid.stage.stepping import Follower, along, stepping
from gdvid.stage.tags import Plated, spread_out
from gdvid.stage.text import LEFT, RIGHT, Size, Style

from .plan import ABSOLUTE, HUBER, LOSSES, SMALL_MOVES, SQUARED, STOPS, LossesStudy

ROLES = {SQUARED: "model", ABSOLUTE: "rate", HUBER: "step"}
NAME_PITCH = 42
# The share of the x axis that is added for the lines' names.
NAME_ROOM = 0.26
# And for a ring round the leftmost dot to stay clear of the tick labels.
RING_ROOM = 0.05


def drag(*followers: Follower, back: bool = False) -> Motion:
    """Through the stops. Followers are told how many have been passed."""

    def update(share: float) -> None:
        for follower in followers:
            follower((STOPS - 1) * (1 - share if back else share))

    return Motion(update, 1.0 if back else 3.5)


class OutlierPlot(Plot):
    def __init__(self, slot: Slot, study: LossesStudy) -> None:
        self.study, data = study, study.data
        others = np.arange(data.rows) != study.moved
        x = Axis.over(data.x[:, 0], data.x_names[0], dates=data.x_is_date)
        self.xs = x.samples(2)
        # The lines are named at their right ends, which must therefore be on the plot.
        tips = [lines @ (1, x.high) for lines in study.lines.values()]
        y = Axis.over(np.concatenate([data.y, study.heights, *tips]), data.y_name, 0.12)
        wide = replace(x, low=x.low - RING_ROOM * x.span, high=x.high + NAME_ROOM * x.span)
        super().__init__(slot, wide, y)
        self.radius = dot_radius(data.rows)
        self.dots = Dots(self, points_of(data)[others], "data", radius=self.radius)
        self.places = np.column_stack([data.x[study.moved].repeat(STOPS), study.heights])
        self.point = Dots(self, self.places[:1], "data", radius=self.radius)
        self.halo = Dots(self, self.places[:1], "ink", radius=self.radius + 6, ring=True)
        self.residual = Segments(self, [], "loss", width=4.5, dash=9, layer=Layer.GHOST)
        self.fits = study.lines
        # Huber's line often lies on the absolute loss's, and its dashes let both be seen.
        self.lines = {
            loss: Curve(self, [], role, width=7, dash=22 * (loss == HUBER), layer=Layer.LINE)
            for loss, role in ROLES.items()
        }
        self.before = Curve(self, [], "muted", width=3, strength=0.7)
        style = Style("muted", Size.LABEL, False, LEFT, 0.19 * self.area.width, shorten=True)
        self.before_name = Plated(self, self.say("losses.label.before"), self.area.centre, style)
        self.loss = SQUARED

    def ends(self, line: Vector) -> Array:
        return np.column_stack([self.xs, line[0] + line[1] * self.xs])

    def show_data(self) -> Motion:
        return in_turn(self.appear(), together(self.dots.pop(0.6), self.point.pop(0.6)))

    def fit_with(self, loss: str) -> Motion:
        """That loss's line for the unmoved points. A thin copy will stay where it was."""

        def switch() -> None:
            self.loss = loss
            self.before.set(self.ends(self.fits[loss][0]))
            self.follow(0)

        marks = self.before.appear(), self.halo.appear(), self.residual.appear()
        return in_turn(at_once(switch), self.lines[loss].grow(0.9), together(*marks))

    def name_before(self, loss: str) -> Motion:
        """At the thin copy's right end, unless the line still covers it."""
        if self.study.response(loss) in SMALL_MOVES:
            return together()
        x, y = self.to_screen(self.ends(self.fits[loss][0])[-1])
        level = float(np.clip(y, self.area.top + 22, self.area.bottom - 26))
        return self.before_name.set(at=(x + 14, level)).appear()

    def put_back(self, *followers: Follower) -> Motion:
        marks = *self.lines.values(), self.before, self.before_name, self.residual
        back = drag(self.follow, *followers, back=True)
        return in_turn(back, together(*(mark.vanish() for mark in marks)))

    def follow(self, stops: float) -> None:
        point, line = along(self.places, stops), along(self.fits[self.loss], stops)
        self.point.set([point])
        self.halo.set([point])
        self.lines[self.loss].set(self.ends(line))
        self.residual.set([[(point[0], line[0] + line[1] * point[0]), tuple(point)]])

    def line_up(self) -> Motion:
        """All three lines, at the start that their runs share."""
        marks = *self.lines.values(), self.before, self.before_name, self.residual
        away = together(*(mark.vanish() for mark in marks))
        start = [at_once(partial(self.follow_run, loss, 0)) for loss in LOSSES]
        return in_turn(away, *start, together(*(line.grow() for line in self.lines.values())))

    def follow_run(self, loss: str, taken: float) -> None:
        run = self.study.race[loss]
        self.lines[loss].set(self.ends(run.problem.to_user(along(run.path, taken))))

    def name_lines(self) -> Motion:
        """At their right ends, pushed apart where the lines end together."""
        room = self.area.padded(-8)
        ends = {
            loss: float(self.to_screen(line.points[-1])[1]) for loss, line in self.lines.items()
        }
        order = sorted(ends, key=ends.__getitem__)
        wanted = np.array([ends[loss] for loss in order])
        levels = spread_out(wanted, self.area.top, self.area.bottom, NAME_PITCH)
        names = []
        for loss, level in zip(order, levels.tolist(), strict=True):
            style = Style(ROLES[loss], Size.LABEL, True, RIGHT, 0.25 * room.width, shorten=True)
            names.append(Plated(self, self.say(f"losses.row.{loss}"), (room.right, level), style))
        return staggered(*(name.appear() for name in names))


class Standings(Table):
    """For each loss: the slope before the drag, and the slope and steps of its run since."""

    def __init__(self, slot: Slot, study: LossesStudy) -> None:
        say, self.study = slot.parent.stage.say, study
        headings = "loss", "before", "now", "steps"
        columns = [(say(f"losses.heading.{heading}"), "ink") for heading in headings]
        super().__init__(slot, columns, len(LOSSES), first=0.85)
        for loss in LOSSES:
            self.follow_run(loss, 0)

    def follow_run(self, loss: str, taken: float) -> None:
        run, steps = self.study.race[loss], math.ceil(taken)
        now = run.problem.to_user(along(run.path, taken))
        slopes = self.study.lines[loss][0, 1], now[1]
        name = self.say(f"losses.row.{loss}")
        self.set_row(LOSSES.index(loss), name, *map(show, slopes), show(steps))


def race(study: LossesStudy, plot: OutlierPlot, standings: Standings) -> Motion:
    """The three runs, step for step, until the longest has ended."""

    def follow(taken: float) -> None:
        for loss, run in study.race.items():
            for panel in (plot, standings):
                panel.follow_run(loss, min(taken, len(run.steps)))

    return stepping(0, max(len(run.steps) for run in study.race.values()), follow, seconds=6.5)
