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
from gdvid.stage.marks import Areas, Arrow, Cross, Curve, Dots
from gdvid.stage.motion import Motion, at_once, in_turn, together
from gdvid.stage.panels.fit_plot import MOST_DOTS, dot_radius, points_of
from gdvid.stage.panels.names import coloured, sample_note
from gdvid.stage.plot import Plot
from gdvid.stage.stepping import Follower, along, trail
from gdvid.stage.tags import ABOVE, Plated, Tag
from gdvid.stage.text import BOTTOM_LEFT, Size, Style

from .plan import ScalingStudy

# In distances of the start from the bottom.
RINGS = np.arange(6, 0, -1) / 5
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
        self.ends = Axis.over([0, self.x.low, self.x.high], margin=0.3).samples(2)
        sample_note(self, data, len(self.points)).show()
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

    def measure(self, start: float, end: float, key: str, value: float) -> Motion:
        """An arrow along the foot of the plot."""
        level = self.y.low + 0.06 * self.y.span
        arrow = Arrow(self, [(start, level), (end, level)], "ink", width=6)
        words = self.say(key, value=resolving(value, self.spread))
        tag = Tag(self, words, ((start + end) / 2, level), side=ABOVE)
        self.words_on_it.append(arrow)
        return in_turn(arrow.grow(0.5), tag.appear(0.3))


class TurningRings(Plot):
    """The bowl from above, on equal scales, as large as fits. Its points are standardized."""

    def __init__(self, slot: Slot, study: ScalingStudy) -> None:
        say, self.fit = slot.parent.stage.say, study.fit
        names = (coloured(say(f"axis.{name}"), "model") for name in ("intercept", "slope"))
        self.matrix, self.start = np.eye(2), study.trace.path[0]
        super().__init__(slot, *(BareAxis(-1, 1, name) for name in names))
        radius = float(np.hypot(*(self.start - self.fit.best))) or 1.0
        self.circle = np.column_stack([np.cos(TURN), np.sin(TURN)]) * radius
        rings = self.fit.best + RINGS[:, None, None] * self.circle
        for ring, share in zip(rings, np.linspace(1, 0, len(rings)), strict=True):
            colour = band_colour(self.stage.look.theme, share)
            Areas(self, [ring], colour, strength=1, layer=Layer.SURFACE).show()
            Curve(self, ring, "loss", width=2, strength=0.5, layer=Layer.SURFACE).show()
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
        reach = np.abs(RINGS[0] * self.circle @ self.matrix).max(axis=0)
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

    def tilt_about_zero(self, data: SlidingData) -> Motion:
        """The best line swings about its intercept: in raw units, only its slope changes."""
        best, pivot = self.fit.best, -data.mean / data.spread

        def update(share: float) -> None:
            params = best + 2.2 * np.sin(2 * np.pi * share) * np.array([-pivot, 1]) / np.hypot(
                pivot, 1
            )
            self.ball.set([params])
            data.set_params(params)

        height = self.fit.predict(best, [0.0])[0]
        hinge = Dots(data, [(0, height)], "model", radius=11)
        data.words_on_it.append(hinge)
        return together(hinge.pop(), Motion(update, 3))


def change_units(plots: tuple[SlidingData, TurningRings], *, dividing: bool) -> Motion:
    mean, spread = plots[0].mean, plots[0].spread

    def update(share: float) -> None:
        for plot in plots:
            plot.set_units(*((mean, spread**share) if dividing else (share * mean, 1)))

    key = "label.standardized" if dividing else "scaling.label.centred"
    return in_turn(Motion(update, 2.6), at_once(lambda: plots[0].rename(key)))
