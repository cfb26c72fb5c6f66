"""Cards: worked sums, read-outs and small tables."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import accumulate
from typing import Any

import numpy as np

from gdvid.equations import Equation
from gdvid.numbers import as_text
from gdvid.script import Words
from gdvid.stage.columns import Entry, MeasuredRow, common_size, gap_between, label_size
from gdvid.stage.drawing.geometry import Box
from gdvid.stage.drawing.outlines import Lines, rounded_outline
from gdvid.stage.drawing.shape import Layer
from gdvid.stage.element import Element, Panel, Slot
from gdvid.stage.formula import Formula
from gdvid.stage.motion import Motion, Update, at_once, in_turn, pause, together
from gdvid.stage.tags import Plated, fly
from gdvid.stage.text import LEFT, RIGHT, Size, Style, Text, width_of

PADDING = 26
LABEL_HEIGHT, VALUE_HEIGHT = 0.27, 0.66


def draw_card(element: Element, box: Box) -> None:
    element.shape(Layer.CARD, fill="card").draw(rounded_outline(box, 16))


def _written(value: Words | str | float) -> Words | str:
    return value if isinstance(value, Words) else as_text(value)


class Card(Panel):
    def __init__(self, slot: Slot) -> None:
        super().__init__(slot)
        draw_card(self, self.box)
        self.inner = self.box.padded(-PADDING, -12)

    def outline(self, role: str, box: Box | None = None) -> Element:
        """A rounded line that draws the eye to the card, or to a part of it."""
        frame = Element(self)
        frame.shape(Layer.LINE, stroke=role, width=3.5).draw(rounded_outline(box or self.box, 10))
        return frame


class LabelledRow(Card):
    """Values side by side, each under its label, with or without operators between them."""

    def __init__(self, slot: Slot) -> None:
        super().__init__(slot)
        self.labels: list[Text] = []
        self.values: list[Text] = []
        self.signs: list[Text] = []

    def _reserve(self, count: int) -> None:
        while len(self.values) < count:
            for texts in (self.labels, self.values, self.signs):
                texts.append(Text(self, "", self.box.centre, Style()))

    def _measure(self, entries: Sequence[Entry], signs: Sequence[str] = ()) -> MeasuredRow:
        values = [width_of(self, value, Style(size=1, bold=True)) for _, value, _ in entries]
        labels = [width_of(self, label, Style(size=1)) for label, _, _ in entries]
        return MeasuredRow(entries, signs, np.array(values), np.array(labels), self.inner.width)

    def _write(self, row: MeasuredRow, size: int | None = None) -> None:
        entries, signs, size = row.entries, row.signs, size or common_size(row)
        widths, needs = row.widths(size), (row.values * size).tolist()
        if signs and any(need > width + 0.5 for need, width in zip(needs, widths, strict=True)):
            self._write_on_two_lines(entries, signs, needs)
            return
        gap = gap_between(size, signs)
        start = self.box.centre[0] - (sum(widths) + gap * (len(widths) - 1)) / 2
        lefts = accumulate((width + gap for width in widths), initial=start)
        label_y, value_y = (self.box.at(0, down)[1] for down in (LABEL_HEIGHT, VALUE_HEIGHT))
        for index, (left, width) in enumerate(zip(lefts, widths, strict=False)):
            label, value, role = entries[index]
            middle = left + width / 2
            label_style = Style(role, label_size(size), width=width + gap - 14, shorten=True)
            self.labels[index].set(label, (middle, label_y), label_style)
            self.values[index].set(value, (middle, value_y), Style(role, size, True, width=width))
        for index, sign in enumerate(signs, 1):
            between = (self.values[index - 1].box.right + self.values[index].box.left) / 2
            self.signs[index].set(sign, (between, value_y), Style("ink", size))

    def _write_on_two_lines(
        self, entries: Sequence[Entry], signs: Sequence[str], widths: Sequence[float]
    ) -> None:
        """A sum of very long numbers gives up its labels for the room; its colours remain."""
        size = Size.SMALLEST
        gap = gap_between(size, signs)
        # Each term has its sign before it.
        edges = np.cumsum([0, *np.add(widths, gap)])
        turn = int(np.abs(edges - edges[-1] / 2).argmin())
        for first, last, down in ((0, turn, 0.32), (turn, len(entries), 0.68)):
            centre, y = self.box.at(0.5, down)
            room = self.inner.width - (edges[last] - edges[first])
            for index in range(first, last):
                _, value, role = entries[index]
                left = centre + edges[index] - (edges[first] + edges[last]) / 2
                style = Style(role, size, True, width=widths[index] + min(room, 0))
                self.labels[index].set("")
                self.values[index].set(value, (left + gap + widths[index] / 2, y), style)
                self.signs[index].set(["", *signs][index], (left + gap / 2, y), Style("ink", size))


class FormulaCard(Card):
    def __init__(self, slot: Slot, source: str, /, **values: Any) -> None:
        super().__init__(slot)
        self.formula = Formula(self, source, self.inner, **values).show()


class ReadOut(LabelledRow):
    """Named values. `columns` are (label, role); a label is a script key, or the user's words."""

    def __init__(self, slot: Slot, *columns: tuple[str, str]) -> None:
        super().__init__(slot)
        self.columns = [(self.say(label), role) for label, role in columns]
        self._reserve(len(columns))
        for text in self.labels + self.values:
            text.show()

    def set(self, *values: Words | str | float) -> "ReadOut":
        pairs = zip(self.columns, map(_written, values), strict=True)
        self._write(self._measure([(label, value, role) for (label, role), value in pairs]))
        return self


