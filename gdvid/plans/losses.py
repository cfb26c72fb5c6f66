"""One point is dragged away, and a line is fitted at each stop under each of three losses."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from gdmath import Dataset, Fit, FitError, Huber, LineFit, Loss, Outcome, Trace, Vector, solve
from gdmath.automatic import USUAL_STEP_LIMIT
from gdmath.dataset import spread
from gdmath.rounding import significant
from gdvid.brief import Study
from gdvid.plans import DATA, DESCENT, Request, Unsuited, plan

LOSSES = SQUARED, ABSOLUTE, HUBER = "mse", "mae", "huber"
# Among more rows than this, one outlier would not visibly move any line.
FEWEST_ROWS, MOST_ROWS = 5, 20
EXAMPLE_ROWS = 10
STOPS = 7
# The whole drag, in standard deviations of y.
REACH = 4.0
# Absolute loss settles slowly, and by then within the width of the drawn line.
STEPS_AT_A_STOP = 1000
# In standard deviations of y: a residual that can be seen, and moves of a line that scarcely can.
VISIBLE = 0.2
SMALL_MOVES = {"stays": 0.005, "budges": 0.06}


@dataclass(frozen=True)
class LossesStudy(Study):
    # The rows in use, before any is moved, and the size of the table that they come from.
    data: Dataset
    table_rows: int
    # The row that is dragged, and its y at each stop.
    moved: int
    heights: Vector
    threshold: float
    # For each loss, a run at each stop, with automatic settings.
    stops: dict[str, tuple[Trace, ...]]
    # For each loss, a run at the last stop with the user's settings. One is the main run.
    race: dict[str, Trace]

    @property
    def source(self) -> str:
        if self.data.synthetic:
            return "synthetic"
        return "table" if self.data.rows == self.table_rows else "sample"

    @property
    def unfinished(self) -> dict[str, Trace]:
        return {
            loss: run for loss, run in self.race.items() if run.outcome is not Outcome.CONVERGED
        }

    @property
    def slowest(self) -> Trace:
        return max(self.race.values(), key=lambda run: len(run.steps))

    @property
    def kind_of_race(self) -> str:
        """By whether a rate decays, and whether a run goes past the usual step limit."""
        kind = "race" if self.race[ABSOLUTE].decay else "race_constant"
        return f"{kind}_long" if len(self.slowest.steps) > USUAL_STEP_LIMIT else kind

    @property
    def unit(self) -> float:
        """What residuals are counted in. Only near 1 do a size and its square suit one axis."""
        size = spread(self.data.y)
        return 1.0 if 0.5 <= size <= 1.5 else significant(size, 1)

    def lines(self, loss: str) -> Vector:
        """The intercept and slope at each stop, in the user's units."""
        return np.array([run.result for run in self.stops[loss]])

    def residuals(self, loss: str) -> Vector:
        """The dragged point's, at each stop."""
        fits = [(run.problem, run.path[-1]) for run in self.stops[loss]]
        return np.array([f.residuals(end)[self.moved] for f, end in fits if isinstance(f, Fit)])

    def shift(self, loss: str) -> float:
        """How far the drag moves the fitted values (RMS)."""
        intercept, slope = self.lines(loss)[-1] - self.lines(loss)[0]
        return float(np.sqrt(np.mean((intercept + slope * self.data.x) ** 2)))

    def response(self, loss: str) -> str:
        """A small move's name; else `resists` if under half the squared loss's, or `follows`."""
        for name, limit in SMALL_MOVES.items():
            if self.shift(loss) < min(limit * spread(self.data.y), self.shift(SQUARED) / 2):
                return name
        return "resists" if self.shift(loss) < self.shift(SQUARED) / 2 else "follows"


def example(seed: int) -> Dataset:
    random = np.random.default_rng(seed)
    x = np.linspace(0.3, 3.3, EXAMPLE_ROWS)
    y = 0.95 + 0.64 * x + random.normal(0, 0.3, EXAMPLE_ROWS)
    return Dataset(x, y.round(2), ("Weight",), "Height", synthetic=True)


def with_height(data: Dataset, row: int, height: float) -> Dataset:
    return Dataset(**{**vars(data), "y": np.where(np.arange(data.rows) == row, height, data.y)})


def row_to_drag(data: Dataset, losses: Iterable[str | Loss]) -> int:
    """A point well to the right, and if possible visibly off every loss's line."""
    rows = np.argsort(data.x[:, 0])[int(0.9 * (data.rows - 1)) : data.rows // 2 - 1 : -1]
    fits = [LineFit(data, loss, standardize=True) for loss in losses]
    misses = np.abs([fit.residuals(fit.optimum) for fit in fits if fit.optimum is not None])
    return int(rows[np.minimum(misses.min(axis=0)[rows], VISIBLE * spread(data.y)).argmax()])


@plan(*DATA, *DESCENT, "standardize", own_example=True)
def losses(request: Request) -> LossesStudy:
    main = request.options.loss or HUBER
    if main not in LOSSES:
        raise Unsuited("loss", f"This scene compares {', '.join(LOSSES)}. Choose one of those.")
    table = request.dataset(lambda: example(request.seed))
    if table.rows < FEWEST_ROWS:
        raise Unsuited(
            "data", f"An outlier needs a crowd to stand out from: give {FEWEST_ROWS} rows or more."
        )
    data = table.sample(MOST_ROWS, request.seed)
    try:
        unmoved = LineFit(data, HUBER, standardize=True)
    except FitError as error:
        raise Unsuited("data", f"No line can be fitted to {data.rows} rows: {error}.") from None
    assert unmoved.huber_threshold and unmoved.optimum is not None
    threshold = unmoved.huber_threshold
    kinds: dict[str, str | Loss] = {name: name for name in LOSSES}
    kinds[HUBER] = Huber(threshold=threshold)

    moved = row_to_drag(data, kinds.values())
    # Into the corner that the trend leaves empty.
    way = -1 if unmoved.optimum[1] > 0 else 1
    heights = data.y[moved] + way * spread(data.y) * np.linspace(0, REACH, STOPS)
    tables = [with_height(data, moved, height) for height in heights]

    stops = {
        name: tuple(solve(LineFit(each, loss, True), max_steps=STEPS_AT_A_STOP) for each in tables)
        for name, loss in kinds.items()
    }
    scaled = request.standardizes(tables[-1])
    fits = {name: LineFit(tables[-1], loss, scaled) for name, loss in kinds.items()}
    # A level line through the lowest point, the same for all three.
    start = fits[main].from_user([data.y.min(), 0])
    race = {name: request.solve(fit, start=start) for name, fit in fits.items()}
    return LossesStudy(race[main], data, table.rows, moved, heights, threshold, stops, race)
