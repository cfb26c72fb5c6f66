"""Logistic regression: a line in the log-odds, a squiggle in the probability."""

from functools import cached_property

import numpy as np

from gdmath.base import FitError, Vector
from gdmath.dataset import Dataset
from gdmath.exact import newton
from gdmath.fit import Fit
from gdmath.lines import LineFit
from gdmath.losses import LOSSES, sigmoid
from gdmath.outcomes import Reason


class LogisticFit(LineFit):
    """`predict` gives the probability that y is 1. Standardizing scales x alone."""

    def __init__(self, data: Dataset, standardize: bool = True) -> None:
        self._set_data(data, LOSSES["log"])
        if not np.isin(data.y, (0, 1)).all() or data.y.min() == data.y.max():
            raise FitError(
                f"column {data.y_name!r} must hold two classes, as 0 and 1, for logistic "
                "regression; choose a column that does"
            )
        self._scale_x(standardize)
        self._set(parameters=self._parameter_names())
        self._check_unique_fit()

    def _predict(self, params: Vector, x: Vector) -> Vector:
        return sigmoid(self.design(x) @ params)

    @cached_property
    def optimum(self) -> Vector | None:
        design, target, back = self._whitened(self.data.x, self.data.y)
        params, least_curvature = newton(design, target, self.loss, np.zeros(len(back)))
        # With no optimum, Newton's method walks out along a floor that gets ever flatter.
        return None if least_curvature < 1e-12 else back @ params

    @property
    def separable(self) -> bool:
        return self.optimum is None

    def gap(self, params: Vector) -> float:
        return Fit.gap(self, params)

    def curvature(self, params: Vector) -> Vector:
        total = np.zeros((len(params), len(params)))
        for design, target in self._blocks():
            total += (design.T * self.loss.curvatures(design @ params, target)) @ design
        return total / self.rows

    def suggested_rate(self, start: Vector, batch_size: int | None = None) -> float:
        # The loss bends most at zero, so a rate that is safe there is safe everywhere.
        return super().suggested_rate(np.zeros_like(start), batch_size)

    def is_finished(self, params: Vector) -> bool:
        return self.separable or self._is_within(params, 1e-4, 1e-4)

    def obstacle(self, params: Vector) -> Reason | None:
        return Reason.SEPARABLE if self.separable else None

    def default_start(self) -> Vector:
        return np.zeros(len(self.parameters))

    @property
    def step_budget(self) -> int:
        return 1_000 if self.separable else super().step_budget
