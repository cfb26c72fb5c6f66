"""Recording a training loop of your own."""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from gdmath.base import FitError, Vector, check_count, frozen_array
from gdmath.descent import MAX_RECORDED_VALUES
from gdmath.outcomes import Outcome, Reason
from gdmath.replay import (
    NO_GRADIENT,
    RecordedOptimizer,
    RecordedProblem,
    choose,
    default_names,
    recorded_step,
)
from gdmath.steps import MAX_STEPS, Limits
from gdmath.trace import RecordedTrace, Trace
from gdmath.verdict import OVERFLOW


class Recorder:
    """Call `record` at each point of a run; the steps are the moves between those points.

    `objective` is needed only by `callback`, for SciPy methods that do not report the loss.
    """

    def __init__(
        self,
        parameters: Sequence[str] | None = None,
        *,
        loss: str = "loss",
        learning_rate: float | None = None,
        optimizer: str = "unknown",
        objective: Callable[[Vector], Any] | None = None,
    ) -> None:
        self._names = None if parameters is None else [str(name) for name in parameters]
        self._loss_name = loss
        self._optimizer = RecordedOptimizer(optimizer, learning_rate)
        self._objective = objective
        self._points: list[tuple[Vector, float, Vector]] = []
        self._has_overflowed = False

    def __len__(self) -> int:
        return len(self._points)

    def record(self, params: Any, loss: Any, gradient: Any = None) -> None:
        """Copy the values before a move: numbers, arrays, tensors, or lists or dicts of them.

        The record ends, as diverged, at the first value that is not finite.
        """
        if self._has_overflowed:
            return
        point, value = _flatten(params, "params"), _flatten(loss, "the loss")
        slope = NO_GRADIENT if gradient is None else _flatten(gradient, "the gradient")
        self._check_sizes(len(point), len(value), len(slope))
        if all((np.abs(part) < OVERFLOW).all() for part in (point, value, slope)):
            self._points.append((point, float(value[0]), slope))
        else:
            self._has_overflowed = True

    def _check_sizes(self, params: int, losses: int, slopes: int) -> None:
        expected = len(self._points[0][0]) if self._points else len(self._names or ()) or params
        if params != expected or params == 0:
            raise FitError(f"got {params} parameter(s), not {expected or 'some'}; record them all")
        if losses != 1:
            raise FitError(f"the loss has {losses} values; record their sum or mean")
        if slopes not in (0, params):
            raise FitError(f"the gradient has {slopes} value(s); give one for each of {params}")
        most = min(MAX_STEPS, MAX_RECORDED_VALUES // params)
        check_count(len(self._points), "the number of recorded steps", least=0, most=most)

    def callback(self, intermediate_result: Any) -> None:
        """For `scipy.optimize.minimize(..., callback=recorder.callback)`."""
        # SciPy passes its full result only to a parameter with exactly this name.
        if hasattr(intermediate_result, "fun"):
            self.record(intermediate_result.x, intermediate_result.fun)
        elif self._objective is not None:
            self.record(intermediate_result, self._objective(intermediate_result))
        else:
            raise FitError("this method does not report the loss; use Recorder(objective=f)")

    def trace(self, outcome: Outcome | str | None = None) -> Trace:
        """The run so far. With no optimum to check against, `converged` is yours to claim."""
        points = self._points
        if len(points) < 2:
            raise FitError(f"{len(points)} finite point(s) were recorded; a trace needs two")
        has_gradients = all(gradient.size for _, _, gradient in points[:-1])
        rate = self._optimizer.learning_rate
        steps = tuple(
            recorded_step(
                index,
                params,
                loss,
                gradient if has_gradients else NO_GRADIENT,
                params - points[index + 1][0],
                rate,
            )
            for index, (params, loss, gradient) in enumerate(points[:-1])
        )
        first_loss, (end, final_loss, _) = points[0][1], points[-1]
        has_grown = first_loss != 0 and final_loss - first_loss > 100 * abs(first_loss)
        seen = Outcome.DIVERGED if self._has_overflowed or has_grown else Outcome.MAX_STEPS
        return RecordedTrace(
            RecordedProblem(self._names or default_names(len(end)), self._loss_name),
            self._optimizer,
            steps,
            seen if outcome is None else choose(Outcome, outcome, "the outcome"),
            Reason.RECORDED,
            Limits(0.0, len(steps)),
            stated_final_loss=final_loss,
            stated_result=end,
        )

    def as_dict(self, outcome: Outcome | str | None = None) -> dict[str, Any]:
        return self.trace(outcome).as_dict()

    def to_json(self, outcome: Outcome | str | None = None) -> str:
        return json.dumps(self.as_dict(outcome), allow_nan=False)


def _flatten(values: Any, what: str) -> Vector:
    """A copy, since loops update their parameters in place."""
    if values is None:
        raise FitError(f"{what} holds None; record after the gradients are computed")
    if hasattr(values, "detach"):
        values = values.detach().cpu().double().numpy()
    elif isinstance(values, Mapping):
        values = list(values.values())
    if isinstance(values, Iterable) and not (hasattr(values, "shape") or isinstance(values, str)):
        parts = list(values)
        if not all(isinstance(part, int | float) for part in parts):
            return np.concatenate([_flatten(part, what) for part in parts])
        values = parts
    return frozen_array(values, what).flatten()
