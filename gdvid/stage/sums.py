"""A sum that is worked on the picture, at the thing that it moves."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from gdvid.equations import Equation
from gdvid.stage.drawing.geometry import Array, Box, clip_line
from gdvid.stage.drawing.outlines import Lines, rounded_outline
from gdvid.stage.drawing.shape import Layer
from gdvid.stage.element import Element
from gdvid.stage.motion import Motion, at_once, in_turn, pause, together
from gdvid.stage.open_space import OpenSpace, near
from gdvid.stage.plot import Space
from gdvid.stage.text import Size, Style, Text, width_of

# Each size of the numbers, and its price in the unit of a hundred pixels from the thing.
SIZES = {60: 0, 52: 0.8, 44: 2, 36: 5, 30: 9, 26: 14}
PADDING = 18
# A sum that needs more digits than this to show its change teaches nothing.
MOST_DIGITS = 5


def is_readable(equation: Equation) -> bool:
    shown = (term.number.shown.normalize() for term in equation.terms)
    return all(len(number.as_tuple().digits) <= MOST_DIGITS for number in shown)


class Column(NamedTuple):
    sign: Text
    label: Text
    value: Text


class Sum(Element):
    """Equations that have been through `settle`, a row each, in the clearest place near a point.

    `avoid` are paths, in the space's own units, that something is about to take.
    """

    def __init__(
        self, space: Space, *equations: Equation, point: ArrayLike, avoid: Sequence[Array] = ()
    ) -> None:
        super().__init__(space)
        self.space, self.equations, self.avoid = space, equations, avoid
        self.point = np.asarray(point, float)
        self.plate = self.shape(Layer.PLATE, fill="paper")
        self.rows = [
            [
                Column(
                    self._text(sign, "ink"),
                    self._text(term.label, term.role, is_key=True),
                    self._text(text, term.role),
                )
                for sign, term, text in zip(["", *each.signs], each.terms, each.texts, strict=True)
            ]
            for each in equations
        ]
        space.words_on_it.append(self)

    def _text(self, words: str, role: str, *, is_key: bool = False) -> Text:
        shown = self.stage.say(words) if is_key else words
        text = Text(self, shown, (0, 0), Style(role, Size.LABEL, bold=not is_key))
        text.plate = self.plate
        return text

    def _widths(self, size: int, *, labelled: bool) -> Array:
        """Of each column, with the sign that comes before it."""
        value, label = Style(size=size, bold=True), Style(size=_label_size(size))
        cells = [
            [
                max(
                    width_of(self, column.value.words, value) + (1.3 if labelled else 1) * size,
                    labelled * (width_of(self, column.label.words, label) + 28),
                )
                for column in row
            ]
            for row in self.rows
        ]
        widths: Array = np.max(cells, axis=0)
        return widths

    def _lay_out(self) -> None:
        area, room = self.space.area, OpenSpace(self.stage, Layer.AXIS).take_in_stage()
        for path in self.avoid:
            room.take_in(Lines(clip_line(self.space.to_screen(np.asarray(path)), area)))
        across, down = np.clip(np.nan_to_num(self.space.to_screen(self.point)), area[:2], area[2:])
        ways = []
        # A sum of very long numbers gives up its labels for the room; its colours remain.
        for size, dearness, labelled in [*((*s, True) for s in SIZES.items()), (26, 60, False)]:
            widths = self._widths(size, labelled=labelled)
            extent = float(widths.sum()), len(self.rows) * _pitch(size, labelled) + PADDING
            within = area.padded(-12, -8) if labelled else self.space.box
            price, corner, _ = room.best_place(extent, within, near((across, down), extent), 30)
            ways.append((price + dearness, size, labelled, Box(*corner, *np.add(corner, extent))))
        self._write(*min(ways)[1:])

    def _write(self, size: int, labelled: bool, box: Box) -> None:
        self.box = box
        widths, pitch = self._widths(size, labelled=labelled), _pitch(size, labelled)
        self.edges = box.left + np.cumsum([0, *widths])
        middles = self.edges[1:] - widths / 2
        for number, row in enumerate(self.rows, 1):
            level, edge = box.top + number * pitch - 0.5 * size, box.left
            for (sign, label, value), middle in zip(row, middles.tolist(), strict=True):
                value.set(at=(middle, level), style=Style(value.style.role, size, True))
                above = middle, level - 0.5 * size - 0.75 * _label_size(size)
                label.set(
                    None if labelled else "", above, Style(label.style.role, _label_size(size))
                )
                sign.set(at=((edge + value.box.left) / 2, level), style=Style("ink", size, True))
                edge = value.box.right
        self.stage.sums += map(str, self.equations)

    def work_out(self, seconds: float = 0.5) -> Motion:
        """A column at a time, each in that many seconds."""
        columns = (
            in_turn(
                self._widen(index),
                together(*(t.appear(0.2) for c in column for t in c)),
                pause(0.15),
            )
            for index, column in enumerate(zip(*self.rows, strict=True))
        )
        opening = at_once(self._lay_out), at_once(self.show)
        return in_turn(*opening, *(column.lasting(seconds) for column in columns))

    def _widen(self, column: int) -> Motion:
        def update(share: float) -> None:
            right = float(np.interp(share, [0, 1], self.edges[column:][:2]))
            self.plate.draw(
                rounded_outline(self.box._replace(right=max(right, self.box.left + 36)), 18)
            )

        return Motion(update, 0.15)


def _label_size(size: int) -> int:
    return Size.BODY if size > 50 else Size.LABEL if size > 40 else Size.SMALLEST


def _pitch(size: int, labelled: bool) -> float:
    return size + PADDING + labelled * 1.3 * _label_size(size)
