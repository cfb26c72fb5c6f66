"""The normal equations of a line, and a descent to compare their answer with."""

from dataclasses import dataclass

import numpy as np

from gdmath import LineFit, LogisticFit, Trace, Vector
from gdvid.planning import DATA, DESCENT, SceneRequest, Study, plan
from gdvid.planning.lines import bowl_trace, require_squares, squiggle_trace

# Relative to the sizes that went into it, a value this small is rounding.
NOISE = 1e-9
SHOWN_ROWS = 3


@dataclass(frozen=True)
class NormalEquations:
    """gram @ weights = moments, that is XᵀX W = XᵀY, in the descent's units."""

    gram: Vector
    weights: Vector
    moments: Vector
    # The first rows of X, with Y beside them.
    rows: Vector

    @classmethod
    def of(cls, fit: LineFit) -> "NormalEquations":
        x, y = fit.design(fit.data.x)[:, 1], (fit.data.y - fit.y_centre) / fit.y_scale
        sum_x, sum_xx, sum_y, sum_xy = (_total(terms) for terms in (x, x * x, y, x * y))
        # Inverting XᵀX would lose twice as many digits as the fit's own solution does.
        effects = np.abs(fit.best) * [1, np.ptp(x)]
        return cls(
            np.array([[fit.rows, sum_x], [sum_x, sum_xx]]),
            np.where(effects > NOISE * np.abs(y).max(), fit.best, 0.0),
            np.array([sum_y, sum_xy]),
            np.column_stack([np.ones(fit.rows), x, y])[:SHOWN_ROWS],
        )


def _total(terms: Vector) -> float:
    total = float(terms.sum())
    return total if abs(total) > NOISE * np.abs(terms).sum() else 0.0


@dataclass(frozen=True)
class LeastSquaresStudy(Study[LineFit]):
    normal: NormalEquations
    # A fit that no formula gives.
    squiggle: Trace[LogisticFit]


@plan(*DATA, *DESCENT, "standardize")
def least_squares(request: SceneRequest) -> LeastSquaresStudy:
    require_squares(request)
    trace = bowl_trace(request)
    return LeastSquaresStudy(trace, NormalEquations.of(trace.problem), squiggle_trace(request))
