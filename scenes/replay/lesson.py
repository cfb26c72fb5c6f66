from gdvid.stage.lesson import Lesson
from gdvid.stage.motion import in_turn
from gdvid.stage.panels.history import History

from .plan import ReplayStudy
from .recorded import (
    RecordedPath,
    RecordTable,
    loss_change,
    loss_history,
    name_the_losses,
    percent_shown,
    play_back,
    size_history,
    stretches,
)


class Replay(Lesson[ReplayStudy]):
    """A run that was recorded elsewhere: its loss, its step sizes and its path."""

    name = "replay"

    def construct(self) -> None:
        self.stage.values["count"] = len(self.trace.parameters)
        losses = loss_history(self.focus.anywhere, self.study)
        self.draw_the_histories(losses)
        self.walk_the_path(losses)

    def draw_the_histories(self, losses: History) -> None:
        study, sizes = self.study, size_history(self.focus.anywhere, self.study)
        with self.beat("replay.loss", about=losses):
            self.play(play_back(study, losses.follow, seconds=5))
        with self.reveal("replay.trend", **loss_change(study)):
            self.play(name_the_losses(losses, study))
        self.prepare(losses.clear_words())
        if spots := stretches(losses, study):
            self.ask("replay.which", spots, about=(losses, sizes))
        with self.result("replay.sizes", about=(losses, sizes)):
            self.play(play_back(study, sizes.follow, seconds=4))
        if spots:
            self.prepare(spots.settle())
            self.sum_up("replay.longest")

    def walk_the_path(self, losses: History) -> None:
        study = self.study
        path, numbers = (
            RecordedPath(self.focus.anywhere, study),
            RecordTable(self.focus.nook, study),
        )
        self.prepare(in_turn(losses.clear_words(), numbers.appear()))
        with self.beat("replay.path", about=path.plot, beside=losses):
            followers = losses.follow, path.follow, numbers.follow, self.counter()
            self.play(play_back(study, *followers, seconds=8))
        if study.explained:
            self.footnote("replay.explained", percent=percent_shown(study))
        with self.reveal("replay.end"):
            self.play(path.name_ends())
