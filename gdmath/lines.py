"""Straight lines, planes and polynomials."""

import math
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from gdmath.base import EPSILON, FitError, Vector, check_count, frozen_array
from gdmath.dataset import Dataset
from gdmath.linear import LinearFit
from gdmath.losses import Loss, regression_loss
from gdmath.rounding import round_within, significant

MAX_DEGREE = 12


class InterceptFit(LinearFit):
    """A line whose slope is held, so that the intercept is the only parameter."""

    parameters = ("intercept",)
    slope: float

    def __init__(self, data: Dataset, slope: float, loss: str | Loss = "ssr") -> None:
        _check_one_column(data, "a line with a held slope")
        if not abs(slope) <= 1e60:
            raise FitError(f"the slope must be a number of ordinary size, not {slope}")
        self._set_data(data, regression_loss(loss))
        self._set(slope=float(slope))
        self._scale_huber(loss)

    def design(self, x: Vector) -> Vector:
        return np.ones((len(x), 1))

    def _baseline(self, x: Vector) -> Vector:
        return self.slope * x[:, 0]

    @property
    def _unit_change(self) -> Vector:
        return np.eye(1)

    @property
    def _natural_sizes(self) -> Vector:
        return np.array([self.y_spread])

    def default_start(self) -> Vector:
        return np.array([low_start(self)])


class LineFit(LinearFit):
    """An intercept and a slope for each x column.

    Standardized, it descends on (x - x_centres) / x_scales and (y - y_centre) / y_scale.
    """

    x_centres: Vector
    x_scales: Vector
    _x_means: Vector
    _x_spreads: Vector

    def __init__(self, data: Dataset, loss: str | Loss = "ssr", standardize: bool = False) -> None:
        self._set_data(data, regression_loss(loss))
        self._scale_x(standardize)
        if standardize:
            self._set(y_centre=float(data.y.mean()), y_scale=self.y_spread)
        self._set(parameters=self._parameter_names())
        self._check_unique_fit()
        self._scale_huber(loss)

    def _scale_x(self, standardize: bool) -> None:
        columns = self.data.x.T
        for name, column in zip(self.data.x_names, columns, strict=True):
            if np.ptp(column) <= 4 * EPSILON * abs(column[0]):
                raise FitError(
                    f"column {name!r} is {column[0]:g} in every row, so no slope can be fitted; "
                    "choose a column that varies"
                )
        means = np.array([column.mean() for column in columns])
        spreads = np.array([column.std() for column in columns])
        self._set(standardized=standardize, _x_means=means, _x_spreads=spreads)
        self._set(x_centres=means if standardize else np.zeros_like(means))
        self._set(x_scales=spreads if standardize else np.ones_like(means))

    def _parameter_names(self) -> tuple[str, ...]:
        names = self.data.x_names
        return ("intercept", "slope") if len(names) == 1 else ("intercept", *names)

    def _check_unique_fit(self) -> None:
        count = len(self.parameters)
        if self.rows < count:
            raise FitError(f"{self.rows} rows cannot fix {count} parameters; give {count} or more")
        # Far from the origin, rounding alone makes columns that are collinear differ.
        rounding = EPSILON * float((np.abs(self._x_means) / self._x_spreads).max())
        if self._squares.independence < min(1e-13 + 8 * rounding, 0.1):
            raise FitError(self._why_not_unique())

    def _why_not_unique(self) -> str:
        names = ", ".join(map(repr, self.data.x_names))
        return f"columns {names} are collinear (one follows from the others); leave one out"

    def design(self, x: Vector) -> Vector:
        return np.vstack([np.ones(len(x)), ((x - self.x_centres) / self.x_scales).T]).T

    @cached_property
    def _unit_change(self) -> Vector:
        change = np.diag([1.0, *(1 / self.x_scales)])
        change[0, 1:] = -self.x_centres / self.x_scales
        return np.asarray(self.y_scale * change)

    @property
    def _natural_sizes(self) -> Vector:
        return self.y_spread / np.concatenate([[1.0], self._x_spreads], dtype=np.float64)

    @np.errstate(all="ignore")
    def to_user(self, params: ArrayLike) -> Vector:
        coefficients = self.as_points(params) @ self._unit_change.T
        coefficients[..., 0] += self.y_centre
        return coefficients

    def from_user(self, params: ArrayLike) -> Vector:
        coefficients = self.as_points(params).copy()
        coefficients[..., 0] -= self.y_centre
        return np.asarray(np.linalg.solve(self._unit_change, coefficients[..., None])[..., 0])

    def default_start(self) -> Vector:
        start = np.zeros(len(self.parameters))
        if self.standardized:
            # The best standardized line passes through the origin: start low, tilted the wrong way.
            start[:2] = -1.0, -0.5 if self._squares.best[1] >= 0 else 0.5
        elif len(start) == 2:
            start[1] = 1.0
            if np.abs(start - self._squares.best).max() < 0.3:
                start[:] = -1.0, 0.0
        return start


