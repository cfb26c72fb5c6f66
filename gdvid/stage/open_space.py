"""A coarse map of what is drawn, on which words find room."""

import math
from collections.abc import Callable
from typing import NamedTuple

import cairo
import numpy as np

from gdvid.stage.drawing.geometry import Array, Box, Point
from gdvid.stage.drawing.outlines import Context, Discs, Glyphs, Lines, Outline
from gdvid.stage.drawing.shape import Layer, Shape
from gdvid.stage.element import FAINT, Stage

CELL = 8
# Prices, in the unit of a hundred pixels from the best place.
OVER_BACKDROP, OVER_MARKS, A_CELL_MORE, OVER_WORDS = 1.5, 40, 0.02, 10_000
# From the lefts (a row) and the tops (a column) of a box, the price of each place.
Price = Callable[[Array, Array], Array]


class Place(NamedTuple):
    price: float
    corner: Point
    is_on_backdrop: bool


class OpenSpace:
    def __init__(self, stage: Stage, lowest: Layer = Layer.CARD) -> None:
        """What lies below the `lowest` layer is only background."""
        self.stage, self.lowest, frame = stage, lowest, stage.frame
        size = round(frame.width / CELL), round(frame.height / CELL)
        self.surfaces = [cairo.ImageSurface(cairo.FORMAT_A8, *size) for _ in range(3)]
        self.marks, self.words, self.backdrop = contexts = list(map(cairo.Context, self.surfaces))
        for context in contexts:
            context.scale(1 / CELL, 1 / CELL)
            context.translate(-frame.left, -frame.top)
            context.set_line_width(CELL)
            context.set_line_join(cairo.LINE_JOIN_BEVEL)
            context.set_tolerance(0.5)
        self.seen: set[tuple[Outline, Point]] = set()
        self.last_seen: dict[Shape, Array] = {}
        self._totals: list[Array] = []

    def take_in_stage(self) -> "OpenSpace":
        for text in self.stage.texts:
            if text.visibility > FAINT and text.string and not text.is_caption:
                for box in text.boxes:
                    left, top, _, _ = box.shifted(*text.offset)
                    self.words.rectangle(left, top, box.width, box.height)
        self.words.fill()
        for shape in self.stage.shapes_shown():
            is_mark = self.lowest <= shape.z_index < Layer.CAPTION_PLATE
            if is_mark and shape.outline and not isinstance(shape.outline, Glyphs):
                context = self.backdrop if shape.is_backdrop else self.marks
                self._trace(context, shape.outline, shape.offset, shape.colours[0] is not None)
                self._sweep(shape)
        self._totals = []
        return self

    def _sweep(self, shape: Shape) -> None:
        """A ball, an arrow or a straight line may cross the frame between two looks."""
        outline, width = shape.outline, float(CELL)
        if isinstance(outline, Discs) and len(outline.centres) == 1:
            points, width = outline.centres, 2 * (outline.radii[0] + CELL)
        elif isinstance(outline, Lines) and len(outline.lines) == 1 and len(outline.lines[0]) < 8:
            points = outline.lines[0]
        else:
            return
        before, self.last_seen[shape] = self.last_seen.get(shape, points), points
        if before is not points:
            Lines([np.vstack([before, points[::-1]]) + shape.offset], closed=True).trace(self.marks)
            self.marks.set_line_width(width)
            self.marks.fill_preserve()
            self.marks.stroke()
            self.marks.set_line_width(CELL)

    def take_in(self, outline: Outline, *, filled: bool = False) -> None:
        self._trace(self.marks, outline, (0, 0), filled)

    def _trace(self, context: Context, outline: Outline, offset: Point, filled: bool) -> None:
        if outline.empty or (outline, offset) in self.seen:
            return
        self.seen.add((outline, offset))
        context.save()
        context.translate(*offset)
        outline.trace(context)
        context.fill() if filled else context.stroke()
        context.restore()
        self._totals = []

    def best_place(self, size: Point, within: Box, price: Price, margin: float) -> Place:
        """For a box of that size, which should stay `margin` clear of everything."""
        frame, (width, height) = self.stage.frame, size
        lefts = np.arange(within.left, max(within.right - width, within.left) + 1, CELL)[None]
        tops = np.arange(within.top, max(within.bottom - height, within.top) + 1, CELL)[:, None]

        def covered(totals: Array, gap: float) -> Array:
            rows, columns = (
                [
                    np.clip(np.floor((starts - gap) / CELL), 0, most - 1).astype(int),
                    np.clip(np.ceil((starts + length + gap) / CELL), 0, most - 1).astype(int),
                ]
                for starts, length, most in (
                    (tops[:, 0] - frame.top, height, totals.shape[0]),
                    (lefts[0] - frame.left, width, totals.shape[1]),
                )
            )
            band = totals[rows[1]] - totals[rows[0]]
            cells: Array = band[:, columns[1]] - band[:, columns[0]]
            return cells

        marks, words, backdrop = self._summed()
        hidden = covered(backdrop, margin / 2)
        # Half on a map and half off it, a plate would bite a piece out of its edge.
        is_astride = hidden < (width + margin) * (height + margin) / CELL**2
        under = covered(marks, margin / 3)
        prices = price(lefts, tops) + OVER_MARKS * (under > 0) + A_CELL_MORE * under
        prices += OVER_WORDS * (covered(words, margin / 3) > 0)
        prices += 2.5 * (covered(marks, margin) + covered(words, margin) > 0)
        prices += OVER_BACKDROP * (hidden > 0) * (1 + 5 * is_astride)
        row, column = divmod(int(prices.argmin()), prices.shape[1])
        too_large = width > within.width + 1 or height > within.height + 1
        corner = float(lefts[0, column]), float(tops[row, 0])
        return Place(
            math.inf if too_large else float(prices[row, column]), corner, bool(hidden[row, column])
        )

    def _summed(self) -> list[Array]:
        """Summed-area tables, which count the taken cells of any box in four look-ups."""
        for surface in self.surfaces[len(self._totals) :]:
            surface.flush()
            cells = np.frombuffer(surface.get_data(), np.uint8).reshape(-1, surface.get_stride())
            taken = np.pad(cells[:, : surface.get_width()] > 0, ((1, 0), (1, 0)))
            self._totals.append(taken.cumsum(axis=0).cumsum(axis=1))
        return self._totals


def near(point: Point, size: Point) -> Price:
    """By the gap between the point and the box. Below the point is dearer, as we read downwards."""
    (x, y), (width, height) = point, size

    def price(lefts: Array, tops: Array) -> Array:
        across = np.abs(lefts + width / 2 - x)
        down = tops + height / 2 - y
        gap = np.hypot(np.maximum(across - width / 2, 0), np.maximum(np.abs(down) - height / 2, 0))
        prices: Array = (gap + 0.35 * across + 0.6 * np.maximum(down, 0)) / 100
        return prices

    return price


def clear_box(stage: Stage, size: Point, within: Box, point: Point) -> Box:
    """The clearest place of that size near the point, as the picture stands now."""
    room = OpenSpace(stage, Layer.AXIS).take_in_stage()
    left, top = room.best_place(size, within, near(point, size), 40).corner
    return Box(left, top, left + size[0], top + size[1])
