"""Gradient descent that records every step and says truthfully how it ended. NumPy only."""

from gdmath.automatic import solve
from gdmath.base import FitError, Indices, Vector
from gdmath.batches import MiniBatches
from gdmath.curves import CurveFit
from gdmath.dataset import (
    THREE_POINTS,
    Dataset,
    synthetic_classes,
    synthetic_clusters,
    synthetic_line,
)
from gdmath.descent import descend
from gdmath.fit import Fit
from gdmath.formula import Formula
from gdmath.landscape import Landscape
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
from gdmath.projection import Projection, project
from gdmath.recorder import Recorder
from gdmath.rounding import round_down, round_up, round_within
from gdmath.steps import MAX_STEPS, Limits, Step
from gdmath.trace import Trace
from gdmath.tsne import TSNE_SAMPLE, Embedding, embed

__all__ = [
    "LOSSES",
    "MAX_STEPS",
    "OPTIMIZERS",
    "THREE_POINTS",
    "TSNE_SAMPLE",
    "AdaGrad",
    "Adam",
    "CurveFit",
    "Dataset",
    "Embedding",
    "Fit",
    "FitError",
    "Formula",
    "Huber",
    "Indices",
    "InterceptFit",
    "Landscape",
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
    "Projection",
    "RMSProp",
    "Reason",
    "Recorder",
    "Step",
    "Trace",
    "Vector",
    "descend",
    "embed",
    "held_slope",
    "least_squares",
    "low_start",
    "needs_standardizing",
    "project",
    "round_down",
    "round_up",
    "round_within",
    "solve",
    "synthetic_classes",
    "synthetic_clusters",
    "synthetic_line",
]
