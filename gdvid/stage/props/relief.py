"""Ground of any shape from above: a contour map on equal scales."""

from itertools import pairwise
from typing import cast

import numpy as np
from contourpy import contour_generator

from gdvid.records.theme import Rgb, band_colour
from gdvid.stage.axes import Axis
from gdvid.stage.drawing.geometry import Array, clip_polygon
from gdvid.stage.drawing.outlines import Lines, Outline
from gdvid.stage.drawing.shape import Layer
from gdvid.stage.element import Note, Slot
from gdvid.stage.focus import Focus
from gdvid.stage.ground.land import Land
from gdvid.stage.ground.terrain import contours_of, sampled
from gdvid.stage.ground.view import Ground
from gdvid.stage.marks import Curve, Mark
from gdvid.stage.motion import Motion, at_once, in_turn, steady, together
from gdvid.stage.plot import Plot, Range
from gdvid.stage.view3d import ABOVE

GRID, CLOSE_GRID = 129, 65
# Equal scales widen a view to at most this much across for its height, or up for its width.
WIDEST, TALLEST = 2.7, 1.3
CLOSE_SHARES = np.linspace(0, 1, 15)[1:-1]


class Band(Mark):
    """The ground between two contours. A hole runs the other way round, and is left unfilled."""

    def __init__(self, plot: Plot, rings: list[Array], colour: Rgb) -> None:
        super().__init__(plot, np.concatenate(rings))
        self.starts = np.cumsum([len(ring) for ring in rings[:-1]], dtype=np.intp)
        self.figure = self.shape(Layer.SURFACE, fill=colour)

    def outline(self, screen: Array) -> Outline:
        rings = (clip_polygon(ring, self.space.area) for ring in np.split(screen, self.starts))
        return Lines([_without_idle_points(ring) for ring in rings], closed=True)


def _without_idle_points(ring: Array) -> Array:
    """Along the map's edge, only the corners matter."""
    ring = ring[np.append(True, np.diff(ring, axis=0).any(axis=1))]
    if len(ring) < 3:
        return ring
    is_in_line = (ring[:-2] == ring[1:-1]) & (ring[1:-1] == ring[2:])
    return ring[np.concatenate([[True], ~is_in_line.any(axis=1), [True]])]


class Sheet:
    """The loss on a grid that covers a view, however equal scales widen it."""

    def __init__(self, land: Land, x: Axis, y: Axis, count: int) -> None:
        self.x = x.spanning(1.1 * max(x.span, WIDEST * y.span))
        self.y = y.spanning(1.1 * max(y.span, TALLEST * x.span))
        self.losses = sampled(land.problem, self.x, self.y, count)

    def lines(self, levels: Array) -> Array:
        shares = contours_of(self.losses, levels)[:, :2]
        return (self.x.low, self.y.low) + shares * (self.x.span, self.y.span)

    def draw(self, plot: Plot, levels: Array) -> list[Mark]:
        """Where the loss has no value, the map stays blank."""
        xs, ys = (axis.samples(len(self.losses)) for axis in (self.x, self.y))
        losses = np.ma.masked_invalid(self.losses.T)
        grid = contour_generator(xs, ys, losses, fill_type="OuterOffset")
        marks: list[Mark] = []
        for number, bounds in enumerate(pairwise([-1e200, *levels, 1e200] if len(levels) else [])):
            polygons, offsets = cast(tuple[list[Array], list[Array]], grid.filled(*bounds))
            pairs = zip(polygons, offsets, strict=True)
            rings = [
                ring for each, starts in pairs for ring in np.split(each, starts[1:-1].astype(int))
            ]
            colour = band_colour(plot.stage.look.theme, number / len(levels))
            marks += [Band(plot, rings, colour)] if rings else []
        marks.append(
            Curve(plot, self.lines(levels), "loss", width=1.6, strength=0.45, layer=Layer.SURFACE)
        )
        for mark in marks:
            mark.figure.is_backdrop = True
        return marks


class Relief(Plot):
    def __init__(self, slot: Slot, land: Land) -> None:
        x, y, _ = land.axes
        super().__init__(slot, x, y, equal_scales=True)
        self.land, self.problem = land, land.problem
        self.sheet = Sheet(land, x, y, GRID)
        self.far = [mark.show() for mark in self.sheet.draw(self, land.terrain.level_losses)]
        self.near: list[Mark] = []
        Note(self, self.say("label.standardized_units")).show(self.problem.standardized)

    def look_at(self, view: tuple[Range, Range], through: Array, seconds: float = 1.4) -> Motion:
        """Close in, with contours to suit that view. One of them runs `through` that point."""
        self.close_sheet = sheet = Sheet(self.land, Axis(*view[0]), Axis(*view[1]), CLOSE_GRID)
        level = float(self.problem.losses(through))
        losses = np.append(sheet.losses[np.isfinite(sheet.losses)], level)
        offset = ((losses < level).mean() - CLOSE_SHARES[0]) % CLOSE_SHARES[0]
        levels = np.quantile(
            losses, CLOSE_SHARES + offset - CLOSE_SHARES[0] * (offset > CLOSE_SHARES[0] / 2)
        )
        levels[np.abs(levels - level).argmin()] = level
        leaving, self.near = self.draw_back(), sheet.draw(self, np.unique(levels))
        finer = together(*(mark.appear(0.3) for mark in self.near))
        moving = together(leaving, self.zoom(*view, seconds - 0.3))
        return in_turn(moving, finer, at_once(*(mark.hide for mark in self.far)))

    def draw_back(self) -> Motion:
        """To the contours of the whole map."""
        going = together(*(mark.vanish() for mark in self.near))
        return in_turn(at_once(*(mark.show for mark in self.far)), going)

    def take_over(self, ground: Ground, focus: Focus) -> Motion:
        """The ground tilts to be seen from above, becomes this map, and takes its true shape."""
        lying = at_once(lambda: self.set_framing(ground.face(0, 1)), self.rulers.hide)
        standing = self.stand_at(focus.main.box, aside=False).lasting(0.8), self.rulers.appear(0.2)
        return in_turn(ground.turn_to(ABOVE, 1.8), lying, focus.swap(ground, self), *standing)

    def give_way(self, ground: Ground, focus: Focus) -> Motion:
        going = together(self.clear_words(), self.rulers.vanish(), self.draw_back())
        lying = Motion.starting(
            lambda: self.move_to_framing(ground.face(0, 1)).interpolate, 0.9, steady
        )
        return in_turn(going, lying, focus.swap(self, ground), ground.turn_to(ground.best, 1.8))
