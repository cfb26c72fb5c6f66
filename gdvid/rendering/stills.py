"""Pictures of beats as they end."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from PIL import Image

from gdvid.brief import Brief
from gdvid.rendering.ink import leaves_of
from gdvid.rendering.painter import Painter
from gdvid.rendering.playback import Playback
from gdvid.stage.lesson import Lesson


def picture_of(painter: Painter) -> Image.Image:
    height, width = painter.pixels.shape
    return Image.frombytes("RGB", (width, height), painter.pixels.tobytes(), "raw", "BGRX")


class Photographing(Playback):
    def __init__(self, brief: Brief, stills: Mapping[int, Path]) -> None:
        super().__init__(brief)
        self.stills = stills
        self.painter = Painter(brief.look, brief.quality.pixels(brief.look))

    def beat_ends(self, lesson: Lesson[Any]) -> None:
        super().beat_ends(lesson)
        if path := self.stills.get(len(lesson.beats) - 1):
            self.painter.paint(leaves_of(lesson.mobjects))
            picture_of(self.painter).save(path, compress_level=1)


def photograph(brief: Brief, stills: Mapping[int, Path]) -> None:
    """Write a picture of each beat that `stills` has a file for."""
    Photographing(brief, stills).run()
