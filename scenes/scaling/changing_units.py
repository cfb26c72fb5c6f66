"""The data and the loss's rings, while x is centred and then divided by its spread."""

import math
from dataclasses import replace

import numpy as np

from gdmath import Trace
from gdvid.numbers import exactly, resolving
from gdvid.records.theme import band_colour
from gdvid.stage.axes import Axis, BareAxis
from gdvid.stage.balls import TheBall
from gdvid.stage.drawing.geometry import Array
from gdvid.stage.drawing.shape import Layer
from gdvid.stage.element import Slot
from gdvid.stage.marks import Areas, Arrow, Cross, Curve, Dots, Drop, Segments
from gdvid.stage.motion import Motion, at_once, easing, in_turn, together
from gdvid.stage.panels.fit_plot import MOST_DOTS, MOST_RESIDUALS, dot_radius, points_of
from gdvid.stage.panels.names import coloured, sample_note
from gdvid.stage.plot import Plot
from gdvid.stage.stepping import Follower, along, trail
from gdvid.stage.tags import ABOVE, Plated, Tag
from gdvid.stage.text import BOTTOM_LEFT, Size, Style

from .plan import ScalingStudy

# In distances of the start from the bottom.
RINGS = np.array([16, 11, 7.5, 5, 3.3, 2.2, 1.5, 1, 0.62, 0.3])
# The ring that is kept whole.
IN_VIEW = 1.2
TURN = np.linspace(0, 2 * np.pi, 121)


class SlidingData(Plot):
    """Its x is (raw x − shift) ÷ divisor."""

    def __init__(self, slot: Slot, study: ScalingStudy) -> None:
        self.fit, data, say = study.fit, study.fit.data, slot.parent.stage.say
        self.points = points_of(data.sample(MOST_DOTS))
        self.mean, self.spread = float(self.fit.x_centres[0]), float(self.fit.x_scales[0])
        self.name = say("label.days") if data.x_is_date else data.x_names[0]
        first = self.fit.predict(study.trace.path[0], [self.mean])
        y = Axis.over([*self.points[:, 1], *first], data.y_name, 0.12)
        super().__init__(slot, Axis.over(self.points[:, 0], self.name), y)
        self.kind = "fit" * (not data.x_is_date)
        strength = 0.5 if len(self.points) > 60 else 1
        self.dots = Dots(self, [], "data", radius=dot_radius(len(self.points)), strength=strength)
        self.line = Curve(self, [], "model", width=7, layer=Layer.LINE)
        self.ends = Axis.over([0, self.x.low, self.x.high], margin=1.5).samples(2)
        sample_note(self, data, len(self.points)).show()
        self.hinge = Dots(self, [], "model", radius=12)
        self.zero = Drop(self, [], "model", width=3, dash=10, layer=Layer.GHOST)
        self.misses = Segments(self, [], "loss", width=2.5, strength=0.7, layer=Layer.GHOST)
        self.yardstick = Arrow(self, [], "ink", width=6)
        self.params = study.trace.path[0]
        self.set_units(0, 1)

    def set_units(self, shift: float, divisor: float) -> None:
        self.shift, self.divisor = shift, divisor
        self.dots.set((self.points - (shift, 0)) / (divisor, 1))
        self.set_params(self.params)

    def set_params(self, params: Array) -> None:
        """In standardized units."""
        self.params, across = params, (self.ends - self.shift) / self.divisor
        self.line.set(np.column_stack([across, self.fit.predict(params, self.ends)]))
        self.zero.set(pivot := (0, self.fit.predict(params, [self.shift])[0]))
        self.hinge.set([pivot])
        dots = self.dots.points[:MOST_RESIDUALS]
        feet = np.column_stack([dots[:, 0], self.fit.predict(params, self.points[: len(dots), 0])])
        self.misses.set(np.stack([feet, dots], axis=1))

    def mark_the_pivot(self, opacity: float = 1) -> Motion:
        return together(self.hinge.fade_to(opacity), self.zero.fade_to(opacity))

    def take_in(self, *units: tuple[float, float]) -> Motion:
        """The camera makes room for the dots in each of those (shift, divisor)."""
        x = Axis.over([(self.points[:, 0] - shift) / divisor for shift, divisor in units])
        y = self.home[1]
        if (0, 1) in units:
            y = Axis.over([y.low, y.high, *self.fit.predict(self.fit.best, [0.0])], margin=0.04)
            x = Axis.over([0, x.low, x.high], margin=0.02)
        return self.zoom((x.low, x.high), (y.low, y.high), 0.9)

    def rename(self, key: str) -> None:
        name = self.say(key, name=self.name)
        self.home, self.wanted = ((replace(x, name=name), y) for x, y in (self.home, self.wanted))
        self.set_framing(self.framing._replace(x=replace(self.x, name=name)))

    def lay_the_yardstick(self, start: float, end: float) -> None:
        level = self.y.low + 0.06 * self.y.span
        self.yardstick.set([(start, level), (end, level)])

    def measure(self, start: float, end: float, key: str, value: float) -> Motion:
        """An arrow along the foot of the plot."""
        self.lay_the_yardstick(start, end)
        return in_turn(self.yardstick.grow(0.5), self.name_the_yardstick(key, value))

    def name_the_yardstick(self, key: str, value: float) -> Motion:
        words = self.say(key, value=resolving(value, self.spread))
        return Tag(self, words, self.yardstick.points.mean(axis=0), side=ABOVE).appear(0.3)


