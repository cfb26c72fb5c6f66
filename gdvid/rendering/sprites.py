"""A leaf mobject as the painter sees it: an outline, and the coats of paint that it gets."""

import math
from collections.abc import Iterable
from operator import attrgetter
from typing import NamedTuple

import cairo
import numpy as np
from manim import Mobject, VMobject
from manim.camera.camera import CAP_STYLE_MAP, LINE_JOIN_MAP

from gdvid.errors import InputError
from gdvid.stage.drawing.geometry import Box, Point
from gdvid.stage.drawing.outlines import Context, Curves, Lines, Outline
from gdvid.stage.drawing.pictures import ColourSpace, Picture
from gdvid.stage.drawing.shape import PIXELS_PER_STROKE_WIDTH, PIXELS_PER_UNIT, Shape


class Coat(NamedTuple):
    """A fill (of width 0) or a stroke. Several colours make a gradient."""

    rgbas: list[list[float]]
    width: float


def leaves_of(mobjects: Iterable[Mobject]) -> list[VMobject]:
    """What there is to paint, back to front."""
    leaves: list[VMobject] = []

    def collect(mobject: Mobject) -> None:
        if isinstance(mobject, VMobject) and len(mobject.points):
            leaves.append(mobject)
        elif len(mobject.points) > 1:
            kind = type(mobject).__name__
            raise InputError(f"gdvid paints vector mobjects only; replace the {kind} with one.")
        for child in mobject.submobjects:
            if type(child) is not Shape or child.outline is None:
                collect(child)
            elif child.shown and not child.outline.empty:
                leaves.append(child)

    for mobject in mobjects:
        collect(mobject)
    leaves.sort(key=attrgetter("z_index"))
    return leaves


