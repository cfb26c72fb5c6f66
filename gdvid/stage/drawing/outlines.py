"""The geometry of a shape. An outline never changes, so a painter can cache by its identity.

Each kind traces itself into Cairo in its own quick way, and gives stock Manim Bézier curves.
"""

import math
from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import Any, NamedTuple, Self, TypeAlias

import cairo
import numpy as np

from gdvid.stage.drawing.geometry import (
    Array,
    Box,
    Point,
    clip_segments,
    rounded_corners,
    segments_of,
)

Context: TypeAlias = "cairo.Context[Any]"
NO_CURVES = np.empty((0, 4, 2))
THIRDS = np.linspace(0, 1, 4)[:, None]
# Past this many points, repainting from a cached mask is quicker than tracing again.
INTRICATE_POINTS = 150


class Outline(ABC):
    empty: bool
    intricate: bool

    @property
    @abstractmethod
    def bounds(self) -> Box: ...

    @abstractmethod
    def curves(self) -> Array:
        """Cubic Bézier curves, (n, 4, 2)."""

    @abstractmethod
    def trace(self, context: Context) -> None: ...

    def __deepcopy__(self, memo: object) -> Self:
        return self


def straight_curves(segments: Array) -> Array:
    return segments[:, :1] + THIRDS * (segments[:, 1:] - segments[:, :1])


class Lines(Outline):
    """Polylines or polygons: a list of (n, 2) arrays, or one (m, n, 2) array."""

    def __init__(self, lines: Sequence[Array] | Array, *, closed: bool = False) -> None:
        self.lines, self.closed = lines, closed
        self.empty = len(lines) == 0
        self.intricate = sum(map(len, lines)) > INTRICATE_POINTS

    @cached_property
    def bounds(self) -> Box:
        lines = self.lines
        return Box.around(lines if isinstance(lines, np.ndarray) else np.concatenate(lines))

    @cached_property
    def segments(self) -> Array:
        lines = [np.concatenate([line, line[:1]]) if self.closed else line for line in self.lines]
        return np.concatenate([np.empty((0, 2, 2)), *map(segments_of, lines)])

    def differences(self, other: Outline) -> Box | None:
        """Where this line parts from another that starts as it does, such as a path that grows."""
        if not isinstance(other, Lines) or {len(self.lines), len(other.lines)} != {1}:
            return None
        new, old = self.lines[0], other.lines[0]
        shared = min(len(new), len(old))
        same = int(np.append((new[:shared] == old[:shared]).all(axis=1), False).argmin())
        if same < 2 or self.closed or other.closed:
            return None
        return Box.around(np.concatenate([new[same - 1 :], old[same - 1 :]]))

    def curves(self) -> Array:
        return straight_curves(self.segments)

    def trace(self, context: Context) -> None:
        lines, line_to = self.lines, context.line_to
        for line in (
            lines.tolist() if isinstance(lines, np.ndarray) else map(np.ndarray.tolist, lines)
        ):
            context.new_sub_path()
            for x, y in line:
                line_to(x, y)
            if self.closed:
                context.close_path()


class Discs(Outline):
    def __init__(self, centres: Array, radii: float | Array) -> None:
        self.centres, self.radii = centres, np.broadcast_to(radii, len(centres))
        self.empty = len(centres) == 0
        self.intricate = len(centres) > 20

    @cached_property
    def bounds(self) -> Box:
        return Box.around(self.centres).padded(float(self.radii.max()))

    def curves(self) -> Array:
        handle = 4 / 3 * math.tan(math.pi / 8)
        quarter = np.array([1, 1 + handle * 1j, handle + 1j, 1j])
        circle = quarter * np.array([1, 1j, -1, -1j])[:, None]
        unit = np.stack([circle.real, circle.imag], axis=-1)
        discs = self.centres[:, None, None] + self.radii[:, None, None, None] * unit
        return discs.reshape(-1, 4, 2)

    def trace(self, context: Context) -> None:
        for (x, y), radius in zip(self.centres.tolist(), self.radii.tolist(), strict=True):
            context.new_sub_path()
            context.arc(x, y, radius, 0, math.tau)


