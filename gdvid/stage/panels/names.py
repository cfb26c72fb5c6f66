"""How a run's quantities are named and written on screen."""

from functools import lru_cache

import numpy as np

from gdmath import Dataset, Fit, InterceptFit, Problem, Trace, Vector
from gdvid.numbers import Number, resolving
from gdvid.script import Words
from gdvid.stage.element import Element, Note, Stage


def in_descent_units(stage: Stage, problem: Problem, name: Words | str) -> Words | str:
    return stage.say("label.standardized", name=name) if problem.standardized else name


def parameter_name(stage: Stage, problem: Problem, index: int) -> Words | str:
    name = problem.parameters[index]
    is_of_a_line = isinstance(problem, Fit) and name in ("intercept", "slope")
    return stage.say(f"axis.{name}") if is_of_a_line else name


def parameter_axis_name(stage: Stage, problem: Problem, index: int) -> Words | str:
    return in_descent_units(stage, problem, parameter_name(stage, problem, index))


def loss_axis_name(stage: Stage, problem: Problem, *, short: bool = False) -> Words | str:
    name = stage.values["loss" if short or problem.standardized else "loss_name"]
    assert isinstance(name, Words)
    return in_descent_units(stage, problem, name)


@lru_cache(maxsize=4)
def _few_rows(fit: Fit) -> Dataset:
    return fit.data.sample(50)


def line_numbers(fit: Fit, params: Vector) -> tuple[Number, Number]:
    """A line's intercept and slope in the user's units, with digits enough to redraw it."""
    user = fit.to_user(params)
    slope = fit.slope if isinstance(fit, InterceptFit) else float(user[1])
    sample = _few_rows(fit)
    reach = float(np.abs(sample.x).max()) or 1.0
    # A line that is far from the data needs no more digits than say how far.
    miss = float(np.abs(fit.residuals(params, sample)).min())
    scale = 10 * max(fit.y_spread, miss)
    return resolving(user[0], scale), resolving(slope, scale / reach)


def line_equation(stage: Stage, fit: Fit, params: Vector) -> Words:
    intercept, slope = line_numbers(fit, params)
    size = Number(abs(slope.value), slope.digits)
    x = stage.say("label.days") if fit.data.x_is_date else stage.values["x"]
    return stage.say(
        "line", intercept=intercept, sign="−" if slope.value < 0 else "+", slope=size, x=x
    )


def direction_label(trace: Trace, plain: str = "label.gradient") -> str:
    """The script key for what the learning rate multiplies."""
    return plain if trace.optimizer.name == "plain" else f"direction.{trace.optimizer.name}"


def sample_note(parent: Element, data: Dataset, shown: int) -> Note:
    """Says that the rows are synthetic, or that only some are drawn, if either is so."""
    if shown == data.rows:
        return Note(parent, parent.stage.say("label.synthetic") if data.synthetic else "")
    key = "label.sample_synthetic" if data.synthetic else "label.sample"
    return Note(parent, parent.stage.say(key, shown=shown, rows=data.rows))


def coloured(words: Words | str, role: str) -> Words:
    return Words(((str(words), role),))
