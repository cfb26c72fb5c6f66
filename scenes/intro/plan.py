"""Three unlike problems, each solved by the same descent."""

from dataclasses import dataclass

from gdmath import (
    Embedding,
    LineFit,
    LogisticFit,
    Trace,
    embed,
    solve,
    synthetic_classes,
    synthetic_clusters,
    synthetic_line,
)
from gdvid.planning import DATA, SceneRequest, Study, plan

LINE_ROWS, CLASS_ROWS, CLOUD_ROWS = 36, 24, 90
CLOUD_STEPS, PERPLEXITY = 80, 14
# In standardized units: a whole squiggle, facing the wrong way.
SQUIGGLE_START = (0.0, -2.0)


@dataclass(frozen=True)
class IntroStudy(Study[LineFit]):
    """The main run fits the line."""

    squiggle: Trace[LogisticFit]
    cloud: Trace[Embedding]


@plan(*DATA, "seed", own_example=True)
def intro(request: SceneRequest) -> IntroStudy:
    seed = request.seed
    data = request.dataset(lambda: synthetic_line(LINE_ROWS, seed))
    students = request.example(synthetic_classes(CLASS_ROWS))
    return IntroStudy(
        solve(LineFit(data, "mse", standardize=True)),
        solve(LogisticFit(students), start=SQUIGGLE_START),
        embed(
            synthetic_clusters(seed, CLOUD_ROWS),
            perplexity=PERPLEXITY,
            seed=seed,
            max_steps=CLOUD_STEPS,
        ),
    )