class Curves(Outline):
    """Any Bézier path: a glyph, or the points of a stock Manim mobject."""

    def __init__(self, curves: Array) -> None:
        self._curves = curves
        self.empty = len(curves) == 0
        self.intricate = 4 * len(curves) > INTRICATE_POINTS

    @cached_property
    def bounds(self) -> Box:
        return Box.around(self._curves)

    @cached_property
    def path(self) -> cairo.Path:
        context = cairo.Context(cairo.ImageSurface(cairo.FORMAT_A8, 0, 0))
        # Cairo keeps paths in 1/256ths of a device unit.
        context.scale(16, 16)
        jumps = np.abs(self._curves[1:, 0] - self._curves[:-1, 3]).max(axis=1) > 1e-3
        for contour in np.split(self._curves, np.flatnonzero(jumps) + 1):
            context.move_to(*contour[0, 0])
            for handles_and_end in contour[:, 1:].reshape(-1, 6).tolist():
                context.curve_to(*handles_and_end)
            if np.abs(contour[0, 0] - contour[-1, 3]).max() <= 1e-3:
                context.close_path()
        return context.copy_path()

    def curves(self) -> Array:
        return self._curves

    def trace(self, context: Context) -> None:
        context.append_path(self.path)


class Placed(NamedTuple):
    glyph: Curves
    x: float
    y: float
    scale: float


class Glyphs(Outline):
    """Cached glyph outlines, set around `origin`; `turned` reads from bottom to top."""

    intricate = True

    def __init__(
        self, glyphs: Sequence[Placed], origin: Point, scale: float = 1, *, turned: bool = False
    ) -> None:
        self.glyphs = glyphs
        self.empty = not glyphs
        cosine, sine = (0, scale) if turned else (scale, 0)
        self.matrix = cairo.Matrix(cosine, -sine, sine, cosine, *origin)

    @cached_property
    def bounds(self) -> Box:
        edges = [
            (x + scale * left, y + scale * top, x + scale * right, y + scale * bottom)
            for glyph, x, y, scale in self.glyphs
            for left, top, right, bottom in [glyph.bounds]
        ]
        lefts, tops, rights, bottoms = zip(*edges, strict=True)
        x0, y0 = self.matrix.transform_point(min(lefts), min(tops))
        x1, y1 = self.matrix.transform_point(max(rights), max(bottoms))
        return Box(min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1))

    def curves(self) -> Array:
        placed = [glyph.curves() * scale + (x, y) for glyph, x, y, scale in self.glyphs]
        m = self.matrix
        return np.concatenate([NO_CURVES, *placed]) @ [[m.xx, m.yx], [m.xy, m.yy]] + (m.x0, m.y0)

    def trace(self, context: Context) -> None:
        outer = context.get_matrix()
        inner = self.matrix.multiply(outer)
        for glyph, x, y, scale in self.glyphs:
            context.set_matrix(cairo.Matrix(scale, 0, 0, scale, x, y).multiply(inner))
            context.append_path(glyph.path)
        context.set_matrix(outer)


NOTHING = Lines([])


def rounded_outline(box: Box, radius: float) -> Lines:
    return Lines([rounded_corners(box, radius)], closed=True)


# The layout check asks the same of a still shape in frame after frame.
@lru_cache(maxsize=2048)
def crossings(outline: Outline, box: Box) -> int:
    """How many of the outline's edges or discs reach into the box."""
    if outline.empty or not outline.bounds.padded(0.01).overlaps(box):
        return 0
    if isinstance(outline, Discs):
        gaps = outline.centres - np.clip(outline.centres, box[:2], box[2:])
        return int((np.hypot(*gaps.T) < outline.radii).sum())
    edges = outline.segments if isinstance(outline, Lines) else outline.curves()[:, ::3]
    return len(clip_segments(edges, box))
