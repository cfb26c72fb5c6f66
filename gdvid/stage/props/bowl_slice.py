"""A slice of the bowl, seen face on: in 3D it may be too narrow to show its tangent."""

from gdvid.stage.axes import Axis
from gdvid.stage.drawing.shape import Layer
from gdvid.stage.element import Slot
from gdvid.stage.marks import Curve, Dots
from gdvid.stage.motion import Motion, in_turn, together
from gdvid.stage.panels.names import parameter_axis_name
from gdvid.stage.plot import Plot
from gdvid.stage.props.bowl import Bowl


class BowlSlice(Plot):
    def __init__(self, slot: Slot, bowl: Bowl, index: int) -> None:
        trace, stage = bowl.trace, slot.parent.stage
        curve, start = bowl.slices[index].points[:, [index, 2]], bowl.landings[0, [index, 2]]
        name = parameter_axis_name(stage, trace.problem, index)
        super().__init__(slot, Axis.over([*curve[:, 0], start[0]], name), bowl.axes[2])
        tangent = self.tangent_at(start, trace.steps[0].gradient[index], 130)
        self.curve = Curve(self, curve, "loss", width=5)
        self.tangent = Curve(self, tangent, "gradient", width=7, layer=Layer.LINE)
        self.ball = Dots(self, [start], "loss", radius=14)

    def show_tangent(self, instead_of: Plot) -> Motion:
        """In time with the bowl's own slice and tangent."""
        drawn = together(self.appear(), self.curve.grow(1.2), self.ball.pop())
        return in_turn(instead_of.vanish(0.4), drawn, self.tangent.grow())
