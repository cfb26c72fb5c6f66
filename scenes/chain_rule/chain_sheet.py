"""The chain rule's lines of algebra, and the square that shows why its derivative is 2e."""

import numpy as np

from gdvid.stage import derivations
from gdvid.stage.cards import Card
from gdvid.stage.drawing.geometry import Box
from gdvid.stage.drawing.outlines import Lines, rounded_outline
from gdvid.stage.drawing.shape import Layer
from gdvid.stage.drawing.typesetting import UNMARKED
from gdvid.stage.element import Element, Slot
from gdvid.stage.formula import Formula
from gdvid.stage.marks import GHOST_OPACITY
from gdvid.stage.motion import Motion, easing, in_turn, staggered, together
from gdvid.stage.text import BOTTOM, LEFT, TOP, Size, Style, Text

# Where each row starts and ends, as shares of the sheet's height. The parts move up to the top
# when the sums need room.
RESIDUAL_ROW, CHAIN_ROW, PARTS_ROW, SQUARE_ROW = (0, 0.12), (0.12, 0.3), (0.3, 0.54), (0.56, 1)
SUM_ROWS, MEANS_ROW = {"c": (0.29, 0.51), "m": (0.51, 0.73)}, (0.77, 0.99)
HEADING_ROOM = 40
FORMULA_SIZE = 46


def _rectangle(box: Box) -> Lines:
    corners = [box.at(*corner) for corner in ((0, 0), (1, 0), (1, 1), (0, 1))]
    return Lines([np.array(corners)], closed=True)


class GrowingSquare(Element):
    """A square of side e. A nudge to e adds a strip along its top, and one along its right."""

    WIDEST, THINNEST, GAP = 46, 16, 2

    def __init__(self, parent: Element, room: Box) -> None:
        super().__init__(parent)
        side, right, bottom = room.height - 2 * self.WIDEST, room.centre[0] - 30, room.bottom - 42
        self.square = square = Box(right - side, bottom - side, right, bottom)
        self.shape(Layer.GRID, fill="loss", strength=0.2).draw(_rectangle(square))
        for source, box in (
            ("e^2", square),
            ("e", square._replace(left=square.left - 50, right=square.left)),
            ("e", square._replace(top=bottom, bottom=room.bottom)),
        ):
            Formula(self, f"{{{{ {source} : loss }}}}", box, size=FORMULA_SIZE).show()
        self.strips = [self.shape(Layer.LINE, fill="loss", strength=0.75) for _ in range(2)]
        at = right + self.WIDEST + 24, square.centre[1]
        style = Style("loss", anchor=LEFT, width=min(room.right - at[0], 260), lines=2)
        self.note = Text(self, self.stage.say("chain-rule.label.strips"), at, style)

    def _nudge(self, width: float) -> None:
        left, top, right, bottom = self.square
        above = Box(left, top - width, right, top).shifted(0, -self.GAP)
        beside = Box(right, top, right + width, bottom).shifted(self.GAP, 0)
        for strip, box in zip(self.strips, (above, beside), strict=True):
            strip.draw(_rectangle(box))

    def gain_strips(self) -> Motion:
        """The nudge then shrinks, and the corner between the strips comes to nothing."""
        widening = Motion(lambda share: self._nudge(share * self.WIDEST), 1.2)
        thinning = easing(lambda: float(self.WIDEST), self.THINNEST, self._nudge, 1.4)
        return in_turn(widening, self.note.appear(), thinning)


class NamedResidual(Element):
    """The residual's formula, large, with each letter's name."""

    SIZE, REACH = 124, 70

    def __init__(self, parent: Element, room: Box) -> None:
        super().__init__(parent)
        self.formula = Formula(self, derivations.RESIDUAL, room.padded(-50), size=self.SIZE).show()
        line = self.formula.boxes[0]
        e, y, c, m, x = sorted(t.box for n, t in self.formula.terms.items() if n != UNMARKED)
        self.names = [
            self._name("residual", "loss", line, e),
            self._name("observed", "data", line, y),
            self._name("predicted", "model", line, c.joined(x)),
            self._name("intercept", "model", line, c, above=True),
            self._name("slope", "model", line, m, above=True),
        ]

    def _name(self, key: str, role: str, line: Box, term: Box, *, above: bool = False) -> Element:
        """A bracket along the term, and a stem from it to the word."""
        name, middle = Element(self), term.centre[0]
        way, edge = (-1, line.top - 20) if above else (1, line.bottom + 20)
        lip, end = edge - 12 * way, edge + self.REACH * way
        bracket = [(term.left, lip), (term.left, edge), (term.right, edge), (term.right, lip)]
        lines = [np.array(bracket), np.array([(middle, edge), (middle, end)])]
        name.shape(Layer.LINE, stroke=role, width=3.5).draw(Lines(lines))
        style = Style(role, Size.BODY, True, BOTTOM if above else TOP, width=180)
        Text(name, self.stage.say(f"label.{key}"), (middle, end + 16 * way), style).show()
        return name

    def name_letters(self) -> Motion:
        return staggered(*(name.appear(0.4) for name in self.names), lag=0.3)


