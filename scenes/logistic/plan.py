"""A logistic fit of two classes."""

import numpy as np

from gdmath import Dataset, FitError, LogisticFit, Vector, synthetic_classes
from gdmath.rounding import significant
from gdvid.numbers import exactly
from gdvid.planning import DATA, DESCENT, SceneRequest, Study, Unsuited, plan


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
def logistic(request: SceneRequest) -> Study:
    data = two_classes(request.dataset(lambda: synthetic_classes(seed=request.seed)))
    try:
        fit = LogisticFit(data, request.standardizes(data))
    except FitError as error:
        raise Unsuited("data", f"No squiggle can be fitted: {error}.") from None
    return Study(request.solve(fit, start=poor_squiggle(fit)))
