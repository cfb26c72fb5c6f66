"""The main run's settings, from another start."""

from collections.abc import Callable
from dataclasses import replace

from numpy.typing import ArrayLike

from gdmath import Outcome, Reason, Trace
from gdvid.planning import SceneRequest

RANDOM_STARTS = 8
USUAL_STEPS = 1000


def restarter(request: SceneRequest, main: Trace) -> Callable[[ArrayLike], Trace]:
    alike = SceneRequest(
        replace(request.options, start=None, lr=main.learning_rate, decay=main.decay)
    )
    most = main.limits.max_steps if main.outcome is Outcome.CONVERGED else USUAL_STEPS

    def run_from(start: ArrayLike) -> Trace:
        """With only as many steps as it needs, since a flat floor can take all that it is given."""
        for steps in (USUAL_STEPS, 5 * USUAL_STEPS):
            run = alike.solve(main.problem, start=start, max_steps=min(steps, most))
            if (
                run.reason is not Reason.STEP_LIMIT
                or run.outcome is Outcome.CONVERGED
                or steps >= most
            ):
                break
        return run

    return run_from
