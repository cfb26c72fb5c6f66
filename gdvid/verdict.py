"""The sentence that says what came of a run, on screen and in the command's summary."""

from gdmath import InterceptFit, Limits, LinearFit, Outcome, Reason, Trace
from gdvid.numbers import exactly
from gdvid.script import Script
from gdvid.traits import stable_limit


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
        cause, values["limit"] = "past_limit", stable_limit(trace)
    if trace.outcome is Outcome.CONVERGED:
        cause = _way_of_converging(trace)
    elif trace.optimum is None and trace.reason in (Reason.STEP_LIMIT, Reason.SMALL_STEP):
        cause = "no_optimum_known"
    key = f"outcome.{trace.outcome}_{cause}"
    return (key if key in script else f"outcome.{trace.outcome}"), values


def _way_of_converging(trace: Trace) -> str:
    # Only where the loss has a single valley is its bottom sure to be the best fit.
    if not isinstance(trace.problem, LinearFit):
        return "at_a_minimum"
    if trace.reason is not Reason.SMALL_STEP:
        return trace.reason.value
    if isinstance(trace.problem, InterceptFit):
        return "intercept"
    return "finer" if trace.limits.min_step < Limits().min_step else "small_step"
