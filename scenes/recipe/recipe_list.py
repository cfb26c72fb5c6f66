"""The six steps of gradient descent as a list, and the closing credit."""

from dataclasses import replace

import numpy as np

from gdvid.stage.cards import Card
from gdvid.stage.drawing.geometry import Box
from gdvid.stage.drawing.outlines import Lines, rounded_outline
from gdvid.stage.drawing.shape import Layer
from gdvid.stage.element import Element, Panel, Slot
from gdvid.stage.marks import arrow_outline
from gdvid.stage.motion import Motion, easing, staggered
from gdvid.stage.text import LEFT, Size, Style, Text

STEPS = "gradient", "pick", "plug_in", "size", "move", "repeat"
LOOP = "plug_in", "size", "move"
LOOP_ROOM, NUMBER_ROOM = 44, 62


class RecipeList(Panel):
    """A plate lies under the step in hand."""

    def __init__(self, slot: Slot) -> None:
        super().__init__(slot)
        room = self.box.inset(left=LOOP_ROOM)
        self.rows, self.words = {}, {}
        for index, name in enumerate(STEPS):
            row = Box(*room.at(0, index / len(STEPS)), *room.at(1, (index + 1) / len(STEPS)))
            middle, lines = row.centre[1], 2 if row.height > 90 else 1
            number = Style("muted", Size.VALUE, bold=True)
            Text(self, str(index + 1), (row.left + NUMBER_ROOM / 2, middle), number).show()
            style = Style(anchor=LEFT, width=row.width - NUMBER_ROOM - 12, lines=lines)
            words = self.say(f"recipe.step.{name}")
            self.words[name] = Text(self, words, (row.left + NUMBER_ROOM, middle), style)
            self.rows[name] = row
        # On the grid's layer, which may pass behind text.
        self.plate = self.shape(Layer.GRID, fill="grid", strength=0.6)
        self._put_plate(self.rows[STEPS[0]].top)

    def _put_plate(self, top: float) -> None:
        self.top, first = top, self.rows[STEPS[0]]
        self.plate.draw(rounded_outline(first.shifted(0, top - first.top), 14))

    def turn_to(self, name: str, seconds: float = 0.5) -> Motion:
        return easing(lambda: self.top, self.rows[name].top, self._put_plate, seconds)

    def write(self) -> Motion:
        return staggered(self.appear(), *(words.appear() for words in self.words.values()))

    def close_loop(self) -> Motion:
        """An arrow from the last step back to the first of those that repeat."""
        start, end = (np.array(self.rows[name].at(*LEFT)) - (6, 0) for name in (STEPS[-1], LOOP[0]))
        out = np.array([LOOP_ROOM - 10, 0])
        loop = Element(self)
        way = np.array([start, start - out, end - out, end - out / 2])
        loop.shape(Layer.LINE, stroke="ink", width=4).draw(Lines([way]))
        loop.shape(Layer.LINE, fill="ink").draw(arrow_outline(end - out, end, 5))
        return loop.appear()


class Credit(Card):
    def __init__(self, slot: Slot) -> None:
        super().__init__(slot._replace(box=slot.box.padded(0, (440 - slot.box.height) / 2)))
        body = Style(width=self.inner.width - 30, lines=2)
        styles = {
            "work": (0.26, replace(body, size=44, bold=True)),
            "debt": (0.57, body),
            "unaffiliated": (0.82, replace(body, size=Size.LABEL)),
        }
        self.lines = [
            Text(self, self.say(f"recipe.credit.{name}"), self.box.at(0.5, down_by), style)
            for name, (down_by, style) in styles.items()
        ]

    def write(self) -> Motion:
        return staggered(self.appear(), *(line.appear() for line in self.lines), lag=0.3)
