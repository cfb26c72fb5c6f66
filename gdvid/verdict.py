"""The sentence that says what came of a run, on screen and in the command's summary."""

from gdmath import Fit, Outcome, Reason, Trace
from gdvid.numbers import exactly, rounded_down
from gdvid.script import Script


def verdict(trace: Trace, script: Script) -> tuple[str, dict[str, object]]:
    """The script's key for the outcome, and the values that its line needs."""
    values: dict[str, object] = {
        "steps": len(trace.steps),
        "min_step": exactly(trace.limits.min_step),
    }
    cause = trace.reason.value
    if trace.has_learning_rate:
        values["rate"] = exactly(trace.learning_rate)
    limit = trace.stable_rate
    if trace.reason is Reason.BLEW_UP and limit and trace.learning_rate > limit:
        cause, values["limit"] = "past_limit", rounded_down(limit)
    if trace.outcome is Outcome.CONVERGED and not isinstance(trace.problem, Fit):
        cause = "at_a_minimum"
    if trace.optimum is None and trace.reason in (Reason.STEP_LIMIT, Reason.SMALL_STEP):
        cause = cause if trace.outcome is Outcome.CONVERGED else "no_optimum_known"
    key = f"outcome.{trace.outcome}_{cause}"
    return (key if key in script else f"outcome.{trace.outcome}"), values
