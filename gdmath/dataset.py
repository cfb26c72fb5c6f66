"""A table of numbers, and the built-in examples."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from gdmath.base import FitError, Vector, check_count, frozen_array, seeded

MAX_COLUMNS = 1_000
# Squares of these, summed over any table, stay far from overflow.
MAX_MAGNITUDE = 1e30


@dataclass(frozen=True, eq=False, init=False)
class Dataset:
    """Columns x (rows by columns) and one column y, in the user's units."""

    x: Vector
    y: Vector
    x_names: tuple[str, ...]
    y_name: str
    rows_dropped: int
    x_is_date: bool
    """The first x column counts days since 1970-01-01."""
    classes: tuple[str, ...] | None
    """The labels of y = 0, y = 1 and so on."""
    synthetic: bool

    def __init__(
        self,
        x: ArrayLike,
        y: ArrayLike,
        x_names: Sequence[str] = ("x",),
        y_name: str = "y",
        rows_dropped: int = 0,
        x_is_date: bool = False,
        classes: tuple[str, ...] | None = None,
        synthetic: bool = False,
    ) -> None:
        inputs, outputs = frozen_array(x, "x"), frozen_array(y, "y")
        if inputs.ndim == 1:
            inputs = inputs[:, None]
        _check_shapes(inputs, outputs)
        names = _column_names(x_names, inputs.shape[1])
        for name, column in zip((*names, y_name), (*inputs.T, outputs), strict=True):
            _check_values(name, column)
        vars(self).update(
            x=inputs,
            y=outputs,
            x_names=names,
            y_name=y_name,
            rows_dropped=rows_dropped,
            x_is_date=x_is_date,
            classes=classes,
            synthetic=synthetic,
        )

    @property
    def rows(self) -> int:
        return len(self.y)

    def sample(self, count: int, seed: int = 0) -> "Dataset":
        """At most `count` rows, each as likely as any other, in their original order."""
        check_count(count, "the sample size")
        if self.rows <= count:
            return self
        chosen = np.sort(seeded(seed).choice(self.rows, count, replace=False))
        return Dataset(**{**vars(self), "x": self.x[chosen], "y": self.y[chosen]})


def _check_shapes(x: Vector, y: Vector) -> None:
    if x.ndim != 2 or y.ndim != 1 or len(x) != len(y):
        raise FitError(f"x has shape {x.shape} and y {y.shape}; give one y for each row of x")
    if x.size == 0:
        raise FitError("the table is empty; give at least two rows of numbers")
    check_count(x.shape[1], "the number of x columns", most=MAX_COLUMNS)


def _column_names(given: Sequence[str], columns: int) -> tuple[str, ...]:
    names = (given,) if isinstance(given, str) else tuple(given)
    if names == ("x",) and columns > 1:
        return tuple(f"x{number + 1}" for number in range(columns))
    if len(names) != columns:
        raise FitError(f"x has {columns} column(s) and {len(names)} name(s); name each column once")
    return names


def _check_values(name: str, column: Vector) -> None:
    low, high = float(column.min()), float(column.max())
    if not (np.isfinite(low) and np.isfinite(high)):
        row = int(np.argmin(np.isfinite(column)))
        raise FitError(f"column {name!r} has {column[row]} in row {row + 1}; drop that row")
    largest = max(abs(low), abs(high))
    if largest > MAX_MAGNITUDE or 0 < largest < 1 / MAX_MAGNITUDE:
        raise FitError(
            f"column {name!r} reaches {largest:g}, outside the limits of {1 / MAX_MAGNITUDE:g} "
            f"to {MAX_MAGNITUDE:g}; change its units"
        )


def spread(values: Vector) -> float:
    """The standard deviation; for a constant column, its size, so that it can serve as a scale."""
    if values.min() == values.max():
        return abs(float(values[0])) or 1.0
    return float(values.std())


# The example of Josh Starmer's "Gradient Descent, Step-by-Step".
THREE_POINTS = Dataset([0.5, 2.3, 2.9], [1.4, 1.9, 3.2], ("Weight",), "Height")


def synthetic_line(rows: int = 1_000_000, seed: int = 0) -> Dataset:
    """y = 0.95 + 0.64x + noise of SD 0.3, with x uniform on 0 to 3.5."""
    check_count(rows, "the number of rows")
    random = seeded(seed)
    x = random.uniform(0.0, 3.5, rows)
    y = 0.95 + 0.64 * x + random.normal(0.0, 0.3, rows)
    return Dataset(x, y, ("Weight",), "Height", synthetic=True)


def synthetic_classes(rows: int = 24, seed: int = 0) -> Dataset:
    """Two classes that overlap: y = 1 with probability 1 / (1 + exp(4.5 - 1.8x)), x on 0 to 5."""
    check_count(rows, "the number of rows")
    random = seeded(seed)
    x = (np.arange(rows) + random.uniform(0.2, 0.8, rows)) * 5 / rows
    y = random.random(rows) < 1 / (1 + np.exp(4.5 - 1.8 * x))
    return Dataset(x, y, ("Hours",), "Passed", classes=("fail", "pass"), synthetic=True)


def synthetic_clusters(seed: int = 0, rows: int = 120, clusters: int = 3) -> Dataset:
    """Round clusters in ten dimensions; y is each row's cluster."""
    check_count(rows, "the number of rows")
    check_count(clusters, "the number of clusters", most=10)
    labels = np.arange(rows) % clusters
    x = 6.0 * np.eye(10)[labels] + seeded(seed).normal(size=(rows, 10))
    return Dataset(x, labels, y_name="cluster", synthetic=True)
