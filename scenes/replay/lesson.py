from gdvid.stage.layouts import PAIR, PAIR_OVER_CARD
from gdvid.stage.lesson import Lesson

from .plan import ReplayStudy
from .recorded import (
    RecordedPath,
    RecordReadOut,
    loss_change,
    loss_history,
    percent_shown,
    play_back,
    size_history,
)


class Replay(Lesson[ReplayStudy]):
    """A run that was recorded elsewhere: its loss, its step sizes and its path."""

    name = "replay"

    def construct(self) -> None:
        self.stage.values["count"] = len(self.trace.parameters)
        self.draw_the_histories()
        self.walk_the_path()

    def draw_the_histories(self) -> None:
        study, (left, right) = self.study, self.slots(PAIR)
        losses, sizes = loss_history(left, study), size_history(right, study)

        self.centre_on(left)
        with self.beat("replay.loss"):
            self.play(losses.appear())
            self.play(play_back(study, losses.follow, seconds=6))
        with self.result("replay.trend", **loss_change(study)):
            self.play(losses.trail.ball.pop())
        with self.result("replay.sizes"):
            self.play(self.make_room())
            self.play(sizes.appear())
            self.play(play_back(study, sizes.follow, seconds=6))

    def walk_the_path(self) -> None:
        self.new_shot()
        study = self.study
        left, right, strip = self.slots(PAIR_OVER_CARD)
        losses, path = loss_history(left, study), RecordedPath(right, study)
        numbers = RecordReadOut(strip, study)

        with self.beat("replay.path"):
            self.play(losses.appear(), path.appear(), numbers.appear())
            followers = losses.follow, path.follow, numbers.follow, self.counter()
            self.play(play_back(study, *followers, seconds=10))
        if study.explained:
            self.remark("replay.explained", percent=percent_shown(study))
        with self.result("replay.end"):
            self.play(path.name_ends())
