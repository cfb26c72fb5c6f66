"""Three number lines, each driven by the one above it."""

import numpy as np

from gdvid.equations import EQUALS, TIMES, Equation, Term, settle
from gdvid.numbers import Number, by_hand, show
from gdvid.planning.slopes import SLOPE_DIGITS
from gdvid.stage.cards import draw_card
from gdvid.stage.derivations import CHAIN, INSIDE, OUTSIDE
from gdvid.stage.drawing.geometry import Array
from gdvid.stage.drawing.shape import Layer
from gdvid.stage.element import Element, Slot
from gdvid.stage.marks import Areas, Arrow, Curve, Dots, Mark
from gdvid.stage.motion import Motion, in_turn, staggered, together
from gdvid.stage.panels.board import Board
from gdvid.stage.questions import Choices
from gdvid.stage.tags import Plated
from gdvid.stage.text import BOTTOM_LEFT, BOTTOM_RIGHT, CENTRE, LEFT, Style, Text

from .plan import Chain

# Shares of the panel.
LEVELS, ORIGIN, REACH, LINES = (0.18, 0.43, 0.68), 0.42, 0.19, (0.22, 0.62)
# An arrow is drawn at most this many times as long as the last, or as short.
MOST_GEARING = 3
ROLES = "model", "loss", "loss"


def _signed(value: float) -> str:
    return "+" * (value > 0) + show(value)


def _times(ratio: Number) -> str:
    return f"× {ratio}" if ratio.value >= 0 else f"× ({ratio})"


class NumberLines(Board):
    def __init__(self, slot: Slot, chain: Chain, parameter: str) -> None:
        super().__init__(slot)
        self.chain, self.parameter = chain, parameter
        draw_card(self, self.row(0.07, 0.78))
        gears = [np.sign(r) * np.clip(abs(r), 1 / MOST_GEARING, MOST_GEARING) for r in chain.ratios]
        lengths = np.cumprod([1, *gears])
        lengths *= REACH * self.box.width / max(np.abs(lengths).max(), 2)
        self.tails = np.array([self.box.at(ORIGIN, level) for level in LEVELS])
        self.tips = self.tails + np.outer(lengths, (1, 0))
        self.names = parameter, "residual", "square"
        self.dots = [
            Dots(self, [at], role, radius=15) for at, role in zip(self.tails, ROLES, strict=True)
        ]
        self.ratios: list[Text] = []
        self.nudges: list[Mark] = []

    def _draw_line(self, row: int) -> Motion:
        line = Curve(self, [self.box.at(end, LEVELS[row]) for end in LINES], "muted", width=3)
        words = self.say(
            f"chain-rule.label.{self.names[row]}", value=by_hand(self.chain.values[row])
        )
        style = Style(ROLES[row], 36, True, LEFT, (LINES[0] - 0.03) * self.box.width, 2)
        name = Text(self, words, self.box.at(0.02, LEVELS[row]), style)
        return together(line.grow(0.5), name.appear(), self.dots[row].pop())

    def lay_out(self) -> Motion:
        return staggered(*map(self._draw_line, range(3)), lag=0.6)

    def nudge(self, row: int) -> Motion:
        """That line's dot moves, driven by a band from the line above."""
        tail, tip, role = self.tails[row], self.tips[row], ROLES[row]
        # On the side that the arrow leaves free.
        side, anchor = (-1, BOTTOM_RIGHT) if tip[0] > tail[0] else (1, BOTTOM_LEFT)
        style = Style(role, 36, True, anchor, REACH * self.box.width)
        words, at = _signed(float(self.chain.changes[row])), (tail[0] + 24 * side, tail[1] - 20)
        size, arrow = (
            Plated(self, words, at, style, plate="card"),
            Arrow(self, [tail, tip], role, width=11),
        )
        self.words_on_it.append(size)
        self.nudges += [arrow, self.dots[row]]
        old = Dots(self, [tail], role, radius=7, layer=Layer.LINE)
        moving = together(self.dots[row].glide([tip], 0.8), arrow.grow(), old.appear(0))
        return in_turn(self._drive(row) if row else together(), moving, size.appear(0.3))

    def _drive(self, row: int) -> Motion:
        upper: Array = np.array([self.tails[row - 1], self.tips[row - 1]])
        band = Areas(self, [[*upper, *upper[::-1]]], "gradient", strength=0.16, layer=Layer.CLOUD)
        self.nudges.append(band)
        return together(
            band.appear(0.1), band.glide([[*upper, self.tips[row], self.tails[row]]], 0.6)
        )

    def name_ratio(self, link: int) -> Motion:
        room = self.row(LEVELS[link], LEVELS[link + 1], LINES[1] - 0.02, 0.805)
        style = Style("gradient", 46, True, CENTRE, room.width, 2)
        self.ratios.append(Text(self, _times(Number(self.chain.ratios[link])), room.centre, style))
        return self.ratios[-1].appear(0.3)

    def take_the_limit(self) -> Motion:
        """The nudges dwindle together, and the second ratio closes in on twice the residual."""
        origin, residual = np.array([self.tails[0, 0], 0]), float(self.chain.values[1])
        whole = [(mark, mark.points - origin) for mark in self.nudges]

        def shrink(share: float) -> None:
            for mark, points in whole:
                mark.set(origin + points * (1 - 0.85 * share, 1))
            ratio = 2 * residual + (1 - share) * float(self.chain.changes[1])
            self.ratios[1].set(_times(Number(ratio, SLOPE_DIGITS)))

        return in_turn(self.clear_words(), Motion(shrink, 1.8))

    def guesses(self) -> Choices | None:
        """The two ratios added, multiplied, and multiplied with the sign lost."""
        inside, outside = self.chain.ratios
        values = [inside + outside, inside * outside, -inside * outside]
        texts = [str(Number(value)) for value in values]
        if len(set(texts)) < len(texts) or max(map(len, texts)) > 9:
            return None
        return Choices(self, texts, self.box.at(0.5, 0.9), 1)

    def multiply(self, after: Element | None) -> Motion:
        inside, outside = (Term("", ratio, "gradient") for ratio in self.chain.ratios)
        whole = Term("", inside.number.value * outside.number.value, "gradient")
        (product,) = settle(Equation.of(inside, TIMES, outside, EQUALS, whole))
        style = Style("gradient", 56, True, CENTRE, self.box.width)
        self.words_on_it.append(text := Text(self, str(product), self.box.at(0.5, 0.9), style))
        return in_turn(after.vanish() if after else together(), text.appear())

    def write_link(self, link: int) -> Motion:
        """Under its ratio, the derivative that the ratio closes in on."""
        room = self.row(LEVELS[link] + 0.03, LEVELS[link + 1] - 0.03, 0.81, 0.985)
        return self.write(OUTSIDE if link else INSIDE[self.parameter], room).appear()

    def write_the_rule(self) -> Motion:
        return self.write(CHAIN[self.parameter], self.row(0.815, 1)).appear()
