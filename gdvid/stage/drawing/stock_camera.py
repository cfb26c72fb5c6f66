"""Lets stock Manim paint the stage's pictures too."""

from typing import Self

from manim import Camera, VMobject

from gdvid.records.theme import Rgb
from gdvid.stage.drawing.outlines import Context
from gdvid.stage.drawing.pictures import Picture
from gdvid.stage.drawing.shape import PIXELS_PER_UNIT, Shape


def _as_manim_stores(rgb: Rgb) -> Rgb:
    return rgb[2], rgb[1], rgb[0]


class StockCamera(Camera):
    def apply_fill(self, ctx: Context, vmobject: VMobject) -> Self:
        if not (isinstance(vmobject, Shape) and isinstance(vmobject.outline, Picture)):
            return super().apply_fill(ctx, vmobject)
        ctx.new_path()
        ctx.save()
        ctx.scale(1 / PIXELS_PER_UNIT, -1 / PIXELS_PER_UNIT)
        ctx.translate(*vmobject.offset)
        if vmobject.shown:
            vmobject.outline.fill(ctx, _as_manim_stores, vmobject.shown)
        ctx.restore()
        return self
