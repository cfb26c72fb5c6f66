"""A panel for algebra, a line at a time."""

from gdvid.stage.drawing.geometry import Box
from gdvid.stage.formula import Formula
from gdvid.stage.plot import ScreenSpace

SIZE = 68


class Board(ScreenSpace):
    def row(self, top: float, bottom: float, left: float = 0, right: float = 1) -> Box:
        """By shares of the board."""
        return Box(*self.box.at(left, top), *self.box.at(right, bottom))

    def write(self, source: str, room: Box, /, **values: object) -> Formula:
        """In its source, `@loss` is the name of the run's loss."""
        values.setdefault("loss", self.stage.values["loss"])
        return Formula(self, source, room, size=SIZE, **values)  # type: ignore[arg-type]
