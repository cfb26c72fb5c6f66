"""A slice of the ground, seen face on: in 3D it may be too narrow to show its tangent."""

from dataclasses import replace

import numpy as np

from gdvid.numbers import by_hand
from gdvid.stage.axes import Axis
from gdvid.stage.balls import TheBall
from gdvid.stage.drawing.geometry import Array
from gdvid.stage.element import Slot
from gdvid.stage.marks import Curve, Tilt
from gdvid.stage.motion import Motion, in_turn
from gdvid.stage.plot import Plot
from gdvid.stage.tags import ABOVE, Tag

from .sliced_ground import SlicedGround

# Either side of the slice's bottom: in distances of the ball from it, and at least, of the window.
REACH, LEAST = 2.2, 0.04


def close_up(ground: SlicedGround, index: int) -> tuple[Array, Axis, Axis]:
    """A slice's points, and axes round the ball, since whole walls would flatten its tangent."""
    step, across, z = ground.trace.steps[0], ground.axes[index], ground.axes[2]
    one, other = ground.across(index)
    places = np.linspace(one, other, 241)
    values, losses = places[:, index], ground.problem.losses(places)
    is_shown = (ground.floor <= losses) & (losses <= z.high)
    bottom = values[np.where(is_shown, losses, np.inf).argmin()]
    half = max(REACH * abs(step.params[index] - bottom), LEAST * across.span)
    x = replace(across, low=max(bottom - half, across.low), high=min(bottom + half, across.high))
    heights = np.append(losses[(np.abs(values - bottom) <= half) & is_shown], step.loss)
    return np.column_stack([values, losses]), x, Axis.over(heights, z.name, 0.15)


class BowlSlice(Plot):
    kind, dimmed = "curve", 1

    def __init__(self, slot: Slot, ground: SlicedGround, index: int) -> None:
        step, slices = ground.trace.steps[0], [close_up(ground, each) for each in (0, 1)]
        points, x, y = slices[index]
        # Both are to one scale, so that the larger derivative looks the steeper.
        height = x.span * max(up.span / across.span for _, across, up in slices)
        super().__init__(slot, x, replace(y, high=y.low + height))
        self.ground, self.slope = ground, step.gradient[index]
        self.start = np.array([step.params[index], step.loss])
        Curve(self, points, "loss").show()
        self.tangent = Tilt(
            self, self.start + np.outer([0, self.x.span], [1, self.slope]), reach=200
        )
        self.ball = TheBall(self, [self.start]).show()

    def show_tangent(self) -> Motion:
        words = self.say("tag.tangent", value=by_hand(self.slope))
        return in_turn(
            self.tangent.grow(), Tag(self, words, self.start, "gradient", side=ABOVE).appear(0.3)
        )

    def lie_over_the_ground(self) -> Motion:
        ready = (
            self.ground.stand_at(self.ground.box, aside=False).lasting(0),
            self.ground.pare_to_a_curve(),
        )
        return in_turn(
            *ready, self.rulers.vanish(0.2), self.move_to_framing(self.ground.face(0, 2), 0.6)
        )
