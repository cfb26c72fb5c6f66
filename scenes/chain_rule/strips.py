"""Why a square changes by twice its side: a strip comes or goes along each of two edges."""

import numpy as np

from gdvid.numbers import by_hand
from gdvid.stage.element import Slot
from gdvid.stage.marks import Areas
from gdvid.stage.motion import Motion, in_turn, together
from gdvid.stage.plot import ScreenSpace
from gdvid.stage.text import TOP, Style, Text

from .plan import Chain

CORNERS = np.array([(0, 0), (1, 0), (1, 1), (0, 1)])
# Of the side: a strip's width, and how far it is lifted off.
WIDTH, LIFT = 0.09, 0.08


class Strips(ScreenSpace):
    def __init__(self, slot: Slot, chain: Chain) -> None:
        super().__init__(slot)
        self.side = min(self.box.height - 100, self.box.width) / (1 + WIDTH + LIFT)
        corner = np.array([self.box.centre[0] - 0.55 * self.side, self.box.top + 0.2 * self.side])
        shapes = CORNERS, CORNERS * (1, WIDTH) - (0, WIDTH), CORNERS * (WIDTH, 1) + (1, 0)
        square, *strips = corner + self.side * np.array(shapes)
        Areas(self, [square], "loss", strength=0.2).show()
        self.strips = Areas(self, strips, "loss", strength=0.2).show()
        self.lifted = Areas(self, strips, "loss", strength=0.8)
        length, width = (by_hand(abs(float(each))) for each in (chain.values[1], chain.changes[1]))
        words = self.say("chain-rule.label.strips", length=length, width=width)
        style = Style("loss", 32, True, TOP, self.box.width, 2)
        self.name = Text(self, words, (self.box.centre[0], square[2, 1] + 18), style)

    def peel(self) -> Motion:
        away = self.strips.points + LIFT * self.side * np.array([[(0, -1)], [(1, 0)]])
        lifting = together(self.strips.vanish(0), self.lifted.glide(away, 0.8))
        return in_turn(self.appear(), self.lifted.appear(), lifting, self.name.appear(0.3))
