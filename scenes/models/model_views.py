"""A model among its data: a curve for one x column, a surface for two, a diagonal for more."""

from collections.abc import Callable

import numpy as np

from gdmath import Fit, Outcome, Trace, Vector
from gdvid.script.vocabulary import short_name
from gdvid.stage.axes import Axis
from gdvid.stage.drawing.geometry import Array
from gdvid.stage.drawing.shape import Layer
from gdvid.stage.element import Slot
from gdvid.stage.marks import Areas, Curve, Dots, Segments
from gdvid.stage.motion import Motion, easing, in_turn, together
from gdvid.stage.panels.fit_plot import FitPlot, dot_radius
from gdvid.stage.panels.names import sample_note
from gdvid.stage.plot import Plot
from gdvid.stage.stepping import along
from gdvid.stage.view3d import Pose, View3D

MOST_DOTS = 150
MESH = 9
FIRST_POSE, LAST_POSE = Pose(18, 28), Pose(32, 14)


def taking_in(y: Array, predicted: Array) -> Array:
    """The observed values, and the predictions as far as they leave those a fair share of room."""
    room = 0.5 * float(np.ptp(y)) or abs(float(y[0])) or 1.0
    return np.append(y, np.clip(predicted, y.min() - room, y.max() + room))


class CurveView(FitPlot):
    def show_model(self) -> Motion:
        return together(self.show_line(), self.show_residuals())

    def flex(self, follower: Callable[[Vector], object]) -> Motion:
        """Each of the last two parameters goes up and comes back, to show what it does."""
        start, moves = self.trace.path[0], []

        def put(params: Vector) -> None:
            self.set_params(params)
            follower(params)

        for index in range(len(start))[-2:]:
            bent = start + np.eye(len(start))[index] * (
                0.5 if self.fit.standardized else 0.5 * start[index]
            )
            moves += [easing(lambda: self.params, end, put, 0.6) for end in (bent, start)]
        return in_turn(*moves)

    def conclude(self) -> Motion:
        return together() if self.trace.outcome is Outcome.CONVERGED else self.show_best()


class SurfaceView(View3D):
    def __init__(self, slot: Slot, trace: Trace[Fit]) -> None:
        self.trace, self.fit = trace, trace.problem
        data = self.sample = self.fit.data.sample(MOST_DOTS)
        x = Axis.over(data.x[:, 0], data.x_names[0], dates=data.x_is_date)
        y = Axis.over(data.x[:, 1], data.x_names[1])
        sides = np.linspace(data.x.min(axis=0), data.x.max(axis=0), MESH).T
        self.floor = np.stack(np.meshgrid(*sides), axis=-1)
        ends = np.array([self.fit.predict(params, self.floor) for params in trace.path[[0, -1]]])
        z = Axis.over(taking_in(data.y, ends), data.y_name)
        super().__init__(slot, x, y, z, FIRST_POSE)

        self.points = np.column_stack([data.x, data.y])
        self.sheet = Areas(self, [], "model", strength=0.14, layer=Layer.CURVE)
        self.mesh = Segments(self, [], "model", width=2.5, strength=0.8, layer=Layer.CURVE)
        width = 3 if data.rows <= 60 else 1.5
        self.stems = Segments(self, [], "loss", width=width, strength=0.8, layer=Layer.GHOST)
        self.dots = Dots(self, self.points, "data", radius=dot_radius(data.rows))
        sample_note(self, self.fit.data, data.rows).show()
        self.follow(0)

    def _lifted(self, params: Vector, x: Array) -> Array:
        return np.concatenate([x, self.fit.predict(params, x)[..., None]], axis=-1)

    def _inside(self, pieces: Array) -> Array:
        """Those that lie wholly between the floor and the ceiling."""
        heights = pieces[..., 2]
        inside: Array = pieces[((heights >= self.low[2]) & (heights <= self.high[2])).all(axis=1)]
        return inside

    def follow(self, taken: float) -> None:
        params = along(self.trace.path, taken)
        net = self._lifted(params, self.floor)
        cells = np.stack([net[:-1, :-1], net[1:, :-1], net[1:, 1:], net[:-1, 1:]], axis=2)
        threads = [np.stack([each[:-1], each[1:]], axis=2) for each in (net, net.swapaxes(0, 1))]
        self.sheet.set(self._inside(cells.reshape(-1, 4, 3)))
        self.mesh.set(self._inside(np.reshape(threads, (-1, 2, 3))))
        feet = np.clip(self._lifted(params, self.sample.x), self.low, self.high)
        self.stems.set(np.stack([feet, self.points], axis=1))

    def show_data(self) -> Motion:
        return in_turn(self.appear(), self.dots.pop(0.8))

    def show_model(self) -> Motion:
        return in_turn(together(self.mesh.appear(1), self.sheet.appear(1)), self.stems.appear())

    def conclude(self) -> Motion:
        return self.turn_to(LAST_POSE, 2)


class DiagonalView(Plot):
    """Observed against predicted: a dot on the diagonal is predicted exactly."""

    def __init__(self, slot: Slot, trace: Trace[Fit]) -> None:
        self.trace, self.fit, say = trace, trace.problem, slot.parent.stage.say
        data = self.sample = self.fit.data.sample(MOST_DOTS)
        values = taking_in(data.y, self.fit.predict(trace.path[0], data.x))
        name = short_name(data.y_name)
        x, y = (Axis.over(values, say(f"models.label.{k}", y=name)) for k in ("across", "up"))
        super().__init__(slot, x, y)
        self.diagonal = Curve(self, [(x.low, x.low), (x.high, x.high)], "model")
        self.stems = Segments(self, [], "loss", width=2, strength=0.6, layer=Layer.GHOST)
        self.dots = Dots(self, [], "data", radius=dot_radius(data.rows))
        sample_note(self, self.fit.data, data.rows).show()
        self.follow(0)

    def follow(self, taken: float) -> None:
        predicted = self.fit.predict(along(self.trace.path, taken), self.sample.x)
        self.dots.set(np.column_stack([predicted, self.sample.y]))
        self.stems.set(np.stack([np.column_stack([predicted, predicted]), self.dots.points], 1))

    def show_data(self) -> Motion:
        return in_turn(self.appear(), self.dots.pop(0.8))

    def show_model(self) -> Motion:
        return in_turn(self.diagonal.grow(1), self.stems.grow())

    def conclude(self) -> Motion:
        return together()


def view_of(slot: Slot, trace: Trace[Fit]) -> CurveView | SurfaceView | DiagonalView:
    columns = trace.problem.data.x.shape[1]
    if columns == 1:
        return CurveView(slot, trace)
    return SurfaceView(slot, trace) if columns == 2 else DiagonalView(slot, trace)
