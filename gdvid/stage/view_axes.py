"""The three axes of a 3D view, upright, on whichever edges are nearest to the camera."""

import itertools
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from gdvid.stage.axes import Axis
from gdvid.stage.drawing.geometry import Array, Box
from gdvid.stage.drawing.outlines import Lines
from gdvid.stage.drawing.shape import Layer
from gdvid.stage.element import Element, Panel
from gdvid.stage.framing import TICK
from gdvid.stage.projection import Projection
from gdvid.stage.text import Size, Style, Text

MOST_TICKS = 5, 5, 4
NAME_WIDTH = 200
TICK_GAP, TICK_CLEARANCE = 16, 6
SHORTEST_EDGE = 60


class ViewAxes(Element):
    def __init__(self, view: Panel, axes: Sequence[Axis], projection: Projection, box: Box) -> None:
        super().__init__(view)
        self.room, self.placed = box.padded(14), list[Box]()
        x, y = (float(part < 0) for part in projection.away)
        corners = np.array([(0, 0, 0), (0, 1, 0), (1, 0, 0), (1, 1, 0)], float)
        foot = corners[projection.to_screen(corners)[:, 0].round().argmin()]
        ends = [[(0, y, 0), (1, y, 0)], [(x, 0, 0), (x, 1, 0)], [foot, (*foot[:2], 1)]]
        edges = projection.to_screen(np.array(ends))
        middle = projection.to_screen(np.full(3, 0.5))
        self.shape(Layer.AXIS, stroke="muted", width=2).draw(Lines(edges))
        for index, (axis, (start, end)) in enumerate(zip(axes, edges, strict=True)):
            if (length := float(np.hypot(*(end - start)))) < SHORTEST_EDGE:
                continue
            outward = (end - start)[::-1] * (-1, 1) / length
            outward *= np.sign(outward @ (start - middle)) or 1
            self._write_ticks(axis, MOST_TICKS[index], start, end, outward)
            if index == 2:
                width = end[0] + 8 - box.left
                style = Style("ink", Size.BODY, False, (1, 1), width, 2, shorten=True)
                self._put(Text(self, axis.name, (end[0] - 4, end[1] - 26), style))
            else:
                self._write_name(axis, start, end, outward)

    def _put(self, text: Text) -> bool:
        """Shows the text unless it would crowd another or leave the panel."""
        crowded = any(text.box.padded(22, 5).overlaps(box) for box in self.placed)
        if not crowded and self.room.encloses(text.box):
            self.placed.append(text.show().box)
        return bool(text.opacity)

    def _write_ticks(self, axis: Axis, most: int, start: Array, end: Array, outward: Array) -> None:
        style = replace(TICK, anchor=_anchor(outward))
        for value, label in axis.ticks(most):
            at = start + float(axis.share(np.array(value))) * (end - start)
            tick = Text(self, label, tuple(at + TICK_GAP * outward), style)
            # The corner of a wide label reaches back towards a slanted axis.
            corners = np.array(list(itertools.product(tick.box[::2], tick.box[1::2])))
            short = max(TICK_CLEARANCE - float(((corners - at) @ outward).min()), 0)
            self._put(tick.set(at=tuple(at + (TICK_GAP + short) * outward)))

    def _write_name(self, axis: Axis, start: Array, end: Array, outward: Array) -> None:
        width = max(abs(end[0] - start[0]) / 2, NAME_WIDTH)
        style = Style("ink", Size.BODY, anchor=_anchor(outward), width=width, shorten=True)
        if abs(outward[1]) < 0.05:
            style = replace(style, anchor=(0.5, 1), turned=True, width=abs(end[1] - start[1]))
        text = Text(self, axis.name, tuple(start), style)
        for distance, share in itertools.product(range(56, 260, 12), (0.5, 0.35, 0.65)):
            if self._put(text.set(at=tuple(start + share * (end - start) + distance * outward))):
                return


def _anchor(outward: Array) -> tuple[float, float]:
    across, down = (0.5 - 0.5 * outward / np.abs(outward).max()).tolist()
    return across, down
