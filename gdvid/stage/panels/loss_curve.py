"""The loss against one parameter, with a ball that hops down it."""

import math
from functools import cache

import numpy as np
from numpy.typing import ArrayLike

from gdmath import Fit, Indices, Outcome, Step, Trace
from gdvid.numbers import Number
from gdvid.stage.axes import Axis
from gdvid.stage.balls import TheBall
from gdvid.stage.drawing.geometry import Array
from gdvid.stage.drawing.shape import Layer
from gdvid.stage.element import Panel, Slot
from gdvid.stage.fog import Fog
from gdvid.stage.marks import Arrow, Cross, Curve, Dots, Drop, Mark, Tilt
from gdvid.stage.motion import Motion, at_once, easing, in_turn, together
from gdvid.stage.panels import needs
from gdvid.stage.panels.names import coloured, loss_axis_name, parameter_axis_name
from gdvid.stage.plot import Plot, Range
from gdvid.stage.tags import Tag

WIDTH = 6
FLIGHT_POINTS = 12
# A hop's height over its length.
BOUNCE = 0.55
# The curve is worked out this many points at a time.
BLOCK = 16
MOST_HOPS = 60
FIRST_FOOTPRINTS, LATER_FOOTPRINTS = 10, 20
# Of the x axis: a shorter step leaves its footprint on top of the one before.
SHORTEST_STRIDE = 0.02


