"""The two equations, written short."""

from collections.abc import Iterable

from gdvid.numbers import Number, by_hand, is_unrounded
from gdvid.stage.derivations import CLOSED_FORM, MATRIX_LOSS, NORMAL_NAMES
from gdvid.stage.element import Slot
from gdvid.stage.motion import Motion, in_turn, together
from gdvid.stage.panels.board import Board

from .plan import NormalEquations


class Matrices(Board):
    def __init__(self, slot: Slot, normal: NormalEquations, rows: int) -> None:
        super().__init__(slot)
        self.values: dict[str, Number] = {}
        (a, b), (_, d) = gram = [self._named(row) for row in normal.gram]
        moments, weights = self._named(normal.moments), self._named(normal.weights)
        self.is_rounded = not all(map(is_unrounded, [*self.values.values()][:6]))
        sign = "" if normal.gram[0, 1] < 0 else "+"
        unknowns = "{{ c : model }}", "{{ m : model }}"
        pair = (
            f"{a} thin {unknowns[0]} {sign} {b} thin {unknowns[1]} &= {moments[0]} \\ "
            f"{b} thin {unknowns[0]} + {d} thin {unknowns[1]} &= {moments[1]}"
        )
        blocks = _matrix(gram), "mat(c; m)", _matrix([each] for each in moments)
        left, middle, right = (
            f"{{{{ underbrace({block}, {name}) : {role} }}}}"
            for block, name, role in zip(
                blocks, NORMAL_NAMES, ("data", "model", "data"), strict=True
            )
        )
        table = [self._named(row) for row in normal.rows]
        table += [["dots.v"] * 3] * (rows > len(table))
        stacks = (
            f"{{{{ X = {_matrix(row[:2] for row in table)} : data }}}} wide "
            f"{{{{ Y = {_matrix(row[2:] for row in table)} : data.y }}}}"
        )
        answer = f"{{{{ {_matrix([each] for each in weights)} : model.answer }}}}"
        self.pair = self.write(pair, self.row(0.08, 0.3), **self.values).show()
        self.short = self.write(f"{left} {middle} = {right}", self.row(0.42, 0.74), **self.values)
        self.stacks = self.write(stacks, self.row(0.06, 0.37, 0, 0.56), **self.values)
        self.loss = self.write(MATRIX_LOSS, self.row(0.15, 0.28, 0.6, 1), loss=self.say("loss.ssr"))
        self.solved = self.write(f"{CLOSED_FORM} = {answer}", self.row(0.79, 1), **self.values)

    def _named(self, values: Iterable[float]) -> list[str]:
        """Each as the placeholder that a formula knows it by."""
        named = {
            f"v{len(self.values) + index}": by_hand(value) for index, value in enumerate(values)
        }
        self.values |= named
        return [f"@{name}" for name in named]

    def stack_the_table(self) -> Motion:
        return in_turn(self.pair.vanish(), together(self.stacks.appear(), self.loss.appear()))


def _matrix(rows: Iterable[list[str]]) -> str:
    return "mat(" + " ; ".join(" , ".join(row) for row in rows) + " )"
