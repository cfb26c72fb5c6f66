"""Each dot's pull on the line, and the cost curve whose steepness that pull is."""

import numpy as np

from gdmath import Vector
from gdvid.stage.axes import Axis, BareAxis
from gdvid.stage.drawing.geometry import Array
from gdvid.stage.drawing.shape import Layer
from gdvid.stage.element import Slot
from gdvid.stage.marks import Arrows, Curve, Dots, Tilt
from gdvid.stage.motion import Motion, at_once, easing, in_turn, staggered, together
from gdvid.stage.panels.fit_plot import DataPlot
from gdvid.stage.panels.names import coloured
from gdvid.stage.panels.residual_sheet import Squares
from gdvid.stage.plot import Plot
from gdvid.stage.questions import Choices
from gdvid.stage.stepping import along, stepping
from gdvid.stage.tags import Tag
from gdvid.stage.text import Size

from .plan import ABSOLUTE, HUBER, SQUARED, STOPS, LossesStudy

ROLES = {SQUARED: "run6", ABSOLUTE: "run5", HUBER: "run2"}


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
        self.square = Squares(self, [], "loss", strength=0.16)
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
        self.lines[self.loss].set(self._line(params))
        self.before.set(self._line(study.lines[self.loss][0]))
        self.arrows.set(np.stack([np.column_stack([x, feet]), np.column_stack([x, tips])], axis=1))

    def close_in(self) -> Motion:
        """On the dots where they first stand."""
        y = Axis.over(self.points[:, 1], margin=0.15)
        return self.zoom((self.x.low, self.x.high), (y.low, y.high), 0)

    def fit_with(self, loss: str) -> Motion:
        def choose() -> None:
            self.loss = loss
            self.drag_to(0)

        going = (
            mark.vanish() for mark in (*self.lines.values(), self.arrows, self.before, self.square)
        )
        return in_turn(together(*going), at_once(choose), self.lines[loss].grow(0.6))

    def name(self, loss: str, params: Vector) -> Motion:
        end = self._line(params)[int(self.study.data.x[self.study.moved, 0] > self.xs.mean())]
        point = end + 0.08 * (self._line(params).mean(axis=0) - end)
        return Tag(
            self, self.say(f"losses.name.{loss}"), point, ROLES[loss], size=Size.LABEL
        ).point_out(0.3)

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
        return in_turn(
            going, running, staggered(*(self.name(loss, paths[loss][-1]) for loss in race))
        )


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
        values = np.union1d(x.samples(120), [0])
        self.curves = {
            loss: Curve(self, np.column_stack([values, self.study.costs(loss, values)]), role)
            for loss, role in ROLES.items()
        }
        self.tangent = Tilt(self, [], reach=150)
        self.dot = Dots(self, [], "data", radius=12)
        self.marker = Dots(self, [], "ink", radius=18, ring=True)

    def follow(self) -> None:
        study, loss = self.study, self.tug.loss
        residual = self.tug.residuals[[study.moved]]
        point = np.array([residual[0], study.costs(loss, residual)[0]])
        steepness = study.pulls(loss, residual)[0] / study.threshold
        for mark in (self.dot, self.marker):
            mark.set([point])
        self.tangent.set([point, point + self.x.span * np.array([1, steepness])])

    def draw(self, loss: str) -> Motion:
        faint = (curve.fade_to(0.35) for curve in self.curves.values() if curve.opacity)
        shown = self.curves[loss].points[self.curves[loss].points[:, 1] < 0.85 * self.y.high]
        # Huber's runs close under the absolute loss's, so its name goes beneath.
        end = shown[np.abs(shown[:, 0]).argmax()]
        side = (-np.sign(end[0]), -1) if loss != HUBER else (0, 1)
        end = end if loss != HUBER else shown[np.abs(shown[:, 0] - 0.7 * end[0]).argmin()]
        tag = Tag(
            self, self.say(f"losses.name.{loss}"), end, ROLES[loss], side=side, size=Size.LABEL
        )
        marks = together(self.dot.pop(), self.marker.pop(), self.tangent.grow(0.4))
        return in_turn(
            together(*faint, self.curves[loss].grow()), at_once(self.follow), marks, tag.appear(0.3)
        )


def drag(tug: Tug, costs: CostCurves, *, back: bool = False) -> Motion:
    def put(stop: float) -> None:
        tug.drag_to(stop)
        costs.follow()

    moving = easing(lambda: tug.stop, 0.0 if back else STOPS - 1.0, put, 0.6 if back else 3)
    return moving if back else together(tug.before.appear(), moving)
