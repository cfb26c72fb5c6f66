"""A t-SNE run on the table's numeric columns, or on synthetic groups."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations

import numpy as np

from gdmath import Dataset, Embedding, FitError, Indices, Trace, Vector, synthetic_clusters
from gdvid.errors import InputError
from gdvid.inputs.tables import DataTable
from gdvid.planning import DATA, DESCENT, SceneRequest, Study, Unsuited, plan

NEIGHBOURS, NEIGHBOURS_AMONG_FEW = 6, 3
FEW_ROWS = 60
# The dots come in this many colours.
MOST_CLASSES = 3
# The ringed row is one of this many, whose first steps are the longest.
CANDIDATES = 10
# Added to every column of the last synthetic group, to put it far from the other two.
FAR_AWAY = 12.0


@dataclass(frozen=True)
class TsneStudy(Study[Embedding]):
    # The same rows and settings from another random start. Synthetic groups need none.
    again: Trace | None
    # What colours the dots: `groups`, the y column's `levels`, `classes` or `three_classes`,
    # or `nothing`.
    colouring: str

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
        return y.astype(np.intp) * (self.colouring != "nothing")

    def neighbours(self, row: int) -> Indices:
        """The rows most like that one."""
        inputs = self.embedding.inputs
        order = np.argsort(np.linalg.norm(inputs - inputs[row], axis=1))
        count = NEIGHBOURS if len(inputs) > FEW_ROWS else NEIGHBOURS_AMONG_FEW
        return order[order != row][: min(count, len(inputs) // 3)]

    @cached_property
    def ringed(self) -> int:
        """The row that the scene follows: its first step shows, and its neighbours end closest."""
        start, after, end = self.embedding.positions(self.trace.path[[0, 1, -1]])
        rows = np.argsort(np.hypot(*(after - start).T))[-CANDIDATES:]
        reaches = [np.hypot(*(end[self.neighbours(row)] - end[row]).T).max() for row in rows]
        return int(rows[np.argmin(reaches)])

    def centres(self, points: Vector) -> Vector:
        return np.array([points[self.shades == group].mean(axis=0) for group in range(3)])

    def gaps(self, points: Vector) -> tuple[float, float]:
        """From the first group's centre to the second's, and to the third's."""
        near, far, _ = (np.linalg.norm(a - b) for a, b in combinations(self.centres(points), 2))
        return float(near), float(far)


def three_groups(seed: int) -> Dataset:
    data = synthetic_clusters(seed)
    x = data.x + FAR_AWAY * (data.y == 2)[:, None]
    return Dataset(x, data.y, y_name=data.y_name, synthetic=True)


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
    if table is None:
        problem = Embedding(three_groups(request.seed), seed=request.seed)
        return TsneStudy(request.solve(problem), None, "groups")
    try:
        problem = Embedding(numeric_rows(table, options.x or (), options.y), seed=request.seed)
    except FitError as error:
        raise Unsuited("data", f"This table will not do: {error}.") from None
    except InputError as error:
        raise Unsuited("data", str(error)) from None
    trace = request.solve(problem)
    other = replace(options, start="random", seed=request.seed + 1, lr=trace.learning_rate)
    again = SceneRequest(other).solve(problem, decay=trace.decay)
    colouring = {0: "levels", 2: "classes", 3: "three_classes"}[len(problem.data.classes or ())]
    return TsneStudy(trace, again, "nothing" if options.y is None else colouring)
