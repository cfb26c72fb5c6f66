"""The one kind of mobject that the stage draws with."""

from enum import IntEnum

import numpy as np
from manim import CapStyleType, LineJointType, VGroup, VMobject

from gdvid.records.theme import Rgb
from gdvid.stage.drawing.geometry import Array, Point
from gdvid.stage.drawing.outlines import NOTHING, Outline

PIXELS_PER_UNIT = 135
# Manim counts stroke widths in hundredths of a unit.
PIXELS_PER_STROKE_WIDTH = PIXELS_PER_UNIT / 100


class Layer(IntEnum):
    """Back to front. What seldom moves lies low, so that the painter can keep it as a backdrop."""

    FOG = -11
    CARD = -10
    RULING = -9
    SURFACE = -8
    GRID = -7
    AXIS = -6
    CLOUD = -5
    CURVE = -4
    GHOST = -3
    LINE = -2
    POINT = -1
    PLATE = 1
    TEXT = 2
    FLYING_PLATE = 3
    FLYING_TEXT = 4
    CAPTION_PLATE = 5
    CAPTION = 6


class Shape(VMobject):
    """A VMobject that holds an outline, and works out its points only if Manim asks for them."""

    outline: Outline | None
    _points: Array | None
    # How far the shape's whole picture has been slid from its place.
    offset: Point = (0, 0)
    # A map's shading, a part of which words may hide.
    is_backdrop = False

    def __init__(
        self,
        layer: Layer,
        *,
        fill: Rgb | None = None,
        stroke: Rgb | None = None,
        halo: Rgb | None = None,
        width: float = 0,
        strength: float = 1,
        round_ends: bool = True,
    ) -> None:
        """`width` is that of the stroke or the halo; `strength` is the opacity when fully shown."""
        super().__init__(
            z_index=layer,
            joint_type=LineJointType.ROUND,
            cap_style=CapStyleType.ROUND if round_ends else CapStyleType.BUTT,
            stroke_width=width / PIXELS_PER_STROKE_WIDTH if stroke else 0,
            background_stroke_width=width / PIXELS_PER_STROKE_WIDTH if halo else 0,
        )
        self.colours = fill, stroke, halo
        self.strength = strength
        self.draw(NOTHING)
        self.dim_to(0)

    def init_colors(self, propagate_colors: bool = True) -> "Shape":
        # `dim_to` sets the colours, a hundred times faster than Manim's parsing of them.
        return self

    @property
    def points(self) -> Array:
        if self._points is None:
            assert self.outline is not None
            flat = self.outline.curves().reshape(-1, 2) + self.offset
            flat /= (PIXELS_PER_UNIT, -PIXELS_PER_UNIT)
            self._points = np.column_stack([flat, np.zeros(len(flat))])
        return self._points

    @points.setter
    def points(self, points: Array) -> None:
        self._points, self.outline, self.offset = points, None, (0, 0)

    def slide_to(self, offset: Point) -> None:
        self._points, self.offset = None, offset

    def draw(self, outline: Outline) -> None:
        self._points, self.outline = None, outline

    def refill(self, fill: Rgb) -> None:
        self.colours = fill, *self.colours[1:]
        self.dim_to(self.shown)

    def dim_to(self, opacity: float) -> None:
        self.shown = opacity
        alpha = opacity * self.strength
        rgbas = np.array(
            [[(*colour, alpha) if colour else (0, 0, 0, 0)] for colour in self.colours], float
        )
        self.fill_rgbas, self.stroke_rgbas, self.background_stroke_rgbas = rgbas


class Shapes(VGroup):
    """Every shape of a stage. Motions move them, so Manim need not search them for updaters."""

    def update(self, dt: float = 0, recursive: bool = True) -> "Shapes":
        return super().update(dt, recursive=False)
