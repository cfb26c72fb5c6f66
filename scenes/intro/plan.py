"""Three unlike problems, each solved by the same descent."""

from dataclasses import dataclass

import numpy as np

from gdmath import (
    THREE_POINTS,
    Embedding,
    LineFit,
    LogisticFit,
    Trace,
    Vector,
    embed,
    solve,
    synthetic_classes,
    synthetic_clusters,
)
from gdvid.planning import DATA, SceneRequest, Study, plan

CLASS_ROWS, CLOUD_ROWS = 24, 90
# Three guesses by eye, as they differ from the best intercept and slope in standardized units.
GUESSES = np.array([(-0.75, 0.3), (0.3, -0.25), (0.9, -0.8)])
CLOUD_STEPS, PERPLEXITY = 80, 14
# In standardized units: a whole squiggle, facing the wrong way.
SQUIGGLE_START = (0.0, -2.0)


@dataclass(frozen=True)
class IntroStudy(Study[LineFit]):
    """The main run fits the line, from the first of the `guesses`."""

    guesses: Vector
    squiggle: Trace[LogisticFit]
    cloud: Trace[Embedding]
    # The built-in table under its own names, of which the script can tell a story.
    is_the_example: bool

    @property
    def closest(self) -> int:
        return int(self.trace.problem.losses(self.guesses).argmin())


@plan(*DATA, "seed", own_example=True)
def intro(request: SceneRequest) -> IntroStudy:
    seed = request.seed
    fit = LineFit(request.dataset(lambda: THREE_POINTS), "mse", standardize=True)
    guesses = fit.best + GUESSES
    is_renamed = any(key.startswith("column.") for key in request.script.wording)
    students = request.example(synthetic_classes(CLASS_ROWS))
    return IntroStudy(
        solve(fit, start=guesses[0]),
        guesses,
        solve(LogisticFit(students), start=SQUIGGLE_START),
        embed(
            synthetic_clusters(seed, CLOUD_ROWS),
            perplexity=PERPLEXITY,
            seed=seed,
            max_steps=CLOUD_STEPS,
        ),
        is_the_example=request.table is None and not is_renamed,
    )
