"""A logistic fit of two classes."""

from dataclasses import dataclass

import numpy as np

from gdmath import Dataset, FitError, LogisticFit, Trace, Vector, solve, synthetic_classes
from gdmath.losses import sigmoid
from gdmath.rounding import significant
from gdvid.numbers import exactly
from gdvid.planning import DATA, DESCENT, SceneRequest, Study, Unsuited, plan


@dataclass(frozen=True)
class LogisticStudy(Study[LogisticFit]):
    # With the built-in data, a second example that has two inputs.
    two_inputs: Trace[LogisticFit] | None


def study_and_sleep(seed: int, rows: int = 50) -> Dataset:
    """Passed with probability 1 / (1 + exp(16 − 2.4 hours − 1.6 sleep))."""
    random = np.random.default_rng(seed)
    x = random.uniform((0, 3), (5, 9), (rows, 2))
    y = random.random(rows) < sigmoid(x @ (2.4, 1.6) - 16)
    return Dataset(x, y, ("Hours", "Sleep"), "Passed", classes=("fail", "pass"), synthetic=True)


def two_classes(data: Dataset) -> Dataset:
    """The table with y as 0 and 1. Any two numbers will do as classes, the larger being 1."""
    if data.classes is not None:
        return data
    low, high = float(data.y.min()), float(data.y.max())
    if low == high or not np.isin(data.y, (low, high)).all():
        raise Unsuited(
            "data",
            f"Column {data.y_name!r} does not hold two classes, which logistic regression needs. "
            "Choose a --y that does, such as 0 and 1, or yes and no.",
        )
    classes = str(exactly(low)), str(exactly(high))
    return Dataset(**{**vars(data), "y": data.y == high, "classes": classes})


def poor_squiggle(fit: LogisticFit) -> Vector:
    """Round numbers for a squiggle along the first column that is in view, and faces wrongly."""
    x = (fit.data.x[:, 0] - fit.x_centres[0]) / fit.x_scales[0]
    rises = x[fit.data.y == 1].mean() >= x.mean()
    start = np.zeros(len(fit.parameters))
    start[1] = significant((-1.5 if rises else 1.5) / x.std(), 1)
    start[0] = round(0.5 - start[1] * x.mean(), 1)
    return start


@plan(*DATA, *set(DESCENT) - {"loss"}, "standardize", own_example=True, several_x=True)
def logistic(request: SceneRequest) -> LogisticStudy:
    data = two_classes(request.dataset(lambda: synthetic_classes(seed=request.seed)))
    try:
        fit = LogisticFit(data, request.may_standardize)
    except FitError as error:
        raise Unsuited("data", f"No squiggle can be fitted: {error}.") from None
    trace = request.solve(fit, start=poor_squiggle(fit))
    if request.table is not None:
        return LogisticStudy(trace, None)
    wider = LogisticFit(request.example(study_and_sleep(request.seed)))
    return LogisticStudy(
        trace, solve(wider, start=[0, 1.5, -2.5], learning_rate=0.5, max_steps=300)
    )
