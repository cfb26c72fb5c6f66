"""Runs a scene without drawing it, for its storyboard."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from gdvid.brief import Brief
from gdvid.rendering.layout_check import faults_on
from gdvid.rendering.playback import Playback
from gdvid.stage.lesson import Lesson
from gdvid.storyboard import Fault, Storyboard

CHECKS_A_SECOND = 8


class Inspection(Playback):
    """Checks the layout during every animation, and wherever the picture rests."""

    def __init__(self, brief: Brief) -> None:
        super().__init__(brief)
        self.faults: dict[tuple[str, str, object], Fault] = {}

    def moments(self, times: list[float]) -> Iterable[float]:
        return times[:: max(1, self.brief.quality.fps // CHECKS_A_SECOND)]

    def frame(self, lesson: Lesson[Any], *, resting: bool = False) -> None:
        for kind, culprit, detail in faults_on(lesson, resting=resting):
            fault = Fault(self.brief.scene, self.key, kind, detail)
            self.faults.setdefault((self.key, kind, culprit), fault)

    def hold(self, lesson: Lesson[Any], frames: int) -> None:
        self.frame(lesson, resting=True)


def rehearse(brief: Brief, *, check: bool = False) -> Storyboard:
    playback = Inspection(brief) if check else Playback(brief)
    lesson = playback.run()
    faults = playback.faults.values() if isinstance(playback, Inspection) else ()
    return Storyboard(Path(brief.scene).stem, str(lesson.title), tuple(lesson.beats), tuple(faults))
