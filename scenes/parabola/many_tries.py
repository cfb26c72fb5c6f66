"""How the number of tries explodes: a row of them, a grid, and a stack of grids."""

import numpy as np

from gdvid.stage.axes import BareAxis
from gdvid.stage.drawing.shape import Layer
from gdvid.stage.element import Slot
from gdvid.stage.marks import Dots
from gdvid.stage.motion import Motion, staggered
from gdvid.stage.panels.names import coloured
from gdvid.stage.plot import Plot

# As shares of the axes: the grid, and how far back its last copy lies.
GRID, DEPTH = (0.62, 0.55), (0.3, 0.24)


class ManyTries(Plot):
    def __init__(self, slot: Slot, tries: int) -> None:
        say = slot.parent.stage.say
        names = (coloured(say(key), "model") for key in ("axis.intercept", "parabola.label.second"))
        super().__init__(slot, *(BareAxis(-0.04, 1, name) for name in names))
        values, radius = np.linspace(0, 1, tries), 110 / tries
        grid = np.stack(np.meshgrid(values, values), axis=-1) * GRID
        self.rows = [Dots(self, row, "loss", radius=radius) for row in grid]
        self.rows[0].show()
        self.rulers.y_name.hide()
        self.sheets = [
            Dots(
                self,
                grid.reshape(-1, 2) + back * np.array(DEPTH),
                "loss",
                radius=0.6 * radius,
                strength=0.45 - 0.3 * back,
                layer=Layer.GHOST,
            )
            for back in values[1:]
        ]

    def add_a_parameter(self) -> Motion:
        return staggered(
            *(row.pop(0.2) for row in self.rows[1:]), self.rulers.y_name.appear(0.1), lag=0.1
        ).lasting(1.1)

    def add_another(self) -> Motion:
        return staggered(*(sheet.appear(0.1) for sheet in self.sheets), lag=0.1).lasting(1.2)
