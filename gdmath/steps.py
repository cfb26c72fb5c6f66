"""One step of a run, and the limits that end it."""

from dataclasses import dataclass

from gdmath.base import Indices, Vector, check_count, check_number

MAX_STEPS = 1_000_000


@dataclass(frozen=True)
class Limits:
    """Stop after a step whose every part is below `min_step`, or after `max_steps` steps."""

    min_step: float = 0.001
    max_steps: int = 1000

    def __post_init__(self) -> None:
        check_number(self.min_step, "the minimum step", zero_allowed=True)
        check_count(self.max_steps, "the step limit", most=MAX_STEPS)


@dataclass(frozen=True, eq=False, slots=True)
class Step:
    """The values before a move, and the move: size = rate x direction. `index` counts from 0."""

    index: int
    params: Vector
    loss: float
    gradient: Vector
    size: Vector
    rate: float
    batch: Indices | None
    direction: Vector

    @property
    def new_params(self) -> Vector:
        return self.params - self.size
