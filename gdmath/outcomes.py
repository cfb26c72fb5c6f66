"""How a run can end."""

from enum import StrEnum


class Outcome(StrEnum):
    CONVERGED = "converged"
    STOPPED_EARLY = "stopped_early"
    HOVERING = "hovering"
    MAX_STEPS = "max_steps"
    DIVERGED = "diverged"


class Reason(StrEnum):
    """The finer cause of an outcome."""

    SMALL_STEP = "small_step"
    """A step fell below the minimum step size."""
    STEP_LIMIT = "step_limit"
    """A full-batch run used all its steps."""
    BUDGET = "budget"
    """A mini-batch run used all its steps, as it always does."""
    NOISY = "noisy"
    """A mini-batch run is kept far from the optimum by the noise of its batches."""
    BOUNCING = "bouncing"
    """The steps ran out while the run hopped to and fro without settling."""
    BLEW_UP = "blew_up"
    """The rate is too large: the steps grow."""
    LEFT_DOMAIN = "left_domain"
    """The last step landed where the formula has no value."""
    UNBOUNDED = "unbounded"
    """The function falls for ever in the direction of travel."""
    SEPARABLE = "separable"
    """A boundary splits the classes, so a steeper curve is always better."""
    FLAT_POINT = "flat_point"
    """The run came to rest at a flat point that is no minimum."""
    LOCAL_MINIMUM = "local_minimum"
    """A curve fit came to rest in a valley that is not the best one known."""
    RECORDED = "recorded"
    """The run was made elsewhere, and its record ends here."""
