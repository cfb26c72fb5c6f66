"""Plots: a box with axes, in which marks are placed by their data."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import replace
from typing import Protocol

import numpy as np
from numpy.typing import ArrayLike

from gdvid.script import Words
from gdvid.stage.axes import Axis
from gdvid.stage.drawing.geometry import Array, Box
from gdvid.stage.drawing.shape import Shape
from gdvid.stage.element import Panel, Slot
from gdvid.stage.framing import TICK_GAP, Framing
from gdvid.stage.motion import Motion, Update, together
from gdvid.stage.rulers import Rulers
from gdvid.stage.stepping import along

# A ring round a point on an axis stops short of the tick labels.
WIDEST_RING = TICK_GAP - 2
ZOOM_SECONDS = 1.4
FINEST = 1e-9

Range = tuple[float, float]


class Plotted(Protocol):
    """What a space knows of a mark in it."""

    figure: Shape
    visibility: float

    def refresh(self) -> None: ...


class Space(Panel, ABC):
    """A panel that maps data to the screen. Its marks are clipped to `area`."""

    area: Box

    def __init__(self, slot: Slot) -> None:
        super().__init__(slot)
        self.marks: list[Plotted] = []

    @abstractmethod
    def to_screen(self, points: Array) -> Array: ...

    def redraw(self) -> None:
        for mark in self.marks:
            mark.refresh()


class ScreenSpace(Space):
    """No axes: its marks are placed in stage pixels."""

    def __init__(self, slot: Slot) -> None:
        super().__init__(slot)
        self.area = slot.box

    def to_screen(self, points: Array) -> Array:
        return points


class Plot(Space):
    # Plots of one kind show the same thing, so one scene's can turn into the next one's.
    kind = ""

    def __init__(self, slot: Slot, x: Axis, y: Axis, *, equal_scales: bool = False) -> None:
        """With `equal_scales`, the axes widen until a unit is as long across as up."""
        super().__init__(slot)
        self.equal_scales, self.is_aside = equal_scales, False
        # The ranges that it was made with, and those that it was last asked to take in.
        self.home = self.wanted = x, y
        self.rulers = Rulers(self).show()
        self._stand(self._fitted(self.box))

    @property
    def axes(self) -> tuple[Axis, Axis]:
        return self.x, self.y

    def _fitted(self, box: Box) -> Framing:
        x, y = self.wanted
        return Framing.fitted(self, box, x, y, equal=self.equal_scales, ticks=not self.is_aside)

    def _stand(self, framing: Framing) -> None:
        self.framing = framing
        self.box, self.area, self.x, self.y, _ = framing
        self.rulers.draw(framing)

    def set_framing(self, framing: Framing) -> None:
        if framing != self.framing:
            self._stand(framing)
            self.redraw()

    def _reframe(self, target: Callable[[], Framing], seconds: float) -> Motion:
        def prepare() -> Update:
            start, end = self.framing, target()
            clearing = self.clear_words() if start != end else together()

            def update(share: float) -> None:
                clearing.interpolate(min(share * 40, 1))
                self.set_framing(start.towards(end, share))

            return update

        return Motion.starting(prepare, seconds)

    def zoom(self, x: Range, y: Range, seconds: float = ZOOM_SECONDS) -> Motion:
        """Take in those (low, high) ranges. Strokes keep their width, and ticks stay round."""

        def target() -> Framing:
            across, up = self.home
            self.wanted = replace(across, low=x[0], high=x[1]), replace(up, low=y[0], high=y[1])
            return self._fitted(self.box)

        return self._reframe(target, seconds)

    def close_up(self, points: ArrayLike, share: float = 0.5) -> tuple[Range, Range]:
        """Ranges of which the points fill that share, magnified alike so that slopes keep."""
        points = np.asarray(points, float)
        low, high = points.min(axis=0), points.max(axis=0)
        spans = np.array([axis.span for axis in self.home])
        # Any closer, and floating point would show.
        finest = (FINEST * np.maximum(np.abs([low, high]).max(axis=0) / spans, 1)).max()
        half = max(((high - low) / spans).max() / share, finest) * spans / 2
        (left, bottom), (right, top) = (low + high) / 2 - half, (low + high) / 2 + half
        return (left, right), (bottom, top)

    def view_of(self, points: Array, share: float, at: float = 0.5) -> tuple[Range, Range]:
        """On equal scales: the points fill that share, with their middle `at` that height."""
        low, high = points.min(axis=0), points.max(axis=0)
        least = FINEST * max(float(np.abs(points).max()), self.home[0].span)
        across, up = np.maximum((high - low) / share, least)
        x, y = (low + high) / 2
        up = max(up, across * self.area.height / self.area.width)
        return (x - across / 2, x + across / 2), (y - at * up, y + (1 - at) * up)

    def move_to_framing(self, framing: Framing, seconds: float = 1) -> Motion:
        return self._reframe(lambda: framing, seconds)

    def zoom_home(self, seconds: float = ZOOM_SECONDS) -> Motion:
        x, y = self.home
        return self.zoom((x.low, x.high), (y.low, y.high), seconds)

    def stand_at(self, box: Box, *, aside: bool) -> Motion:
        self.is_aside = aside
        return self._reframe(lambda: self._fitted(box), 1)

    def resembles(self, other: Panel) -> bool:
        is_like = isinstance(other, Plot) and (other.kind, other.x.dates) == (
            self.kind,
            self.x.dates,
        )
        return is_like and bool(self.kind)

    def become(self, other: Panel) -> Motion:
        assert isinstance(other, Plot)
        return self.move_to_framing(other.framing)

    def to_screen(self, points: Array) -> Array:
        screen = np.empty(points.shape)
        with np.errstate(all="ignore"):
            screen[..., 0] = self.area.left + self.area.width * self.x.share(points[..., 0])
            screen[..., 1] = self.area.bottom - self.area.height * self.y.share(points[..., 1])
        return screen

    def level_at(self, y: float) -> Array:
        return np.array([(self.x.low, y), (self.x.high, y)])

    def upright_at(self, x: float) -> Array:
        return np.array([(x, self.y.low), (x, self.y.high)])

    def band(self, left: float, right: float) -> Array:
        return np.vstack([self.upright_at(left), self.upright_at(right)[::-1]])

    def hopping(self, landings: Array, taken: float, bounce: float) -> Array:
        """Where a ball is on its arcs between landings. `bounce` is their height over length."""
        landed, flight = int(taken), taken % 1
        point = along(landings, taken).copy()
        if flight:
            length = abs(landings[landed + 1, 0] - landings[landed, 0]) / self.x.span
            point[1] += 4 * flight * (1 - flight) * min(bounce * length, 0.14) * self.y.span
        return point


class EqualPlot(Plot):
    """Takes in the points `around`, on equal scales."""

    def __init__(self, slot: Slot, around: Array, names: list[Words | str]) -> None:
        spans = np.maximum(1.16 * np.ptp(around, axis=0), 2e-12 * np.abs(around).max())
        x, y = (
            Axis(values.min(), values.max(), name).spanning(span)
            for values, name, span in zip(
                around.T, names, spans if spans.any() else (2, 2), strict=True
            )
        )
        super().__init__(slot, x, y, equal_scales=True)
