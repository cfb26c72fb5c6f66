"""Paints and encodes some beats, a clip for each."""

from functools import cache
from pathlib import Path
from typing import Any

from gdvid.records.clips import Clip
from gdvid.records.scene_spec import SceneSpec
from gdvid.records.timeline import Cue, Files
from gdvid.rendering.encoder import Encoder
from gdvid.rendering.excerpt import KEYFRAME_SECONDS, MovingExcerpt
from gdvid.stage.lesson import Lesson

encoder_for = cache(Encoder)


class Filming(MovingExcerpt):
    def __init__(self, spec: SceneSpec, files: Files) -> None:
        self.encoder = encoder_for(spec.quality.pixels(spec.look), spec.quality.fps)
        super().__init__(spec, files, self.encoder)

    def open(self, cue: Cue, path: Path) -> None:
        super().open(cue, path)
        self.packets: list[bytes | None] = []
        self.next_keyframe = 0

    def encode_frame(self, *, moved: bool) -> None:
        keyframe = moved and len(self.packets) >= self.next_keyframe
        if keyframe:
            self.next_keyframe = len(self.packets) + KEYFRAME_SECONDS * self.spec.quality.fps
        self.packets.append(self.encoder.encode(keyframe=keyframe) if moved else None)

    def close(self, lesson: Lesson[Any], path: Path) -> None:
        Clip(tuple(self.packets), self.encoder.held).save(path)