def footprint_steps(trace: Trace, span: float) -> Indices:
    """On one side of the curve they are equally many steps apart, or steps would seem to grow."""
    steps = len(trace.steps)
    # Odd, so that a run that bounces leaves footprints on both sides.
    spread = np.arange(0, steps, steps // LATER_FOOTPRINTS | 1)
    if trace.zigzags:
        return np.union1d(np.arange(min(steps, FIRST_FOOTPRINTS)), spread)
    creeps = np.ptp(trace.path[:2, 0]) < SHORTEST_STRIDE * span
    return spread if creeps else np.arange(min(steps, MOST_HOPS))


def span_of(trace: Trace) -> tuple[float, float]:
    """Both sides of the optimum: the start, and the first overshoots of a run that grows."""
    problem = trace.problem
    best = float(problem.best[0])
    gaps = np.abs(trace.path[:4, 0] - best)
    scale = problem.y_spread if isinstance(problem, Fit) else 1.0
    first = gaps[0] if gaps[0] > 1e-3 * scale else scale
    reach = 1.24 * max(first, gaps[gaps < 2.5 * first].max())
    return best - reach, best + reach


def broken_at_poles(ground: Array, y: Axis) -> Array:
    """A leap across the whole picture against the curve's direction is no part of it."""
    ground[:, 1] = heights = np.clip(ground[:, 1], y.low - 1e3 * y.span, y.high + 1e3 * y.span)
    rises = np.diff(heights, prepend=heights[0])
    poles = (np.abs(rises) > y.span) & (np.sign(rises) * np.roll(rises, 1) < 0)
    poles &= np.sign(rises) * np.roll(rises, -1) < 0
    return np.insert(ground, np.flatnonzero(poles), np.nan, axis=0)


class LossCurve(Plot):
    kind = "curve"

    def __init__(
        self, slot: Slot, trace: Trace, span: Range | None = None, heights: Range | None = None
    ) -> None:
        (needs.ONE_PARAMETER if span else needs.ONE_VALLEY).check(self, trace)
        self.problem, stage = trace.problem, slot.parent.stage
        self._ground = cache(self._block_of_ground)
        across = coloured(parameter_axis_name(stage, self.problem, 0), "model")
        x = Axis(*(span or span_of(trace)), across)
        name = coloured(loss_axis_name(stage, self.problem, short=True), "loss")
        super().__init__(slot, x, Axis(*(heights or self._heights_over(x)), name))

        self.fog = Fog(self, WIDTH)
        self.curve = Curve(self, self._ground_in_view(), "loss", width=WIDTH)
        self.hops = Curve(self, [], "step", width=4, strength=0.8, layer=Layer.GHOST)
        self.footprints = Dots(self, [], "loss", radius=7.5, strength=0.5, layer=Layer.GHOST).show()
        self.drop = Drop(self, [], "model", width=3, dash=10, strength=0.7, layer=Layer.GHOST)
        self.tangent = Tilt(self, [])
        self.arrow = Arrow(self, [], "step", width=10)
        self.ball = TheBall(self, [])
        self.cross = Cross(self, [])
        self.take_up(trace)

    def _heights_over(self, x: Axis) -> Range:
        heights = self.on_curve(x.samples(41))[:, 1]
        least, most = float(np.nanmin(heights)), float(np.nanmax(heights))
        # Room under the bottom, for a level tangent.
        floor = least - 0.14 * (most - least)
        return 0.0 if -0.02 * most < floor < 0.3 * most else floor, most

    def take_up(self, run: Trace) -> None:
        """Follow another run of the same problem, from its start."""
        self.trace, self._zigzags = run, run.zigzags
        self.landings = np.column_stack([run.path[:, 0], run.path_losses])
        if not np.isfinite(self.landings[-1, 1]):
            # A step off a formula's domain has no height, so it keeps the one that it had.
            self.landings[-1, 1] = self.landings[-2, 1]
        self.printed = footprint_steps(run, self.home[0].span)
        self.flights: Array | None = None
        self.follow(0)

    @property
    def _bounce(self) -> float:
        """Where hops stay drawn, arcs show short ones best, and straight lines a zigzag."""
        return 0 if self.hops.opacity and self._zigzags else BOUNCE

    def _flights(self) -> Array:
        """The first hops as one line."""
        landings = self.landings[: MOST_HOPS + 1]
        taken = np.arange((len(landings) - 1) * FLIGHT_POINTS + 1) / FLIGHT_POINTS
        return np.array([self.hopping(landings, at, self._bounce) for at in taken])

    def on_curve(self, values: ArrayLike) -> Array:
        values = np.asarray(values, float)
        return np.stack([values, self.problem.losses(values[..., None])], axis=-1)

    def _block_of_ground(self, spacing: float, block: int) -> Array:
        return self.on_curve(spacing * np.arange(block * BLOCK, (block + 1) * BLOCK, dtype=float))

    def _ground_in_view(self) -> Array:
        """On a grid that only halves or doubles, so that a zoom seldom asks the table for more."""
        spacing = 2.0 ** math.floor(math.log2(self.x.span / (70 if self.problem.rows else 300)))
        first, last = (
            math.floor(end / spacing / BLOCK) for end in (self.x.low, self.x.high + spacing)
        )
        ground = np.vstack([self._ground(spacing, block) for block in range(first, last + 1)])
        return ground if self.problem.rows else broken_at_poles(ground, self.y)

    def redraw(self) -> None:
        self.curve.points = self._ground_in_view()
        super().redraw()
        self._light()

    def _light(self) -> None:
        if self.fog.thickness:
            ball, ground = self.to_screen(self.ball.points[0]), self.to_screen(self.curve.points)
            self.fog.light(ball, ground, self.area)

    def put_ball(self, point: Array) -> None:
        self.ball.set([point])
        self.drop.set(point)
        self._light()

    def show_all(self) -> Motion:
        drawn = together(self.curve.grow(1.2), self.ball.pop(), self.drop.grow())
        return together(self.appear(), drawn)

    def _set_fog(self, thickness: float) -> None:
        self.fog.thicken(thickness)
        self.curve.show(1 - thickness)
        self._light()

    def close_fog(self, seconds: float = 1.2, thickness: float = 1) -> Motion:
        return easing(lambda: self.fog.thickness, float(thickness), self._set_fog, seconds)

    def lift_fog(self, seconds: float = 1.2) -> Motion:
        return easing(lambda: self.fog.thickness, 0.0, self._set_fog, seconds)

    @property
    def bottom(self) -> Array:
        return self.on_curve(self.problem.best[0])

    def mark_minimum(self) -> Motion:
        """A function's is known only where the run has found one."""
        if self.problem.optimum is not None:
            return self.cross.set(self.bottom).grow(0.4)
        has_arrived = self.trace.outcome is Outcome.CONVERGED
        return self.cross.set(self.landings[-1]).grow(0.4) if has_arrived else together()

    def tilt_at(self, point: Array, gradient: float) -> Array:
        """For a `Tilt`."""
        run = self.home[0].span
        return np.array([point, point + np.array([run, run * gradient])])

    def tangent_of(self, step: Step) -> Array:
        return self.tilt_at(self.landings[step.index], step.gradient[0])

    def arrow_of(self, step: Step) -> Array:
        """Level, since a step changes only the parameter."""
        start = self.landings[step.index]
        return np.array([start, (step.new_params[0], start[1])])

    def tag_tangent(self, step: Step, shown: Number | str | None = None) -> Tag:
        words = self.say("tag.tangent", value=step.gradient[0] if shown is None else shown)
        side = (1, -1) if step.gradient[0] <= 0 else (-1, -1)
        return Tag(self, words, self.landings[step.index], "gradient", side=side)

    def show_tangent(self, step: Step) -> Motion:
        return in_turn(
            at_once(lambda: self.tangent.set(self.tangent_of(step))), self.tangent.grow(0.6)
        )

    def show_step(self, step: Step) -> Motion:
        return in_turn(at_once(lambda: self.arrow.set(self.arrow_of(step))), self.arrow.grow(0.6))

    def follow(self, taken: float) -> None:
        """The ball hops in an arc, and leaves a footprint where it stood."""
        point = self.hopping(self.landings, taken, self._bounce)
        landed = self.landings[: min(int(taken) + 1, MOST_HOPS)]
        self.put_ball(point)
        self.footprints.set(self.landings[self.printed[self.printed < taken]])
        if self.hops.opacity:
            self.flights = self._flights() if self.flights is None else self.flights
            self.hops.set(self.flights[: round(taken * FLIGHT_POINTS) + 1])
        self.ball.travel(np.vstack([landed, point]))

    def roll(self, value: float) -> float:
        """Put the ball and its tangent there, and return the slope."""
        nudge = 1e-5 * self.home[0].span
        before, here, after = self.on_curve([value - nudge, value, value + nudge])
        slope = float((after[1] - before[1]) / (after[0] - before[0]))
        self.put_ball(here)
        self.tangent.set(self.tilt_at(here, slope))
        return slope

    def become(self, other: Panel) -> Motion:
        if not isinstance(other, LossCurve):
            return super().become(other)
        kept = self.curve, self.ball, self.drop
        going = [m.vanish() for m in self.children if isinstance(m, Mark) and m not in kept]
        rolling = easing(
            lambda: float(np.clip(self.ball.points[0, 0], self.x.low, self.x.high)),
            float(other.ball.points[0, 0]),
            lambda value: self.put_ball(self.on_curve(value)),
            1,
        )
        return together(super().become(other), rolling, *going)
