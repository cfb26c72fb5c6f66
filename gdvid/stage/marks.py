"""What is drawn in a plot or a 3D view. A mark holds data, and is clipped to its space."""

from abc import ABC, abstractmethod
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from gdvid.records.theme import Rgb
from gdvid.stage.drawing.geometry import (
    Array,
    clip_line,
    clip_polygon,
    clip_segments,
    dashes,
    first_part,
)
from gdvid.stage.drawing.outlines import NOTHING, Discs, Lines, Outline
from gdvid.stage.drawing.shape import Layer, Shape
from gdvid.stage.element import Element
from gdvid.stage.motion import Ease, Motion, ease_out, easing, smooth
from gdvid.stage.plot import Space

GHOST_OPACITY = 0.28
# Lets a mark that lies on an axis survive rounding.
SLACK = 0.5


class Mark(Element, ABC):
    figure: Shape

    def __init__(self, space: Space, points: ArrayLike) -> None:
        super().__init__(space)
        self.space = space
        self.points: Array = np.asarray(points, float)
        self.grown = 1.0
        self.stale = True
        space.marks.append(self)

    @abstractmethod
    def outline(self, screen: Array) -> Outline:
        """The mark at these screen points, `grown` of the way."""

    def set(self, points: ArrayLike) -> Self:
        points = np.asarray(points, float)
        if not np.array_equal(points, self.points):
            self.points = points
            self.refresh()
        return self

    def refresh(self) -> None:
        """Redraw now, or, if hidden, on next being shown."""
        self.stale = not self.visibility
        if not self.stale:
            drawn = self.points.size and self.grown
            self.figure.draw(self.outline(self.space.to_screen(self.points)) if drawn else NOTHING)

    def show(self, opacity: float = 1.0) -> Self:
        super().show(opacity)
        if self.stale:
            self.refresh()
        return self

    def grow(self, seconds: float = 0.8, ease: Ease = smooth) -> Motion:
        """Come on stage by being drawn: a curve from its start, dots from their centres."""

        def update(share: float) -> None:
            self.grown, self.stale = share, True
            self.show()

        return Motion(update, seconds, ease)

    def glide(self, points: ArrayLike, seconds: float = 1.0) -> Motion:
        return easing(lambda: self.points, np.asarray(points, float), self.set, seconds)

    def ghost(self, seconds: float = 0.4) -> Motion:
        return self.fade_to(GHOST_OPACITY, seconds)


class Curve(Mark):
    """A polyline through (n, d) points. A NaN breaks it."""

    def __init__(
        self,
        space: Space,
        points: ArrayLike,
        role: str,
        *,
        width: float = 6,
        dash: float = 0,
        strength: float = 1,
        layer: Layer = Layer.CURVE,
    ) -> None:
        super().__init__(space, points)
        self.dash = dash
        self.figure = self.shape(
            layer, stroke=role, width=width, strength=strength, round_ends=not dash
        )

    def outline(self, screen: Array) -> Outline:
        lines = first_part(clip_line(screen, self.space.area.padded(SLACK)), self.grown)
        return Lines(dashes(lines, self.dash, 0.7 * self.dash) if self.dash else lines)


class Segments(Curve):
    """Separate straight lines, (n, 2, d). Each grows from its first end."""

    def outline(self, screen: Array) -> Outline:
        if self.grown < 1:
            screen = screen[:, :1] + self.grown * (screen - screen[:, :1])
        lines = clip_segments(screen, self.space.area.padded(SLACK))
        return Lines(dashes(lines, self.dash, 0.7 * self.dash) if self.dash else lines)


class Dots(Mark):
    """Discs, or rings, at (n, d) points."""

    def __init__(
        self,
        space: Space,
        points: ArrayLike,
        role: str,
        *,
        radius: float = 13,
        ring: bool = False,
        strength: float = 1,
        layer: Layer = Layer.POINT,
    ) -> None:
        super().__init__(space, points)
        self.radius, self.role = radius, role
        if ring:
            self.figure = self.shape(layer, stroke=role, width=3.5, strength=strength)
        else:
            halo = "paper" if radius >= 8 else None
            self.figure = self.shape(layer, fill=role, halo=halo, width=5, strength=strength)

    def outline(self, screen: Array) -> Outline:
        return Discs(screen[self.space.area.padded(SLACK).holds(screen)], self.radius * self.grown)

    def pop(self, seconds: float = 0.4) -> Motion:
        return self.grow(seconds, ease_out)

    def pulse(self, seconds: float = 0.9) -> Motion:
        """Answer to a caption that names them, with a ripple."""
        ripple = Element(self)
        ring = ripple.shape(Layer.FLYING_PLATE, stroke=self.role, width=4)

        def update(share: float) -> None:
            screen = self.space.to_screen(self.points.reshape(-1, self.points.shape[-1]))
            ring.draw(Discs(screen[self.space.area.holds(screen)], self.radius + 30 * share))
            ripple.show(1 - share)

        return Motion(update, seconds, ease_out)


