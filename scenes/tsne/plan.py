"""A t-SNE run on the table's numeric columns, or on synthetic colours."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from gdmath import (
    Dataset,
    Embedding,
    FitError,
    Indices,
    Limits,
    Plain,
    Trace,
    Vector,
    descend,
    round_down,
)
from gdvid.errors import InputError
from gdvid.inputs.tables import DataTable
from gdvid.numbers import Number, by_hand
from gdvid.planning import DATA, DESCENT, SceneRequest, Study, Unsuited, plan

NEIGHBOURS = 7
# The dots come in this many colours.
MOST_CLASSES = 3
# Red, green and blue of the colour families, which differ in lightness as well as in hue.
FAMILIES = (
    (0.85, 0.2, 0.2),
    (0.95, 0.78, 0.2),
    (0.25, 0.66, 0.36),
    (0.2, 0.4, 0.85),
    (0.72, 0.5, 0.85),
)
SWATCHES, SWATCH_PERPLEXITY = 60, 25
# Of the number of rows. Any faster, and the first steps overshoot and cannot be followed.
GENTLE_RATE = 1 / 10
# The colours are sorted by then.
SWATCH_STEPS = 100
SPRING_STEPS = 900
# The dots start anywhere in a field of this half-width and half-height.
FIELD = np.array([0.75, 0.42])


class SpringsAlone(Embedding):
    """Neighbours pull, and nothing pushes."""

    def evaluate(self, params: ArrayLike, batch: Indices | None = None) -> tuple[float, Vector]:
        points = self.positions(params)
        stretch = np.log1p(((points[:, None] - points) ** 2).sum(axis=2))
        return float(np.vdot(self.affinities, stretch)), -self.forces(params)[0].ravel()


@dataclass(frozen=True)
class TsneStudy(Study[Embedding]):
    # The same rows and settings from another random start.
    again: Trace[Embedding]
    springs: Trace[SpringsAlone]
    # What colours the dots: their `own` numbers, or the y column's `levels`, `classes` or
    # `three_classes`.
    colouring: str

    @property
    def springs_make_a_heap(self) -> bool:
        before, after = self.embedding.positions(self.springs.path[[0, -1]]).std(axis=1).sum(axis=1)
        return bool(after < 0.05 * before)

    @property
    def cells(self) -> list[Number]:
        """The ringed row's."""
        return [by_hand(value) for value in self.embedding.data.x[self.ringed]]

    @property
    def embedding(self) -> Embedding:
        return self.trace.problem

    @property
    def source(self) -> str:
        """Whether the rows are `synthetic`, a `sample` of the table, or the `whole` of it."""
        if self.embedding.data.synthetic:
            return "synthetic"
        return "sample" if self.embedding.table_rows > self.embedding.rows else "whole"

    @property
    def shades(self) -> Indices:
        """0, 1 or 2 for each row."""
        y = self.embedding.data.y
        if self.colouring == "levels":
            # By mid-rank, so that equal values share a shade.
            ranks = (y[:, None] > y).mean(axis=1) + (y[:, None] == y).mean(axis=1) / 2
            return (3 * ranks).astype(np.intp)
        return y.astype(np.intp)

    def likes(self, row: int) -> Indices:
        """The other rows, from the most like that one."""
        order = np.argsort(-self.embedding.affinities[row], kind="stable")
        return order[order != row]

    def neighbours(self, row: int) -> Indices:
        return self.likes(row)[: min(NEIGHBOURS, self.embedding.rows // 3)]

    def pairs(self, rank: int) -> Indices:
        """A sample of the springs: from each row to the one that is so far down its likes."""
        return np.array([(row, self.likes(row)[rank]) for row in range(self.embedding.rows)])

    @cached_property
    def ringed(self) -> int:
        """The row that the scene follows: near the middle, with two forces that make a triangle."""
        start = self.embedding.positions(self.trace.path[0])
        pull, push = (force @ (1, 1j) for force in self.embedding.forces(self.trace.path[0]))
        longest = np.abs([pull, push, pull + push]).max(axis=0)
        clearness = np.abs((pull * push.conj()).imag) / np.maximum(longest**2, 1e-300)
        rows = np.argsort(np.hypot(*(start - start.mean(axis=0)).T))[: max(len(start) // 3, 1)]
        towards = np.array(
            [(start[self.neighbours(row)] - start[row]).sum(axis=0) @ (1, 1j) for row in rows]
        )
        # Its pull should be seen to come from the springs that are drawn.
        agreement = np.cos(np.angle(pull[rows] * towards.conj())) > 0.9
        return int(rows[(clearness[rows] + agreement).argmax()])


def colour_swatches(seed: int) -> Dataset:
    random = np.random.default_rng(seed)
    family = random.permutation(SWATCHES) % len(FAMILIES)
    colours = np.array(FAMILIES)[family] + random.normal(0, 0.09, (SWATCHES, 3))
    return Dataset(colours.clip(0, 1).round(2), family, ("red", "green", "blue"), synthetic=True)


def numeric_rows(table: DataTable, x: Sequence[str], y: str | None) -> Dataset:
    """Several `x` are the columns. Otherwise all the numeric ones are, with a single `x` first."""
    columns = [_name(table, column) for column in x]
    if len(columns) < 2:
        columns = list(dict.fromkeys([*columns, *table.numeric_columns()]))
    if len(columns) < 2:
        raise InputError("t-SNE needs at least two columns of numbers. Give a table with more.")
    # A table hands out x columns only with a y that is not one of them.
    target = columns[-1] if y is None else _name(table, y)
    data = table.dataset([name for name in columns if name != target], target, MOST_CLASSES)
    if target not in columns:
        return data
    inputs = np.insert(data.x, columns.index(target), data.y, axis=1)
    return Dataset(inputs, data.y, columns, data.y_name, data.rows_dropped, classes=data.classes)


def _name(table: DataTable, column: str) -> str:
    """The heading of a column that may have been given by position, or in another case."""
    return table.names[table.find(column)]


@plan(
    *DATA,
    *(name for name in DESCENT if name not in ("start", "loss")),
    own_example=True,
    several_x=True,
)
def tsne(request: SceneRequest) -> TsneStudy:
    options, table = request.options, request.table
    try:
        data = (
            numeric_rows(table, options.x or (), options.y)
            if table
            else colour_swatches(request.seed)
        )
        perplexity = None if table else SWATCH_PERPLEXITY
        problem = Embedding(data, perplexity, seed=request.seed)
    except FitError as error:
        raise Unsuited("data", f"This table will not do: {error}.") from None
    except InputError as error:
        raise Unsuited("data", str(error)) from None
    start = np.random.default_rng(request.seed).uniform(-FIELD, FIELD, (problem.rows, 2)).ravel()
    gentle = round_down(GENTLE_RATE * problem.rows)
    trace = request.solve(
        problem,
        start=start,
        max_steps=None if table else SWATCH_STEPS,
        learning_rate=gentle if request.optimizer in (None, "plain") else None,
    )
    other = replace(options, start="random", seed=request.seed + 1, lr=trace.learning_rate)
    again = SceneRequest(other).solve(problem, decay=trace.decay, max_steps=trace.limits.max_steps)
    alone = SpringsAlone(data, perplexity, seed=request.seed)
    springs = descend(alone, Plain(gentle), trace.path[0], limits=Limits(0, SPRING_STEPS))
    colouring = {0: "levels", 2: "classes", 3: "three_classes"}[len(data.classes or ())]
    return TsneStudy(trace, again, springs, colouring if table else "own")
