"""Ways to turn a gradient into a step. For each of them, step size = learning rate x direction."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np

from gdmath.base import FitError, Vector, check_number

MAX_RATE = 1e60


@dataclass(frozen=True)
class Optimizer(ABC):
    learning_rate: float

    name: ClassVar[str]
    settings: ClassVar[Mapping[str, str]] = {}
    """The field that each of `momentum` and `beta2` sets, if it takes them."""
    stride: ClassVar[float | None] = None
    """If a step is about as long as the rate, whatever the gradient: a good rate per journey."""
    settling_decay: ClassVar[float] = 0.0
    """If its steps never shrink by themselves: the decay that goes with an automatic rate."""

    def __post_init__(self) -> None:
        check_number(self.learning_rate, "the learning rate")
        if self.learning_rate > MAX_RATE:
            raise FitError(f"the learning rate is past the limit of {MAX_RATE:g}; lower it")
        for name, value in vars(self).items():
            if name.endswith("memory") and not 0 <= value < 1:
                raise FitError(f"{name} must be at least 0 and below 1, not {value}")

    def init(self, params: Vector) -> Any:
        return np.zeros_like(params)

    @abstractmethod
    def direction(self, gradient: Vector, state: Any) -> tuple[Vector, Any]: ...

    def step(self, gradient: Vector, state: Any) -> tuple[Vector, Any]:
        direction, state = self.direction(gradient, state)
        return self.learning_rate * direction, state

    @property
    def stability(self) -> float | None:
        """Its stable rate on a quadratic loss over plain descent's; None if it cannot blow up."""
        return None


@dataclass(frozen=True)
class Plain(Optimizer):
    """Step size = gradient x learning rate."""

    name = "plain"

    def init(self, params: Vector) -> None:
        return None

    def direction(self, gradient: Vector, state: None) -> tuple[Vector, None]:
        return gradient, state

    @property
    def stability(self) -> float:
        return 1.0


@dataclass(frozen=True)
class Momentum(Optimizer):
    """Polyak's heavy ball: velocity = memory x velocity + gradient."""

    name = "momentum"
    settings: ClassVar[Mapping[str, str]] = {"momentum": "memory"}
    memory: float = 0.9

    def direction(self, gradient: Vector, state: Vector) -> tuple[Vector, Vector]:
        velocity = self.memory * state + gradient
        return velocity, velocity

    @property
    def stability(self) -> float:
        return 1 + self.memory


@dataclass(frozen=True)
class Nesterov(Optimizer):
    """Momentum that looks ahead. The parameters are the look-ahead point, as in PyTorch."""

    name = "nesterov"
    settings: ClassVar[Mapping[str, str]] = {"momentum": "memory"}
    memory: float = 0.9

    def direction(self, gradient: Vector, state: Vector) -> tuple[Vector, Vector]:
        velocity = self.memory * state + gradient
        return gradient + self.memory * velocity, velocity

    @property
    def stability(self) -> float:
        return (1 + self.memory) / (1 + 2 * self.memory)


@dataclass(frozen=True)
class AdaGrad(Optimizer):
    """Each gradient is divided by the root of the sum of its squares so far."""

    name = "adagrad"
    stride = 0.5
    epsilon: float = 1e-8

    def direction(self, gradient: Vector, state: Vector) -> tuple[Vector, Vector]:
        squares = state + gradient**2
        return gradient / (np.sqrt(squares) + self.epsilon), squares


@dataclass(frozen=True)
class RMSProp(Optimizer):
    """Each gradient is divided by the root of a running mean of its squares."""

    name = "rmsprop"
    settings: ClassVar[Mapping[str, str]] = {"beta2": "memory"}
    stride = 0.1
    settling_decay = 0.02
    memory: float = 0.9
    epsilon: float = 1e-8

    def direction(self, gradient: Vector, state: Vector) -> tuple[Vector, Vector]:
        mean_square = self.memory * state + (1 - self.memory) * gradient**2
        return gradient / (np.sqrt(mean_square) + self.epsilon), mean_square


AdamState = tuple[int, Vector, Vector]


@dataclass(frozen=True)
class Adam(Optimizer):
    """A running mean of gradients over the root of one of their squares, both unbiased."""

    name = "adam"
    settings: ClassVar[Mapping[str, str]] = {"momentum": "memory", "beta2": "square_memory"}
    stride = 0.2
    memory: float = 0.9
    square_memory: float = 0.999
    epsilon: float = 1e-8

    def init(self, params: Vector) -> AdamState:
        return 0, np.zeros_like(params), np.zeros_like(params)

    def direction(self, gradient: Vector, state: AdamState) -> tuple[Vector, AdamState]:
        count = state[0] + 1
        mean = self.memory * state[1] + (1 - self.memory) * gradient
        mean_square = self.square_memory * state[2] + (1 - self.square_memory) * gradient**2
        size = np.sqrt(mean_square / (1 - self.square_memory**count))
        return mean / (1 - self.memory**count) / (size + self.epsilon), (count, mean, mean_square)


OPTIMIZERS: dict[str, type[Optimizer]] = {
    "plain": Plain,
    "momentum": Momentum,
    "nesterov": Nesterov,
    "adagrad": AdaGrad,
    "rmsprop": RMSProp,
    "adam": Adam,
}
