"""On the map, the line along which each derivative is zero. They cross at the bottom."""

from collections.abc import Callable

import numpy as np

from gdvid.numbers import by_hand
from gdvid.stage.balls import TheBall
from gdvid.stage.drawing.geometry import Array
from gdvid.stage.drawing.shape import Layer
from gdvid.stage.element import Slot
from gdvid.stage.marks import Curve
from gdvid.stage.motion import Motion, easing, in_turn, together
from gdvid.stage.panels.contour_map import ContourMap
from gdvid.stage.questions import Spots
from gdvid.stage.stepping import trail
from gdvid.stage.tags import ABOVE, BELOW, Tag

from .plan import LeastSquaresStudy

ROLES = "run2", "run5"
# Shares of the way from the bottom to the map's edge.
ROLL, DECOY, LABEL = 0.6, 0.7, 0.85


class LevelLines(ContourMap):
    dimmed = 1

    def __init__(self, slot: Slot, study: LeastSquaresStudy) -> None:
        super().__init__(slot, study.trace)
        self.normal, self.bottom = study.normal, self.valley.bottom
        self.best.hide()
        self.lines: list[Curve] = []
        self.path, self.way = (
            study.trace.path,
            Curve(self, [], "step", width=7, layer=Layer.LINE).show(),
        )
        self.ball = TheBall(self, self.path[:1]).show()
        half = np.array([axis.span for axis in self.home]) / 2
        ways = self.normal.gram[:, ::-1] * (1, -1)
        self.ways = ways / np.abs(ways / half).max(axis=1, keepdims=True) * [[1], [-1]]

    def _roll(self, place: Array, follower: Callable[[Array], object], seconds: float) -> Motion:
        def put(at: Array) -> None:
            self.ball.set([at])
            follower(at)

        return easing(lambda: self.ball.points[0], place, put, seconds)

    def follow(self, taken: float) -> None:
        self.way.set(so_far := trail(self.path, taken))
        self.ball.travel(so_far)

    def fade_the_rings(self, opacity: float) -> Motion:
        return together(*(mark.fade_to(opacity, 1) for mark in self.far))

    def clear_the_way(self) -> Motion:
        return together(self.clear_words(), *(line.vanish() for line in self.lines))

    def step_onto(self, index: int, follower: Callable[[Array], object]) -> Motion:
        """The follower is told each place of the ball."""
        return self._roll(self.bottom - ROLL * self.ways[index], follower, 0.8)

    def trace_out(self, index: int, follower: Callable[[Array], object]) -> Motion:
        way = self.ways[index]
        ends = self.bottom + np.outer([-ROLL, ROLL], way)
        line = Curve(self, ends, ROLES[index], width=6, dash=18 * index, layer=Layer.GHOST)
        self.lines.append(line)
        rolling = together(line.grow(2.4), self._roll(ends[1], follower, 2.4))
        return in_turn(rolling, line.glide(self.bottom + np.outer([-1, 1], way), 0.3))

    def name(self, index: int) -> Motion:
        words = self.say(f"least-squares.label.level_{self.problem.parameters[index]}")
        return Tag(self, words, self.bottom + LABEL * self.ways[index], ROLES[index]).point_out()

    def name_the_end(self, formula: Array) -> Motion:
        """Where descent has stopped, under the formula's answer."""
        tags = []
        for key, place, side in (("formula", formula, ABOVE), ("descent", self.path[-1], BELOW)):
            first, second = map(by_hand, place)
            words = self.say(f"least-squares.label.{key}", first=first, second=second)
            tags.append(Tag(self, words, place, side=side).appear())
        return in_turn(*tags)

    def places(self) -> Spots:
        return Spots(self, [self.bottom, *(self.bottom + [[DECOY], [-DECOY / 1.6]] * self.ways)], 0)

    def roll_to_the_crossing(self, follower: Callable[[Array], object]) -> Motion:
        return in_turn(
            self._roll(self.bottom, follower, 1), self.best.appear(0), self.fade_the_rings(1)
        )
