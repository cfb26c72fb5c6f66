"""The data and the model drawn through it, always in the user's units."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product

import numpy as np
from numpy.typing import ArrayLike

from gdmath import Dataset, Fit, InterceptFit, LineFit, Outcome, Trace, Vector
from gdvid.script import Words
from gdvid.stage.axes import Axis
from gdvid.stage.clearing import Obstacles, Spot, centres, words_in
from gdvid.stage.drawing.geometry import Array, Point
from gdvid.stage.drawing.outlines import crossings
from gdvid.stage.drawing.shape import Layer
from gdvid.stage.element import Panel, Slot
from gdvid.stage.marks import Curve, Dots, Exit, Mark, Segments
from gdvid.stage.motion import Motion, at_once, easing, in_turn, staggered, together
from gdvid.stage.panels import needs
from gdvid.stage.panels.names import line_equation, sample_note
from gdvid.stage.plot import WIDEST_RING, Plot
from gdvid.stage.stepping import along
from gdvid.stage.tags import Tag
from gdvid.stage.text import Size

MOST_DOTS = 2000
MOST_RESIDUALS = 120
# Up to this many rows, each dot is big and its residual dashed.
FEW_ROWS = 12
WAVES = 4
CORNERS = (0, 0), (1, 0), (0, 1), (1, 1)


def dot_radius(count: int) -> float:
    return 14 if count <= FEW_ROWS else 9 if count <= 60 else 6 if count <= 400 else 4


def points_of(data: Dataset) -> Array:
    return np.column_stack([data.x[:, 0], data.y])


def draw_best(plot: Plot, curve: Array, name_at: Array, key: str = "tag.best") -> Motion:
    line = Curve(plot, curve, "ink", width=3, dash=12, layer=Layer.LINE)
    return in_turn(line.grow(), Tag(plot, plot.say(key), name_at, size=Size.LABEL).point_out())


class DataPlot(Plot):
    """A fair sample of the rows. `also` are more values for the y axis to take in."""

    def __init__(self, slot: Slot, data: Dataset, also: ArrayLike = ()) -> None:
        self.data, self.sample = data, data.sample(MOST_DOTS)
        self.points = points_of(self.sample)
        x = Axis.over(self.points[:, 0], data.x_names[0], 0.07, dates=data.x_is_date)
        y = Axis.over(np.concatenate([self.points[:, 1], np.ravel(also)]), data.y_name, 0.1)
        super().__init__(slot, x, y)

        self.few = data.rows <= FEW_ROWS
        self.radius = dot_radius(self.sample.rows)
        crowded = self.sample.rows > 60
        shuffled = self.points[np.random.default_rng(0).permutation(len(self.points))]
        # Waves come on one after another, and show density where they overlap.
        waves = np.array_split(shuffled, WAVES) if crowded else [self.points]
        layer, strength = (Layer.CLOUD, 0.45) if crowded else (Layer.POINT, 1)
        self.waves = [
            Dots(self, wave, "data", radius=self.radius, strength=strength, layer=layer)
            for wave in waves
        ]
        self.note = sample_note(self, data, self.sample.rows)

    def show_data(self) -> Motion:
        waves = [wave.pop(0.6) if len(self.waves) == 1 else wave.appear() for wave in self.waves]
        return together(self.appear(), staggered(*waves, lag=0.2), self.note.appear())

    def ring(self, points: ArrayLike) -> Dots:
        return Dots(self, points, "ink", radius=min(self.radius + 7, WIDEST_RING), ring=True)


class LineName(Tag):
    """Beside its line, or, if it would hide data there, in the emptiest corner."""

    def __init__(self, plot: "FitPlot", words: Words | str, point: Point, side: Point) -> None:
        super().__init__(plot, words, point, "model", side=side)
        self.plot = plot

    def place(self) -> Tag:
        super().place()
        dots = centres(self.plot.to_screen(self.plot.points))
        margin = 7 + self.plot.radius, 5 + self.plot.radius
        if not crossings(dots, self.box.padded(*margin)):
            return self
        style, room = self.style, self.plot.area.padded(-16, -10)
        spots = [Spot((self.at, style), self.box)]
        # On two lines it fits a corner that is too narrow for one.
        for width, corner in product((style.width, 0.66 * self.box.width), CORNERS):
            self.set(at=room.at(*corner), style=replace(style, anchor=corner, width=width))
            spots.append(Spot((self.at, self.style), self.box))
        drawn = [dots, *filter(None, [self.plot.line.figure.outline])]
        at, style = Obstacles(words_in(self.plot, self), drawn, margin).clearest(spots)
        self.set(at=at, style=style)
        return self


class FitPlot(DataPlot):
    """The data, the model at `params`, and its residuals. `follow` keeps it in step with a run."""

    def __init__(self, slot: Slot, trace: Trace[Fit], *, also_lines: Sequence[Vector] = ()) -> None:
        """The y axis makes room for the run's first line, the best one, and `also_lines`."""
        needs.ONE_COLUMN.check(self, trace)
        self.trace, self.fit = trace, trace.problem
        ends = [] if self.fit.optimum is None else [self.fit.optimum]
        if trace.outcome is Outcome.HOVERING:
            ends.append(trace.path[-1])
        heights = [self._in_view(params) for params in (trace.path[0], *also_lines)]
        heights += [self._in_view(params, whole=True) for params in ends]
        super().__init__(slot, self.fit.data, np.concatenate(heights))
        straight = type(self.fit) in (InterceptFit, LineFit)
        self.kind = "fit" * straight
        self.xs = self.x.samples(2 if straight else 120)
        self.measured = points_of(self.sample.sample(MOST_RESIDUALS))
        self.shows_every_residual = len(self.measured) == self.data.rows
        width, dash, strength = (4.5, 9, 1.0) if self.few else (2, 0, 0.6)
        self.residuals = Segments(
            self, [], "loss", width=width, dash=dash, strength=strength, layer=Layer.GHOST
        )
        self.line = Curve(self, [], "model", width=7, layer=Layer.LINE)
        self.exit = Exit(self, [], "model").show()
        self.set_params(trace.path[0])

    def _in_view(self, params: Vector, *, whole: bool = False) -> Array:
        """What the y axis takes in of a line, short of squeezing the data into a strip."""
        sample = self.fit.data.sample(MOST_DOTS)
        left = float(sample.x.min())
        # Where the axis starts at zero, the intercept is to be seen on it.
        left = 0.0 if Axis.over(sample.x).low == 0 else left
        xs = [left, float(sample.x.max())]
        tilts = type(self.fit) is LineFit and sample.rows > FEW_ROWS
        if tilts and not whole:
            # A line that is free to tilt may run off the plot, as long as its middle shows.
            xs = [float(sample.x.mean())]
        heights = self.fit.predict(params, xs)
        room = 0.7 * float(np.ptp(sample.y)) or self.fit.y_spread * 2
        return np.clip(np.nan_to_num(heights), sample.y.min() - room, sample.y.max() + room)

    def become(self, other: Panel) -> Motion:
        if not isinstance(other, FitPlot):
            return together(super().become(other), self.put_away())
        return together(super().become(other), self.line.glide(other.line.points), self.put_away())

    def put_away(self) -> Motion:
        """All but the data and the line."""
        kept = [*self.waves, self.line]
        return together(
            *(m.vanish() for m in self.children if isinstance(m, Mark) and m not in kept)
        )

    def predict(self, params: Vector, x: Array) -> Array:
        return self.fit.predict(params, x)

    def curve_at(self, params: Vector) -> Array:
        return np.column_stack([self.xs, self.predict(params, self.xs)])

    def residuals_at(self, params: Vector, points: Array) -> Array:
        """Segments from the model to each point."""
        predicted = np.column_stack([points[:, 0], self.predict(params, points[:, 0])])
        return np.stack([predicted, points], axis=1)

    def set_params(self, params: ArrayLike) -> None:
        self.params = np.array(params, float, ndmin=1)
        curve = self.curve_at(self.params)
        self.line.set(curve)
        if self.residuals.opacity:
            self.residuals.set(self.residuals_at(self.params, self.measured))
        # When the whole model is above or below the plot, an arrow points to it.
        gone = curve[:, 1].min() > self.y.high or curve[:, 1].max() < self.y.low
        middle = self.x.low + self.x.span / 2, self.y.low + self.y.span / 2
        self.exit.set([middle, (middle[0], curve[0, 1])] if gone else [])

    def set_intercept(self, intercept: float) -> None:
        self.set_params([intercept])

    def follow(self, taken: float) -> None:
        self.set_params(along(self.trace.path, taken))

    def move_to(self, params: ArrayLike, seconds: float = 1.0) -> Motion:
        return easing(lambda: self.params, np.asarray(params, float), self.set_params, seconds)

    def show_line(self) -> Motion:
        return self.line.grow(0.9)

    def show_residuals(self) -> Motion:
        measure = at_once(lambda: self.residuals.set(self.residuals_at(self.params, self.measured)))
        return in_turn(measure, self.residuals.grow(0.7))

    def show_all(self) -> Motion:
        return in_turn(self.show_data(), together(self.show_line(), self.show_residuals()))

    def show_best(self) -> Motion:
        """The exact fit, dashed, for comparison."""
        if self.fit.optimum is None:
            return together()
        best = self.curve_at(self.fit.optimum)
        at = best[0] + 0.9 * (best[-1] - best[0]) if len(best) == 2 else best[-len(best) // 5]
        # A curve with the lowest loss can be wild between the dots.
        return draw_best(self, best, at, "tag.best" if self.kind else "tag.lowest")

    def compare_with_best(self) -> Motion:
        """Shows the best line, unless the run has found it."""
        arrived = self.trace.outcome in (Outcome.CONVERGED, Outcome.HOVERING)
        return together() if arrived else self.show_best()

    def conclude(self) -> Motion:
        return in_turn(self.compare_with_best(), self.name_line())

    def name_line(self) -> Motion:
        """Label a straight line with its equation, as it stands now."""
        middle = self.x.low + self.x.span / 2
        point = middle, float(self.fit.predict(self.params, [middle])[0])
        words = line_equation(self.stage, self.fit, self.params)
        rising = self.line.points[-1, 1] >= self.line.points[0, 1]
        self.name = LineName(self, words, point, (-1, -1) if rising else (1, -1))
        return self.name.appear()
