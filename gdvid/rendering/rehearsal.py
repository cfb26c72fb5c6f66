"""Runs a scene without drawing it, for its storyboard."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from gdvid.records.scene_spec import SceneSpec
from gdvid.records.storyboard import Fault, Storyboard
from gdvid.rendering.layout_check import faults_on
from gdvid.rendering.playback import Playback
from gdvid.stage.lesson import Lesson

CHECKS_A_SECOND = 8


class Inspection(Playback):
    """Checks the layout during every animation, and wherever the picture rests."""

    def __init__(self, spec: SceneSpec) -> None:
        super().__init__(spec)
        self.faults: dict[tuple[str, str, object], Fault] = {}

    def moments(self, times: list[float]) -> Iterable[float]:
        return times[:: max(1, self.spec.quality.fps // CHECKS_A_SECOND)]

    def frame(self, lesson: Lesson[Any], *, resting: bool = False) -> None:
        for kind, culprit, detail in faults_on(lesson, resting=resting):
            fault = Fault(self.spec.scene, self.key, kind, detail)
            self.faults.setdefault((self.key, kind, culprit), fault)

    def hold(self, lesson: Lesson[Any], frames: int) -> None:
        self.frame(lesson, resting=True)


def rehearse(spec: SceneSpec, *, check: bool = False) -> Storyboard:
    playback = Inspection(spec) if check else Playback(spec)
    lesson = playback.run()
    faults = playback.faults.values() if isinstance(playback, Inspection) else ()
    return Storyboard(Path(spec.scene).stem, str(lesson.title), tuple(lesson.beats), tuple(faults))