class TurningRings(Plot):
    """The bowl from above, on equal scales, as large as fits. Its points are standardized."""

    def __init__(self, slot: Slot, study: ScalingStudy) -> None:
        say, self.fit = slot.parent.stage.say, study.fit
        names = (coloured(say(f"axis.{name}"), "model") for name in ("intercept", "slope"))
        self.matrix, self.start = np.eye(2), study.trace.path[0]
        super().__init__(slot, *(BareAxis(-1, 1, name) for name in names))
        radius = float(np.hypot(*(self.start - self.fit.best))) or 1.0
        self.circle = np.column_stack([np.cos(TURN), np.sin(TURN)]) * radius
        rings = self.fit.best + np.append(20 * study.stretch, RINGS)[:, None, None] * self.circle
        for ring, share in zip(rings, np.linspace(1.15, 0, len(rings)), strict=True):
            colour = band_colour(self.stage.look.theme, share)
            band = Areas(self, [ring], colour, strength=1, layer=Layer.SURFACE)
            edge = Curve(self, ring, "loss", width=2, strength=0.45, layer=Layer.SURFACE)
            for mark in (band, edge):
                mark.show().figure.is_backdrop = True
        Cross(self, self.fit.best).show()
        self.path = Curve(self, [], "step", width=5, layer=Layer.LINE).show()
        self.footprints = Dots(self, [], "step", radius=6.5, layer=Layer.LINE).show()
        self.ball = TheBall(self, [self.start]).show()
        self.count = Plated(self, "", (0, 0), Style("step", Size.VALUE, True, BOTTOM_LEFT))
        self.words_on_it.append(self.count)
        self.set_units(0, 1)

    def set_units(self, shift: float, divisor: float) -> None:
        mean, spread = self.fit.x_centres[0], self.fit.x_scales[0]
        self.matrix = np.array([[1, (shift - mean) / spread], [0, divisor / spread]]).T
        self.redraw()

    def to_screen(self, points: Array) -> Array:
        reach = np.abs(IN_VIEW * self.circle @ self.matrix).max(axis=0)
        scale = 0.48 * (np.array([self.area.width, self.area.height]) / reach).min()
        with np.errstate(all="ignore"):
            return self.area.centre + (points - self.fit.best) @ self.matrix * scale * (1, -1)

    def follower(self, run: Trace, data: SlidingData) -> Follower:
        """Of a run in either units, with its line among the data."""
        path = run.path if run.problem.standardized else self.fit.from_user(run.path)

        def follow(taken: float) -> None:
            self.path.set(so_far := trail(path, taken))
            self.footprints.set(path[: min(int(taken) + 1, 12)])
            self.ball.travel(so_far)
            data.set_params(along(path, taken))
            self.count_steps(run, taken)

        return follow

    def start_again(self, data: SlidingData) -> Motion:
        def reset() -> None:
            self.path.set([])
            self.footprints.set([])
            self.ball.travel(self.start[None])
            data.set_params(self.start)

        return together(self.clear_words(), at_once(reset), self.ball.pop())

    def count_steps(self, run: Trace, taken: float = 0) -> None:
        key = "scaling.label.progress" if taken else "scaling.label.rate"
        words = self.say(key, rate=exactly(run.learning_rate), step=math.ceil(taken))
        self.count.set(words, self.area.padded(-24).at(0, 1)).show()

    def name_the_run(self, run: Trace) -> Motion:
        return in_turn(at_once(lambda: self.count_steps(run)), self.ball.pulse())

    def roll_to(self, params: Array, data: SlidingData, seconds: float) -> Motion:
        def put(at: Array) -> None:
            self.ball.set([at])
            data.set_params(at)

        return easing(lambda: data.params, params, put, seconds)

    def tilt_about_zero(self, data: SlidingData) -> Motion:
        """The best line swings about its intercept: in raw units, only its slope changes."""
        way = np.array([data.mean / data.spread, 1])
        tilted = self.fit.best - np.sign(self.fit.best[1] or 1) * 1.5 * way / np.hypot(*way)
        return together(data.misses.appear(), self.roll_to(tilted, data, 2))


def change_units(plots: tuple[SlidingData, TurningRings], *, dividing: bool) -> Motion:
    mean, spread = plots[0].mean, plots[0].spread

    def update(share: float) -> None:
        for plot in plots:
            plot.set_units(*((mean, spread**share) if dividing else (share * mean, 1)))
        ends = (0, spread ** (1 - share)) if dividing else ((1 - share) * mean, 0)
        plots[0].lay_the_yardstick(*ends)

    key = "label.standardized" if dividing else "scaling.label.centred"
    return in_turn(Motion(update, 2.6), at_once(lambda: plots[0].rename(key)))
