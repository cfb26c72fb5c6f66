"""The two equations, written short."""

from collections.abc import Iterable

from gdvid.numbers import Number, by_hand, is_unrounded
from gdvid.stage.derivations import CLOSED_FORM, NORMAL_NAMES
from gdvid.stage.element import Slot
from gdvid.stage.motion import Motion, in_turn, together
from gdvid.stage.panels.board import Board

from .level_lines import ROLES
from .plan import NormalEquations

# What each number of the two equations is a sum of.
ROWS = ("count", "xs", "ys"), ("xs", "squares", "products")
SUMS = dict.fromkeys(name for row in ROWS for name in row)


class Matrices(Board):
    def __init__(self, slot: Slot, normal: NormalEquations, rows: int) -> None:
        super().__init__(slot)
        self.values: dict[str, Number] = {}
        gram = [self._named(row) for row in normal.gram]
        moments, weights = self._named(normal.moments), self._named(normal.weights)
        self.is_rounded = not all(map(is_unrounded, [*self.values.values()][:6]))
        labels = {name: self.say(f"least-squares.sum.{name}") for name in SUMS}

        def term(value: str, name: str, role: str) -> str:
            return f"{{{{ {value} : {role}.{name} }}}}"

        def equation(role: str, values: list[str], names: tuple[str, ...]) -> str:
            first, second, total = (
                f"underbrace({term(value, name, role)}, @{name})"
                for value, name in zip(values, names, strict=True)
            )
            return (
                f"{first} times {{{{ c : model }}}} + {second} times {{{{ m : model }}}} = {total}"
            )

        self.equations = [
            self.write(equation(role, [*values, total], names), room, **self.values, **labels)
            for role, values, total, names, room in zip(
                ROLES,
                gram,
                moments,
                ROWS,
                (self.row(0.05, 0.24), self.row(0.27, 0.46)),
                strict=True,
            )
        ]
        cells = [
            [term(value, name, role) for value, name in zip([*values, total], names, strict=True)]
            for role, values, total, names in zip(ROLES, gram, moments, ROWS, strict=True)
        ]
        blocks = (
            _matrix(row[:2] for row in cells),
            "{{ mat(c; m) : model.both }}",
            _matrix(row[2:] for row in cells),
        )
        table = [self._named(row) for row in normal.rows]
        table += [["dots.v"] * 3] * (rows > len(table))
        stacks = (
            f"{{{{ X = {_matrix(row[:2] for row in table)} : data }}}} wide "
            f"{{{{ Y = {_matrix(row[2:] for row in table)} : data.y }}}}"
        )
        answer = f"{{{{ {_matrix([each] for each in weights)} : model.answer }}}}"
        self.short = self.write("{} {} = {}".format(*blocks), self.row(0.49, 0.68), **self.values)
        self.stacks = self.write(stacks, self.row(0.1, 0.44), **self.values)
        self.solved = self.write(f"{CLOSED_FORM} = {answer}", self.row(0.81, 1), **self.values)

    def _named(self, values: Iterable[float]) -> list[str]:
        """Each as the placeholder that a formula knows it by."""
        named = {
            f"v{len(self.values) + index}": by_hand(value) for index, value in enumerate(values)
        }
        self.values |= named
        return [f"@{name}" for name in named]

    def stack_the_table(self) -> Motion:
        return in_turn(together(*(each.vanish() for each in self.equations)), self.stacks.appear())

    def name_the_blocks(self) -> Motion:
        terms = self.short.terms
        blocks = ("run5.xs", "run5.squares"), ("model.both",) * 2, ("run5.products",) * 2
        names = []
        for (first, last), name, role in zip(
            blocks, NORMAL_NAMES, ("data", "model", "data"), strict=True
        ):
            middle = terms[first].box.joined(terms[last].box).centre[0]
            room = self.row(0.695, 0.755)._replace(left=middle - 80, right=middle + 80)
            names.append(self.write(f"{{{{ {name} : {role} }}}}", room))
        return together(*(name.appear() for name in names))


def _matrix(rows: Iterable[list[str]]) -> str:
    return "mat(" + " ; ".join(" , ".join(row) for row in rows) + " )"
