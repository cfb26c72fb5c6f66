"""Matrices of real numbers: the data as X and Y, the normal equations, and a growing XᵀX."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from gdvid.equations import EQUALS, PLUS, TIMES, Equation, Term, settle
from gdvid.numbers import MOST_DIGITS, Number, exactly, resolving
from gdvid.plans.least_squares import NormalEquations
from gdvid.script import Words
from gdvid.stage.cards import SumCard
from gdvid.stage.element import Element, Panel, Slot
from gdvid.stage.formula import Formula
from gdvid.stage.geometry import Box
from gdvid.stage.marks import Dots
from gdvid.stage.motion import Motion, at_once, in_turn, staggered, steady, together
from gdvid.stage.outlines import Lines, rounded_outline
from gdvid.stage.panels.fit_plot import DataPlot
from gdvid.stage.shape import Layer
from gdvid.stage.tags import Plated, fly
from gdvid.stage.text import Size, Style, Text, width_of

ABOUT, ELIDED = "≈", "⋮"
SHOWN_ROWS = 3
NAME_ROOM = 54
# In units of the type size.
CELL_PADDING, SIGN_ROOM, MATRIX_GAP, ROW_PITCH = 0.9, 1.5, 0.4, 1.5
# Four columns with more characters than this would not fit side by side.
MOST_CHARACTERS = 44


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


class MatrixRow(Panel):
    """Two matrices multiplied, a sign, and a third, as large as the place allows."""

    def __init__(self, slot: Slot, matrices: Sequence[Entries], sign: str) -> None:
        super().__init__(slot)
        columns = [
            [
                max(width_of(self, cell, Style(size=1, bold=True)) for cell in column)
                + CELL_PADDING
                for column in zip(*entries.rows, strict=True)
            ]
            for entries in matrices
        ]
        gaps = MATRIX_GAP, SIGN_ROOM, 0
        width = sum(map(sum, columns)) + sum(gaps)
        room, tallest = self.box.inset(top=NAME_ROOM), max(len(each.rows) for each in matrices)
        size = int(min(Size.VALUE, room.width / width, room.height / tallest / ROW_PITCH))
        left, middle = room.centre[0] - size * width / 2, room.centre[1]
        self.matrices = []
        for entries, widths, gap in zip(matrices, columns, gaps, strict=True):
            right, half = left + size * sum(widths), size * ROW_PITCH * len(entries.rows) / 2
            box = Box(left, middle - half, right, middle + half)
            self.matrices.append(
                Matrix(self, entries, box, [size * w for w in widths], size).show()
            )
            if gap == SIGN_ROOM:
                Text(self, sign, (right + size * gap / 2, middle), Style("ink", size)).show()
            left = right + size * gap


def _as_typed(value: float, span: float) -> str:
    typed, enough = exactly(value), resolving(value, span)
    return str(typed if enough.digits <= typed.digits <= 6 and typed.value == value else enough)


class DataMatrices(MatrixRow):
    """X W ≈ Y, with a few rows of the data."""

    def __init__(self, slot: Slot, plot: DataPlot) -> None:
        say = slot.parent.stage.say
        self.plot, self.points = plot, plot.points[:SHOWN_ROWS]
        x = [["1", _as_typed(value, plot.x.span)] for value in self.points[:, 0].tolist()]
        y = [[_as_typed(value, plot.y.span)] for value in self.points[:, 1].tolist()]
        if plot.data.rows > len(self.points):
            x, y = [*x, [ELIDED] * 2], [*y, [ELIDED]]
        unknowns = [[say("label.intercept")], [say("label.slope")]]
        matrices = Entries("X", "data", x), Entries("W", "model", unknowns), Entries("Y", "data", y)
        super().__init__(slot, matrices, ABOUT)
        self.x, self.w, self.y = self.matrices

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
        return in_turn(staggered(*(row[0].appear() for row in self.x.cells)), self.w.fill())


def row_sums(normal: NormalEquations) -> list[Equation]:
    """Each row of XᵀX times W, which must give that row of XᵀY."""
    intercept, slope = (Term("", weight, "model") for weight in normal.weights.tolist())
    (count, sum_x), (_, sum_xx) = normal.gram.tolist()
    rows = zip([(int(count), sum_x), (sum_x, sum_xx)], normal.moments.tolist(), strict=True)
    equations = []
    for (first, second), moment in rows:
        a, b, total = (Term("", value, "data", digits=4) for value in (first, second, moment))
        equations.append(Equation.of(a, TIMES, intercept, PLUS, b, TIMES, slope, EQUALS, total))
    return settle(*equations)


class NormalMatrices(MatrixRow):
    """XᵀX W = XᵀY in numbers that hold as shown; or, if those are too long, in rounded ones."""

    def __init__(self, slot: Slot, normal: NormalEquations) -> None:
        self.sums = row_sums(normal)
        texts = [[term.text for term in each.terms] for each in self.sums]
        widest = [max(map(len, column)) for column in zip(*texts, strict=True)]
        # No number of digits makes recurring decimals cancel to a total of exactly zero.
        is_endless = max(widest) > MOST_DIGITS
        if is_endless or sum(widest) - min(widest[1], widest[3]) > MOST_CHARACTERS:
            texts = [[str(Number(term.value)) for term in each.terms] for each in self.sums]
            self.sums = []
        _, intercept, _, slope, _ = texts[0]
        matrices = (
            Entries("X^T X", "data", [[row[0], row[2]] for row in texts]),
            Entries("W", "model", [[intercept], [slope]]),
            Entries("X^T Y", "data", [row[-1:] for row in texts]),
        )
        super().__init__(slot, matrices, EQUALS if self.sums else ABOUT)
        self.gram, self.w, self.moments = self.matrices

    def gather(self, data: DataMatrices) -> Motion:
        """The data's columns fly into their totals."""
        (count, sum_x), (sum_x_again, sum_xx) = self.gram.cells
        (sum_y,), (sum_xy,) = self.moments.cells
        ones, xs = zip(*data.x.cells, strict=True)
        ys = tuple(row[0] for row in data.y.cells)
        totals = [
            together(*(fly(cell, total, 0.9) for cell in column[:SHOWN_ROWS]))
            for column, total in ((ones, count), (xs, sum_x), (ys, sum_y))
        ]
        products = together(*(cell.appear() for cell in (sum_x_again, sum_xx, sum_xy)))
        return in_turn(self.appear(), *totals, products)

    def solve(self) -> Motion:
        return in_turn(self.w.fill(), at_once(lambda: self.stage.sums.extend(map(str, self.sums))))