class PolynomialFit(LineFit):
    """y = intercept + c1 x + c2 x^2 + ...; standardized, the powers are of standardized x."""

    degree: int

    def __init__(
        self, data: Dataset, degree: int, loss: str | Loss = "mse", standardize: bool = True
    ) -> None:
        _check_one_column(data, "a polynomial")
        check_count(degree, "the degree", most=MAX_DEGREE)
        if not standardize and float(np.abs(data.x).max()) > 1e60 ** (1 / degree):
            raise FitError(f"x to the power {degree} is too large to descend on; standardize it")
        self._set(degree=degree)
        super().__init__(data, loss, standardize)

    def _parameter_names(self) -> tuple[str, ...]:
        return ("intercept", *(f"c{power}" for power in range(1, self.degree + 1)))

    def _why_not_unique(self) -> str:
        return (
            f"column {self.data.x_names[0]!r} has too few distinct values, or lies too far from "
            f"zero, for degree {self.degree}; lower the degree or standardize"
        )

    def _powers(self, x: Vector) -> Vector:
        scaled = (x[:, 0] - self.x_centres[0]) / self.x_scales[0]
        return np.asarray(np.vander(scaled, self.degree + 1, increasing=True), dtype=np.float64)

    @cached_property
    def _balance(self) -> Vector:
        """The matrix that standardizes each power in its turn, which rounds the valley."""
        balance = np.eye(self.degree + 1)
        if self.standardized:
            powers = self._powers(self.data.x)[:, 1:]
            spreads = powers.std(axis=0)
            # A power that is constant must stay so, for the check of a unique fit to see it.
            spreads[spreads < 1e-6] = 1.0
            balance[0, 1:] = -powers.mean(axis=0) / spreads
            balance[1:, 1:] = np.diag(1 / spreads)
        return balance

    def _check_unique_fit(self) -> None:
        if len(np.unique(self.data.x)) <= self.degree:
            raise FitError(self._why_not_unique())
        super()._check_unique_fit()

    def design(self, x: Vector) -> Vector:
        return self._powers(x) @ self._balance

    @cached_property
    def _unit_change(self) -> Vector:
        centre, scale = self.x_centres[0], self.x_scales[0]
        expansion = np.zeros((self.degree + 1, self.degree + 1))
        for power in range(self.degree + 1):
            for term in range(power + 1):
                shifted = (-centre / scale) ** (power - term)
                expansion[term, power] = math.comb(power, term) * shifted / scale**term
        return self.y_scale * expansion @ self._balance

    @property
    def _natural_sizes(self) -> Vector:
        return np.asarray(self.y_spread / self._x_spreads[0] ** np.arange(self.degree + 1.0))


def _check_one_column(data: Dataset, model: str) -> None:
    if data.x.shape[1] != 1:
        raise FitError(f"{model} takes one x column, not {data.x.shape[1]}; choose one")


def least_squares(data: Dataset | ArrayLike, y: ArrayLike | None = None, degree: int = 1) -> Vector:
    """The exact fit: of a dataset (intercept first), or of `y` on a design matrix as it is."""
    if isinstance(data, Dataset):
        fit = LineFit(data, standardize=True) if degree == 1 else PolynomialFit(data, degree)
        return fit.to_user(fit._squares.best)
    if y is None:
        raise FitError("a design matrix needs y as well; give both, or a Dataset")
    table = Dataset(frozen_array(data, "the design matrix"), y)
    lengths = np.linalg.norm(table.x, axis=0)
    lengths[lengths == 0] = 1.0
    scaled, _, rank, _ = np.linalg.lstsq(table.x / lengths, table.y)
    if rank < len(lengths):
        raise FitError("the design matrix has collinear columns or too few rows; leave one out")
    return np.asarray(scaled / lengths)


def needs_standardizing(data: Dataset) -> bool:
    """False when the columns are of order 1 and make a valley that descent can follow."""
    sample = data.sample(100_000)
    columns = np.column_stack([sample.x, sample.y])
    spreads = columns.std(axis=0)
    if spreads.min() < 0.2 or spreads.max() > 5 or np.abs(columns.mean(axis=0)).max() > 10:
        return True
    design = np.column_stack([np.ones(sample.rows), sample.x])
    bends = np.linalg.eigvalsh(design.T @ design)
    return bool(bends[-1] > 50 * bends[0])


def held_slope(data: Dataset) -> float:
    """The least-squares slope, in the fewest digits (two or more) that leave the line in place."""
    _check_one_column(data, "a line with a held slope")
    fit = LineFit(data, standardize=True)
    slope = float(fit.to_user(fit._squares.best)[1])
    natural = fit.y_scale / float(fit.x_scales[0])
    if abs(slope) < 1e-12 * natural:
        return 0.0
    # The intercept is refitted, so rounding only tilts the line about the middle of the data.
    rounded = significant(slope, 2)
    return rounded if abs(rounded - slope) <= 0.01 * natural else significant(slope, 3)


def low_start(fit: InterceptFit) -> float:
    """A round intercept about 1.5 standard deviations of y below the best one."""
    return round_within(fit.best[0] - 1.5 * fit.y_spread, fit.y_spread / 2)
