"""The two equations: added up a dot at a time, solved, and then written short."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from gdvid.numbers import Number, by_hand, is_unrounded
from gdvid.stage.derivations import CLOSED_FORM, NORMAL_NAMES
from gdvid.stage.element import Element, Slot
from gdvid.stage.formula import Formula
from gdvid.stage.marks import Curve
from gdvid.stage.motion import Motion, easing, in_turn, staggered, together
from gdvid.stage.panels.board import Board
from gdvid.stage.text import RIGHT, Size, Style, Text

from .level_lines import ROLES
from .plan import NormalEquations

# Shares of the board: the edges of an equation's four parts, and the levels of its rows.
EDGES = 0.06, 0.33, 0.63, 0.7, 0.92
KEPT, HEADINGS, FIRST_DOT, PITCH = (0.08, 0.21), 0.28, 0.39, 0.11
HALF_ROW = 0.05


class Matrices(Board):
    def __init__(self, slot: Slot, normal: NormalEquations, rows: int) -> None:
        super().__init__(slot)
        self.normal, self.has_more_rows = normal, rows > len(normal.rows)
        self.values: dict[str, Number] = {}
        self.cells = [
            [f"{{{{ {value} : {role}.{value[1:]} }}}}" for value in self._named([*row, total])]
            for role, row, total in zip(ROLES, normal.gram, normal.moments, strict=True)
        ]
        self.is_rounded = not all(map(is_unrounded, self.values.values()))
        self.equations = [Element(self), Element(self)]
        self.terms = [
            term
            for equation, cells, level in zip(self.equations, self.cells, KEPT, strict=True)
            for term in self._write_row(equation, cells, level, "=")
        ]
        self.answer = self._named(normal.weights)

    def _named(self, values: Iterable[float]) -> list[str]:
        """Each as the placeholder that a formula knows it by."""
        named = {
            f"v{number}": by_hand(value) for number, value in enumerate(values, len(self.values))
        }
        self.values |= named
        return [f"@{name}" for name in named]

    def _write_row(
        self, parent: Element, cells: Sequence[str], level: float, sign: str
    ) -> list[Formula]:
        first, second, total = cells
        name = second.split("@")[1].split()[0]
        second = f"({second})" if self.values[name].value < 0 else second
        parts = (
            f"{first} thin {{{{ c : model }}}}",
            f"+ thick {second} thin {{{{ m : model }}}}",
            sign,
            total,
        )
        rooms = (
            self.row(level - HALF_ROW, level + HALF_ROW, *edges).inset(left=12)
            for edges in pairwise(EDGES)
        )
        return [
            Formula(parent, part, room, size=54, anchor=RIGHT, **self.values).show()
            for part, room in zip(parts, rooms, strict=True)
            if part
        ]

    def list_the_dots(self, index: int) -> Motion:
        """Each dot's prediction and observed value, times its lever on that parameter."""
        self.table = table = Element(self).show()
        style = Style("muted", Size.BODY, False, RIGHT, 0.3 * self.box.width)
        rows = [Element(table) for _ in range(1 + len(self.normal.rows) + self.has_more_rows)]
        for key, edge in (("predicted", EDGES[2] - 0.12), ("observed", EDGES[-1])):
            words = self.say(f"least-squares.label.{key}")
            words = self.say("least-squares.label.levered", name=words) if index else words
            Text(rows[0], words, self.box.at(edge, HEADINGS), style).show()
        for number, dot in enumerate(self.normal.rows):
            cells = [f"{{{{ {value} : data }}}}" for value in self._named(dot * dot[index])]
            self._write_row(rows[1 + number], cells, FIRST_DOT + PITCH * number, "")
        if self.has_more_rows:
            level = FIRST_DOT + PITCH * len(self.normal.rows)
            Text(
                rows[-1],
                self.say("least-squares.label.others"),
                self.box.at(EDGES[2], level),
                style,
            ).show()
        return staggered(*(row.appear(0.4) for row in rows), lag=0.4)

    def add_up(self, index: int) -> Motion:
        level = FIRST_DOT + PITCH * (len(self.normal.rows) + self.has_more_rows - 0.4)
        self.rule = Curve(self, [self.box.at(edge, level) for edge in (0.14, 0.94)], "ink", width=3)
        equation = self.equations[index]
        equation.slide_to((0, round((level + 0.08 - KEPT[index]) * self.box.height)))
        return in_turn(self.rule.grow(0.6), equation.appear())

    def keep(self, index: int) -> Motion:
        """The total goes up to its own place."""
        equation = self.equations[index]
        rising = easing(
            lambda: equation.offset[1], 0.0, lambda y: equation.slide_to((0, round(y))), 0.7
        )
        return in_turn(together(self.table.vanish(), self.rule.vanish()), rising)

    def solve(self) -> Motion:
        source = "{{{{ c = {} wide m = {} : model }}}}".format(*self.answer)
        self.solution = self.write(source, self.row(0.36, 0.46), **self.values)
        return self.solution.appear(0.8)

    def write_it_short(self) -> Motion:
        blocks = _matrix(row[:2] for row in self.cells), _matrix(row[2:] for row in self.cells)
        source = "{} {{{{ mat(c; m) : model.both }}}} = {}".format(*blocks)
        self.short = self.write(source, self.row(0.35, 0.58), **self.values)
        return in_turn(self.solution.vanish(), self.short.grow_from(*self.terms, seconds=1.6))

    def name_the_blocks(self) -> Motion:
        terms = self.short.terms
        blocks = ("run5.v3", "run5.v4"), ("model.both",) * 2, ("run5.v5",) * 2
        names = []
        for (first, last), name, role in zip(
            blocks, NORMAL_NAMES, ("data", "model", "data"), strict=True
        ):
            middle = terms[first].box.joined(terms[last].box).centre[0]
            room = self.row(0.61, 0.68)._replace(left=middle - 80, right=middle + 80)
            names.append(self.write(f"{{{{ {name} : {role} }}}}", room))
        return together(*(name.appear() for name in names))

    def write_the_formula(self) -> Motion:
        answer = f"{{{{ {_matrix([each] for each in self.answer)} : model.answer }}}}"
        return self.write(f"{CLOSED_FORM} = {answer}", self.row(0.77, 0.99), **self.values).appear(
            1
        )


def _matrix(rows: Iterable[list[str]]) -> str:
    return "mat(" + " ; ".join(" , ".join(row) for row in rows) + " )"