class GrowingMatrix(Panel):
    """XᵀX as a grid with a row and a column for each parameter, and the count of its cells."""

    # Finer cells could not be told apart, so of a bigger matrix only a corner is drawn.
    MOST_LINES = 40
    PARAMETERS = (2, 3, 5, 10, 20, 40, 100, 1000, 10_000, 100_000, 1_000_000)

    def __init__(self, slot: Slot, card: SumCard) -> None:
        super().__init__(slot)
        self.card, room = card, self.box.inset(top=NAME_ROOM + 10, bottom=10)
        side = min(room.width, room.height)
        self.square = room.padded((side - room.width) / 2, (side - room.height) / 2)
        above = self.square._replace(top=self.square.top - NAME_ROOM, bottom=self.square.top - 10)
        Formula(self, "{{ X^T X : data }}", above, size=42).show()
        self.cells = self.shape(Layer.SURFACE, fill="data", strength=0.75)
        self.cells.draw(rounded_outline(self.square, 4))
        self.grid = self.shape(Layer.GRID, stroke="paper", width=3, round_ends=False)
        words = self.say("least-squares.label.corner", count=self.MOST_LINES)
        style = Style(size=Size.LABEL, width=side - 60, lines=2)
        self.note = Plated(self, words, self.square.centre, style)
        self.parameters = 0
        self._divide(self.PARAMETERS[0])

    def _divide(self, parameters: int) -> None:
        left, top, right, bottom = self.square
        shares = np.linspace(0, 1, min(parameters, self.MOST_LINES) + 1)[1:-1]
        self.note.show(parameters > self.MOST_LINES)
        lines = [
            line
            for x, y in (self.square.at(share, share) for share in shares)
            for line in ([(x, top), (x, bottom)], [(left, y), (right, y)])
        ]
        self.grid.draw(Lines(np.round(lines)))

    def grow(self, seconds: float = 5) -> Motion:
        def update(share: float) -> None:
            parameters = self.PARAMETERS[round(share * (len(self.PARAMETERS) - 1))]
            if parameters != self.parameters:
                self.parameters = parameters
                self._divide(parameters)
                side = Term("least-squares.label.parameters", parameters, "model")
                cells = Term("least-squares.label.entries", parameters**2, "data")
                self.card.set(Equation.of(side, TIMES, side, EQUALS, cells))

        return together(self.appear(), self.card.appear(), Motion(update, seconds, steady))
