"""The normal equations of a line, and a descent to compare their answer with."""

from dataclasses import dataclass

import numpy as np

from gdmath import Dataset, Fit, LogisticFit, Trace, Vector, solve, synthetic_classes
from gdmath import least_squares as exact_fit
from gdvid.brief import Study
from gdvid.plans import DATA, DESCENT, Request, plan
from gdvid.plans.lines import line_run, require_squares

# Relative to the sizes that went into it, a value this small is rounding.
NOISE = 1e-12


@dataclass(frozen=True)
class NormalEquations:
    """gram @ weights = moments, that is XᵀX W = XᵀY, in the user's units."""

    gram: Vector
    weights: Vector
    moments: Vector

    @classmethod
    def of(cls, data: Dataset) -> "NormalEquations":
        x, y = data.x[:, 0], data.y
        sum_x, sum_xx, sum_y, sum_xy = (_total(terms) for terms in (x, x * x, y, x * y))
        # Inverting XᵀX would lose twice as many digits as this does.
        weights = exact_fit(data)
        effects = np.abs(weights) * [1, np.ptp(x)]
        return cls(
            np.array([[data.rows, sum_x], [sum_x, sum_xx]]),
            np.where(effects > NOISE * np.abs(y).max(), weights, 0.0),
            np.array([sum_y, sum_xy]),
        )


def _total(terms: Vector) -> float:
    total = float(terms.sum())
    return total if abs(total) > NOISE * np.abs(terms).sum() else 0.0


@dataclass(frozen=True)
class LeastSquaresStudy(Study):
    normal: NormalEquations
    # A fit that no formula gives.
    squiggle: Trace


def squiggle_trace(request: Request) -> Trace:
    return solve(LogisticFit(request.example(synthetic_classes()), standardize=True))


@plan(*DATA, *DESCENT, "standardize")
def least_squares(request: Request) -> LeastSquaresStudy:
    require_squares(request)
    trace = line_run.make(request).trace
    assert isinstance(trace.problem, Fit)
    return LeastSquaresStudy(trace, NormalEquations.of(trace.problem.data), squiggle_trace(request))
