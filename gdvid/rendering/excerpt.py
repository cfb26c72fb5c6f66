"""Some beats of a lesson, each drawn into a file of its own."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

from gdvid.records.scene_spec import SceneSpec
from gdvid.records.timeline import Cue, Files
from gdvid.rendering.painter import Painter
from gdvid.rendering.planes import Planes, as_vyu
from gdvid.rendering.playback import Done, Playback
from gdvid.rendering.sprites import leaves_of
from gdvid.stage.lesson import Lesson

# A long beat gets more keyframes than its first, so that seeking stays quick.
KEYFRAME_SECONDS = 6


class Excerpt(Playback, ABC):
    """Skips the beats that have no file, and stops after the last that has one."""

    def __init__(self, spec: SceneSpec, files: Files) -> None:
        super().__init__(replace(spec, spots={cue.index: cue.beat.spot for cue in files}))
        self.files, self.cues = files, {cue.index: cue for cue in files}
        self.size = spec.quality.pixels(spec.look)

    def played_through(self, spec: SceneSpec) -> Lesson[Any] | None:
        # The scene before is seen under the lead, and as the beat after that opens.
        return super().played_through(spec) if min(self.cues) < 2 else None

    def beat_begins(self, lesson: Lesson[Any], key: str) -> None:
        super().beat_begins(lesson, key)
        self.cue = self.cues.get(len(lesson.beats))
        if self.cue:
            self.open(self.cue, self.files[self.cue])

    def beat_ends(self, lesson: Lesson[Any]) -> None:
        super().beat_ends(lesson)
        if self.cue:
            self.close(lesson, self.files[self.cue])
        if len(lesson.beats) > max(self.cues):
            raise Done

    def open(self, cue: Cue, path: Path) -> None:
        pass

    @abstractmethod
    def close(self, lesson: Lesson[Any], path: Path) -> None: ...


class MovingExcerpt(Excerpt):
    """Paints every frame of its beats into `planes`, for a video encoder."""

    def __init__(self, spec: SceneSpec, files: Files, planes: Planes) -> None:
        super().__init__(spec, files)
        self.painter, self.planes = Painter(spec.look, self.size, as_vyu), planes

    def open(self, cue: Cue, path: Path) -> None:
        self.painter.start_afresh()

    def moments(self, times: list[float]) -> Iterable[float]:
        return times if self.cue else []

    def frame(self, lesson: Lesson[Any]) -> None:
        self.hold(lesson, 1)

    def hold(self, lesson: Lesson[Any], frames: int) -> None:
        if self.cue:
            repainted = self.painter.paint(leaves_of(lesson.mobjects))
            self.planes.take(self.painter.pixels, repainted)
            for moved in [bool(repainted)] + [False] * (frames - 1):
                self.encode_frame(moved=moved)

    @abstractmethod
    def encode_frame(self, *, moved: bool) -> None: ...
