"""Fitting a formula that is non-linear in its parameters."""

import copy
from collections.abc import Iterator
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from gdmath.base import FitError, Indices, Vector
from gdmath.curve_search import amplitudes, best_fit, guesses_for, linear_parameters
from gdmath.dataset import Dataset
from gdmath.exact import Model, gauss_newton, marquardt
from gdmath.fit import BLOCK, Fit
from gdmath.formula import Formula
from gdmath.losses import Loss, Squared, regression_loss
from gdmath.outcomes import Reason
from gdmath.rounding import significant

GUESSING_ROWS = 200
# A valley's length over its width, beyond which the parameters are mixed to widen it.
NARROWEST_VALLEY = 30


class CurveFit(Fit):
    """y = formula(x, parameters). The inputs are called x, or x1, x2..., or by their columns.

    `start` is in the user's units, in alphabetical order; without one, a start is searched for.
    Standardized, descent sees y / y_scale, and parameters that are rescaled so that all move the
    curve alike. Where they nearly undo each other, as in a*exp(b*year), it sees mixtures of them,
    and an amplitude such as a by its logarithm.

    `optimum` is the best minimum found, which may be local.
    """

    formula: Formula
    start: Vector
    _units: Vector
    # The sign of each parameter that descent sees by its logarithm, and 0 for the others.
    _log_signs: Vector
    _columns: dict[str, int]
    _best: Vector | None

    @np.errstate(all="ignore")
    def __init__(
        self,
        data: Dataset,
        formula: Formula,
        start: ArrayLike | None = None,
        loss: str | Loss = "mse",
        standardize: bool = True,
    ) -> None:
        self._set_data(data, regression_loss(loss))
        self._set(formula=formula, standardized=standardize)
        self._sort_names()
        self._set(_units=np.eye(len(self.parameters)), _log_signs=np.zeros(len(self.parameters)))
        given = None if start is None else self._checked(self.as_points(start))
        found = None if given is None else marquardt(self._model(data.x), data.y, given)
        found = self._search(given) if found is None else found
        first = self._start_short_of(found) if given is None else given
        if standardize:
            self._scale(first, found)
        self._set(start=first, _best=None if found is None else self.from_user(found))
        self._scale_huber(loss)
        if self._best is not None:
            self._set(_best=self._minimum_from(self._best))

    def _sort_names(self) -> None:
        count = self.data.x.shape[1]
        columns = {name: index for index, name in enumerate(self.data.x_names)}
        if count == 1 and "x" in self.formula.names:
            columns = {"x": 0}
        elif (
            count == 1
            and "X" in self.formula.names
            and not columns.keys() & set(self.formula.names)
        ):
            columns = {"X": 0}
        elif not columns.keys() & set(self.formula.names):
            columns = {f"x{index + 1}": index for index in range(count)}
        if set(columns) - set(self.formula.names):
            inputs = "x" if count == 1 else ", ".join(f"x{index + 1}" for index in range(count))
            raise FitError(f"the model must use {inputs}, as in a*(1-exp(-b*x))")
        parameters = sorted(set(self.formula.names) - set(columns), key=lambda n: (n.lower(), n))
        if not parameters:
            raise FitError("the model has no parameter to fit; add one, as in a*x")
        if self.rows < len(parameters):
            raise FitError(f"{self.rows} rows cannot fix {len(parameters)} parameters; give more")
        self._set(_columns=columns, parameters=tuple(parameters))

    def _arguments(self, params: Vector, x: Vector) -> list[Vector]:
        """For parameters of shape (..., p), values that broadcast to (..., rows)."""
        user = self._in_user_units(params)
        return [
            x[:, self._columns[name]]
            if name in self._columns
            else user[..., self.parameters.index(name), None]
            for name in self.formula.names
        ]

    def _predict(self, params: Vector, x: Vector) -> Vector:
        return self.formula.value(self._arguments(params, x))

    def _model(self, x: Vector) -> Model:
        """Parameters to predictions and their derivatives (rows by p), all in descent units."""
        wanted = [self.formula.names.index(name) for name in self.parameters]

        def model(params: Vector) -> tuple[Vector, Vector]:
            arguments = self._arguments(params, x)
            jacobian = self.formula.gradient(arguments)[wanted].T @ self._change_at(params)
            return self.formula.value(arguments) / self.y_scale, jacobian / self.y_scale

        return model

    def _jacobian(self, params: Vector, x: Vector) -> Vector:
        return self._model(x)(params)[1]

    def _is_usable(self, params: Vector) -> bool:
        return all((np.abs(part) < 1e140).all() for part in self._model(self.data.x)(params))

    def _checked(self, start: Vector) -> Vector:
        if start.ndim != 1 or not self._is_usable(start):
            raise FitError("the model is undefined or too large at that start; give another")
        return start

    def _search(self, given: Vector | None) -> Vector | None:
        sample, count = self.data.sample(GUESSING_ROWS), len(self.parameters)
        model, guesses = self._model(sample.x), guesses_for(sample, count)
        best = best_fit(model, sample.y, linear_parameters(self._probe, count), guesses)
        if best is not None:
            return marquardt(self._model(self.data.x), self.data.y, best)
        self._check_independent([*guesses[:20]] if given is None else [given, *guesses[:20]], model)
        return None

    @property
    def _probe(self) -> Model:
        """The model at small inputs, where its shape can be told without overflow."""
        return self._model(np.random.default_rng(0).uniform(1, 2, (3, self.data.x.shape[1])))

    def _check_independent(self, points: list[Vector], model: Model) -> None:
        jacobians = [part for point in points if np.isfinite(part := model(point)[1]).all()]
        units = [part / np.maximum(np.linalg.norm(part, axis=0), 1e-300) for part in jacobians]
        if units and all(np.linalg.matrix_rank(part, 1e-12) < part.shape[1] for part in units):
            raise FitError(
                f"this table cannot tell the parameters {', '.join(self.parameters)} apart "
                "(as with a*b*x); remove one"
            )

    def _start_short_of(self, best: Vector | None) -> Vector:
        """Round numbers that visibly miss, yet lie in the same valley."""
        if best is not None:
            least = float(np.square(self.residuals(best)).mean())
            for start in _guesses_short_of(best):
                miss = float(np.square(self.residuals(start)).mean())
                is_near = miss < least + 4 * self.y_spread**2 and self._keeps_its_grip(start, best)
                if is_near and self._is_downhill_all_the_way(start, best):
                    return start
        raise FitError(f"no good start was found; give one for {', '.join(self.parameters)}")

    def _is_downhill_all_the_way(self, start: Vector, best: Vector) -> bool:
        sample = self.data.sample(GUESSING_ROWS)
        way = np.linspace(start, best, 30)
        misses = np.array([np.square(self.residuals(point, sample)).mean() for point in way])
        return bool(misses.max() <= misses[0] * (1 + 1e-9))

    def _keeps_its_grip(self, start: Vector, best: Vector) -> bool:
        """A curve that has sunk to nothing misses by little, but no parameter moves it."""
        here, there = (np.abs(self._jacobian(p, self.data.x)).max(axis=0) for p in (start, best))
        return self._is_usable(start) and bool((here > 0.1 * there).all())

    def _scale(self, start: Vector, best: Vector | None) -> None:
        points = [start] if best is None else [start, best]
        jacobians = np.array([self._jacobian(point, self.data.x) for point in points])
        jacobians /= np.sqrt(self.rows) * self.y_spread
        effects = np.linalg.norm(jacobians, axis=1).max(axis=0)
        scales = np.array([significant(1 / each, 2) if each > 1e-140 else 1.0 for each in effects])
        units, signs = np.diag(scales), np.zeros(len(start))
        if best is not None and np.linalg.cond(jacobians[-1] * scales) > NARROWEST_VALLEY:
            signs = np.sign(best) * (start * best > 0) * amplitudes(self._probe, len(start))
            triangle = np.linalg.qr(jacobians[-1] * np.where(signs, best, 1), mode="r")
            units = np.asarray(np.linalg.inv(triangle))
        self._set(_units=units, _log_signs=signs, y_scale=self.y_spread)

    def _in_user_units(self, params: Vector) -> Vector:
        user, logged = params @ self._units.T, self._log_signs != 0
        if logged.any():
            user[..., logged] = self._log_signs[logged] * np.exp(user[..., logged])
        return user

    def _change_at(self, params: Vector) -> Vector:
        """The matrix that takes a small change of parameters from descent units to the user's."""
        if not self._log_signs.any():
            return self._units
        return np.where(self._log_signs, self._in_user_units(params), 1)[:, None] * self._units

    def _minimum_from(self, params: Vector) -> Vector | None:
        model, target = self._model(self.data.x), self.data.y / self.y_scale
        found = marquardt(model, target, params)
        if found is None or isinstance(self.loss, Squared):
            return found
        return gauss_newton(model, target, self.loss, found)

    def _robust_residuals(self) -> Vector:
        if self._best is None:
            return self.data.y - np.median(self.data.y)
        model, target = self._model(self.data.x), self.data.y / self.y_scale
        return self.residuals(gauss_newton(model, target, regression_loss("mae"), self._best))

    def _blocks(self, batch: Indices | None = None) -> Iterator[tuple[Vector, Vector]]:
        x, y = self.data.x, self.data.y
        if batch is not None:
            x, y = x[batch], y[batch]
        for first in range(0, len(y), BLOCK):
            yield x[first : first + BLOCK], y[first : first + BLOCK] / self.y_scale

    @np.errstate(all="ignore")
    def evaluate(self, params: ArrayLike, batch: Indices | None = None) -> tuple[float, Vector]:
        point = self.as_points(params)
        total, gradient = 0.0, np.zeros(len(point))
        for x, target in self._blocks(batch):
            predicted, jacobian = self._model(x)(point)
            total += float(self.loss.values(predicted, target).sum())
            gradient += self.loss.derivatives(predicted, target) @ jacobian
        weight = self._weight(self.rows if batch is None else len(batch))
        return weight * total, weight * gradient

    def _block_losses(self, points: Vector) -> Iterator[tuple[slice, Vector]]:
        for x, target in self._blocks():
            for some in self._slices(len(points), len(target)):
                yield some, self.loss.values(self._predict(points[some], x) / self.y_scale, target)

    @property
    def optimum(self) -> Vector | None:
        return self._best

    @np.errstate(all="ignore")
    def informed_by(self, params: Vector) -> Self:
        if self._is_within(params, 0.01, 0.01) or (found := self._minimum_from(params)) is None:
            return self
        if self._best is not None and self.losses(found) > self.losses(self._best) * (1 + 1e-9):
            return self
        return self._aimed_at(found)

    def _aimed_at(self, minimum: Vector | None) -> Self:
        twin = copy.copy(self)
        twin._set(_best=minimum)
        return twin

    @np.errstate(all="ignore")
    def obstacle(self, params: Vector) -> Reason | None:
        if self.is_solved(params):
            return None
        is_trapped = self._aimed_at(self._minimum_from(params)).is_solved(params)
        return Reason.LOCAL_MINIMUM if is_trapped else None

    def is_finished(self, params: Vector) -> bool:
        informed = self.informed_by(params)
        return Fit.is_finished(informed, params) or informed.obstacle(params) is not None

    @np.errstate(all="ignore")
    def to_user(self, params: ArrayLike) -> Vector:
        return np.nan_to_num(self._in_user_units(self.as_points(params)), nan=np.nan)

    @np.errstate(all="ignore")
    def from_user(self, params: ArrayLike) -> Vector:
        user = self.as_points(params)
        plain = np.where(self._log_signs, np.log(self._log_signs * user), user)
        return np.asarray(np.linalg.solve(self._units, plain[..., None])[..., 0])

    @property
    def _unit_change(self) -> Vector:
        assert self._best is not None
        return self._change_at(self._best)

    @property
    def _natural_sizes(self) -> Vector:
        assert self._best is not None
        gradients = self.formula.gradient(self._arguments(self._best, self.data.x))
        effects = [gradients[self.formula.names.index(name)] for name in self.parameters]
        return np.asarray(self.y_spread / np.sqrt(np.square(effects).mean(axis=1)))

    def curvature(self, params: Vector) -> Vector:
        jacobian = self._jacobian(params, self.data.x)
        return self._steepest_bend * self._weight(self.rows) * jacobian.T @ jacobian

    def default_start(self) -> Vector:
        return self.from_user(self.start)

    def random_start(self, random: np.random.Generator) -> Vector:
        factors = random.uniform(0.5, 1.5, len(self.parameters))
        return self.from_user(_rounded(self.start * factors, 2))

    @property
    def step_budget(self) -> int:
        return min(super().step_budget, 20_000)


def _guesses_short_of(best: Vector) -> Iterator[Vector]:
    """Every parameter too small, by less and less; then one alone, since another may be touchy."""
    for share, digits in ((0.6, 1), (0.8, 2)):
        yield _rounded(share * best, digits)
    for alone in np.eye(len(best), dtype=bool):
        yield np.where(alone, _rounded(0.7 * best, 1), _rounded(best, 4))
    for share, digits in ((0.95, 3), (0.999, 5)):
        yield _rounded(share * best, digits)


def _rounded(values: Vector, digits: int) -> Vector:
    return np.array([significant(value, digits) for value in values])
