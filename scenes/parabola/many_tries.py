"""How the number of tries explodes: a row of them, a grid, and a stack of grids."""

import numpy as np

from gdvid.stage.axes import BareAxis
from gdvid.stage.element import Slot
from gdvid.stage.marks import Areas, Dots
from gdvid.stage.motion import Motion, staggered
from gdvid.stage.panels.names import coloured
from gdvid.stage.plot import Plot

from .trials import FINE_TRIES

BANDS, SHEETS = 20, 12
# Of the axes: the grid leaves room for its copies, and for words.
WIDTH, HEIGHT = 0.72, 0.62


class ManyTries(Plot):
    def __init__(self, slot: Slot) -> None:
        say = slot.parent.stage.say
        names = (coloured(say(key), "model") for key in ("axis.intercept", "axis.slope"))
        super().__init__(slot, *(BareAxis(-0.02, 1, name) for name in names))
        values = np.linspace(0, 1, FINE_TRIES)
        grid = np.stack(np.meshgrid(WIDTH * values, HEIGHT * values), axis=-1)
        self.row = Dots(self, grid[0], "loss", radius=4).show()
        self.bands = [
            Dots(self, band.reshape(-1, 2), "loss", radius=1.7) for band in np.split(grid, BANDS)
        ]

    def add_a_parameter(self) -> Motion:
        return staggered(*(band.appear(0.1) for band in self.bands), lag=0.07)

    def add_another(self) -> Motion:
        corners = np.array([(0, 0), (WIDTH, 0), (WIDTH, HEIGHT), (0, HEIGHT)])
        shifts = np.linspace(0, 1, SHEETS + 1)[1:, None] * (0.26, 0.18)
        sheets = (Areas(self, [corners + shift], "loss", strength=0.07) for shift in shifts)
        return staggered(*(sheet.appear(0.1) for sheet in sheets), lag=0.1)
