"""Pictures of beats as they end."""

from pathlib import Path
from typing import Any

from PIL import Image

from gdvid.brief import Brief
from gdvid.rendering.excerpt import Excerpt, Files
from gdvid.rendering.ink import leaves_of
from gdvid.rendering.painter import Painter
from gdvid.stage.lesson import Lesson


def picture_of(painter: Painter) -> Image.Image:
    height, width = painter.pixels.shape
    return Image.frombytes("RGB", (width, height), painter.pixels.tobytes(), "raw", "BGRX")


class Photographing(Excerpt):
    def __init__(self, brief: Brief, files: Files) -> None:
        super().__init__(brief, files)
        self.painter = Painter(brief.look, self.size)

    def close(self, lesson: Lesson[Any], path: Path) -> None:
        self.painter.paint(leaves_of(lesson.mobjects))
        picture_of(self.painter).save(path, compress_level=1)


def photograph(brief: Brief, files: Files) -> None:
    Photographing(brief, files).run()
