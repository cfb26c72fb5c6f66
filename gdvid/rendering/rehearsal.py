"""Runs a scene without drawing it, for its storyboard."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from gdvid.records.scene_spec import SceneSpec
from gdvid.records.storyboard import CaptionSpot, Fault, Storyboard
from gdvid.records.timeline import TICKS_A_SECOND
from gdvid.rendering.layout_check import faults_on
from gdvid.rendering.playback import Playback
from gdvid.rendering.sprites import leaves_of, outline_of
from gdvid.stage.drawing.geometry import Point
from gdvid.stage.lesson import Lesson
from gdvid.stage.open_space import OpenSpace

CHECKS_A_SECOND = 8
TICKS_BETWEEN_LOOKS = 3
# A second.
LOOKS_AT_JUMPS = 30


class Scouting(Playback):
    """Watches all that a beat draws while its words are up, and then finds room for them."""

    def __init__(self, spec: SceneSpec) -> None:
        super().__init__(spec)
        self.spots: list[CaptionSpot | None] = []

    def beat_begins(self, lesson: Lesson[Any], key: str) -> None:
        super().beat_begins(lesson, key)
        self.lesson, self.space = lesson, OpenSpace(lesson.stage)
        self.eye: Point | None = None

    def moments(self, times: list[float]) -> Iterable[float]:
        if not self.lesson.is_speaking:
            return []
        if any(getattr(each, "jumps", False) for each in self.lesson.animations or []):
            return np.arange(0, self.lesson.duration, 1 / LOOKS_AT_JUMPS).tolist()
        return [times[0], *times[1::TICKS_BETWEEN_LOOKS]]

    def frame(self, lesson: Lesson[Any]) -> None:
        self.eye = self.eye or lesson.eye
        self.space.take_in_stage()
        for leaf in leaves_of(each for each in lesson.mobjects if each is not lesson.stage.group):
            self.space.take_in(outline_of(leaf), filled=bool(leaf.get_fill_opacity()))

    def hold(self, lesson: Lesson[Any], frames: int) -> None:
        if lesson.is_speaking:
            self.frame(lesson)

    def beat_ends(self, lesson: Lesson[Any]) -> None:
        super().beat_ends(lesson)
        last, room = self.spots[-1] if self.spots else None, lesson.header.caption_room
        caption = lesson.caption
        self.spots.append(
            caption.find_spot(self.space, room, lesson.subject, self.eye or lesson.eye, last)
            if caption
            else None
        )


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
    # At the lowest frame rate, so that a draft's captions stand where the final video's do.
    scouting = Scouting(replace(spec, quality=replace(spec.quality, fps=TICKS_A_SECOND)))
    scouting.run()
    spec = replace(spec, spots=dict(enumerate(scouting.spots)))
    playback = Inspection(spec) if check else Playback(spec)
    lesson = playback.run()
    beats = (replace(beat, spot=spec.spots[index]) for index, beat in enumerate(lesson.beats))
    faults = playback.faults.values() if isinstance(playback, Inspection) else ()
    return Storyboard(Path(spec.scene).stem, str(lesson.title), tuple(beats), tuple(faults))
