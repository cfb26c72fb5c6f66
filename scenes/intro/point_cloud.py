"""Dots on a card, on equal scales and with no axes, in a view that widens as they spread."""

from collections.abc import Sequence

from gdvid.stage.cards import draw_card
from gdvid.stage.drawing.geometry import Array, Box
from gdvid.stage.element import Slot
from gdvid.stage.marks import Dots
from gdvid.stage.plot import ScreenSpace

SHADES = "data", "gradient", "step"


class PointCloud(ScreenSpace):
    def __init__(self, slot: Slot, area: Box, radii: Sequence[float], margin: float) -> None:
        super().__init__(slot)
        self.area, self.room = area, area.padded(-margin)
        draw_card(self, area)
        self.dots = [Dots(self, [], role, radius=r) for role, r in zip(SHADES, radii, strict=True)]

    def framed(self, positions: Array) -> Array:
        """Each cloud of (..., n, 2) positions on screen, as large as fits."""
        low, high = positions.min(axis=-2, keepdims=True), positions.max(axis=-2, keepdims=True)
        zoom = ((self.room.width, self.room.height) / (high - low + 1e-9)).min(
            axis=-1, keepdims=True
        )
        screen: Array = self.room.centre + (positions - (low + high) / 2) * zoom * (1, -1)
        return screen
