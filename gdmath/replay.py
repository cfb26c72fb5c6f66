"""Traces of runs made elsewhere, and reading them from plain data."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from gdmath.base import FitError, Indices, Vector, check_count, check_number, frozen_array
from gdmath.optimizers import Optimizer
from gdmath.outcomes import Outcome, Reason
from gdmath.problem import Problem
from gdmath.steps import MAX_STEPS, Limits, Step
from gdmath.verdict import OVERFLOW

FORMAT = 1
NO_GRADIENT = frozen_array([], "nothing")
Choice = TypeVar("Choice", bound=StrEnum)
_ONLY_A_RECORD = "a recorded run knows only the points it visited; use its steps and path_losses"


class RecordedProblem(Problem):
    """What a record says of its problem. It cannot be evaluated."""

    def __init__(
        self,
        parameters: Sequence[str],
        loss_name: str,
        rows: int = 0,
        rows_dropped: int = 0,
        standardized: bool = False,
    ) -> None:
        self._set(parameters=tuple(parameters), loss_name=loss_name, standardized=standardized)
        self._set(rows=rows, rows_dropped=rows_dropped)

    def evaluate(self, params: ArrayLike, batch: Indices | None = None) -> tuple[float, Vector]:
        raise FitError(_ONLY_A_RECORD)

    def is_solved(self, params: Vector) -> bool:
        raise FitError(_ONLY_A_RECORD)


@dataclass(frozen=True, init=False)
class RecordedOptimizer(Optimizer):
    """A name and a rate, which is NaN if the record gave none."""

    def __init__(self, name: str, learning_rate: float | None) -> None:
        if learning_rate is not None:
            check_number(learning_rate, "the learning rate")
        rate = math.nan if learning_rate is None else float(learning_rate)
        vars(self).update(name=name, learning_rate=rate)

    def direction(self, gradient: Vector, state: None) -> tuple[Vector, None]:
        raise FitError(_ONLY_A_RECORD)


def recorded_step(
    index: int, params: Vector, loss: float, gradient: Vector, size: Vector, rate: float
) -> Step:
    """Without a known rate, the direction is the step itself, at a rate of 1."""
    if math.isnan(rate):
        return Step(index, params, loss, gradient, size, 1.0, None, size)
    with np.errstate(all="ignore"):
        return Step(index, params, loss, gradient, size, rate, None, size / rate)


def choose(kind: type[Choice], value: object, what: str) -> Choice:
    if not isinstance(value, str) or value not in list(kind):
        raise FitError(f"{what} is {str(value)[:40]!r}; use one of {', '.join(kind)}")
    return kind(value)


def read_fields(record: object) -> dict[str, Any]:
    """Those of a `RecordedTrace`."""
    if not isinstance(record, Mapping):
        raise FitError("a trace is a JSON object with 'steps'; write one with gdmath.Recorder")
    version = _count(record, "format", 1)
    if version > FORMAT:
        raise FitError(f"the trace has format {version}, newer than {FORMAT}; upgrade gdvid")
    decay = _number(record, "decay") or 0.0
    check_number(decay, "the trace's 'decay'", zero_allowed=True)
    name = _typed(record, "optimizer", str, "unknown")
    optimizer = RecordedOptimizer(name, _number(record, "learning_rate"))
    steps = _read_steps(record.get("steps"), optimizer.learning_rate, decay)
    count = len(steps[0].params)
    names = _typed(record, "parameters", list, default_names(count))
    if len(names) != count or not all(isinstance(name, str) for name in names):
        raise FitError(f"the trace's 'parameters' must be {count} name(s), one for each value")
    problem = RecordedProblem(
        names,
        _typed(record, "loss", str, "loss"),
        _count(record, "rows", 0),
        _count(record, "rows_dropped", 0),
        _typed(record, "standardized", bool, False),
    )
    final_loss = _number(record, "final_loss")
    result, optimum = (
        None if record.get(key) is None else _vector(record[key], count, f"the trace's {key!r}")
        for key in ("result", "optimum")
    )
    return {
        "problem": problem,
        "optimizer": optimizer,
        "steps": steps,
        "outcome": choose(Outcome, record.get("outcome", "max_steps"), "the trace's 'outcome'"),
        "reason": choose(Reason, record.get("reason", "recorded"), "the trace's 'reason'"),
        "limits": Limits(
            _number(record, "min_step") or 0.0, _count(record, "max_steps", len(steps))
        ),
        "batch_size": _count(record, "batch_size", 0) or None,
        "decay": decay,
        "stated_final_loss": math.nan if final_loss is None else final_loss,
        "stated_result": steps[-1].new_params if result is None else result,
        "stated_optimum": optimum,
        "stated_stable_rate": _number(record, "stable_rate"),
    }


def default_names(count: int) -> list[str]:
    return [f"w{number + 1}" for number in range(count)]


def _read_steps(entries: object, rate: float, decay: float) -> tuple[Step, ...]:
    if not isinstance(entries, list) or not entries:
        raise FitError("the trace has no 'steps'; it needs a list of at least one")
    check_count(len(entries), "the number of steps", most=MAX_STEPS)
    steps: list[Step] = []
    for index, entry in enumerate(entries):
        where = f"step {index + 1}'s"
        if not isinstance(entry, Mapping) or (loss := _number(entry, "loss", where)) is None:
            raise FitError(f"step {index + 1} must be an object with params, loss and step_size")
        count = len(steps[0].params) if steps else None
        params = _vector(entry.get("params"), count, f"{where} 'params'")
        size = _vector(entry.get("step_size"), len(params), f"{where} 'step_size'")
        gradient = NO_GRADIENT
        if entry.get("gradient") is not None:
            gradient = _vector(entry["gradient"], len(params), f"{where} 'gradient'")
        if steps and len(gradient) != len(steps[0].gradient):
            raise FitError(f"{where} 'gradient' differs from step 1's: give it always or never")
        steps.append(recorded_step(index, params, loss, gradient, size, rate / (1 + decay * index)))
    return tuple(steps)


def _vector(values: Any, count: int | None, what: str) -> Vector:
    is_numbers = isinstance(values, list) and values and set(map(type, values)) <= {int, float}
    if is_numbers and count in (None, len(values)):
        vector = frozen_array(values, what)
        if np.abs(vector).max() < 1e6 * OVERFLOW:
            return vector
    raise FitError(f"{what} must be a list of {count or 'one or more'} finite number(s)")


def _number(record: Mapping[str, Any], key: str, owner: str = "the trace's") -> float | None:
    value = record.get(key)
    if value is None:
        return None
    if isinstance(value, bool) or not isinstance(value, int | float) or not abs(value) < 1e308:
        raise FitError(f"{owner} {key!r} must be a finite number, not {str(value)[:40]!r}")
    return float(value)


def _count(record: Mapping[str, Any], key: str, default: int) -> int:
    value = _typed(record, key, int, default)
    check_count(value, f"the trace's {key!r}", least=min(default, 1))
    return int(value)


def _typed(record: Mapping[str, Any], key: str, kind: type, default: Any) -> Any:
    value = record.get(key)
    if value is not None and type(value) is not kind:
        wanted = {int: "a whole number", str: "text", list: "a list", bool: "true or false"}[kind]
        raise FitError(f"the trace's {key!r} must be {wanted}, not {str(value)[:40]!r}")
    return default if value is None else value
