"""The map of all lines, with the directions that batches give and the paths that they lead to."""

from collections.abc import Callable

import numpy as np

from gdmath import Indices, Trace, Vector
from gdvid.stage.drawing.shape import Layer
from gdvid.stage.element import Slot
from gdvid.stage.marks import Arrow, Arrows, Dots, Mark, tip_to_tail
from gdvid.stage.motion import Motion, easing, in_turn, steady, together
from gdvid.stage.panels.contour_map import ContourMap
from gdvid.stage.panels.walker import Walker
from gdvid.stage.tags import Tag
from gdvid.stage.valley import worth_showing

from .plan import SgdStudy


class NoisyMap(ContourMap):
    def __init__(self, slot: Slot, study: SgdStudy) -> None:
        super().__init__(slot, study.trace, equal_scales=True)
        self.study, true = study, study.full.steps[0].gradient
        self.true_way = self.downhill(true)
        # At the very bottom there is no true arrow to set the scale.
        scale = (
            np.hypot(*self.true_way) / np.hypot(*true)
            if self.true_way.any()
            else study.trace.learning_rate
        )
        self.ways = -scale * study.fan
        self.fan = Arrows(self, [], "step", width=5)
        self.true_arrow = Arrow(self, [self.start, self.start + self.true_way], "ink", width=8)
        self.guess = Arrow(self, [self.start, self.start + self.ways[0]], "step", width=10)
        self.walker = Walker(self, study.trace)
        self.ball = self.walker.ball
        self.clouds: list[Dots] = []
        self.best.hide()

    def tour(self, *followers: Callable[[Vector], object]) -> Motion:
        """The ball visits two other lines, and comes back. The followers are told each."""

        def put(params: Vector) -> None:
            self.ball.set([params])
            for follower in followers:
                follower(params)

        far, near = self.valley.rings([0.9, 0.6])[..., :2]
        stops = far[len(far) // 4], near[3 * len(near) // 4], self.start
        return in_turn(*(easing(lambda: self.ball.points[0], stop, put, 0.9) for stop in stops))

    def mark_the_best(self) -> Motion:
        return together(
            self.best.grow(0.4), Tag(self, self.say("tag.best"), self.valley.bottom).appear()
        )

    def close_in_on_the_ball(self) -> Motion:
        ways = np.vstack([(0, 0), self.true_way, self.ways])
        return self.close_in(self.view_of(self.start + ways, 0.8), self.true_way)

    def _named(self, arrow: Arrow, key: str, role: str) -> Motion:
        tail, tip = arrow.points
        tag = Tag(self, self.say(key), tip, role, side=tuple(np.sign(tip - tail) * (1, -1)))
        return in_turn(arrow.grow(0.6), tag.appear(0.3))

    def point_downhill(self) -> Motion:
        return self._named(self.true_arrow, "sgd.label.true", "ink")

    def guess_downhill(self) -> Motion:
        return self._named(self.guess, "sgd.label.one_batch", "step")

    def spread_the_fan(self, show_batch: Callable[[Indices], object]) -> Motion:
        ends = self.start + np.stack([0 * self.ways, self.ways], axis=1)

        def update(share: float) -> None:
            last = round(share**2 * (len(ends) - 1))
            self.fan.set(ends[: last + 1]).show(0.75)
            show_batch(self.study.batches[last])

        return together(
            self.clear_words(),
            self.guess.vanish(),
            self.true_arrow.fade_to(0.5),
            Motion(update, 2.4, steady),
        )

    def average(self) -> Motion:
        """Each arrow shrinks to its share, and they line up tip to tail."""
        chain = tip_to_tail(self.start, self.ways / len(self.ways))
        mean = Arrow(self, [self.start, chain[-1, 1]], "step", width=14)
        lining_up = together(self.fan.glide(chain, 2), self.fan.appear(1))
        return in_turn(
            lining_up,
            together(self.true_arrow.vanish(), self.fan.vanish(0.5), mean.grow(0.5)),
            self.point_downhill(),
        )

    def wipe(self) -> Motion:
        arrows = (
            m for m in self.children if isinstance(m, Mark) and m.figure.z_index == Layer.POINT
        )
        kept = self.ball, self.ball.exit
        return together(self.clear_words(), *(m.vanish() for m in arrows if m not in kept))

    def frame_the_first_steps(self, count: int) -> Motion:
        path = self.study.trace.path[: count + 1]
        is_in_view = np.abs(path - self.start).max() < self.home[0].span
        return (
            self.zoom(*self.view_of(path, 0.4, at=0.22), seconds=1)
            if is_in_view
            else self.zoom_home(1)
        )

    def take_in_the_run(self) -> Motion:
        seen = np.vstack([worth_showing(self.study.trace), self.valley.bottom])
        return in_turn(self.draw_back(), self.zoom(*self.view_of(seen, 0.75), seconds=1))

    def close_in_on_the_end(self) -> Motion:
        walker = self.walker
        going = (mark.vanish() for mark in (walker.past, walker.recent, walker.footprints))
        late = np.vstack([self.study.late_points, self.valley.bottom])
        return in_turn(together(*going), self.zoom(*self.view_of(late, 0.75)))

    def replay_the_end(self, run: Trace, role: str, key: str) -> Motion:
        """The ball jitters through the run's last steps, and leaves a dot at each."""
        late = run.path[self.study.first_late_step :]
        dots = Dots(self, [], role, radius=7, strength=0.8, layer=Layer.GHOST).show()

        def update(share: float) -> None:
            so_far = late[: 1 + round(share * (len(late) - 1))]
            dots.set(so_far)
            self.ball.travel(so_far[-1:])

        farthest = late[np.hypot(*(late - self.valley.bottom).T).argmax()]
        earlier, self.clouds = together(*(cloud.fade_to(0.3) for cloud in self.clouds)), [dots]
        return in_turn(
            together(earlier, Motion(update, 2, steady)),
            self.ball.fade_to(0 if run is self.study.decaying else 1, 0.2),
            Tag(self, self.say(key), farthest, role).point_out(0.3),
        )
