"""The ground as this scene builds it from one curve, and cuts it open again."""

from collections.abc import Callable

import numpy as np

from gdmath import LinearFit, Trace
from gdvid.planning.windows import Window
from gdvid.stage.drawing.geometry import Array
from gdvid.stage.drawing.shape import Layer
from gdvid.stage.element import Slot
from gdvid.stage.ground.land import Land
from gdvid.stage.ground.marks import Draped, LossReading, Roller
from gdvid.stage.ground.sight import WHOLE
from gdvid.stage.ground.view import Ground
from gdvid.stage.marks import Curve, Tilt
from gdvid.stage.motion import Motion, at_once, easing, in_turn, together
from gdvid.stage.projection import Pose
from gdvid.stage.valley import Valley, worth_showing

# The window takes in the ring that is this many times as high as the run.
HEADROOM = 1.6
RIBS = 9
# From these, each slice's own parameter runs from left to right.
FACING = Pose(-7, 24), Pose(-83, 24)
THINNEST = 0.004


def bowl_window(trace: Trace[LinearFit]) -> tuple[Window, list[Array]]:
    """With two lines to visit in it, a bad one and a better one."""
    valley = Valley(trace.problem, worth_showing(trace), HEADROOM)
    bad, better = valley.rings([0.95, 0.3])[..., :2]
    window = Window(
        valley.rim.min(axis=0), valley.rim.max(axis=0), (valley.bottom,), is_linear=True
    )
    return window, [bad[len(bad) // 5], better[0]]


class SlicedGround(Ground):
    def __init__(self, slot: Slot, land: Land, pose: Pose | None) -> None:
        super().__init__(slot, land, pose)
        self.trace = land.runs[0]
        self.start = self.trace.path[0]
        self.slices = [Draped(self, self._slice(index), "loss") for index in (0, 1)]
        self.roller = Roller(self, self.trace)
        self.ball = self.roller.ball
        self.cut: list[Curve] = []
        self.reading = LossReading(self, self.trace)

    def across(self, index: int) -> Array:
        """From side to side through the start, along one parameter."""
        ends = np.array([self.start, self.start])
        ends[:, index] = self.low[index], self.high[index]
        return ends

    def _slice(self, index: int) -> Array:
        """Where the ground is cut off, the curve ends."""
        one, other = self.across(index)
        places = np.linspace(one, other, 200)
        return np.where(self.problem.losses(places)[:, None] <= self.high[2], places, np.nan)

    def pare_to_a_curve(self) -> Motion:
        level = float(self.shares(self.start)[1])
        slab = np.array([(0, level - THINNEST), (1, level + THINNEST)]).clip(0, 1)
        return in_turn(self.keep_only(slab, 0), at_once(self.slices[0].show, self.ball.show))

    def sweep_out(self, follower: Callable[[Array], object]) -> Motion:
        """The ball rides out to either end of the slopes, and each that it passes has a curve."""
        slopes = np.linspace(self.low[1], self.high[1], RIBS + 2)[1:-1]
        ribs = [
            Draped(self, [(self.low[0], at), (self.high[0], at)], "loss", width=2.5)
            for at in slopes
        ]
        far = self.beyond(self.start, 0, self.best)
        ends = self.across(1)[:: 1 if far[0, 1] == 0 else -1]

        def put(at: Array) -> None:
            self.ball.set([at])
            follower(at)

        def ride(place: Array, seconds: float) -> Motion:
            return easing(lambda: self.ball.points[0], place, put, seconds)

        going = (curve.vanish(0.6) for curve in (*ribs, self.slices[0]))
        return in_turn(
            at_once(*(rib.show for rib in ribs)),
            together(self.keep_only(far, 0.8), ride(ends[0], 0.8)),
            ride(self.start, 0.3),
            together(self.keep_only(WHOLE, 1.2), ride(ends[1], 1.2)),
            together(ride(self.start, 0.5), *going).lasting(0.5),
        )

    def roll_to(self, params: Array, follower: Callable[[Array], object]) -> Motion:
        """The follower is told the parameters under the ball."""

        def put(at: Array) -> None:
            self.ball.set([at])
            follower(at)
            self.reading.read(at, float(self.problem.losses(at)))

        return easing(lambda: self.ball.points[0], params, put, 0.9)

    def cut_along(self, index: int) -> Motion:
        """The near side is cut away, which leaves the slice as the top of a wall."""
        run = np.zeros(3)
        run[[index, 2]] = 1, self.trace.steps[0].gradient[index]
        here = np.append(self.start, self.trace.steps[0].loss)
        tangent = Tilt(self, [here, here + 1e-4 * self.axes[index].span * run], reach=130)
        foot = np.column_stack([self.across(index), np.full(2, self.floor)])
        opening = self.mend(0.45) if self.cut else together()
        self.cut = [self.slices[index], tangent, Curve(self, foot, "model", layer=Layer.CURVE)]
        pose = FACING[index]
        cutting = together(
            self.turn_to(pose, 1.2), self.keep_only(self.beyond(self.start, index, pose), 1)
        )
        edges = together(self.cut[0].grow(0.5), self.cut[2].grow(0.5))
        return in_turn(opening, cutting, edges, tangent.grow(0.5))

    def mend(self, seconds: float = 0.6) -> Motion:
        going = together(*(mark.vanish(0.15) for mark in self.cut))
        return in_turn(going, self.keep_only(WHOLE, seconds - 0.15))
