"""A slice of the ground, seen face on: in 3D it may be too narrow to show its tangent."""

from dataclasses import replace

import numpy as np

from gdvid.numbers import by_hand
from gdvid.stage.axes import Axis
from gdvid.stage.balls import TheBall
from gdvid.stage.element import Slot
from gdvid.stage.marks import Curve, Tilt
from gdvid.stage.motion import Motion, in_turn
from gdvid.stage.plot import Plot
from gdvid.stage.tags import ABOVE, Tag

from .sliced_ground import SlicedGround

# Either side of the slice's bottom: in distances of the ball from it, and at least, of the window.
REACH, LEAST = 2.2, 0.04


class BowlSlice(Plot):
    kind, dimmed = "curve", 1

    def __init__(self, slot: Slot, ground: SlicedGround, index: int) -> None:
        step, across, z = ground.trace.steps[0], ground.axes[index], ground.axes[2]
        one, other = ground.across(index)
        places = np.linspace(one, other, 241)
        losses = ground.problem.losses(places)
        is_shown = (ground.floor <= losses) & (losses <= z.high)
        # Close in, since the whole height of the walls would flatten the tangent.
        bottom = places[np.where(is_shown, losses, np.inf).argmin(), index]
        half = max(REACH * abs(step.params[index] - bottom), LEAST * across.span)
        x = replace(
            across, low=max(bottom - half, across.low), high=min(bottom + half, across.high)
        )
        heights = losses[(np.abs(places[:, index] - bottom) <= half) & is_shown]
        super().__init__(slot, x, Axis.over(np.append(heights, step.loss), z.name, 0.15))
        self.ground, self.slope = ground, step.gradient[index]
        self.start = np.array([step.params[index], step.loss])
        Curve(self, np.column_stack([places[:, index], losses]), "loss").show()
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
