"""Matrices of real numbers: the data as X and Y, and X on its side."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from gdvid.equations import ABOUT
from gdvid.numbers import Number, exactly, is_unrounded, resolving
from gdvid.script import Words
from gdvid.stage.drawing.geometry import Box
from gdvid.stage.drawing.outlines import Lines, rounded_outline
from gdvid.stage.drawing.shape import Layer
from gdvid.stage.element import Element, Panel, Slot
from gdvid.stage.formula import Formula
from gdvid.stage.marks import Dots
from gdvid.stage.motion import Motion, in_turn, pause, staggered, together
from gdvid.stage.panels.fit_plot import DataPlot
from gdvid.stage.tags import fly
from gdvid.stage.text import Style, Text, width_of

ELIDED, AND_SO_ON = "⋮", "…"
SHOWN_ROWS = 3
NAME_ROOM, LARGEST = 54, 64
# In units of the type size.
CELL_PADDING, SIGN_ROOM, MATRIX_GAP, ROW_PITCH = 0.9, 1.5, 0.4, 1.5


class Entries(NamedTuple):
    """A matrix to be drawn. `name` is Typst maths."""

    name: str
    role: str
    rows: Sequence[Sequence[Words | str]]


class Matrix(Element):
    """A name over brackets. The cells stay hidden until they are filled."""

    def __init__(
        self, parent: Element, entries: Entries, box: Box, widths: Sequence[float], size: float
    ) -> None:
        super().__init__(parent)
        above = Box(box.left - 20, box.top - NAME_ROOM, box.right + 20, box.top - 10)
        Formula(self, f"{{{{ {entries.name} : {entries.role} }}}}", above, size=42).show()
        bracket = np.array([[10, box.top], [0, box.top], [0, box.bottom], [10, box.bottom]])
        brackets = [bracket + np.array([box.left, 0]), bracket * [-1, 1] + np.array([box.right, 0])]
        self.shape(Layer.AXIS, stroke="ink", width=3).draw(Lines(brackets))
        self.columns = box.left + np.cumsum([0, *widths])
        self.box = box
        middles = box.left + np.cumsum(widths) - np.array(widths) / 2
        pitch, style = box.height / len(entries.rows), Style(entries.role, size, bold=True)
        self.cells = [
            [
                Text(self, words, (x, box.top + pitch * (number + 0.5)), style)
                for words, x in zip(row, middles.tolist(), strict=True)
            ]
            for number, row in enumerate(entries.rows)
        ]

    def fill(self) -> Motion:
        return staggered(*(cell.appear() for row in self.cells for cell in row))

    def tint(self, row: int | None = None, column: int | None = None) -> Element:
        """A tint behind a row, a column or a cell."""
        box = self.box
        if row is not None:
            top, bottom = (box.at(0, edge / len(self.cells))[1] for edge in (row, row + 1))
            box = box._replace(top=top, bottom=bottom)
        if column is not None:
            box = box._replace(left=self.columns[column], right=self.columns[column + 1])
        tint = Element(self)
        tint.shape(Layer.GRID, fill="data", strength=0.18).draw(rounded_outline(box, 8))
        return tint


class MatrixRow(Panel):
    """Two matrices multiplied, and perhaps a sign and a third, as large as the place allows."""

    def __init__(self, slot: Slot, matrices: Sequence[Entries], sign: str = "") -> None:
        super().__init__(slot)
        columns = [
            [
                max(width_of(self, cell, Style(size=1, bold=True)) for cell in column)
                + CELL_PADDING
                for column in zip(*entries.rows, strict=True)
            ]
            for entries in matrices
        ]
        gaps = (MATRIX_GAP, SIGN_ROOM, 0) if sign else (MATRIX_GAP, 0)
        width = sum(map(sum, columns)) + sum(gaps)
        room, tallest = self.box.inset(top=NAME_ROOM), max(len(each.rows) for each in matrices)
        size = int(min(LARGEST, room.width / width, room.height / tallest / ROW_PITCH))
        left, middle = room.centre[0] - size * width / 2, room.centre[1]
        self.matrices = []
        for entries, widths, gap in zip(matrices, columns, gaps, strict=True):
            right, half = left + size * sum(widths), size * ROW_PITCH * len(entries.rows) / 2
            box = Box(left, middle - half, right, middle + half)
            self.matrices.append(
                Matrix(self, entries, box, [size * w for w in widths], size).show()
            )
            if gap == SIGN_ROOM:
                at = right + size * gap / 2, middle
                self.sign = Text(self, sign, at, Style("ink", size)).show()
            left = right + size * gap


def _as_typed(value: float, span: float) -> Number:
    typed, enough = exactly(value), resolving(value, span)
    return typed if typed.digits <= 6 and typed.value == value else enough


class DataMatrices(MatrixRow):
    """X W ≈ Y, with a few rows of the data."""

    def __init__(self, slot: Slot, down_to: Slot, plot: DataPlot) -> None:
        slot = slot._replace(box=slot.box.joined(down_to.box))
        say = slot.parent.stage.say
        self.plot, self.points = plot, plot.points[:SHOWN_ROWS]
        xs = [_as_typed(value, plot.x.span) for value in self.points[:, 0].tolist()]
        self.is_exact = all(map(is_unrounded, xs))
        x = [["1", str(value)] for value in xs]
        y = [[str(_as_typed(value, plot.y.span))] for value in self.points[:, 1].tolist()]
        if plot.data.rows > len(self.points):
            x, y = [*x, [ELIDED] * 2], [*y, [ELIDED]]
        unknowns = [[say("label.intercept")], [say("label.slope")]]
        matrices = Entries("X", "data", x), Entries("W", "model", unknowns), Entries("Y", "data", y)
        super().__init__(slot, matrices, ABOUT)
        self.x, self.w, self.y = self.matrices
        self.w.hide()
        self.sign.hide()

    def take_rows(self) -> Motion:
        """Each dot in turn sends its x and its y to their places."""
        rows = []
        for point, (_, x), (y,) in zip(self.points, self.x.cells, self.y.cells, strict=False):
            dot, at = Dots(self.plot, [point], "ink", radius=10), tuple(self.plot.to_screen(point))
            flights = [fly(Text(self, cell.words, at, cell.style), cell, 0.9) for cell in (x, y)]
            rows.append(in_turn(dot.pop(0.3), staggered(*flights, lag=0.3), dot.vanish()))
        rest = [row[-1] for matrix in (self.x, self.y) for row in matrix.cells[len(rows) :]]
        return in_turn(staggered(*rows, lag=1.2), together(*(cell.appear() for cell in rest)))

    def complete(self) -> Motion:
        ones = staggered(*(row[0].appear() for row in self.x.cells))
        return in_turn(ones, together(self.w.appear(), self.sign.appear(), self.w.fill()))

    def tint_first_row(self) -> Motion:
        return self.x.tint(row=0).appear()


class FlippedMatrices(MatrixRow):
    """Xᵀ beside X."""

    def __init__(self, slot: Slot, data: DataMatrices) -> None:
        rows = [[cell.string for cell in row] for row in data.x.cells]
        flipped = [
            [text.replace(ELIDED, AND_SO_ON) for text in column]
            for column in zip(*rows, strict=True)
        ]
        super().__init__(slot, (Entries("X^T", "data", flipped), Entries("X", "data", rows)))
        self.flipped, self.x = self.matrices
        for row in self.x.cells:
            for cell in row:
                cell.show()

    def flip(self) -> Motion:
        """Each column of X in turn is written out as a row."""
        turns = []
        for number, row in enumerate(self.flipped.cells):
            tints = self.x.tint(column=number), self.flipped.tint(row=number)
            written = staggered(*(cell.appear(0.4) for cell in row))
            turns += [
                together(written, *(tint.appear(0.3) for tint in tints)),
                pause(0.2),
                together(*(tint.vanish(0.2) for tint in tints)),
            ]
        return in_turn(*turns)

    def pair_up(self) -> Motion:
        """The row of ones and the column of x, whose product is the sum of x."""
        return together(self.flipped.tint(row=0).appear(), self.x.tint(column=1).appear())
