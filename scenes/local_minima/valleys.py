"""A curve with any number of valleys, and the balls that descend it."""

from collections.abc import Sequence

import numpy as np

from gdmath import Trace
from gdvid.stage.balls import Ball
from gdvid.stage.drawing.shape import Layer
from gdvid.stage.element import Slot
from gdvid.stage.marks import Cross, Dots
from gdvid.stage.motion import Motion, at_once, in_turn, staggered, together
from gdvid.stage.panels.loss_curve import BOUNCE, LossCurve
from gdvid.stage.questions import Choices
from gdvid.stage.stepping import stepping, trail
from gdvid.stage.tags import ABOVE, BELOW, Tag

from .on_a_curve import CurveRuns


class Valleys(LossCurve):
    def __init__(self, slot: Slot, runs: CurveRuns) -> None:
        super().__init__(slot, runs.trace, runs.view.span, runs.view.heights)
        self.runs = runs
        self.tags: list[Tag] = []
        self.rivals: list[Dots] = []

    def open_in_fog(self) -> Motion:
        return in_turn(at_once(self.ball.show, self.drop.show), self.close_fog(0))

    def follow_with_tangent(self, taken: float) -> None:
        self.follow(taken)
        steps = self.trace.steps
        self.tangent.set(self.tangent_of(steps[min(int(taken), len(steps) - 1)])).show()

    def yes_or_no(self) -> Choices:
        labels = [self.say("local-minima.label.yes"), self.say("local-minima.label.no")]
        point = self.landings[-1] + (0, 0.3 * self.y.span)
        return Choices(self, labels, point, int(self.runs.has_lower_ground))

    def label(self, key: str, value: float, role: str = "ink") -> Motion:
        """Under the curve there, in place of any label that the spot already has."""
        old = [tag for tag in self.tags if abs(tag.point[0] - value) < 0.01 * self.x.span]
        self.tags.append(Tag(self, self.say(key), self.on_curve(value), role, side=BELOW))
        return in_turn(together(*(tag.vanish() for tag in old)), self.tags[-1].appear())

    def label_end(self) -> Motion:
        end = float(self.trace.path[-1, 0])
        is_in_view = self.x.low < end < self.x.high
        return self.label("local-minima.tag.local", end) if is_in_view else together()

    def label_lowest(self) -> Motion:
        lowest, key = self.runs.view.valleys[0], "global" if self.runs.shows_global else "lowest"
        cross = Cross(self, self.on_curve(lowest))
        return together(cross.grow(0.4), self.label(f"local-minima.tag.{key}", lowest, "model"))

    def put_the_ball_away(self) -> Motion:
        marks = self.ball, self.ball.exit, self.drop, self.tangent, self.footprints
        return together(*(mark.vanish() for mark in marks))

    def scatter(self, runs: Sequence[Trace]) -> tuple[Motion, Motion]:
        """A ball drops onto each start, and then they all descend."""
        paths = [np.column_stack([run.path[:, 0], np.nan_to_num(run.path_losses)]) for run in runs]
        balls = [Ball(self, [(path[0, 0], self.y.high)], "run2") for path in paths]
        rings = [
            Dots(self, path[:1], "run2", radius=9, ring=True, layer=Layer.LINE) for path in paths
        ]
        self.rivals = [*balls, *rings]
        drops = (
            in_turn(together(ball.pop(0.3), ball.glide(path[:1], 0.6)), ring.appear(0.1))
            for ball, ring, path in zip(balls, rings, paths, strict=True)
        )

        def follow(taken: float) -> None:
            for ball, path in zip(balls, paths, strict=True):
                own = min(taken, len(path) - 1)
                ball.travel(np.vstack([trail(path, int(own), 20), self.hopping(path, own, BOUNCE)]))

        return staggered(*drops, lag=0.1), stepping(
            0, max(map(len, paths)) - 1, follow, seconds=3.5
        )

    def count_arrivals(self) -> Motion:
        self.counts = [
            Tag(self, self.say("local-minima.tag.starts", count=count), end, "run2", side=ABOVE)
            for run, count in self.runs.tallies
            if self.x.low < (end := self.on_curve(run.path[-1, 0]))[0] < self.x.high
        ]
        return staggered(*(tag.appear() for tag in self.counts), lag=0.3)

    def balance_on_a_hilltop(self, run: Trace) -> Motion:
        going = together(*(each.vanish() for each in (*self.rivals, *self.counts)))
        placing = (
            at_once(lambda: self.take_up(run)),
            self.ball.pop(),
            self.show_tangent(run.steps[0]),
        )
        return in_turn(
            going, *placing, self.label("local-minima.tag.flat", run.path[0, 0], "gradient")
        )
