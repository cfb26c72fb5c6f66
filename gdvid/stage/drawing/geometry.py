"""Boxes and line clipping, in stage pixels: the origin at the frame's centre, y downwards."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
Point = tuple[float, float]


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def around(cls, points: Array) -> "Box":
        flat = points.reshape(-1, 2)
        return cls(*flat.min(axis=0).tolist(), *flat.max(axis=0).tolist())

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def centre(self) -> Point:
        return self.at(0.5, 0.5)

    def at(self, across: float, down: float) -> Point:
        return self.left + across * self.width, self.top + down * self.height

    def padded(self, across: float, down: float | None = None) -> "Box":
        down = across if down is None else down
        return Box(self.left - across, self.top - down, self.right + across, self.bottom + down)

    def inset(self, left: float = 0, top: float = 0, right: float = 0, bottom: float = 0) -> "Box":
        return Box(self.left + left, self.top + top, self.right - right, self.bottom - bottom)

    def shifted(self, across: float, down: float) -> "Box":
        return Box(self.left + across, self.top + down, self.right + across, self.bottom + down)

    def towards(self, other: "Box", share: float) -> "Box":
        return Box(*(a + share * (b - a) for a, b in zip(self, other, strict=True)))

    def joined(self, other: "Box") -> "Box":
        return Box(
            min(self.left, other.left),
            min(self.top, other.top),
            max(self.right, other.right),
            max(self.bottom, other.bottom),
        )

    def overlaps(self, other: "Box") -> bool:
        return (
            self.left < other.right
            and other.left < self.right
            and self.top < other.bottom
            and other.top < self.bottom
        )

    def encloses(self, other: "Box") -> bool:
        return (
            self.left <= other.left
            and other.right <= self.right
            and self.top <= other.top
            and other.bottom <= self.bottom
        )

    def holds(self, points: Array) -> NDArray[np.bool_]:
        x, y = points[..., 0], points[..., 1]
        return (x >= self.left) & (x <= self.right) & (y >= self.top) & (y <= self.bottom)


def segments_of(line: Array) -> Array:
    """A polyline (n, 2) as its segments (n − 1, 2, 2)."""
    return np.stack([line[:-1], line[1:]], axis=1)


def _clip(segments: Array, box: Box) -> tuple[Array, NDArray[np.bool_]]:
    """Liang and Barsky's clipping: the cut segments, and which of them are really in the box."""
    start, low, high = segments[:, 0], np.array(box[:2]), np.array(box[2:])
    with np.errstate(all="ignore"):
        run = segments[:, 1] - start
        safe_run = np.where(run == 0, 1e-300, run)
        to_low, to_high = (low - start) / safe_run, (high - start) / safe_run
        enter = np.maximum(np.minimum(to_low, to_high).max(axis=1), 0)
        leave = np.minimum(np.maximum(to_low, to_high).min(axis=1), 1)
        cut = start[:, None] + np.stack([enter, leave], axis=1)[:, :, None] * run[:, None]
    return np.clip(cut, low, high), (enter <= leave) & np.isfinite(run).all(axis=1)


def clip_segments(segments: Array, box: Box) -> Array:
    if box.holds(segments).all():
        return segments
    # Measured from an end that is very far off, the near end would lose all its digits.
    is_far = np.abs(segments[:, :1]).max(axis=2, keepdims=True) > 1e9
    cut, inside = _clip(np.where(is_far, segments[:, ::-1], segments), box)
    return np.where(is_far, cut[:, ::-1], cut)[inside]


def clip_line(line: Array, box: Box) -> list[Array]:
    """The parts of a polyline that lie in the box. A NaN breaks the line."""
    if len(line) < 2:
        return []
    within = box.holds(line)
    if within.all():
        return [line]
    cut, inside = _clip(segments_of(line), box)
    kept = np.flatnonzero(inside)
    breaks = np.flatnonzero(~within[kept[1:]] | (np.diff(kept) > 1)) + 1
    parts = np.split(kept, breaks) if len(kept) else []
    return [np.concatenate([cut[part[:1], 0], cut[part, 1]]) for part in parts]


def clip_polygon(polygon: Array, box: Box) -> Array:
    """The polygon with whatever lies outside the box pressed flat against its edges."""
    if box.holds(polygon).all():
        return polygon
    for side, limit in enumerate(box):
        axis, beyond = side % 2, polygon[:, side % 2] > limit
        if len(cut := np.flatnonzero(beyond != np.concatenate([beyond[1:], beyond[:1]]))):
            start, run = polygon[cut], polygon[(cut + 1) % len(polygon)] - polygon[cut]
            with np.errstate(all="ignore"):
                crossings = start + (limit - start[:, axis, None]) / run[:, axis, None] * run
            order = np.argsort(np.concatenate([np.arange(len(polygon)), cut]), kind="stable")
            polygon = np.concatenate([polygon, crossings])[order]
    return np.clip(np.nan_to_num(polygon), box[:2], box[2:])


def lengths_along(line: Array) -> Array:
    return np.concatenate([[0], np.cumsum(np.hypot(*np.diff(line, axis=0).T))])


def points_along(line: Array, distances: Array) -> Array:
    lengths = lengths_along(line)
    return np.stack([np.interp(distances, lengths, line[:, axis]) for axis in (0, 1)], axis=-1)


def first_part(lines: list[Array], share: float) -> list[Array]:
    """The polylines as far as a pen gets that has drawn `share` of their length."""
    if share >= 1:
        return lines
    lengths = [lengths_along(line) for line in lines]
    left = share * sum(along[-1] for along in lengths)
    drawn = []
    for line, along in zip(lines, lengths, strict=True):
        if left <= 0:
            break
        drawn.append(np.concatenate([line[along < left], points_along(line, np.array([left]))]))
        left -= along[-1]
    return drawn


def dashes(lines: list[Array] | Array, dash: float, gap: float) -> Array:
    """The polylines cut into short straight segments."""
    pieces = [np.empty((0, 2, 2))]
    for line in lines:
        starts = np.arange(0, lengths_along(line)[-1], dash + gap)
        pieces.append(points_along(line, starts[:, None] + [0, dash]))
    return np.concatenate(pieces)


def rounded_corners(box: Box, radius: float) -> Array:
    """A polygon that reads as a rounded rectangle."""
    inner = box.padded(-radius)
    turn = np.linspace(0, np.pi / 2, 6)
    return np.concatenate(
        [
            np.array(inner.at(*corner)) + radius * np.column_stack([np.cos(arc), np.sin(arc)])
            for quarter, corner in enumerate([(1, 1), (0, 1), (0, 0), (1, 0)])
            for arc in [turn + quarter * np.pi / 2]
        ]
    )
