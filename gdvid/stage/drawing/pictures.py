"""An outline that is filled with pixels, which are worked out only if it is painted."""

import math
from collections.abc import Callable

import cairo
import numpy as np
from numpy.typing import NDArray

from gdvid.records.theme import Rgb
from gdvid.stage.drawing.geometry import Array, Box
from gdvid.stage.drawing.outlines import Context, Lines

ColourSpace = Callable[[Rgb], Rgb]
Pixels = NDArray[np.uint32]
# From a box of the stage and a (width, height), the rows of pixels that fill it.
Source = Callable[[Box, tuple[int, int], ColourSpace], Pixels]


def packed(rgbs: Array, colours: ColourSpace) -> Pixels:
    """As Cairo stores them. Every colour space that a painter uses is affine."""
    black, *primaries = np.array([colours((r, g, b)) for r, g, b in np.eye(4, 3, -1).tolist()])
    values = (rgbs @ (255 * (primaries - black)) + (255 * black + 0.5)).astype(np.uint32)
    return 0xFF000000 | values[..., 0] << 16 | values[..., 1] << 8 | values[..., 2]


class Picture(Lines):
    def __init__(self, edge: Array, source: Source, density: float) -> None:
        """`density` is how many pixels it has, each way, for one of the frame's."""
        super().__init__([edge], closed=True)
        self.source, self.density = source, density
        self._made: tuple[object, cairo.SurfacePattern] | None = None

    def fill(self, context: Context, colours: ColourSpace, opacity: float) -> None:
        """The context's units must be stage pixels."""
        view = context.get_matrix()
        if not self._made or self._made[0] != (view, colours):
            self._made = (view, colours), self._pattern(view, colours)
        context.save()
        self.trace(context)
        context.identity_matrix()
        context.set_source(self._made[1])
        if opacity < 1:
            context.clip()
            context.paint_with_alpha(opacity)
        else:
            context.fill()
        context.restore()

    def _pattern(self, view: cairo.Matrix, colours: ColourSpace) -> cairo.SurfacePattern:
        """On the frame's own grid, so that painting it is a plain copy."""
        left, top = (math.floor(at) for at in view.transform_point(*self.bounds[:2]))
        right, bottom = view.transform_point(*self.bounds[2:])
        width, height = (
            math.ceil((end - at) * self.density) + 1 for at, end in ((left, right), (top, bottom))
        )
        back = view * cairo.Matrix()
        back.invert()
        far = left + width / self.density, top + height / self.density
        box = Box(*back.transform_point(left, top), *back.transform_point(*far))
        pixels = self.source(box, (width, height), colours)
        surface = cairo.ImageSurface.create_for_data(pixels.data, cairo.FORMAT_RGB24, width, height)
        pattern = cairo.SurfacePattern(surface)
        pattern.set_matrix(
            cairo.Matrix(x0=-left, y0=-top) * cairo.Matrix(self.density, yy=self.density)
        )
        pattern.set_extend(cairo.EXTEND_PAD)
        pattern.set_filter(cairo.FILTER_BILINEAR)
        return pattern
