"""Paints and encodes some beats, a clip for each."""

from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import Any

from gdvid.brief import Brief
from gdvid.clips import Clip
from gdvid.rendering.encoder import Encoder, as_vyu
from gdvid.rendering.ink import leaves_of
from gdvid.rendering.painter import Painter
from gdvid.rendering.playback import Done, Playback
from gdvid.stage.lesson import Lesson

# A long beat gets more keyframes than its first, so that seeking stays quick.
KEYFRAME_SECONDS = 6

encoder_for = cache(Encoder)


class Filming(Playback):
    def __init__(self, brief: Brief, clips: Mapping[int, Path]) -> None:
        """`clips` gives a file for each beat that is to be filmed; the others are skipped."""
        super().__init__(brief)
        self.clips = clips
        size = brief.quality.pixels(brief.look)
        self.painter = Painter(brief.look, size, as_vyu)
        self.encoder = encoder_for(size, brief.quality.fps)

    def beat_begins(self, lesson: Lesson[Any], key: str) -> None:
        super().beat_begins(lesson, key)
        self.path = self.clips.get(len(lesson.beats))
        self.packets: list[bytes | None] = []
        self.next_keyframe = 0
        self.painter.start_afresh()

    def beat_ends(self, lesson: Lesson[Any]) -> None:
        super().beat_ends(lesson)
        if self.path:
            Clip(tuple(self.packets), self.encoder.held).save(self.path)
        if len(lesson.beats) > max(self.clips):
            raise Done

    def moments(self, times: list[float]) -> Iterable[float]:
        return times if self.path else []

    def frame(self, lesson: Lesson[Any]) -> None:
        repainted = self.painter.paint(leaves_of(lesson.mobjects))
        if not repainted:
            self.packets.append(None)
            return
        keyframe = len(self.packets) >= self.next_keyframe
        if keyframe:
            self.next_keyframe = len(self.packets) + KEYFRAME_SECONDS * lesson.fps
        self.encoder.take(self.painter.pixels, repainted)
        self.packets.append(self.encoder.encode(keyframe=keyframe))

    def hold(self, lesson: Lesson[Any], frames: int) -> None:
        if self.path:
            self.frame(lesson)
            self.packets += [None] * (frames - 1)


def film(brief: Brief, clips: Mapping[int, Path]) -> None:
    Filming(brief, clips).run()
