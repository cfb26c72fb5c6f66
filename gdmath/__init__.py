"""Gradient descent that records every step and says truthfully how it ended. NumPy only."""

from gdmath.automatic import solve
from gdmath.base import FitError, Indices, Vector
from gdmath.batches import MiniBatches
from gdmath.dataset import (
    THREE_POINTS,
    Dataset,
    synthetic_classes,
    synthetic_clusters,
    synthetic_line,
)
from gdmath.descent import descend
from gdmath.fit import Fit
from gdmath.linear import LinearFit
from gdmath.lines import (
    InterceptFit,
    LineFit,
    PolynomialFit,
    held_slope,
    least_squares,
    low_start,
    needs_standardizing,
)
from gdmath.logistic import LogisticFit
from gdmath.losses import LOSSES, Huber, Loss
from gdmath.optimizers import (
    OPTIMIZERS,
    AdaGrad,
    Adam,
    Momentum,
    Nesterov,
    Optimizer,
    Plain,
    RMSProp,
)
from gdmath.outcomes import Outcome, Reason
from gdmath.problem import Problem
from gdmath.rounding import round_down, round_up
from gdmath.trace import MAX_STEPS, Limits, Step, Trace

__all__ = [
    "LOSSES",
    "MAX_STEPS",
    "OPTIMIZERS",
    "THREE_POINTS",
    "AdaGrad",
    "Adam",
    "Dataset",
    "Fit",
    "FitError",
    "Huber",
    "Indices",
    "InterceptFit",
    "Limits",
    "LineFit",
    "LinearFit",
    "LogisticFit",
    "Loss",
    "MiniBatches",
    "Momentum",
    "Nesterov",
    "Optimizer",
    "Outcome",
    "Plain",
    "PolynomialFit",
    "Problem",
    "RMSProp",
    "Reason",
    "Step",
    "Trace",
    "Vector",
    "descend",
    "held_slope",
    "least_squares",
    "low_start",
    "needs_standardizing",
    "round_down",
    "round_up",
    "solve",
    "synthetic_classes",
    "synthetic_clusters",
    "synthetic_line",
]
