"""The loss against one parameter, with a ball that hops down it."""

import numpy as np
from numpy.typing import ArrayLike

from gdmath import Fit, Indices, Step, Trace
from gdvid.numbers import Number
from gdvid.stage.axes import Axis
from gdvid.stage.balls import Ball
from gdvid.stage.drawing.geometry import Array
from gdvid.stage.drawing.shape import Layer
from gdvid.stage.element import Slot
from gdvid.stage.marks import GHOST_OPACITY, Arrow, Cross, Curve, Dots, Mark
from gdvid.stage.motion import Motion, together
from gdvid.stage.panels import needs
from gdvid.stage.panels.names import loss_axis_name, parameter_axis_name
from gdvid.stage.plot import Plot
from gdvid.stage.stepping import step_at
from gdvid.stage.tags import Tag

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
    reach = 1.14 * max(first, gaps[gaps < 2.5 * first].max())
    return best - reach, best + reach


class LossCurve(Plot):
    def __init__(self, slot: Slot, trace: Trace, span: tuple[float, float] | None = None) -> None:
        (needs.ONE_PARAMETER if span else needs.ONE_VALLEY).check(self, trace)
        self.trace, self.problem = trace, trace.problem
        stage = slot.parent.stage
        x = Axis(*(span or span_of(trace)), parameter_axis_name(stage, self.problem, 0))
        curve = self.on_curve(x.samples(140))
        least, most = float(np.nanmin(curve[:, 1])), float(np.nanmax(curve[:, 1]))
        # Room under the bottom, for the step arrows and a level tangent.
        floor = least - 0.14 * (most - least)
        floor = 0.0 if -0.02 * most < floor < 0.3 * most else floor
        name = loss_axis_name(stage, self.problem, short=slot.box.height < 560)
        super().__init__(slot, x, Axis(floor, most, name))

        self.curve = Curve(self, curve, "loss")
        self.footprints = Dots(self, [], "loss", radius=8, strength=0.45, layer=Layer.GHOST).show()
        self.drop = Curve(self, [], "model", width=3, dash=5, layer=Layer.GHOST)
        self.tangent = Curve(self, [], "gradient", width=7, layer=Layer.LINE)
        self.arrow = Arrow(self, [], "step")
        self.ball = Ball(self, [], "loss")
        self.landings = np.column_stack([trace.path[:, 0], trace.path_losses])
        self.printed = footprint_steps(trace, x.span)
        self.put_ball(self.landings[0])

    def on_curve(self, values: ArrayLike) -> Array:
        values = np.asarray(values, float)
        return np.stack([values, self.problem.losses(values[..., None])], axis=-1)

    def put_ball(self, point: Array) -> None:
        self.ball.set([point])
        self.drop.set([tuple(point), (point[0], self.y.low)])

    def show_all(self) -> Motion:
        drawn = together(self.curve.grow(1.2), self.ball.pop(), self.drop.grow())
        return together(self.appear(), drawn)

    @property
    def bottom(self) -> Array:
        return self.on_curve(self.problem.best[0])

    def mark_minimum(self) -> Motion:
        return Cross(self, self.bottom).grow(0.4)

    def tag_tangent(self, step: Step, shown: Number | None = None) -> Tag:
        words = self.say("tag.tangent", value=step.gradient[0] if shown is None else shown)
        return Tag(self, words, self.landings[step.index], "gradient")

    def _tangent_of(self, step: Step) -> Array:
        return self.tangent_at(self.landings[step.index], step.gradient[0])

    def _arrow_of(self, step: Step) -> Array:
        return np.array([(step.params[0], self.y.low), (step.new_params[0], self.y.low)])

    def show_tangent(self, step: Step) -> Motion:
        return self.tangent.set(self._tangent_of(step)).grow()

    def show_step(self, step: Step) -> Motion:
        return self.arrow.set(self._arrow_of(step)).grow()

    def leave_ghosts(self, step: Step) -> Motion:
        """The step's tangent and arrow stay behind, faintly."""
        ghosts: list[Mark] = [
            Curve(self, self._tangent_of(step), "gradient", width=5, layer=Layer.GHOST),
            Arrow(self, self._arrow_of(step), "step"),
        ]
        fading = [self.tangent.vanish(0.4), self.arrow.vanish(0.4)]
        return together(*(ghost.fade_to(GHOST_OPACITY + 0.1, 0.2) for ghost in ghosts), *fading)

    def follow(self, taken: float) -> None:
        """The ball hops in an arc, and leaves a footprint where it stood."""
        point = self.hopping(self.landings, taken, 0.55)
        self.put_ball(point)
        self.footprints.set(self.landings[self.printed[self.printed < taken]])
        self.ball.travel(np.vstack([self.landings[: min(int(taken) + 1, MOST_HOPS)], point]))

    def follow_with_tangent(self, taken: float) -> None:
        """For a fast-forward: also the tangent and the arrow of the step under way."""
        self.follow(taken)
        step = step_at(self.trace, taken)
        self.tangent.set(self._tangent_of(step)).show()
        self.arrow.set(self._arrow_of(step)).show()