def outline_of(leaf: VMobject) -> Outline:
    if isinstance(leaf, Shape) and leaf.outline is not None:
        return leaf.outline
    points = leaf.points[: len(leaf.points) // 4 * 4, :2] * (PIXELS_PER_UNIT, -PIXELS_PER_UNIT)
    # As in Manim, one NaN makes the whole mobject vanish.
    return Curves((points if np.isfinite(points).all() else points[:0]).reshape(-1, 4, 2))


def offset_of(leaf: VMobject) -> Point:
    return leaf.offset if isinstance(leaf, Shape) else (0, 0)


def state_of(leaf: VMobject) -> tuple[object, object]:
    """The leaf's geometry and style, in forms that are quick to compare."""
    outline = leaf.outline if type(leaf) is Shape else None
    return outline or leaf.points.tobytes(), (
        leaf.fill_rgbas.tobytes(),
        leaf.stroke_rgbas.tobytes(),
        leaf.background_stroke_rgbas.tobytes(),
        leaf.stroke_width,
        leaf.background_stroke_width,
        # A shape keeps its ends and corners, and has no gradient.
        leaf.offset if outline else (leaf.cap_style, leaf.joint_type, *leaf.sheen_direction),
    )


class Sprite:
    """One state of one leaf. `view` maps stage pixels to those of the picture."""

    def __init__(
        self,
        leaf: VMobject,
        view: cairo.Matrix,
        colours: ColourSpace,
        before: "Sprite | None" = None,
    ) -> None:
        self.state, self.colours = state_of(leaf), colours
        self.size = 2 * view.x0, 2 * view.y0
        # Whole pixels of a slide are kept apart, so that a sliding picture keeps its masks.
        self.slide, (across, down) = zip(
            *(divmod(length, 1) for length in view.transform_distance(*offset_of(leaf))),
            strict=True,
        )
        self.view = view.multiply(cairo.Matrix(x0=across, y0=down))
        self.outline: Outline
        # Coverage by stroke width. A fade or a repaint then needs no rasterizing.
        self.masks: dict[float, cairo.ImageSurface]
        if before and before.state[0] == self.state[0] and before.view == self.view:
            self.outline, self.masks = before.outline, before.masks
        else:
            self.outline, self.masks = outline_of(leaf), {}
        self.cap, self.join = CAP_STYLE_MAP[leaf.cap_style], LINE_JOIN_MAP[leaf.joint_type]
        self.coats = [] if self.outline.empty else _coats(leaf)
        if any(len(coat.rgbas) > 1 for coat in self.coats):
            ends = np.array(leaf.get_gradient_start_and_end_points())[:, :2]
            self.gradient = (ends * (PIXELS_PER_UNIT, -PIXELS_PER_UNIT)).ravel().tolist()
        widths = [coat.width for coat in self.coats]
        self.box = self._reach(self.outline.bounds, max(widths), *self.slide) if widths else None
        # Of a stroke that has only grown since the frame before, the part that is new.
        self.growth: Box | None = None
        is_same_stroke = before and before.state[1] == self.state[1] and widths and all(widths)
        if before and before.box and is_same_stroke and isinstance(self.outline, Lines):
            end = self.outline.differences(before.outline)
            self.growth = end and self._reach(end, max(widths), *self.slide)

    def _reach(self, bounds: Box, width: float, across: float = 0, down: float = 0) -> Box:
        """The picture's pixels that a coat can touch. A mitre reaches up to five widths."""
        bounds = bounds.padded(width * (5 if self.join == cairo.LINE_JOIN_MITER else 0.75))
        left, top = self.view.transform_point(bounds.left, bounds.top)
        right, bottom = self.view.transform_point(bounds.right, bounds.bottom)
        left, top, right, bottom = left + across, top + down, right + across, bottom + down
        width, height = self.size
        return Box(
            math.floor(min(max(left - 1, 0), width)),
            math.floor(min(max(top - 1, 0), height)),
            math.ceil(min(max(right + 1, 0), width)),
            math.ceil(min(max(bottom + 1, 0), height)),
        )

    def paint(self, context: Context, *, vector: bool = False) -> None:
        for coat in self.coats:
            context.identity_matrix()
            context.translate(*self.slide)
            context.transform(self.view)
            self._dip(context, coat)
            if isinstance(self.outline, Picture):
                self.outline.fill(context, self.colours, coat.rgbas[0][3])
            elif vector or self.growth or not self.outline.intricate:
                self._cover(context, coat.width)
            else:
                context.identity_matrix()
                context.mask_surface(self._mask(coat.width), *self.slide)
        context.identity_matrix()

    def _dip(self, context: Context, coat: Coat) -> None:
        stops = [(*self.colours((red, green, blue)), a) for red, green, blue, a in coat.rgbas]
        if len(stops) == 1:
            context.set_source_rgba(*stops[0])
            return
        pattern = cairo.LinearGradient(*self.gradient)
        for index, stop in enumerate(stops):
            pattern.add_color_stop_rgba(index / (len(stops) - 1), *stop)
        context.set_source(pattern)

    def _cover(self, context: Context, width: float) -> None:
        self.outline.trace(context)
        if width:
            context.set_line_width(width)
            context.set_line_cap(self.cap)
            context.set_line_join(self.join)
            context.stroke()
        else:
            context.fill()

    def _mask(self, width: float) -> cairo.ImageSurface:
        if width not in self.masks:
            box = self._reach(self.outline.bounds, width)
            mask = cairo.ImageSurface(cairo.FORMAT_A8, int(box.width), int(box.height))
            mask.set_device_offset(-box.left, -box.top)
            context = cairo.Context(mask)
            context.set_matrix(self.view)
            self._cover(context, width)
            self.masks[width] = mask
        return self.masks[width]


def _coats(leaf: VMobject) -> list[Coat]:
    halo = Coat(leaf.background_stroke_rgbas.tolist(), leaf.background_stroke_width)
    fill, stroke = (
        Coat(leaf.fill_rgbas.tolist(), 0),
        Coat(leaf.stroke_rgbas.tolist(), leaf.stroke_width),
    )
    return [
        Coat(coat.rgbas, coat.width * PIXELS_PER_STROKE_WIDTH)
        for coat in (halo, fill, stroke)
        if (coat is fill or coat.width > 0) and any(rgba[3] for rgba in coat.rgbas)
    ]
