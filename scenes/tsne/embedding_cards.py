"""The numbers beside a t-SNE map: its table, one dot's step, and the gaps between groups."""

from dataclasses import replace

import numpy as np

from gdvid.equations import EQUALS, OVER, Equation, Term, settle
from gdvid.numbers import show
from gdvid.script.vocabulary import short_name
from gdvid.stage.cards import Card, ReadOut
from gdvid.stage.drawing.outlines import Lines
from gdvid.stage.drawing.shape import Layer
from gdvid.stage.element import Element, Slot
from gdvid.stage.motion import Motion, in_turn, staggered, together
from gdvid.stage.panels.point_cloud import SHADES
from gdvid.stage.panels.step_sums import UpdateSums
from gdvid.stage.text import RIGHT, Size, Style, Text, width_of

from .plan import TsneStudy

TABLE_ROWS, TABLE_COLUMNS = 8, 4
COLUMN_GAP, ELLIPSIS_ROOM = 28, 60
HEADING, CELL = Style("ink", Size.SMALLEST, anchor=RIGHT), Style("ink", Size.BODY, anchor=RIGHT)


class SomeRows(Card):
    """The rows round the ringed one, coloured as their dots, in as many columns as fit whole."""

    def __init__(self, slot: Slot, study: TsneStudy) -> None:
        super().__init__(slot)
        data, inner = study.embedding.data, self.inner
        first = max(min(study.ringed - 2, data.rows - TABLE_ROWS), 0)
        shown = slice(first, first + TABLE_ROWS)
        columns = [
            [short_name(name), *map(show, values)]
            for name, values in zip(data.x_names[:TABLE_COLUMNS], data.x[shown].T, strict=False)
        ]
        widths = self._widths(columns, inner.width - ELLIPSIS_ROOM)
        columns = columns[: len(widths)]
        if len(columns) < len(data.x_names):
            columns.append(["…"] * len(columns[0]))
            widths.append(ELLIPSIS_ROOM)
        roles = [SHADES[shade] for shade in study.shades[shown]]
        styles = [HEADING, *(replace(CELL, role=role) for role in roles)]
        pitch = inner.height / len(styles)
        self.rows = [Element(self) for _ in styles]
        for column, width, edge in zip(columns, widths, np.cumsum(widths), strict=True):
            for index, (text, style) in enumerate(zip(column, styles, strict=True)):
                at = inner.left + edge, inner.top + pitch * (index + 0.5)
                fitted = replace(style, width=width - COLUMN_GAP / 2, shorten=True)
                Text(self.rows[index], text, at, fitted).show()
        rule = np.array([[inner.left, inner.top + pitch], [inner.right, inner.top + pitch]])
        self.shape(Layer.GRID, stroke="grid", width=2).draw(Lines([rule.round()]))
        middle = inner.top + pitch * (study.ringed - first + 1.5)
        self.ring = self.outline(
            "ink", inner.padded(12)._replace(top=middle - 24, bottom=middle + 26)
        )

    def _widths(self, columns: list[list[str]], room: float) -> list[float]:
        needs = COLUMN_GAP + np.array(
            [
                max(width_of(self, name, HEADING), *(width_of(self, cell, CELL) for cell in cells))
                for name, *cells in columns
            ]
        )
        needs = needs[: max(int((needs.cumsum() <= room).sum()), 1)]
        return [float(need + (room - needs.sum()) / len(needs)) for need in needs]

    def fill(self) -> Motion:
        return in_turn(self.appear(), staggered(*(row.appear(0.4) for row in self.rows), lag=0.25))


class DotSums(UpdateSums):
    """The ringed dot's move across and up."""

    labels = "tsne.label.{}_across", "tsne.label.{}_up"

    def __init__(self, first: Slot, second: Slot, study: TsneStudy) -> None:
        super().__init__(first, second, study.trace)
        self.first_parameter = 2 * study.ringed


class DotValues:
    """The ringed dot's two coordinates, each on a card beside its part of the gradient."""

    def __init__(self, first: Slot, second: Slot, study: TsneStudy) -> None:
        self.trace, self.row = study.trace, study.ringed
        self.cards = [
            ReadOut(slot, (f"tsne.label.{way}", "model"), ("label.gradient", "gradient"))
            for slot, way in ((first, "across"), (second, "up"))
        ]
        self.follow(0)

    def follow(self, taken: float) -> None:
        step = self.trace.steps[min(int(taken), len(self.trace.steps) - 1)]
        for index, card in enumerate(self.cards, 2 * self.row):
            card.set(show(step.params[index]), show(step.gradient[index]))

    def appear(self) -> Motion:
        return together(*(card.appear(0.3) for card in self.cards))

    def vanish(self) -> Motion:
        return together(*(card.vanish() for card in self.cards))


def gap_sums(study: TsneStudy) -> list[Equation]:
    """The far group's distance over the near one's: in the table, and on the finished map."""
    problem = study.embedding
    places = {"table": problem.data.x, "map": problem.positions(study.trace.path[-1])}
    equations = []
    for place, points in places.items():
        near, far = study.gaps(points)
        equations.append(
            Equation.of(
                Term("tsne.label.far", far, "ink"),
                OVER,
                Term("tsne.label.near", near, "ink"),
                EQUALS,
                Term(f"tsne.label.in_{place}", far / near, "model"),
            )
        )
    return settle(*equations)
