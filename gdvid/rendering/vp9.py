"""Paints beats straight into VP9, which is quicker and sharper than by way of their clips.

A held picture is stored once a second, since VP9 charges for a still frame as for a moving one.
"""

from fractions import Fraction
from pathlib import Path
from typing import Any

import av

from gdvid.records.scene_spec import SceneSpec
from gdvid.records.timeline import Cue, Files
from gdvid.rendering.excerpt import KEYFRAME_SECONDS, MovingExcerpt
from gdvid.rendering.planes import Planes
from gdvid.stage.lesson import Lesson

VP9 = {
    "deadline": "realtime",
    "cpu-used": "8",
    "lag-in-frames": "0",
    # Tiles are for threads, and each worker has one.
    "tile-columns": "0",
    "tune-content": "screen",
    "static-thresh": "100",
    "crf": "30",
    "b": "0",
    "colorspace": "bt709",
    "color_primaries": "bt709",
    "color_trc": "iec61966-2-1",
    "color_range": "tv",
}


class Vp9Filming(MovingExcerpt):
    """A WebM file for each beat, whose frames keep their times in the whole video."""

    def __init__(self, spec: SceneSpec, files: Files) -> None:
        super().__init__(spec, files, Planes(spec.quality.pixels(spec.look)))

    def open(self, cue: Cue, path: Path) -> None:
        super().open(cue, path)
        self.first, self.frames, self.holds = cue.first, cue.frames, cue.holds
        self.count = self.drawn = 0
        self.file = av.open(path, "w", format="webm")
        video = self.file.add_stream("libvpx-vp9", rate=cue.fps, options=VP9)
        assert isinstance(video, av.VideoStream)
        self.video, codec = video, video.codec_context
        (codec.width, codec.height), codec.pix_fmt = self.size, "yuv420p"
        codec.thread_count, codec.gop_size = 1, KEYFRAME_SECONDS * cue.fps

    def encode_frame(self, *, moved: bool) -> None:
        self._encode(moved=moved)
        self.drawn += 1
        for _ in range(self.holds.get(self.drawn, 0)):
            self._encode(moved=False)

    def _encode(self, *, moved: bool) -> None:
        fps, picture = self.spec.quality.fps, self.planes.frame
        if moved or self.count % fps == 0 or self.count == self.frames - 1:
            picture.pts, picture.time_base = self.first + self.count, Fraction(1, fps)
            self.file.mux(self.video.encode(picture))
        self.count += 1

    def close(self, lesson: Lesson[Any], path: Path) -> None:
        self.file.mux(self.video.encode(None))
        self.file.close()
