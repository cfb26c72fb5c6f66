"""The normal equations as matrices, with digits enough to solve them by hand."""

from fractions import Fraction
from typing import NamedTuple

import numpy as np

from gdvid.equations import ABOUT, EQUALS, PLUS, TIMES, Equation, Term, settle
from gdvid.numbers import MOST_DIGITS, USUAL_DIGITS, Number, is_unrounded
from gdvid.stage.element import Slot
from gdvid.stage.motion import Motion, at_once, in_turn, together
from gdvid.stage.text import Text

from .matrices import Entries, MatrixRow
from .plan import NormalEquations

# Four columns with more characters than this would not fit side by side.
MOST_CHARACTERS = 44
UNKNOWNS = "c", "m"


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


def _fits(texts: list[list[str]]) -> bool:
    widest = [max(map(len, column)) for column in zip(*texts, strict=True)]
    # No number of digits makes recurring decimals cancel to a total of exactly zero.
    is_endless = max(widest) > MOST_DIGITS
    return not is_endless and sum(widest) - min(widest[1], widest[3]) <= MOST_CHARACTERS


class PrintedSystem(NamedTuple):
    """The normal equations as they are printed. A row is a, intercept, b, slope and total."""

    rows: list[list[Number]]

    @classmethod
    def of(cls, normal: NormalEquations, digits: int) -> "PrintedSystem":
        intercept, slope = map(Number, normal.weights.tolist())
        entries = np.column_stack([normal.gram, normal.moments]).tolist()
        rows = [[Number(value, digits) for value in row] for row in entries]
        return cls([[a, intercept, b, slope, total] for a, b, total in rows])

    @property
    def texts(self) -> list[list[str]]:
        return [list(map(str, row)) for row in self.rows]

    @property
    def is_rounded(self) -> bool:
        return not all(is_unrounded(entry) for row in self.rows for entry in row[::2])

    @property
    def gives_its_weights(self) -> bool:
        """Whether a viewer who solves it by hand gets the printed W."""
        (a, b, p), (c, d, q) = ([Fraction(entry.shown) for entry in row[::2]] for row in self.rows)
        if not (determinant := a * d - b * c):
            return False
        solution = (p * d - b * q) / determinant, (a * q - p * c) / determinant
        pairs = zip(solution, self.rows[0][1::2], strict=True)
        return all(Number(float(got), w.digits).shown == w.shown for got, w in pairs)


def printed_system(normal: NormalEquations) -> PrintedSystem:
    """In full if that fits, or else with the fewest digits that give W, if those fit."""
    systems = [PrintedSystem.of(normal, digits) for digits in range(USUAL_DIGITS, MOST_DIGITS + 1)]
    sound = [each for each in systems if _fits(each.texts) and each.gives_its_weights]
    return min(sound, key=lambda each: each.is_rounded, default=systems[0])


class NormalMatrices(MatrixRow):
    """XᵀX W = XᵀY. Rounded entries can solve to another W, so they get the digits they need."""

    def __init__(self, slot: Slot, normal: NormalEquations) -> None:
        self.sums = row_sums(normal)
        system = PrintedSystem([[term.number for term in each.terms] for each in self.sums])
        texts = [[term.text for term in each.terms] for each in self.sums]
        if system.is_rounded or not _fits(texts):
            system, self.sums = printed_system(normal), []
            texts = system.texts
        self.system = system
        _, intercept, _, slope, _ = texts[0]
        matrices = (
            Entries("X^T X", "data", [[row[0], row[2]] for row in texts]),
            Entries("W", "model", [[intercept], [slope]]),
            Entries("X^T Y", "data", [row[-1:] for row in texts]),
        )
        super().__init__(slot, matrices, ABOUT if system.is_rounded else EQUALS)
        self.gram, self.w, self.moments = self.matrices
        self.sum_of_x, self.sum_is_exact = self.gram.cells[0][1], is_unrounded(system.rows[0][2])
        self.unknowns = [
            Text(self.w, name, cell.at, cell.style).show()
            for name, (cell,) in zip(UNKNOWNS, self.w.cells, strict=True)
        ]

    @property
    def solving(self) -> str:
        """The script's word for how far the printed entries can be trusted."""
        if not self.system.is_rounded:
            return "solve"
        return "solve_rounded" if self.system.gives_its_weights else "solve_too_rounded"

    def show_sum_of_x(self) -> Motion:
        return together(self.gram.tint(row=0, column=1).appear(), self.sum_of_x.appear())

    def show_other_sums(self) -> Motion:
        return together(self.gram.fill(), self.moments.fill())

    def solve(self) -> Motion:
        clear = [unknown.vanish(0.2) for unknown in self.unknowns]
        if not (self.sums or all(map(is_unrounded, self.system.rows[0][1::2]))):
            clear.append(at_once(lambda: self.sign.set(ABOUT)))
        record = at_once(lambda: self.stage.sums.extend(map(str, self.sums)))
        return in_turn(together(*clear), self.w.fill(), record)
