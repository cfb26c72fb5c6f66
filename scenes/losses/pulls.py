"""Each dot's pull on the line, and the cost curve whose steepness that pull is."""

import numpy as np

from gdmath import Vector
from gdvid.stage.axes import Axis, BareAxis
from gdvid.stage.drawing.geometry import Array
from gdvid.stage.drawing.shape import Layer
from gdvid.stage.element import Slot
from gdvid.stage.marks import Arrows, Curve, Dots, Segments, Tilt, tip_to_tail
from gdvid.stage.motion import Motion, Update, at_once, easing, in_turn, staggered, steady, together
from gdvid.stage.panels.fit_plot import DataPlot
from gdvid.stage.panels.names import coloured
from gdvid.stage.panels.residual_sheet import Squares
from gdvid.stage.plot import Plot
from gdvid.stage.questions import Choices
from gdvid.stage.stepping import along, stepping
from gdvid.stage.tags import ABOVE, BELOW, Tag

from .plan import ABSOLUTE, HUBER, SQUARED, STOPS, LossesStudy

ROLES = {SQUARED: "run6", ABSOLUTE: "run5", HUBER: "run2"}
# Of the y axis.
TALLEST_STACK = 0.45
# In thresholds: how far either side of the tip a dot is rocked.
ROCK = 1.6


