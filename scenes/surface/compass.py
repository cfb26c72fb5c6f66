"""The bowl from above, on equal scales, where two slopes add up to a direction."""

from collections.abc import Callable

import numpy as np

from gdvid.stage.drawing.geometry import Array, Box
from gdvid.stage.drawing.shape import Layer
from gdvid.stage.element import Slot
from gdvid.stage.formula import Formula
from gdvid.stage.marks import Arrow, Curve, tip_to_tail
from gdvid.stage.motion import Motion, at_once, in_turn, together
from gdvid.stage.panels.contour_map import ContourMap
from gdvid.stage.panels.read_outs import update_in_symbols
from gdvid.stage.panels.walker import Walker
from gdvid.stage.props.bowl import Bowl
from gdvid.stage.questions import Spots
from gdvid.stage.stepping import along
from gdvid.stage.tags import Tag
from gdvid.stage.valley import RAYS, Valley

RULE_SIZE = 600, 310


class Compass(ContourMap):
    def __init__(self, slot: Slot, bowl: Bowl) -> None:
        super().__init__(slot, bowl.trace, equal_scales=True)
        self.bowl, self.trace = bowl, bowl.trace
        self.gradient = self.trace.steps[0].gradient
        self.uphill = -self.downhill(self.gradient)
        self.sideways = self.uphill[::-1] * (1, -1)
        self.walker = Walker(self, self.trace)
        self.walker.ball.show()
        self.pointers: list[Arrow | Curve] = []

    def lie_over_the_bowl(self) -> Motion:
        return at_once(lambda: self.set_framing(self.bowl.face(0, 1)), self.rulers.hide)

    def take_its_true_shape(self) -> Motion:
        return in_turn(self.stand_at(self.bowl.box, aside=False), self.rulers.appear(0.3))

    def walk_the_ring(self, follower: Callable[[Array], object]) -> Motion:
        """Once round, from the start. The follower is told each line on the way."""
        ring = Valley(self.problem, self.start[None], headroom=1).rim[:-1]
        nearest = int(np.hypot(*(ring - self.start).T).argmin())
        way = np.vstack([self.start, np.roll(ring, -nearest, axis=0)[1:], self.start])

        def update(share: float) -> None:
            follower(here := along(way, share * (len(way) - 1)))
            self.walker.ball.set([here])

        return Motion(update, 1.8)

    def close_in_on_the_ball(self) -> Motion:
        around = np.array([self.uphill, -self.uphill, self.sideways, -self.sideways])
        return self.close_in(self.view_of(self.start + around, 0.85), -self.uphill)

    def lay_out(self, index: int) -> Motion:
        """One of the two slopes, as an arrow along its own axis."""
        ends = tip_to_tail(self.start, np.diag(self.uphill))[index]
        arrow = Arrow(self, ends, "gradient", width=6)
        self.pointers.append(arrow)
        outwards = np.sign(self.uphill[1 - index]) or 1
        side = (0, outwards) if index == 0 else (outwards, 0)
        tag = Tag(
            self,
            self.say("tag.value", value=self.gradient[index]),
            ends.mean(axis=0),
            "gradient",
            side=side,
        )
        return in_turn(arrow.grow(0.7), tag.appear(0.3))

    def add_up(self) -> Motion:
        tip, corner = (
            self.start + self.uphill,
            0.2 * np.array([self.uphill, self.uphill + self.sideways, self.sideways]),
        )
        arrow = Arrow(self, [self.start, tip], "gradient", width=12)
        square = Curve(self, self.start + corner, "ink", width=3, layer=Layer.GHOST)
        ring = Curve(
            self,
            Valley(self.problem, self.start[None], headroom=1, rays=3 * RAYS).rim,
            "loss",
            width=4,
            layer=Layer.GRID,
        )
        faint = together(self.clear_words(), *(part.fade_to(0.35) for part in self.pointers))
        self.pointers += [arrow, square, ring]
        tag = Tag(
            self,
            self.say("tag.gradient"),
            tip,
            "gradient",
            side=tuple(np.sign(self.uphill) * (1, -1)),
        )
        return in_turn(
            together(arrow.grow(), faint),
            tag.appear(0.3),
            together(ring.appear(), square.grow(0.5)),
        )

    def ways(self) -> Spots:
        """Against the gradient, with it, and along the ring. The loss tells which is right."""
        ways = np.array([-self.uphill, self.uphill / 2, -0.8 * self.sideways])
        falls = self.problem.losses(self.start + 1e-3 * ways)
        return Spots(self, self.start + 1.1 * ways, int(falls.argmin()))

    def point_downhill(self) -> Motion:
        self.pointers.append(Arrow(self, [self.start, self.start - self.uphill], "step", width=12))
        return self.pointers[-1].grow()

    def frame_the_steps(self, count: int) -> Motion:
        going = together(self.clear_words(), *(pointer.vanish() for pointer in self.pointers))
        path = self.trace.path[: count + 1]
        is_in_view = (
            np.abs(path - self.start).max() < self.home[0].span and np.ptp(path, axis=0).any()
        )
        return in_turn(
            going,
            self.zoom(*self.view_of(path, 0.42, at=0.22), seconds=1) if is_in_view else together(),
        )

    def write_the_rule(self) -> Motion:
        """In the place of the worked sums, as the same thing in symbols."""
        width = min(RULE_SIZE[0], self.area.width - 40)
        left, top = self.area.left + 30, self.area.top + 30
        room = Box(left, top, left + width, top + RULE_SIZE[1])
        rows = (Box(*room.at(0, half), *room.at(1, half + 0.5)).padded(-14) for half in (0, 0.5))
        rules = [
            Formula(self, update_in_symbols(self.trace, index), row, size=56).lay_plate(room)
            for index, row in enumerate(rows)
        ]
        self.words_on_it += rules
        return in_turn(self.clear_words(), together(*(rule.appear() for rule in rules)))

    def give_way_to_the_bowl(self) -> Motion:
        going = together(
            self.clear_words(), self.walker.arrow.vanish(), self.rulers.vanish(), self.draw_back()
        )
        return in_turn(going, self.move_to_framing(self.bowl.face(0, 1), 1))
