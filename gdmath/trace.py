"""The record of a run: every step, and how it ended."""

from dataclasses import dataclass
from functools import cached_property
from html import escape
from typing import Any, Generic

import numpy as np

from gdmath.base import FitError, Vector, frozen_array
from gdmath.optimizers import Optimizer
from gdmath.outcomes import Outcome, Reason
from gdmath.problem import P
from gdmath.replay import FORMAT, read_fields
from gdmath.steps import Limits, Step


@dataclass(frozen=True, eq=False, repr=False)
class Trace(Generic[P]):
    """Steps and paths are in descent units; `result` and `optimum` are in the user's."""

    problem: P
    optimizer: Optimizer
    steps: tuple[Step, ...]
    outcome: Outcome
    reason: Reason
    limits: Limits
    batch_size: int | None = None
    decay: float = 0.0

    @property
    def parameters(self) -> tuple[str, ...]:
        return self.problem.parameters

    @property
    def learning_rate(self) -> float:
        return self.optimizer.learning_rate

    @property
    def has_learning_rate(self) -> bool:
        """False only for a recorded run that gave none; `learning_rate` is then NaN."""
        return bool(np.isfinite(self.learning_rate))

    @property
    def has_gradients(self) -> bool:
        """False only for a recorded run that gave none; each step's gradient is then empty."""
        return self.steps[0].gradient.size > 0

    @property
    def stable_rate(self) -> float | None:
        """The full-batch stable limit for this run's optimizer, where there is one."""
        plain, stability = self.problem.stable_rate, self.optimizer.stability
        return None if plain is None or stability is None else plain * stability

    @property
    def stable_limit(self) -> float:
        """The stable rate, for code that cannot do without one."""
        if (rate := self.stable_rate) is None:
            raise FitError("only plain descent or momentum on a squared loss has a stable limit")
        return rate

    @cached_property
    def path(self) -> Vector:
        points = [*(step.params for step in self.steps), self.steps[-1].new_params]
        return frozen_array(points, "the path")

    @cached_property
    def path_losses(self) -> Vector:
        """The whole table's loss along the path. Only the last can be other than finite."""
        if self.steps[0].batch is not None:
            return self.problem.losses(self.path)
        return frozen_array([*(step.loss for step in self.steps), self.final_loss], "the losses")

    @property
    def final_loss(self) -> float:
        return float(self.problem.losses(self.steps[-1].new_params))

    @property
    def result(self) -> Vector:
        return self.problem.to_user(self.steps[-1].new_params)

    @property
    def optimum(self) -> Vector | None:
        best = self.problem.optimum
        return None if best is None else self.problem.to_user(best)

    @property
    def zigzags(self) -> bool:
        """Whether most of the first steps turn back on the one before."""
        sizes = np.array([step.size for step in self.steps[:11]])
        sizes = sizes / (np.abs(sizes).max() or 1.0)
        reversals = (sizes[1:] * sizes[:-1]).sum(axis=1) < 0
        # What is left after a step that lands at once is rounding, and has no direction.
        visible = np.abs(sizes[1:]).max(axis=1) > 1e-4 * np.abs(sizes[:-1]).max(axis=1)
        return bool(2 * (reversals & visible).sum() > len(reversals))

    @staticmethod
    def from_dict(record: object) -> "Trace":
        """Read back what `as_dict` wrote. The result's problem cannot be evaluated."""
        return RecordedTrace(**read_fields(record))

    def as_dict(self) -> dict[str, Any]:
        """Plain data for strict JSON: no NaN and no infinity."""
        optimum = self.optimum
        return {
            "format": FORMAT,
            "parameters": list(self.parameters),
            "rows": self.problem.rows,
            "rows_dropped": self.problem.rows_dropped,
            "loss": self.problem.loss_name,
            "learning_rate": _finite(self.learning_rate),
            "standardized": self.problem.standardized,
            "optimizer": self.optimizer.name,
            "batch_size": self.batch_size,
            "decay": float(self.decay),
            "min_step": float(self.limits.min_step),
            "max_steps": int(self.limits.max_steps),
            "stable_rate": self.stable_rate,
            "steps": [
                {
                    "params": step.params.tolist(),
                    "loss": step.loss,
                    "gradient": step.gradient.tolist() or None,
                    "step_size": step.size.tolist(),
                }
                for step in self.steps
            ],
            "final_loss": _finite(self.final_loss),
            "outcome": self.outcome.value,
            "reason": self.reason.value,
            "result": self.result.tolist(),
            "optimum": None if optimum is None else optimum.tolist(),
        }

    def __repr__(self) -> str:
        return (
            f"<Trace: {self.outcome} ({self.reason}) after {len(self.steps):,} step(s) "
            f"at {_numbers(self.result)}>"
        )

    def _repr_html_(self) -> str:
        names = ", ".join(self.parameters[:_SHOWN]) + ", …" * (len(self.parameters) > _SHOWN)
        is_long = len(self.steps) > 20
        rows = [_html_step(step) for step in self.steps[: 10 if is_long else None]]
        if is_long:
            rows += [_html_row("td", *"⋮" * 5), *map(_html_step, self.steps[-5:])]
        header = _html_row("th", "step", names, self.problem.loss_name, "gradient", "step size")
        caption = escape(repr(self)[1:-1])
        return f"<table><caption>{caption}</caption>{header}{''.join(rows)}</table>"


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class RecordedTrace(Trace):
    """A trace that repeats what its record states, where a live one would ask its problem."""

    stated_final_loss: float
    stated_result: Vector
    stated_optimum: Vector | None = None
    stated_stable_rate: float | None = None

    @property
    def final_loss(self) -> float:
        return self.stated_final_loss

    @property
    def result(self) -> Vector:
        return self.stated_result

    @property
    def optimum(self) -> Vector | None:
        return self.stated_optimum

    @property
    def stable_rate(self) -> float | None:
        return self.stated_stable_rate


_SHOWN = 6


def _finite(value: float) -> float | None:
    return float(value) if np.isfinite(value) else None


def _numbers(values: Vector) -> str:
    return ", ".join(f"{value:.6g}" for value in values[:_SHOWN]) + ", …" * (len(values) > _SHOWN)


def _html_row(tag: str, *cells: str) -> str:
    return "<tr>" + "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in cells) + "</tr>"


def _html_step(step: Step) -> str:
    cells = _numbers(step.params), f"{step.loss:.6g}", _numbers(step.gradient), _numbers(step.size)
    return _html_row("td", str(step.index + 1), *cells)
