"""Paints frame after frame, touching only the tiles whose leaves changed."""

from collections import deque
from collections.abc import Iterable, Sequence

import cairo
import numpy as np
from manim import VMobject

from gdvid.records.scene_spec import Look
from gdvid.rendering.sprites import Sprite, state_of
from gdvid.stage.drawing.geometry import Box
from gdvid.stage.drawing.outlines import Context
from gdvid.stage.drawing.pictures import ColourSpace

TILE = 16
# Leaves join the backdrop when nothing below them has changed for this many frames.
SETTLING_FRAMES = 4


def view_of(look: Look, size: tuple[float, float]) -> cairo.Matrix:
    (width, height), (stage_width, stage_height) = size, look.size
    return cairo.Matrix(width / stage_width, 0, 0, height / stage_height, width / 2, height / 2)


class Painter:
    def __init__(
        self, look: Look, size: tuple[int, int], colours: ColourSpace = lambda rgb: rgb
    ) -> None:
        self.colours, self.view = colours, view_of(look, size)
        self.paper = cairo.SolidPattern(*colours(look.theme.rgb("paper")))
        self.whole = Box(0, 0, *size)
        # NumPy asks for huge pages, which Cairo would not.
        self.pixels, behind = np.zeros((2, size[1], size[0]), np.uint32)
        self.surface, self.backdrop = (
            cairo.ImageSurface.create_for_data(pixels.data, cairo.FORMAT_RGB24, *size)
            for pixels in (self.pixels, behind)
        )
        self.context, self.backdrop_context = map(cairo.Context, (self.surface, self.backdrop))
        self.start_afresh()

    def start_afresh(self) -> None:
        """Forget earlier frames, so that what follows is the same whichever worker paints it."""
        self.sprites: list[Sprite] | None = None
        self.by_leaf: dict[VMobject, Sprite] = {}
        self.settled: list[Sprite] = []
        self.lowest_changes: deque[int] = deque(maxlen=SETTLING_FRAMES)

    def paint(self, leaves: Sequence[VMobject]) -> list[Box]:
        """Bring the picture up to date, and return the parts of it that were repainted."""
        before, earlier = self.sprites, self.by_leaf
        sprites = self._sprites(leaves)
        self.sprites = sprites
        if sprites == before:
            return []
        if before is None:
            _repaint(self.backdrop_context, self.whole, self.paper, [])
            dirty = [self.whole]
        else:
            self._keep_backdrop(sprites, _common_length(before, sprites))
            grown = {
                sprite: earlier[leaf] for leaf, sprite in self.by_leaf.items() if sprite.growth
            }
            changed = (set(before) ^ set(sprites)) - {*grown, *grown.values()}
            boxes = [sprite.box for sprite in changed] + [sprite.growth for sprite in grown]
            # With no leaf changed, it is their order that has.
            dirty = self._tiles(boxes) or [self.whole]
        backdrop = cairo.SurfacePattern(self.backdrop)
        for box in dirty:
            _repaint(self.context, box, backdrop, sprites[len(self.settled) :])
        for sprite in sprites:
            sprite.growth = None
        self.surface.flush()
        return dirty

    def _sprites(self, leaves: Sequence[VMobject]) -> list[Sprite]:
        known, self.by_leaf = self.by_leaf, {}
        for leaf in leaves:
            sprite = known.get(leaf)
            if sprite is None or sprite.state != state_of(leaf):
                sprite = Sprite(leaf, self.view, self.colours, sprite)
            self.by_leaf[leaf] = sprite
        return [sprite for sprite in self.by_leaf.values() if sprite.box]

    def _keep_backdrop(self, sprites: list[Sprite], lowest_change: int) -> None:
        if lowest_change < len(self.settled):
            lifted, self.settled = self.settled[lowest_change:], self.settled[:lowest_change]
            for box in self._tiles(sprite.box for sprite in lifted):
                _repaint(self.backdrop_context, box, self.paper, self.settled)
        self.lowest_changes.append(lowest_change)
        if len(self.lowest_changes) == SETTLING_FRAMES:
            for sprite in sprites[len(self.settled) : min(self.lowest_changes)]:
                sprite.paint(self.backdrop_context)
                self.settled.append(sprite)

    def _tiles(self, boxes: Iterable[Box | None]) -> list[Box]:
        """Boxes of whole tiles that cover the boxes and do not overlap."""
        merged: list[Box] = []
        for left, top, right, bottom in sorted(filter(None, boxes)):
            box = Box(
                left - left % TILE,
                top - top % TILE,
                min(right + -right % TILE, self.whole.right),
                min(bottom + -bottom % TILE, self.whole.bottom),
            )
            while touched := [other for other in merged if other.overlaps(box)]:
                for other in touched:
                    merged.remove(other)
                    box = box.joined(other)
            merged.append(box)
        return merged


def _common_length(before: list[Sprite], after: list[Sprite]) -> int:
    pairs = enumerate(zip(before, after, strict=False))
    return next((index for index, (a, b) in pairs if a is not b), min(len(before), len(after)))


def _repaint(context: Context, box: Box, ground: cairo.Pattern, sprites: Iterable[Sprite]) -> None:
    context.rectangle(box.left, box.top, box.width, box.height)
    context.clip()
    context.set_source(ground)
    context.paint()
    for sprite in sprites:
        if sprite.box and sprite.box.overlaps(box):
            sprite.paint(context)
    context.reset_clip()
