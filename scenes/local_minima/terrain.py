"""A curve with any number of valleys, and balls that descend it."""

from collections.abc import Sequence

import numpy as np

from gdmath import Trace
from gdvid.numbers import Number, resolving
from gdvid.stage.axes import Axis
from gdvid.stage.balls import Ball
from gdvid.stage.drawing.geometry import Array
from gdvid.stage.drawing.shape import Layer
from gdvid.stage.element import Slot
from gdvid.stage.marks import Areas, Cross, Curve, Dots, Mark
from gdvid.stage.motion import Motion, in_turn, staggered, together
from gdvid.stage.plot import Plot
from gdvid.stage.stepping import Follower, stepping, trail, whole_run
from gdvid.stage.tags import ABOVE, BELOW, Tag
from gdvid.stage.text import Size

from .plan import LocalMinimaStudy

SAMPLES = 500
TANGENT_PIXELS = 130
MOST_FOOTPRINTS = 25


class Terrain(Plot):
    def __init__(self, slot: Slot, study: LocalMinimaStudy) -> None:
        self.study, self.problem, view = study, study.trace.problem, study.view
        margin, height = 0.06 * (view.high - view.low), view.top - view.bottom
        x = Axis(view.low - margin, view.high + margin, self.problem.parameters[0])
        name = slot.parent.stage.say("loss_name.function")
        # The room under the lowest valley is for its label.
        super().__init__(slot, x, Axis(view.bottom - 0.22 * height, view.top + 0.14 * height, name))
        values = x.samples(SAMPLES)
        heights = self.problem.losses(values[:, None])
        self.curve = Curve(self, self._broken_at_poles(values, heights), "loss")
        self.voids = self._shade_voids(values, np.isnan(heights))
        self.tags: list[Tag] = []

    def _broken_at_poles(self, values: Array, heights: Array) -> Array:
        """A leap across the whole picture against the curve's direction is no part of it."""
        heights = np.clip(heights, self.y.low - 1e3 * self.y.span, self.y.high + 1e3 * self.y.span)
        rises = np.diff(heights, prepend=heights[0])
        poles = (np.abs(rises) > self.y.span) & (np.sign(rises) * np.roll(rises, 1) < 0)
        poles &= np.sign(rises) * np.roll(rises, -1) < 0
        return np.insert(np.column_stack([values, heights]), np.flatnonzero(poles), np.nan, axis=0)

    def _shade_voids(self, values: Array, undefined: Array) -> Array:
        """Grey out, and return, the stretches where the formula has no value."""
        edges = np.flatnonzero(np.diff(undefined, prepend=False, append=False))
        voids = values[np.minimum(edges, len(values) - 1)].reshape(-1, 2)
        bands = [self.band(left, right) for left, right in voids]
        Areas(self, bands, "muted", strength=0.14, layer=Layer.SURFACE).show()
        return voids

    def on_curve(self, value: float) -> Array:
        return np.array([value, float(self.problem.losses([value]))])

    def show_all(self) -> Motion:
        motions = [self.appear(), self.curve.grow(2)]
        for void in self.voids[:1]:
            middle = void.mean(), self.y.high
            words = self.say("local-minima.tag.void")
            motions.append(Tag(self, words, middle, "muted", side=BELOW, size=Size.LABEL).appear())
        return in_turn(*motions)

    def show_tangent(self, run: Trace) -> tuple[Curve, Motion]:
        """At the run's start."""
        slope = run.steps[0].gradient[0]
        ends = self.tangent_at(self.on_curve(run.path[0, 0]), slope, TANGENT_PIXELS)
        tangent = Curve(self, ends, "gradient", width=7, layer=Layer.LINE)
        return tangent, tangent.grow()

    def numbers(self, run: Trace, taken: int = -1) -> dict[str, Number]:
        """The run's start, and its place and loss after so many steps."""
        return {
            "start": resolving(run.path[0, 0], self.x.span),
            "end": resolving(run.path[taken, 0], self.x.span),
            "depth": resolving(run.path_losses[taken], self.y.span),
        }

    def label(self, key: str, value: float, role: str = "ink") -> Motion:
        """Under the curve there, in place of any label that the spot already has."""
        old = [tag for tag in self.tags if abs(tag.point[0] - value) < 0.01 * self.x.span]
        self.tags.append(Tag(self, self.say(key), self.on_curve(value), role, side=BELOW))
        return in_turn(together(*(tag.vanish() for tag in old)), self.tags[-1].appear())

    def label_end(self, run: Trace) -> Motion:
        """Only a run that rests at a minimum in view has an end to name."""
        end = float(run.path[-1, 0])
        if not (self.study.ends_at(run, end) and self.x.low < end < self.x.high):
            return together()
        return self.label("local-minima.tag.local", end)

    def label_flat(self, run: Trace) -> Motion:
        return self.label("local-minima.tag.flat", run.path[0, 0], "gradient")

    def label_lowest(self) -> Motion:
        lowest = self.study.view.valleys[0]
        key = "global" if self.study.shows_global else "lowest"
        cross = Cross(self, self.on_curve(lowest))
        return together(cross.grow(0.4), self.label(f"local-minima.tag.{key}", lowest, "model"))

    def count_arrivals(self) -> tuple[list[Tag], Motion]:
        tags = [
            Tag(self, self.say("local-minima.tag.starts", count=count), end, "data", side=ABOVE)
            for run, count in self.study.tallies
            if self.x.low < (end := self.on_curve(run.path[-1, 0]))[0] < self.x.high
        ]
        return tags, staggered(*(tag.appear() for tag in tags), lag=0.3)