class SumCard(LabelledRow):
    """A worked sum. Give it equations that have been through `settle`."""

    # The answer of the sum that was last worked out.
    result: Text

    def measure(self, equation: Equation) -> MeasuredRow:
        pairs = zip(equation.terms, equation.texts, strict=True)
        entries = [(self.say(term.label), text, term.role) for term, text in pairs]
        return self._measure(entries, equation.signs)

    def set(self, equation: Equation) -> "SumCard":
        """Show the whole sum at once."""
        set_alike([self], [equation])
        return self

    def clear(self) -> Motion:
        return together(*(text.vanish(0.2) for text in self.children))

    def work_out(
        self, equation: Equation, sources: Mapping[int, Text] | None = None, size: int | None = None
    ) -> Motion:
        """Term by term. `sources` says from which text on stage a term flies in.

        Those terms come first, while there is nothing on the card for them to pass over.
        """
        count, sources = len(equation.terms), sources or {}
        self._reserve(count)
        self.result = self.values[count - 1]
        arrivals = []
        for index, source in sources.items():
            travel = _hand_over if isinstance(source.parent, SumCard) else fly
            # A sign beside a term that does not fly comes with that term.
            texts = [self.labels[index], *[self.signs[index]] * (index - 1 in sources)]
            landing = in_turn(pause(0.65), together(*(text.appear(0.25) for text in texts)))
            arrivals.append(together(travel(source, self.values[index], 0.8), landing))
        for index in (index for index in range(count) if index not in sources):
            texts = [self.values[index], self.labels[index], self.signs[index]]
            texts += [self.signs[index + 1]] if index + 1 in sources else []
            arrivals += [together(*(text.appear(0.35) for text in texts)), pause(0.1)]
        opening = together(self.clear(), self.appear(0.2))
        writing = at_once(lambda: self._write_sum(equation, self.measure(equation), size))
        return in_turn(opening, writing, *arrivals)

    def _write_sum(self, equation: Equation, row: MeasuredRow, size: int | None) -> None:
        self._write(row, size)
        self.stage.sums.append(str(equation))

    def _show_sum(self, equation: Equation, row: MeasuredRow, size: int) -> None:
        self._reserve(len(equation.terms))
        self._write_sum(equation, row, size)
        for texts in (self.labels, self.values, self.signs):
            for index, text in enumerate(texts):
                text.show(index < len(equation.terms))


def set_alike(cards: Sequence[SumCard], equations: Sequence[Equation]) -> None:
    """Show a sum on each card at once, all in one type size."""
    rows = list(map(SumCard.measure, cards, equations))
    size = common_size(*rows)
    for card, equation, row in zip(cards, equations, rows, strict=True):
        card._show_sum(equation, row, size)


def _hand_over(source: Text, to: Text, seconds: float) -> Motion:
    """A copy moves from card to card: level with its place first, and then along that line.

    An arc would cross the labels, which stand just above the values.
    """
    copy = Plated(source.stage, source.words, source.at, source.style, flying=True, plate="card")

    def prepare() -> Update:
        copy.slide_to(source.offset)
        copy.set(source.words, style=source.style)
        (x, y), (to_x, to_y) = source.at, to.at
        turn = abs(to_y - y) / (abs(to_y - y) + abs(to_x - x))

        def update(share: float) -> None:
            down = min(share / turn, 1) if turn else 1
            across = max(share - turn, 0) / (1 - turn) if share > turn else 0
            copy.set(at=(x + across * (to_x - x), y + down * (to_y - y))).show(0 < share < 1)
            if share == 1:
                to.show()

        return update

    return Motion.starting(prepare, seconds)


class Table(Card):
    """A heading and rows. The first column names the row; the others are numbers, set right."""

    ROW_HEIGHT = 84
    dimmed = 1

    def __init__(
        self, slot: Slot, columns: Sequence[tuple[Words | str, str]], rows: int, first: float = 1
    ) -> None:
        """`columns` are (heading, role); `first` is the first column's width against the others."""
        height = min(self.ROW_HEIGHT * (rows + 1) + 24, slot.box.height)
        super().__init__(slot._replace(box=slot.box.padded(0, (height - slot.box.height) / 2)))
        inner = self.inner.padded(-8, 0)
        unit, pitch = inner.width / (len(columns) - 1 + first), inner.height / (rows + 1)
        self.headings: list[Text] = []
        self.cells: list[list[Text]] = [[] for _ in range(rows)]
        for column, (heading, role) in enumerate(columns):
            x = inner.left + unit * (first + column) if column else inner.left
            style = Style(role, min(Size.VALUE, 0.66 * pitch), True, RIGHT, unit - 16)
            if column == 0:
                style = Style(role, Size.BODY, False, LEFT, unit * first - 8, shorten=True)
            heading_style = replace(style, size=Size.LABEL, bold=False, shorten=True)
            if column == 0 and len(columns) > 1:
                # A long name may use what the next heading leaves free.
                spare = unit - width_of(self, columns[1][0], heading_style) - 28
                heading_style = replace(heading_style, width=style.width + max(spare, 0))
            self.headings.append(Text(self, heading, (x, inner.top + pitch / 2), heading_style))
            self.headings[-1].show()
            for row, cells in enumerate(self.cells):
                cells.append(Text(self, "", (x, inner.top + pitch * (row + 1.5)), style))
        rule = np.array([[inner.left, inner.top + pitch], [inner.right, inner.top + pitch]])
        self.shape(Layer.GRID, stroke="grid", width=2).draw(Lines([rule.round()]))

    def set_row(self, row: int, *texts: Words | str | float) -> None:
        for cell, text in zip(self.cells[row], texts, strict=False):
            cell.set(_written(text)).show()