class Cross(Mark):
    """The mark of an optimum, at one point."""

    ARMS = np.array([[[-1, 0], [1, 0]], [[0, -1], [0, 1]]]) * 13.0

    def __init__(self, space: Space, point: ArrayLike, role: str = "ink") -> None:
        super().__init__(space, point)
        self.figure = self.shape(Layer.LINE, stroke=role, width=4.5)

    def outline(self, screen: Array) -> Outline:
        return Lines(screen + self.ARMS * self.grown) if self.space.area.holds(screen) else NOTHING


class Arrow(Mark):
    """From one point to another, (2, d). It stops at the edge, and a short one has a small head."""

    def __init__(self, space: Space, ends: ArrayLike, role: str, *, width: float = 7) -> None:
        super().__init__(space, ends)
        self.width = width
        self.figure = self.shape(Layer.POINT, fill=role)

    def outline(self, screen: Array) -> Outline:
        shown = clip_segments(screen[None], self.space.area.padded(SLACK))
        if not len(shown):
            return NOTHING
        tail, tip = shown[0]
        return arrow_outline(tail, tail + self.grown * (tip - tail), self.width)


class Arrows(Arrow):
    """Separate arrows, (n, 2, d), such as the pulls of dots on a line."""

    def outline(self, screen: Array) -> Outline:
        shown = clip_segments(screen, self.space.area.padded(SLACK))
        each = (
            arrow_outline(tail, tail + self.grown * (tip - tail), self.width) for tail, tip in shown
        )
        return Lines([line for arrow in each for line in arrow.lines], closed=True)


def tip_to_tail(start: ArrayLike, vectors: ArrayLike) -> Array:
    """The ends of arrows, (n, 2, d), each of which starts where the last one stopped."""
    corners = np.cumsum(np.vstack([start, vectors]), axis=0)
    return np.stack([corners[:-1], corners[1:]], axis=1)


class Tilt(Curve):
    """A line through the first of two points towards the second, `reach` pixels either way."""

    def __init__(
        self, space: Space, points: ArrayLike, *, reach: float = 160, width: float = 8
    ) -> None:
        super().__init__(space, points, "gradient", width=width, layer=Layer.LINE)
        self.reach = reach
        # An edge of paper parts it from the curve that it touches.
        self.edge = self.shape(Layer.GHOST, stroke="paper", width=width + 6)

    def outline(self, screen: Array) -> Outline:
        run = screen[1] - screen[0]
        run *= self.grown * self.reach * min(self.space.area.width / 900, 1) / (np.hypot(*run) or 1)
        return Lines(clip_line(screen[0] + np.array([-run, run]), self.space.area.padded(SLACK)))

    def refresh(self) -> None:
        super().refresh()
        self.edge.draw(self.figure.outline or NOTHING)


class Drop(Curve):
    """From one point down to the foot of the plot, wherever the camera has put that."""

    def outline(self, screen: Array) -> Outline:
        return super().outline(np.array([screen, (screen[0], self.space.area.bottom)]))


def arrow_outline(tail: Array, tip: Array, width: float) -> Lines:
    length = float(np.hypot(*(tip - tail)))
    if length < 1:
        return NOTHING
    head = min(3.4 * width, 0.7 * length)
    shaft, wing = min(width / 2, head / 3), head * 0.5
    half = [(0, shaft), (length - head, shaft), (length - head, wing)]
    polygon = np.array([*half, (length, 0), *((x, -y) for x, y in reversed(half))])
    along = (tip - tail) / length
    return Lines([tail + polygon @ [along, (-along[1], along[0])]], closed=True)


class Exit(Mark):
    """An arrow at the edge, where a path of (n, d) points last leaves the space for good."""

    LENGTH = 70

    def __init__(self, space: Space, points: ArrayLike, role: str) -> None:
        super().__init__(space, points)
        self.figure = self.shape(Layer.POINT, fill=role, halo="paper", width=5)

    def outline(self, screen: Array) -> Outline:
        area = self.space.area
        inside = np.flatnonzero(area.padded(SLACK).holds(screen))
        if len(inside) and inside[-1] == len(screen) - 1:
            return NOTHING
        way_out = screen[inside[-1] :][:2] if len(inside) else np.array([area.centre, screen[-1]])
        run = way_out[1] - way_out[0]
        if not len(shown := clip_segments(way_out[None], area.padded(SLACK))):
            return NOTHING
        tail = shown[0, 1] - run / np.hypot(*run) * self.LENGTH
        return arrow_outline(np.clip(tail, area[:2], area[2:]), shown[0, 1], 9)


class Areas(Mark):
    """Filled polygons, (n, corners, d). Each grows from its first corner."""

    def __init__(
        self,
        space: Space,
        polygons: ArrayLike,
        role: str | Rgb,
        *,
        strength: float = 0.18,
        layer: Layer = Layer.GHOST,
    ) -> None:
        super().__init__(space, polygons)
        self.figure = self.shape(layer, fill=role, strength=strength)

    def outline(self, screen: Array) -> Outline:
        grown = screen[:, :1] + self.grown * (screen - screen[:, :1])
        return Lines([clip_polygon(polygon, self.space.area) for polygon in grown], closed=True)
