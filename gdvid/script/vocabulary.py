"""The values that any line of the script may use, taken from a scene's main run."""

import textwrap

from gdmath import Fit, InterceptFit, Landscape, Trace
from gdvid.numbers import exactly
from gdvid.script import Script

LONGEST_NAME = 32
# The script spells out no symbol, so these are all that a line knows of the notation.
SYMBOLS = {
    "intercept_symbol": "c",
    "slope_symbol": "m",
    "rate_symbol": "λ",
    "loss_symbol": "L",
    "run_symbol": "Δ",
    "step_symbol": "k",
    "residual_symbol": "e",
    "direction_symbol": "d",
    "rows_symbol": "N",
    "input_symbol": "x",
    "output_symbol": "y",
    "inputs_symbol": "X",
    "outputs_symbol": "Y",
    "weights_symbol": "W",
}


def short_name(name: str) -> str:
    """A column's name, cut to a length that leaves a caption room."""
    name = " ".join(name.split())
    return name if len(name) <= LONGEST_NAME else textwrap.wrap(name, LONGEST_NAME - 1)[0] + "…"


def vocabulary(trace: Trace, script: Script) -> dict[str, object]:
    problem = trace.problem
    loss = problem.loss_name if f"loss.{problem.loss_name}" in script else "function"
    values: dict[str, object] = {
        **SYMBOLS,
        "loss": script.say(f"loss.{loss}"),
        "loss_name": script.say(f"loss_name.{loss}"),
        "rows": problem.rows,
        "steps": len(trace.steps),
    }
    if trace.has_learning_rate:
        values["rate"] = exactly(trace.learning_rate)
    if isinstance(problem, Fit):
        values |= {"x": short_name(problem.data.x_names[0]), "y": short_name(problem.data.y_name)}
    if isinstance(problem, InterceptFit):
        values["held_slope"] = exactly(problem.slope)
    if isinstance(problem, Landscape):
        values |= dict(zip(("across", "up"), map(short_name, problem.parameters), strict=False))
    return values
