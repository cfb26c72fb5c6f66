"""Beats as they end, each as a one-page vector PDF on a transparent ground."""

from pathlib import Path
from typing import Any

import cairo

from gdvid.rendering.excerpt import Excerpt
from gdvid.rendering.painter import view_of
from gdvid.rendering.sprites import Sprite, leaves_of
from gdvid.stage.lesson import Lesson


class Printing(Excerpt):
    def close(self, lesson: Lesson[Any], path: Path) -> None:
        look = self.spec.look
        view = view_of(look, look.size)
        with cairo.PDFSurface(str(path), *look.size) as surface:
            context: cairo.Context[Any] = cairo.Context(surface)
            for leaf in leaves_of(lesson.mobjects):
                Sprite(leaf, view, lambda rgb: rgb).paint(context, vector=True)