class Tug(DataPlot):
    """The line under one loss at a time, with the outlier so many stops from its place."""

    def __init__(self, slot: Slot, study: LossesStudy) -> None:
        room = np.array([-1, 1]) * study.threshold
        super().__init__(
            slot, study.data, [*study.heights, *(study.data.y[:, None] + room).ravel()]
        )
        self.study, self.loss, self.stop = study, SQUARED, 0.0
        self.xs, self.dots = self.x.samples(2), self.waves[0]
        self.dots.radius, self.places = 12, self.points.copy()
        self.lines = {
            loss: Curve(self, [], role, width=7, layer=Layer.LINE) for loss, role in ROLES.items()
        }
        self.before = Curve(self, [], "muted", width=3, dash=12, layer=Layer.GHOST)
        self.tether = Curve(self, [], "loss", width=3, dash=8, layer=Layer.GHOST).show()
        self.square, self.squares = (
            Squares(self, [], ROLES[SQUARED], strength=0.16) for _ in range(2)
        )
        self.arrows = Arrows(self, [], "gradient", width=7)
        self.marker = Dots(self, [], "ink", radius=18, ring=True)
        self.drag_to(0)

    def _line(self, params: Vector) -> Array:
        return np.column_stack([self.xs, params[0] + params[1] * self.xs])

    def drag_to(self, stop: float) -> None:
        study, self.stop = self.study, stop
        self.places = self.places.copy()
        self.places[study.moved, 1] = along(study.heights, stop)
        params, (x, y) = along(study.lines[self.loss], stop), self.places.T
        feet = params[0] + params[1] * x
        self.residuals = y - feet
        tips = feet + study.pulls(self.loss, self.residuals)
        self.dots.set(self.places)
        self.marker.set(self.places[[study.moved]])
        self.tether.set([(x[study.moved], feet[study.moved]), self.places[study.moved]])
        self.square.set([self.tether.points])
        self.squares.set(np.stack([np.column_stack([x, feet]), self.places], axis=1))
        self.lines[self.loss].set(self._line(params))
        self.before.set(self._line(study.lines[self.loss][0]))
        self.arrows.set(np.stack([np.column_stack([x, feet]), np.column_stack([x, tips])], axis=1))

    def close_in(self) -> Motion:
        """On the dots where they first stand."""
        y = Axis.over(self.points[:, 1], margin=0.15)
        return self.zoom((self.x.low, self.x.high), (y.low, y.high), 0)

    def stack_the_pulls(self) -> Motion:
        """Copies go tip to tail in the emptier corner, with one stack for each way."""
        lengths = np.diff(self.arrows.points[..., 1])[:, 0]
        lengths *= min(TALLEST_STACK * self.y.span / (np.abs(lengths).sum() / 2 or 1), 1)
        rises = self.study.lines[self.loss][0, 1] > 0
        left, foot = (
            self.x.low + (0.86 if rises else 0.1) * self.x.span,
            self.y.low + 0.04 * self.y.span,
        )
        ends, top = np.empty_like(self.arrows.points), foot + lengths.clip(0).sum()
        for rows, start in (
            (lengths > 0, (left, foot)),
            (lengths <= 0, (left + 0.04 * self.x.span, top)),
        ):
            ends[rows] = tip_to_tail(start, np.outer(lengths[rows], (0, 1)))
        copies = Arrows(self, self.arrows.points, "gradient", width=7)
        across = left + np.array([-0.03, 0.07]) * self.x.span
        levels = Segments(
            self, [[(x, y) for x in across] for y in (foot, top)], "muted", width=2, dash=8
        )
        self.words_on_it += [copies, levels]
        return in_turn(copies.appear(0), copies.glide(ends, 1.5), levels.grow(0.4))

    def fit_with(self, loss: str) -> Motion:
        def choose() -> None:
            self.loss = loss
            self.drag_to(0)

        going = (
            mark.vanish() for mark in (*self.lines.values(), self.arrows, self.before, self.square)
        )
        return in_turn(together(*going), at_once(choose), self.lines[loss].grow(0.6))

    def name_the_lines(self, lines: dict[str, Vector]) -> Motion:
        """At the outlier's end, where they part."""
        far = int(self.study.data.x[self.study.moved, 0] > self.xs.mean())
        ends = {loss: self._line(params)[:: 1 if far else -1] for loss, params in lines.items()}
        order = sorted(ends, key=lambda loss: -ends[loss][1, 1])
        tags = (
            Tag(
                self,
                self.say(f"losses.name.{loss}"),
                (1 - at, at) @ ends[loss],
                ROLES[loss],
                side=side,
            )
            for loss, at, side in zip(order, (0.78, 0.985, 0.9), (ABOVE, ABOVE, BELOW), strict=True)
        )
        return staggered(*(tag.point_out(0.3) for tag in tags))

    def fates(self, loss: str) -> Choices:
        labels = [self.say("losses.label.gives_way"), self.say("losses.label.holds")]
        point = self.xs.mean(), self.y.low
        return Choices(self, labels, point, int(self.study.response(loss) != "follows"))

    def race(self) -> Motion:
        """Descent under each loss, from one level line."""
        race = self.study.race
        paths = {loss: run.problem.to_user(run.path) for loss, run in race.items()}

        def follow(taken: float) -> None:
            for loss, path in paths.items():
                self.lines[loss].set(self._line(along(path, min(taken, len(path) - 1)))).show()

        going = together(
            self.arrows.vanish(), self.tether.vanish(), self.before.vanish(), self.clear_words()
        )
        running = stepping(0, len(self.study.slowest.steps), follow, seconds=4)
        ends = {loss: path[-1] for loss, path in paths.items()}
        return in_turn(going, running, self.name_the_lines(ends))