class ChainSheet(Card):
    """The derivation, row under row."""

    def __init__(self, slot: Slot, loss: str) -> None:
        super().__init__(slot)
        self.mean_loss = "mse" if loss == "ssr" else loss
        self.opening = NamedResidual(self, self.inner).show()
        self.residual = self._line(self, derivations.RESIDUAL, self._cell(RESIDUAL_ROW))
        self.chain = self._line(self, derivations.CHAIN, self._cell(CHAIN_ROW))
        self.square = GrowingSquare(self, self._cell(SQUARE_ROW))
        self.links = {
            name: self._tint(role, self.chain.terms[f"{role}.{link}"].box.padded(8))
            for name, role, link in (
                ("outside", "loss", "outside"),
                ("inside_intercept", "model", "inside"),
            )
        }
        parts = {
            "outside": (derivations.OUTSIDE, "loss"),
            "inside_intercept": (derivations.INSIDE["c"], "model"),
            "inside_slope": (derivations.INSIDE["m"], "model"),
        }
        self.row_of_parts = Element(self).show()
        self.parts = {name: Element(self.row_of_parts) for name in parts}
        for column, (name, (source, role)) in enumerate(parts.items()):
            cell = self._cell(PARTS_ROW, column, len(parts)).inset(top=14)
            style = Style(role, Size.LABEL, anchor=TOP, width=cell.width)
            heading = self.say(f"chain-rule.label.{name}")
            Text(self.parts[name], heading, cell.at(*TOP), style).show()
            self._line(self.parts[name], source, cell.inset(top=HEADING_ROOM)).show()
        self.sums = [
            self._line(self, derivations.summed_chain(by), self._cell(row), "ssr")
            for by, row in SUM_ROWS.items()
        ]
        self.means = [
            self._line(
                self,
                derivations.loss_derivative(self.mean_loss, by),
                self._cell(MEANS_ROW, column, 2),
                self.mean_loss,
            )
            for column, by in enumerate("cm")
        ]

    def _cell(self, row: tuple[float, float], column: int = 0, columns: int = 1) -> Box:
        top_left = self.inner.at(column / columns, row[0])
        return Box(*top_left, *self.inner.at((column + 1) / columns, row[1])).padded(-8)

    def _line(self, parent: Element, source: str, room: Box, loss: str = "function") -> Formula:
        return Formula(parent, source, room, size=FORMULA_SIZE, loss=self.say(f"loss.{loss}"))

    def _tint(self, role: str, box: Box) -> Element:
        tint = Element(self)
        tint.shape(Layer.GRID, fill=role, strength=0.16).draw(rounded_outline(box, 10))
        return tint

    def begin_chain(self) -> Motion:
        lines = (part.appear() for part in (self.residual, self.chain, self.square))
        return in_turn(self.opening.vanish(), together(*lines))

    def point_at(self, part: str) -> Motion:
        """Tints that part's link of the chain, if it has one."""
        return together(*(tint.fade_to(name == part) for name, tint in self.links.items()))

    def work_out(self, part: str) -> Motion:
        return self.parts[part].appear()

    def add_up(self) -> Motion:
        rise = PARTS_ROW[0] * self.inner.height
        return in_turn(
            together(self.residual.vanish(), self.chain.vanish(), self.square.vanish()),
            Motion(lambda share: self.row_of_parts.slide_to((0, -round(share * rise))), 0.7),
            staggered(*(line.appear() for line in self.sums), lag=1.2),
        )

    def average(self) -> Motion:
        means = (mean.appear() for mean in self.means)
        return staggered(self.row_of_parts.fade_to(GHOST_OPACITY), *means, lag=0.5)
