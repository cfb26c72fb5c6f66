"""What the scenes that descend a formula share."""

from gdmath import Landscape, Trace
from gdvid.inputs.formulas import parse_formula
from gdvid.planning import DESCENT, SceneRequest, Unsuited
from gdvid.script.facts import RunFacts

FUNCTION_OPTIONS = ("function", *(name for name in DESCENT if name != "loss"))


def landscape(request: SceneRequest, built_in: str) -> Landscape:
    """The user's function, which must have as many variables as the scene's own."""
    formula = parse_formula(built_in)
    if request.options.function is not None:
        wanted, formula = len(formula.names), parse_formula(request.options.function)
        if len(formula.names) != wanted:
            raise Unsuited(
                "function",
                f"--function has {len(formula.names)} variable(s) ({', '.join(formula.names)}). "
                "Give local-minima a function of one, and optimizers a function of two.",
            )
    return Landscape(formula)


def has_settled(run: Trace) -> bool:
    return RunFacts(run).ending in ("minimum", "flat")
