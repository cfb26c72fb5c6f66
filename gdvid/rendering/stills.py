"""Pictures of beats as they end."""

from pathlib import Path
from typing import Any

from PIL import Image

from gdvid.records.scene_spec import SceneSpec
from gdvid.records.timeline import Files
from gdvid.rendering.excerpt import Excerpt
from gdvid.rendering.painter import Painter
from gdvid.rendering.sprites import leaves_of
from gdvid.stage.lesson import Lesson


def picture_of(painter: Painter) -> Image.Image:
    height, width = painter.pixels.shape
    return Image.frombytes("RGB", (width, height), painter.pixels.tobytes(), "raw", "BGRX")


class Photographing(Excerpt):
    def __init__(self, spec: SceneSpec, files: Files) -> None:
        super().__init__(spec, files)
        self.painter = Painter(spec.look, self.size)

    def close(self, lesson: Lesson[Any], path: Path) -> None:
        self.painter.paint(leaves_of(lesson.mobjects))
        picture_of(self.painter).save(path, compress_level=1)
