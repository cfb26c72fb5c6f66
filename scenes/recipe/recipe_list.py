"""The six steps of gradient descent as a list, and the closing credit."""

import numpy as np

from gdvid.stage.drawing.geometry import Box
from gdvid.stage.drawing.outlines import Lines
from gdvid.stage.drawing.shape import Layer
from gdvid.stage.element import Element, Panel, Slot
from gdvid.stage.marks import arrow_outline
from gdvid.stage.motion import Motion, together
from gdvid.stage.text import LEFT, Size, Style, Text

STEPS = "gradient", "pick", "plug_in", "size", "move", "repeat"
LOOP_ROOM = 34
DONE = 0.55


class RecipeList(Panel):
    """Each step is written when its turn comes, and dims when the next one does."""

    def __init__(self, slot: Slot, size: float = Size.BODY) -> None:
        super().__init__(slot)
        room = self.box.inset(left=LOOP_ROOM)
        self.rows, self.starts = {}, {}
        for index, name in enumerate(STEPS):
            row, (left, middle) = Element(self), room.at(0, (index + 0.5) / len(STEPS))
            Text(row, str(index + 1), (left + 4, middle), Style("muted", size, True, LEFT)).show()
            style = Style("ink", size, True, LEFT, room.width - 1.25 * size, shorten=True)
            Text(row, self.say(f"recipe.step.{name}"), (left + 1.25 * size, middle), style).show()
            self.rows[name], self.starts[name] = row, np.array([left - 6, middle])
        self.show()

    def turn_to(self, name: str) -> Motion:
        earlier = (self.rows[each].fade_to(DONE, 0.3) for each in STEPS[: STEPS.index(name)])
        return together(*earlier, self.rows[name].appear(0.3))

    def close_loop(self) -> Motion:
        """An arrow from the last step back to the first of those that repeat."""
        start, end, out = (
            self.starts["repeat"],
            self.starts["plug_in"],
            np.array([LOOP_ROOM - 8, 0]),
        )
        loop = Element(self)
        way = np.array([start, start - out, end - out, end - out / 2])
        loop.shape(Layer.LINE, stroke="ink", width=4).draw(Lines([way]))
        loop.shape(Layer.LINE, fill="ink").draw(arrow_outline(end - out, end, 5))
        return together(loop.appear(), *(row.appear() for row in self.rows.values()))


class Farewell(Panel):
    """The whole list once more, large, over the credit."""

    def __init__(self, slot: Slot) -> None:
        super().__init__(slot)
        middle = self.box.centre[0]
        room = Box(middle - 330, self.box.at(0, 0.14)[1], middle + 400, self.box.at(0, 0.74)[1])
        RecipeList(Slot(self, room), Size.NUMBER).close_loop().finish()
        style = Style("muted", Size.SMALLEST, width=self.box.width, lines=2)
        for down, name in ((0.81, "work"), (0.89, "debt"), (0.97, "unaffiliated")):
            Text(self, self.say(f"recipe.credit.{name}"), self.box.at(0.5, down), style).show()
