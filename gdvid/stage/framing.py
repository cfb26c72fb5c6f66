"""Where a plot stands and what it takes in. The camera is a change from one framing to another."""

from dataclasses import replace
from typing import NamedTuple

from gdvid.stage.axes import Axis, Ticks
from gdvid.stage.drawing.geometry import Box
from gdvid.stage.element import Element
from gdvid.stage.text import Size, Style, width_of

TICK = Style("muted", Size.LABEL)
# Wide enough for a ringed dot on an axis to clear the labels.
TICK_GAP = 20
NAME_ROOM, TICK_ROOM = 44, 45
# Half of a tick label may stand out past the top or right of the plotted area.
OVERHANG = 14


def y_ticks(axis: Axis, area: Box) -> Ticks:
    return axis.ticks(max(3, min(5, round(area.height / 110))))


class Framing(NamedTuple):
    box: Box
    area: Box
    x: Axis
    y: Axis
    # How strongly the ticks show. A plot that stands aside has none.
    detail: float = 1

    @classmethod
    def fitted(
        cls, plot: Element, box: Box, x: Axis, y: Axis, *, equal: bool, ticks: bool = True
    ) -> "Framing":
        """With `equal` scales, one axis widens until a unit is as long across as up."""
        top = OVERHANG + NAME_ROOM * bool(str(y.name))
        bottom = (TICK_ROOM if ticks else OVERHANG) + NAME_ROOM * bool(str(x.name))
        area = box.inset(TICK_GAP, top, OVERHANG, bottom)
        if equal:
            y = y.spanning(
                max(y.span, x.span * area.height / (area.width * (0.85 if ticks else 1)))
            )
        if ticks:
            labels = (width_of(plot, label, TICK) for _, label in y_ticks(y, area))
            area = area.inset(left=max(labels, default=0))
        if equal:
            # The plotted width is known only now that the y ticks are.
            x = x.spanning(y.span * area.width / area.height)
        return cls(box, area, x, y, ticks)

    def towards(self, end: "Framing", share: float) -> "Framing":
        if share in (0, 1):
            return end if share else self
        return Framing(
            self.box.towards(end.box, share),
            self.area.towards(end.area, share),
            _zoomed(self.x, end.x, share),
            _zoomed(self.y, end.y, share),
            # Ticks come only once there is room for them.
            max(1 - 8 * (1 - self.detail - share * (end.detail - self.detail)), 0),
        )


def _zoomed(start: Axis, end: Axis, share: float) -> Axis:
    """By a steady factor, about the one value that stays in its place."""
    if start.log:
        low, high = (
            a * (b / a) ** share for a, b in ((start.low, end.low), (start.high, end.high))
        )
        return replace(start, low=low, high=high)
    ratio = end.span / start.span
    moved = share if abs(ratio - 1) < 1e-6 else (ratio**share - 1) / (ratio - 1)
    low = start.low + moved * (end.low - start.low)
    return replace(start, low=low, high=low + start.span * ratio**share)
