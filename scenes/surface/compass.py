"""The ground from above, on equal scales, where two slopes add up to a direction."""

from collections.abc import Callable

import numpy as np

from gdmath import Step
from gdvid.numbers import by_hand
from gdvid.stage.drawing.geometry import Array, Box
from gdvid.stage.drawing.shape import Layer
from gdvid.stage.element import Slot
from gdvid.stage.formula import Formula
from gdvid.stage.marks import Arrow, Curve, Segments, tip_to_tail
from gdvid.stage.motion import Motion, in_turn, steady, together
from gdvid.stage.panels.contour_map import way_down
from gdvid.stage.panels.read_outs import update_in_symbols
from gdvid.stage.panels.step_sums import updates
from gdvid.stage.panels.walker import Walker
from gdvid.stage.props.relief import Relief
from gdvid.stage.questions import Spots
from gdvid.stage.stepping import along
from gdvid.stage.tags import Tag

from .sliced_ground import SlicedGround

RULE_SIZE = 600, 310


class Compass(Relief):
    def __init__(self, slot: Slot, ground: SlicedGround) -> None:
        super().__init__(slot, ground.land)
        self.ground, self.trace, self.start = ground, ground.trace, ground.start
        self.gradient = self.trace.steps[0].gradient
        journey = 0.35 * float(np.hypot(*(ground.high - ground.low)[:2]))
        self.uphill = -way_down(self.problem, self.start, self.gradient, journey)
        self.sideways = self.uphill[::-1] * (1, -1)
        self.walker = Walker(self, self.trace)
        self.walker.ball.show()
        self.pointers: list[Arrow | Curve] = []

    def walk_the_ring(self, follower: Callable[[Array], object]) -> Motion:
        """Once round from the start, or along and back. The follower is told each place."""
        lines = self.sheet.lines(np.array([self.trace.steps[0].loss]))
        if not len(lines):
            return together()
        nearest, breaks = (
            int(np.nanargmin(np.hypot(*(lines - self.start).T))),
            np.flatnonzero(np.isnan(lines[:, 0])),
        )
        first, last = breaks[breaks < nearest].max(initial=-1) + 1, breaks[breaks > nearest].min()
        if (lines[first] == lines[last - 1]).all():
            middle = np.roll(lines[first:last], first - nearest, axis=0)[1:]
        else:
            middle = np.vstack([out := lines[nearest:last][1:16], out[::-1]])
        way = np.vstack([self.start, middle, self.start])
        ring = Curve(self, lines[first:last], "loss", width=4, layer=Layer.SURFACE)
        ring.figure.is_backdrop = True
        self.far.append(ring)

        def update(share: float) -> None:
            follower(here := along(way, share * (len(way) - 1)))
            self.walker.ball.set([here])

        return together(ring.appear(), Motion(update, 1.8))

    def close_in_on_the_ball(self) -> Motion:
        around = np.array([self.uphill, -self.uphill, self.sideways, -self.sideways])
        return self.look_at(self.view_of(self.start + around, 0.85), self.start)

    def lay_out(self, index: int) -> Motion:
        """One of the two slopes, as an arrow along its own axis."""
        ends = tip_to_tail(self.start, np.diag(self.uphill))[index]
        arrow = Arrow(self, ends, "gradient", width=6)
        self.pointers.append(arrow)
        outwards = np.sign(self.uphill[1 - index]) or 1
        side = (0, outwards) if index == 0 else (outwards, 0)
        tag = Tag(
            self,
            self.say("tag.value", value=by_hand(self.gradient[index])),
            ends.mean(axis=0),
            "gradient",
            side=side,
        )
        return in_turn(arrow.grow(0.7), tag.appear(0.3))

    def add_up(self) -> Motion:
        tip, side = self.start + self.uphill, tuple(np.sign(self.uphill) * (1, -1))
        faint = together(self.clear_words(), *(part.fade_to(0.35) for part in self.pointers))
        self.pointers.append(arrow := Arrow(self, [self.start, tip], "gradient", width=12))
        tag = Tag(self, self.say("tag.gradient"), tip, "gradient", side=side)
        return in_turn(together(arrow.grow(), faint), tag.appear(0.3))

    def try_every_way(self) -> Motion:
        """From along the ring, round to along it again. A ray is as long as its way is steep."""
        turns = np.linspace(-np.pi / 2, np.pi / 2, 17)[:, None]
        tips = self.start + np.cos(turns) * (
            np.cos(turns) * self.uphill + np.sin(turns) * self.sideways
        )
        rays = np.stack([np.broadcast_to(self.start, tips.shape), tips], axis=1)
        fan = Segments(self, [], "gradient", width=3, strength=0.6, layer=Layer.GHOST).show()
        corner = 0.2 * np.array([self.uphill, self.uphill + self.sideways, self.sideways])
        square = Curve(self, self.start + corner, "ink", width=3, layer=Layer.LINE)
        level = self.close_sheet.lines(np.array([self.trace.steps[0].loss]))
        ring = Curve(self, level, "loss", width=4, layer=Layer.GRID)
        parts = [part.vanish() for part in self.pointers[:2]]
        self.pointers += [square, ring, fan]
        self.fan = fan
        sweep = Motion(lambda share: fan.set(rays[: round(share * len(rays))]), 1.6, steady)
        return in_turn(together(ring.appear(), sweep, *parts), square.grow(0.3))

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
        view = self.view_of(path, 0.36, at=0.22)
        return in_turn(going, self.look_at(view, self.start, 1) if is_in_view else together())

    def name_the_place(self, step: Step) -> Motion:
        """Where the step has landed, in the digits of its sums."""
        words = "({}, {})".format(*(each.result.text for each in updates(self.trace, step)))
        across, up = np.sign(step.size)
        return Tag(self, words, step.new_params, "model", side=(across or 1, up or 1)).appear(0.3)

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
