"""A slice of the bowl, seen face on: in 3D it may be too narrow to show its tangent."""

import numpy as np

from gdvid.stage.axes import Axis
from gdvid.stage.balls import TheBall
from gdvid.stage.element import Slot
from gdvid.stage.marks import Curve, Tilt
from gdvid.stage.motion import Motion, in_turn
from gdvid.stage.plot import Plot
from gdvid.stage.props.bowl import Bowl
from gdvid.stage.tags import ABOVE, Tag


class BowlSlice(Plot):
    kind, dimmed = "curve", 1

    def __init__(self, slot: Slot, bowl: Bowl, index: int) -> None:
        curve, self.start = bowl.slices[index].points[:, [index, 2]], bowl.landings[0, [index, 2]]
        super().__init__(
            slot, Axis.over([*curve[:, 0], self.start[0]], bowl.axes[index].name), bowl.axes[2]
        )
        self.bowl, self.slope = bowl, bowl.trace.steps[0].gradient[index]
        self.curve = Curve(self, curve, "loss").show()
        self.tangent = Tilt(self, self.start + np.outer([0, self.x.span], [1, self.slope]))
        self.ball = TheBall(self, [self.start]).show()

    def show_tangent(self) -> Motion:
        tag = Tag(
            self,
            self.say("tag.tangent", value=self.slope),
            self.start,
            "gradient",
            side=ABOVE,
        )
        return in_turn(self.tangent.grow(), tag.appear(0.3))

    def lie_over_the_bowl(self) -> Motion:
        ready = self.bowl.slices[0].appear(0), self.bowl.ball.appear(0)
        return in_turn(
            *ready, self.rulers.vanish(0.2), self.move_to_framing(self.bowl.face(0, 2), 0.6)
        )
