"""Beats as they end, each as a one-page vector PDF."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import cairo

from gdvid.brief import Brief
from gdvid.rendering.ink import Ink, leaves_of
from gdvid.rendering.painter import view_of
from gdvid.rendering.playback import Done, Playback
from gdvid.stage.lesson import Lesson


class Printing(Playback):
    def __init__(self, brief: Brief, pages: Mapping[int, Path]) -> None:
        super().__init__(brief)
        self.pages = pages

    def beat_ends(self, lesson: Lesson[Any]) -> None:
        super().beat_ends(lesson)
        if path := self.pages.get(len(lesson.beats) - 1):
            look = self.brief.look
            view = view_of(look, look.size)
            with cairo.PDFSurface(str(path), *look.size) as surface:
                context: cairo.Context[Any] = cairo.Context(surface)
                for leaf in leaves_of(lesson.mobjects):
                    Ink(leaf, view, lambda rgb: rgb).paint(context, vector=True)
        if len(lesson.beats) > max(self.pages):
            raise Done


def print_pages(brief: Brief, pages: Mapping[int, Path]) -> None:
    """Write each beat that `pages` has a file for, on a transparent ground."""
    Printing(brief, pages).run()