class Descent:
    """One run on the terrain. A ring stays where it started."""

    def __init__(self, terrain: Terrain, run: Trace, role: str, radius: float = 14) -> None:
        self.terrain, self.run = terrain, run
        heights = np.array(run.path_losses)
        # A step off the formula's domain has no height, so it keeps the one that it had.
        heights[-1] = heights[-1] if np.isfinite(heights[-1]) else heights[-2]
        self.landings = np.column_stack([run.path[:, 0], heights])
        start = self.landings[:1]
        self.origin = Dots(terrain, start, role, radius=radius - 2, ring=True, layer=Layer.LINE)
        self.footprints = Dots(terrain, [], role, radius=7, strength=0.5, layer=Layer.GHOST).show()
        self.ball = Ball(terrain, start, role, radius=radius)
        self.marks: list[Mark] = [self.origin, self.footprints, self.ball.exit, self.ball]

    def drop(self) -> Motion:
        """From the top of the picture onto its start."""
        self.ball.set([(self.landings[0, 0], self.terrain.y.high)])
        falling = together(self.ball.pop(0.3), self.ball.glide(self.landings[:1], 0.7))
        return in_turn(falling, self.origin.appear(0.1))

    def follow(self, taken: float) -> None:
        taken = min(taken, len(self.run.steps))
        point = self.terrain.hopping(self.landings, taken, 0.8)
        self.ball.travel(np.vstack([trail(self.landings, int(taken), 100), point]))

    def follow_with_footprints(self, taken: float) -> None:
        self.follow(taken)
        self.footprints.set(self.landings[1 : min(int(np.ceil(taken)), MOST_FOOTPRINTS)])

    def descend(self, *followers: Follower) -> Motion:
        return whole_run(self.run, self.follow_with_footprints, *followers, seconds=3)

    def vanish(self) -> Motion:
        return together(*(mark.vanish() for mark in self.marks))


def descend_together(balls: Sequence[Descent], seconds: float = 3) -> Motion:
    longest = max(len(ball.run.steps) for ball in balls)
    return stepping(0, longest, *(ball.follow for ball in balls), seconds=seconds)
