"""The closed form of least squares: its algebra, and its answer set against descent's."""

import numpy as np

from gdmath import Fit, Trace
from gdvid.derivations import CLOSED_FORM, MATRIX_LOSS, NORMAL_EQUATIONS
from gdvid.stage.cards import Card, ReadOut
from gdvid.stage.element import Slot
from gdvid.stage.formula import Formula
from gdvid.stage.geometry import Box
from gdvid.stage.marks import Curve
from gdvid.stage.motion import Motion, in_turn
from gdvid.stage.panels.contour_map import ContourMap
from gdvid.stage.panels.names import line_numbers
from gdvid.stage.shape import Layer
from gdvid.stage.tags import Tag
from gdvid.stage.text import Size


class MatrixAlgebra(Card):
    def __init__(self, slot: Slot) -> None:
        super().__init__(slot)
        sources = MATRIX_LOSS, NORMAL_EQUATIONS, CLOSED_FORM
        self.loss, self.level, self.solved = (
            Formula(self, source, self._row(number), size=46, loss=self.say("loss.ssr"))
            for number, source in enumerate(sources)
        )

    def _row(self, number: int) -> Box:
        return Box(*self.inner.at(0, number / 3), *self.inner.at(1, (number + 1) / 3))


class Answer(ReadOut):
    """One method's intercept and slope, in the user's units."""

    def __init__(self, slot: Slot, trace: Trace, method: str, role: str) -> None:
        assert isinstance(trace.problem, Fit)
        self.trace, self.fit = trace, trace.problem
        names = (f"least-squares.label.{method}_{name}" for name in ("intercept", "slope"))
        super().__init__(slot, *((name, role) for name in names))

    def exact(self) -> "Answer":
        assert self.fit.optimum is not None
        self.set(*map(str, line_numbers(self.fit, self.fit.optimum)))
        return self

    def follow(self, taken: float) -> None:
        self.set(*map(str, line_numbers(self.fit, self.trace.path[int(taken)])))


def jump(contours: ContourMap, trace: Trace) -> Motion:
    """A dashed leap from descent's start to the formula's answer."""
    start, bottom = trace.path[0], contours.valley.bottom
    shares = np.linspace(0, 1, 30)[:, None]
    arc = start + shares * (bottom - start) + shares * (1 - shares) * [0, 0.6 * contours.y.span]
    leap = Curve(contours, arc, "ink", width=3.5, dash=10, layer=Layer.GHOST)
    name = Tag(contours, contours.say("least-squares.label.formula"), bottom, size=Size.LABEL)
    return in_turn(leap.grow(1), name.appear())
