"""A magnified piece of a plot, set in one of its empty corners."""

import numpy as np

from gdvid.stage.drawing.geometry import Array, Box, rounded_corners
from gdvid.stage.drawing.outlines import Lines
from gdvid.stage.drawing.shape import Layer
from gdvid.stage.element import Slot
from gdvid.stage.plot import Space

# The close-up's share of the plot's sides, and the path's share of the close-up's.
SIZE, FILLED = 0.44, 0.6
# In pixels: a longer path is seen well enough as it is, and a shorter one is rounding.
LONGEST, SHORTEST = 50, 1e-6
# The frame round the piece leaves room for a ball.
SMALLEST_FRAME = 20


class CloseUp(Space):
    def __init__(self, plot: Space, area: Box, piece: Box) -> None:
        super().__init__(Slot(plot, area))
        self.plot, self.area, self.middle = plot, area, np.array(piece.centre)
        self.zoom = FILLED / max(piece.width / area.width, piece.height / area.height)
        half = np.maximum(np.array([area.width, area.height]) / self.zoom / 2, SMALLEST_FRAME)
        frame = Box(*(self.middle - half), *(self.middle + half))
        window, source = (rounded_corners(box, 3) for box in (area, frame))
        near = np.clip(self.middle, area[:2], area[2:])
        leader = np.array([near, np.clip(near, frame[:2], frame[2:])])
        self.shape(Layer.SURFACE, fill="paper").draw(Lines([window], closed=True))
        self.shape(Layer.AXIS, stroke="ink", width=2).draw(Lines([window, source], closed=True))
        self.shape(Layer.AXIS, stroke="ink", width=2).draw(Lines([leader]))

    @classmethod
    def if_needed(cls, plot: Space, path: Array, taken: Array) -> "CloseUp | None":
        """Of a path too short to see, if a top corner is clear of the points `taken`."""
        piece, room = Box.around(plot.to_screen(path)), plot.area
        if not SHORTEST < max(piece.width, piece.height) < LONGEST:
            return None
        for left in (1 - SIZE, 0.03):
            area = Box(*room.at(left, 0), *room.at(left + SIZE, SIZE))
            if not area.holds(plot.to_screen(taken)).any():
                return cls(plot, area, piece)
        return None

    def to_screen(self, points: Array) -> Array:
        screen: Array = self.area.centre + self.zoom * (self.plot.to_screen(points) - self.middle)
        return screen
