"""The closed form of least squares: its algebra, and its answer set against descent's."""

from itertools import cycle

import numpy as np

from gdmath import Fit, Trace
from gdvid.equations import ABOUT, EQUALS, PLUS, TIMES
from gdvid.numbers import MINUS
from gdvid.script import Words
from gdvid.stage.cards import Card, ReadOut
from gdvid.stage.derivations import CLOSED_FORM, LEVEL_GROUND, MATRIX_LOSS, NORMAL_EQUATIONS
from gdvid.stage.drawing.geometry import Box
from gdvid.stage.drawing.shape import Layer
from gdvid.stage.element import Element, Slot
from gdvid.stage.formula import Formula
from gdvid.stage.marks import Curve
from gdvid.stage.motion import Motion, at_once, in_turn
from gdvid.stage.panels.contour_map import ContourMap
from gdvid.stage.panels.names import line_numbers
from gdvid.stage.tags import Tag
from gdvid.stage.text import Size, Style, Text, width_of

from .matrices import AND_SO_ON, DataMatrices
from .normal_matrices import NormalMatrices


class TwoLines(Card):
    """A card with room for two lines of algebra."""

    def _row(self, number: int) -> Box:
        return Box(*self.inner.at(0, number / 2), *self.inner.at(1, (number + 1) / 2))

    def _formula(self, source: str, row: int) -> Formula:
        return Formula(self, source, self._row(row), size=46, loss=self.say("loss.ssr"))

    def _text(self, words: Words | str, row: int) -> Text:
        style = Style("ink", Size.VALUE, bold=True, width=self.inner.width)
        return Text(self, words, self._row(row).centre, style)


class MatrixLoss(TwoLines):
    """The first dot's prediction, and the loss of them all."""

    def __init__(self, slot: Slot, data: DataMatrices) -> None:
        super().__init__(slot)
        first = self.say("least-squares.label.row", value=data.x.cells[0][1].string)
        self._text(first, 0).show()
        self.loss = self._formula(MATRIX_LOSS, 1)


class MatrixAlgebra(TwoLines):
    """From a zero gradient to the normal equations. Below, one entry, and then the solution."""

    # With more, the entry is written without its factors of one.
    MOST_CHARACTERS = 52

    def __init__(self, slot: Slot, data: DataMatrices, normal: NormalMatrices) -> None:
        super().__init__(slot)
        self._formula(f"{LEVEL_GROUND} quad ==> quad {NORMAL_EQUATIONS}", 0).show()
        self.solved = self._formula(CLOSED_FORM, 1)
        xs = [row[1].string for row in data.x.cells[: len(data.points)]]
        addends = [f"({x})" if x.startswith(MINUS) else x for x in xs]
        rest = [AND_SO_ON] * (len(data.x.cells) > len(xs))
        is_exact = data.is_exact and normal.sum_is_exact
        ending = f" {EQUALS if is_exact else ABOUT} {normal.sum_of_x.string}"
        entry = f" {PLUS} ".join([*(f"1 {TIMES} {x}" for x in addends), *rest]) + ending
        if len(entry) > self.MOST_CHARACTERS:
            entry = f" {PLUS} ".join([*addends, *rest]) + ending
        self.entry = self._sum(entry.split(), 1)
        self.sums = [entry] if is_exact and not rest else []

    def _sum(self, parts: list[str], row: int) -> Element:
        """Numbers in the data's colour and signs in ink, as on every card of sums."""
        widths = np.array([width_of(self, part, Style(size=1, bold=True)) + 0.3 for part in parts])
        size = int(min(Size.VALUE, self.inner.width / widths.sum()))
        line, (middle, y) = Element(self), self._row(row).centre
        xs = middle + size * (np.cumsum(widths) - widths / 2 - widths.sum() / 2)
        for part, x, role in zip(parts, xs.tolist(), cycle(("data", "ink"))):
            Text(line, part, (x, y), Style(role, size, bold=True)).show()
        return line

    def work_out_entry(self) -> Motion:
        return in_turn(self.entry.appear(), at_once(lambda: self.stage.sums.extend(self.sums)))

    def solve(self) -> Motion:
        return in_turn(self.entry.vanish(), self.solved.appear())


class Answer(ReadOut):
    """One method's intercept and slope, in the user's units."""

    def __init__(self, slot: Slot, trace: Trace[Fit], method: str, role: str) -> None:
        self.trace, self.fit = trace, trace.problem
        # Only descent works in standardized units, and the map above its card is drawn in them.
        units = "_raw" * (method == "descent" and self.fit.standardized)
        names = (f"least-squares.label.{method}_{name}{units}" for name in ("intercept", "slope"))
        super().__init__(slot, *((name, role) for name in names))

    def exact(self) -> "Answer":
        self.set(*map(str, line_numbers(self.fit, self.fit.best)))
        return self

    def follow(self, taken: float) -> None:
        self.set(*map(str, line_numbers(self.fit, self.trace.path[int(taken)])))

    def reads_as(self, other: "Answer") -> bool:
        return [value.string for value in self.values] == [value.string for value in other.values]


def jump(contours: ContourMap, trace: Trace[Fit]) -> Motion:
    """A dashed leap from descent's start to the formula's answer."""
    start, bottom = trace.path[0], contours.valley.bottom
    shares = np.linspace(0, 1, 30)[:, None]
    arc = start + shares * (bottom - start) + shares * (1 - shares) * [0, 0.6 * contours.y.span]
    leap = Curve(contours, arc, "ink", width=3.5, dash=10, layer=Layer.GHOST)
    name = Tag(contours, contours.say("least-squares.label.formula"), bottom, size=Size.LABEL)
    return in_turn(leap.grow(1), name.appear())
