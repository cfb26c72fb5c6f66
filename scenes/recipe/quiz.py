"""The loss curve once more, set up for three quick questions."""

import numpy as np

from gdmath import Trace
from gdvid.planning.lines import SQUARED_LOSSES
from gdvid.stage.drawing.geometry import Array
from gdvid.stage.marks import Arrow, Mark, Tilt
from gdvid.stage.motion import Motion, Update, at_once, easing, in_turn, together
from gdvid.stage.panels.worked_curve import WorkedCurve
from gdvid.stage.questions import Choices, Spots
from gdvid.stage.stepping import whole_run
from gdvid.stage.tags import ABOVE, Tag

# As shares of the way from the bottom to the plot's edge.
RIGHT_WALL, STEEP, GENTLE = 0.6, 0.75, -0.3


class Quiz(WorkedCurve):
    def _at(self, *shares: float) -> Array:
        return self.on_curve(self.bottom[0] + np.array(shares) * self.home[0].span / 2)

    def _slope_at(self, point: Array) -> float:
        return float(self.problem.evaluate(point[:1])[1][0])

    def roll_to(self, value: float, follower: Update, seconds: float) -> Motion:
        def put(at: float) -> None:
            self.roll(at)
            follower(at)

        return easing(lambda: float(self.ball.points[0, 0]), value, put, seconds)

    def recall_the_formula(self) -> Motion:
        loss = self.problem.loss_name
        if loss not in SQUARED_LOSSES:
            return together()
        key = "recipe.label.formula" if loss == "ssr" else "recipe.label.formula_mean"
        middle = self.bottom[0], self.y.low + 0.6 * self.y.span
        return Tag(self, self.say(key, factor=SQUARED_LOSSES[loss]), middle, side=ABOVE).appear(0.3)

    def feel_everywhere(self, follower: Update) -> Motion:
        away = -1 if self.landings[0, 0] > self.bottom[0] else 1
        near, far = self._at(-away * STEEP, away * STEEP)[:, 0]
        return in_turn(
            self.roll_to(near, follower, 0.5),
            self.tangent.grow(0.3),
            self.roll_to(far, follower, 1.8),
        )

    def wipe(self) -> Motion:
        marks = (
            m
            for m in self.children
            if isinstance(m, Mark) and m not in (self.curve, self.ball, self.ball.exit)
        )
        return together(self.clear_words(), *(mark.vanish() for mark in marks))

    def stand_on_the_right(self, follower: Update) -> Motion:
        return in_turn(
            self.wipe(),
            at_once(lambda: self.follow(0)),
            together(self.roll_to(self._at(RIGHT_WALL)[0, 0], follower, 0.6), self.close_fog(0.6)),
            self.tangent.grow(0.3),
        )

    @property
    def climbs_on_the_right(self) -> bool:
        return self._slope_at(self._at(RIGHT_WALL)[0]) > 0

    def sides(self) -> Spots:
        ways = self._at(RIGHT_WALL - 0.25, RIGHT_WALL + 0.25)
        level = np.column_stack([ways[:, 0], self._at(RIGHT_WALL, RIGHT_WALL)[:, 1]])
        return Spots(self, level, int(ways[:, 1].argmin()))

    def _step_from(self, point: Array, rate: float) -> Motion:
        return Arrow(
            self, [point, point - (rate * self._slope_at(point), 0)], "step", width=9
        ).grow(0.5)

    def step_from_the_right(self) -> Motion:
        here = self._at(RIGHT_WALL)[0]
        return self._step_from(here, 0.09 * self.home[0].span / abs(self._slope_at(here) or 1))

    def show_two_spots(self) -> Motion:
        tilts = (
            Tilt(self, self.tilt_at(p, self._slope_at(p)), reach=130)
            for p in self._at(STEEP, GENTLE)
        )
        return in_turn(
            together(self.wipe(), self.ball.vanish(), self.lift_fog(0.4)),
            together(*(tilt.grow(0.4) for tilt in tilts)),
        )

    @property
    def slopes_differ(self) -> bool:
        steep, gentle = (abs(self._slope_at(point)) for point in self._at(STEEP, GENTLE))
        return steep > 1.3 * gentle

    def spots(self) -> Spots:
        points = self._at(STEEP, GENTLE)
        return Spots(self, points, int(np.argmax([abs(self._slope_at(p)) for p in points])))

    def step_from_both(self) -> Motion:
        points = self._at(STEEP, GENTLE)
        rate = 0.24 * self.home[0].span / abs(self._slope_at(points[0]))
        return together(*(self._step_from(point, rate) for point in points))

    def run(self, run: Trace, follower: Update) -> Motion:
        shown = at_once(
            lambda: self.take_up(run), self.ball.show, self.hops.show, self.footprints.show
        )
        return in_turn(
            shown,
            self.lift_fog(0),
            whole_run(run, self.follow, lambda _: follower(self.ball.points[0, 0]), seconds=1.6),
        )

    def remedies(self, lower: Trace, higher: Trace) -> Choices:
        labels = [self.say(key) for key in ("recipe.label.raise", "recipe.label.lower")]
        middle = self.bottom[0], self.y.low + 0.1 * self.y.span
        return Choices(self, labels, middle, answer=int(lower.final_loss < higher.final_loss))
