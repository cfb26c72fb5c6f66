"""A slice of the ground, seen face on: in 3D it may be too narrow to show its tangent."""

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


class BowlSlice(Plot):
    kind, dimmed = "curve", 1

    def __init__(self, slot: Slot, ground: SlicedGround, index: int) -> None:
        step, z = ground.trace.steps[0], ground.axes[2]
        one, other = ground.across(index)
        places = np.linspace(one, other, 60)
        super().__init__(slot, ground.axes[index], Axis(ground.floor, z.high, z.name))
        self.ground, self.slope = ground, step.gradient[index]
        self.start = np.array([step.params[index], step.loss])
        Curve(
            self, np.column_stack([places[:, index], ground.problem.losses(places)]), "loss"
        ).show()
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
