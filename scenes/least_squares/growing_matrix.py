"""How the matrix of least squares grows with the number of parameters."""

from itertools import pairwise

import numpy as np

from gdvid.stage.drawing.outlines import Lines
from gdvid.stage.drawing.shape import Layer
from gdvid.stage.element import Element, Panel, Slot
from gdvid.stage.formula import Formula
from gdvid.stage.marks import arrow_outline
from gdvid.stage.motion import Motion, at_once, in_turn, pause
from gdvid.stage.tags import Plated
from gdvid.stage.text import TOP, Size, Style, Text

NAME_ROOM, COUNT_ROOM = 60, 110
PARAMETERS = (2, 10, 100, 10_000, 1_000_000)
# Finer cells could not be told apart.
MOST_LINES = 100


class GrowingMatrix(Panel):
    """XᵀX, with the count of its cells. The view draws back, and the last matrix is a corner."""

    def __init__(self, slot: Slot) -> None:
        super().__init__(slot)
        room = self.box.inset(top=NAME_ROOM + 30, bottom=COUNT_ROOM)
        side = min(room.width, room.height)
        self.square = room.padded((side - room.width) / 2, (side - room.height) / 2)
        above = self.square._replace(top=self.square.top - NAME_ROOM, bottom=self.square.top - 10)
        Formula(self, "{{ X^T X : data }}", above, size=48).show()
        under = self.square.centre[0], self.square.bottom + 24
        self.count = Text(
            self, "", under, Style("ink", Size.VALUE, True, TOP, self.box.width, 2)
        ).show()
        self.shape(Layer.SURFACE, fill="data", strength=0.25).draw(self._corner(1))
        self.earlier = self.shape(Layer.GRID, fill="data")
        self.grid = self.shape(Layer.AXIS, stroke="paper", width=1.5, round_ends=False)

        self.note = Element(self)
        words = self.say("least-squares.label.speck", count=PARAMETERS[-2])
        style = Style(size=Size.LABEL, width=side - 40, lines=3)
        label = Plated(self.note, words, self.square.centre, style).show()
        tail = np.array([self.square.at(0.3, 0)[0], label.box.top - 12])
        arrow = arrow_outline(tail, np.array(self.square.at(0.025, 0.025)), 5)
        self.note.shape(Layer.LINE, fill="ink").draw(arrow)
        self._view(PARAMETERS[0], PARAMETERS[0])

    def _corner(self, share: float) -> Lines:
        corners = (0, 0), (share, 0), (share, share), (0, share)
        return Lines([np.array([self.square.at(*corner) for corner in corners])], closed=True)

    def _view(self, earlier: int, rows: float) -> None:
        """So many rows and columns are in view, of which the earlier matrix had the first."""
        self.earlier.draw(self._corner(earlier / rows))
        left, top, right, bottom = self.square
        shares = np.arange(1, rows if rows <= MOST_LINES else 1) / rows
        lines = [
            line
            for x, y in (self.square.at(share, share) for share in shares)
            for line in ([(x, top), (x, bottom)], [(left, y), (right, y)])
        ]
        self.grid.draw(Lines(np.reshape(lines, (-1, 2, 2))))

    def _count(self, parameters: int) -> Motion:
        words = self.say("least-squares.label.count", count=parameters, entries=parameters**2)
        return at_once(lambda: self.count.set(words))

    def _draw_back(self, earlier: int, later: int) -> Motion:
        zoom = Motion(lambda share: self._view(earlier, earlier * (later / earlier) ** share), 0.8)
        return in_turn(pause(0.2), self._count(later), zoom)

    def grow(self) -> Motion:
        opening = in_turn(self._count(PARAMETERS[0]), pause(0.3))
        zooms = (self._draw_back(*pair) for pair in pairwise(PARAMETERS))
        return in_turn(opening, *zooms, self.note.appear(0.3))
