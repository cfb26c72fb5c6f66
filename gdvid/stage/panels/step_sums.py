"""The arithmetic of a step."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from gdmath import Landscape, Step, Trace
from gdvid.equations import EQUALS, TIMES, Equation, Term, settle
from gdvid.numbers import MINUS, by_hand
from gdvid.stage.panels.names import direction_label

LINE_LABELS = "label.{}_intercept", "label.{}_slope"
FUNCTION_LABELS = "label.{}_across", "label.{}_up"


def update_sum(label: str, old: float, step: Step, direction: Term, new: float) -> Equation:
    """Old − learning rate × direction = new. `label` is a script key with {} for old or new."""
    before, after = Term(label.format("old"), old, "model"), Term(label.format("new"), new, "model")
    rate = rate_term(step, "label.rate_short")
    return Equation.of(before, MINUS, rate, TIMES, direction, EQUALS, after)


def finest_change(trace: Trace) -> float:
    """The last steps of a long run are too small to be worth their digits."""
    whole = float(np.abs(trace.path[-1] - trace.path[0]).max())
    return min(whole / 1000, float(np.abs(trace.steps[0].size).max()))


def labels_of(trace: Trace) -> Sequence[str]:
    if isinstance(trace.problem, Landscape):
        return FUNCTION_LABELS
    return LINE_LABELS if trace.parameters[0] == "intercept" else ("label.{}_value",) * 2


def as_by_hand(trace: Trace, equation: Equation) -> Equation:
    """A function is an exercise, so its numbers stay exact for as long as they are short."""
    if not isinstance(trace.problem, Landscape):
        return equation
    terms = (replace(term, digits=by_hand(term.value).digits) for term in equation.terms)
    return replace(equation, terms=tuple(terms))


def updates(trace: Trace, step: Step) -> list[Equation]:
    """A sum for each of the first two parameters."""
    plain = "label.gradient" if step.batch is None else "label.batch_gradient"
    equations = []
    for index, label in enumerate(labels_of(trace)[: len(step.params)]):
        direction = Term(direction_label(trace, plain), step.direction[index], "gradient")
        update = update_sum(label, step.params[index], step, direction, step.new_params[index])
        equations.append(as_by_hand(trace, update))
    return settle(*equations, finest=finest_change(trace))


def rate_term(step: Step, label: str = "label.rate") -> Term:
    return Term(label, float(step.rate), "rate")