class CostCurves(Plot):
    """Scaled alike, so that a steeper curve does mean a stronger pull."""

    dimmed = 1

    def __init__(self, slot: Slot, tug: Tug) -> None:
        self.tug, self.study, say = tug, tug.study, slot.parent.stage.say
        far = max((tug.study.residuals(loss)[-1] for loss in ROLES), key=abs)
        low, high = sorted([-0.45 * far, 1.12 * far])
        x = Axis(low, high, coloured(say("losses.label.residual"), "loss"))
        top = float(self.study.costs(SQUARED, self.study.residuals(SQUARED)[-1:])[0])
        top = 1.1 * max(top, abs(far))
        super().__init__(slot, x, BareAxis(-0.04 * top, top, say("losses.label.cost_axis")))
        values = np.union1d(x.samples(120), np.linspace(-3, 3, 61) * self.study.threshold)
        self.curves = {
            loss: Curve(self, np.column_stack([values, self.study.costs(loss, values)]), role)
            for loss, role in ROLES.items()
        }
        self.pulls = Arrows(self, [], "gradient")
        self.tangent = Tilt(self, [], reach=150)
        self.dot = Dots(self, [], "data", radius=12)
        self.marker = Dots(self, [], "ink", radius=18, ring=True)

    def follow(self) -> None:
        self._stand_on(self.tug.loss, self.tug.residuals[[self.study.moved]])

    def _stand_on(self, loss: str, residual: Array) -> None:
        point = np.array([residual[0], self.study.costs(loss, residual)[0]])
        steepness = self.study.pulls(loss, residual)[0] / self.study.threshold
        for mark in (self.dot, self.marker):
            mark.set([point])
        self.tangent.set([point, point + self.x.span * np.array([1, steepness])])

    def name(self, loss: str) -> Motion:
        """High on the longer arm, as far as that is in view by then."""

        def prepare() -> Update:
            points = self.curves[loss].points
            shares = np.column_stack([self.x.share(points[:, 0]), self.y.share(points[:, 1])])
            shown = points[((shares > 0.12) & (shares < 0.88)).all(axis=1)]
            end = max(shown, key=lambda point: abs(point[0]), default=points[0])
            # Huber's runs close under the absolute loss's, so its name goes beneath.
            side = BELOW if loss == HUBER else (-np.sign(end[0]), -1)
            words = self.say(f"losses.name.{loss}")
            return Tag(self, words, end, ROLES[loss], side=side).appear().interpolate

        return Motion.starting(prepare, 0.3)

    def draw(self, loss: str) -> Motion:
        faint = (curve.fade_to(0.35) for curve in self.curves.values() if curve.opacity)
        return in_turn(together(*faint, self.curves[loss].grow()), self.name(loss))

    def mark_the_dot(self) -> Motion:
        marks = together(self.dot.pop(), self.marker.pop(), self.tangent.grow(0.4))
        return in_turn(at_once(self.follow), marks)

    def close_in_on_the_tip(self) -> Motion:
        reach = 1.5 * ROCK * self.study.threshold
        going = self.marker.vanish(), self.curves[SQUARED].vanish()
        placing = at_once(
            lambda: self._stand_on(ABSOLUTE, np.array([-ROCK * self.study.threshold]))
        )
        return in_turn(
            together(self.zoom((-reach, reach), (-0.17 * reach, reach), 0.9), *going), placing
        )

    def rock(self, loss: str) -> Motion:
        """A dot crosses the tip, and leaves an arrow for its pull wherever it has been."""
        reach = ROCK * self.study.threshold
        stops = reach * np.linspace(-1, 1, 8)
        tails = np.column_stack([stops, np.full(len(stops), -0.12 * reach)])
        tips = tails - np.outer(self.study.pulls(loss, stops), (ROCK / 7.5, 0))
        old, self.pulls = self.pulls, Arrows(self, [], "gradient", width=9).show()
        self.words_on_it.append(arrows := self.pulls)

        def cross(share: float) -> None:
            self._stand_on(loss, np.array([at := reach * (2 * share - 1)]))
            arrows.set(np.stack([tails, tips], axis=1)[stops <= at])

        return in_turn(old.vanish(0.2), Motion(cross, 2.8, steady))


def drag(tug: Tug, costs: CostCurves, *, back: bool = False) -> Motion:
    def put(stop: float) -> None:
        tug.drag_to(stop)
        costs.follow()

    moving = easing(lambda: tug.stop, 0.0 if back else STOPS - 1.0, put, 0.6 if back else 3)
    return moving if back else together(tug.before.appear(), moving)
