"""How wrong a prediction is, row by row."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

import numpy as np

from gdmath.base import FitError, Vector, check_number


@dataclass(frozen=True)
class Loss(ABC):
    """A fit's loss is the sum of `values` over its rows, or their mean if it `averages`."""

    name: str
    averages: bool = True

    @abstractmethod
    def values(self, predicted: Vector, observed: Vector) -> Vector: ...

    @abstractmethod
    def derivatives(self, predicted: Vector, observed: Vector) -> Vector:
        """Of `values`, with respect to the prediction."""

    @abstractmethod
    def curvatures(self, predicted: Vector, observed: Vector) -> Vector:
        """The second derivatives."""


@dataclass(frozen=True)
class Squared(Loss):
    factor: float = 1.0

    def values(self, predicted: Vector, observed: Vector) -> Vector:
        return self.factor * (observed - predicted) ** 2

    def derivatives(self, predicted: Vector, observed: Vector) -> Vector:
        return -2 * self.factor * (observed - predicted)

    def curvatures(self, predicted: Vector, observed: Vector) -> Vector:
        return np.full_like(predicted, 2 * self.factor)


@dataclass(frozen=True)
class Absolute(Loss):
    name: str = "mae"

    def values(self, predicted: Vector, observed: Vector) -> Vector:
        return np.abs(observed - predicted)

    def derivatives(self, predicted: Vector, observed: Vector) -> Vector:
        return np.sign(predicted - observed)

    def curvatures(self, predicted: Vector, observed: Vector) -> Vector:
        return np.zeros_like(predicted)


@dataclass(frozen=True)
class Huber(Loss):
    """Half the squared residual up to `threshold`, and a straight line beyond it."""

    name: str = "huber"
    threshold: float = 1.0

    def __post_init__(self) -> None:
        check_number(self.threshold, "Huber's threshold")

    def values(self, predicted: Vector, observed: Vector) -> Vector:
        size = np.abs(observed - predicted)
        inner = np.minimum(size, self.threshold)
        return inner * (size - inner / 2)

    def derivatives(self, predicted: Vector, observed: Vector) -> Vector:
        return np.clip(predicted - observed, -self.threshold, self.threshold)

    def curvatures(self, predicted: Vector, observed: Vector) -> Vector:
        return (np.abs(observed - predicted) <= self.threshold).astype(np.float64)


@dataclass(frozen=True)
class LogLoss(Loss):
    """Minus the log of the probability given to the true class. Predictions are log-odds."""

    name: str = "log"

    def values(self, predicted: Vector, observed: Vector) -> Vector:
        # np.logaddexp(0, against), which is five times slower.
        against = (1 - 2 * observed) * predicted
        return np.maximum(against, 0) + np.log1p(np.exp(-np.abs(against)))

    def derivatives(self, predicted: Vector, observed: Vector) -> Vector:
        # Probability minus class, written so that it keeps its digits near 1 as well as near 0.
        sign = 1 - 2 * observed
        return sign * sigmoid(sign * predicted)

    def curvatures(self, predicted: Vector, observed: Vector) -> Vector:
        return sigmoid(predicted) * sigmoid(-predicted)


def sigmoid(log_odds: Vector) -> Vector:
    # Past this the answer is 0 to within 1e-304, and the exponential would overflow.
    return 1 / (1 + np.exp(np.minimum(-log_odds, 700.0)))


LOSSES: dict[str, Loss] = {
    loss.name: loss
    for loss in (
        Squared("ssr", averages=False),
        Squared("mse"),
        Squared("half-mse", factor=0.5),
        Absolute(),
        Huber(),
        LogLoss(),
    )
}


def regression_loss(loss: str | Loss) -> Loss:
    """The loss of that name, provided that it measures residuals."""
    found = LOSSES.get(loss) if isinstance(loss, str) else loss
    if found is None or isinstance(found, LogLoss):
        names = ", ".join(name for name in LOSSES if name != "log")
        name = loss if isinstance(loss, str) else loss.name
        raise FitError(f"{name!r} is not a loss for this fit; use one of {names}")
    return found
