"""What the scenes that descend a formula share: reading it, and naming how a run on it ended."""

import numpy as np

from gdmath import Landscape, Outcome, Reason, Trace
from gdvid.inputs.formulas import parse_formula
from gdvid.plans import DESCENT, Request, Unsuited

FUNCTION_OPTIONS = ("function", *(name for name in DESCENT if name != "loss"))


def landscape(request: Request, built_in: str) -> Landscape:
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


def ending(run: Trace) -> str:
    """A word for the script. None of them takes for granted that there is a minimum to find."""
    if run.outcome is Outcome.CONVERGED:
        return "minimum"
    if run.reason is Reason.FLAT_POINT and _has_levelled_out(run):
        return "flat"
    if run.reason in (Reason.UNBOUNDED, Reason.LEFT_DOMAIN, Reason.BLEW_UP, Reason.BOUNCING):
        return run.reason.value
    return "small_step" if run.outcome is Outcome.STOPPED_EARLY else "step_limit"


def has_settled(run: Trace) -> bool:
    return ending(run) in ("minimum", "flat")


def _has_levelled_out(run: Trace) -> bool:
    """Far from the origin, a flat point can count as near while the ground is still steep."""
    first, last = (np.abs(run.problem.evaluate(point)[1]).max() for point in run.path[[0, -1]])
    return bool(last <= max(0.05 * first, 1e-3))
