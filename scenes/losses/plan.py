"""One point is dragged away, and a line is fitted at each stop under each of three losses."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from gdmath import Dataset, FitError, Huber, LineFit, Loss, Outcome, Trace, Vector
from gdmath.dataset import spread
from gdmath.losses import LOSSES as EVERY_LOSS
from gdmath.rounding import significant
from gdvid.planning import DATA, DESCENT, SceneRequest, Study, Unsuited, plan

LOSSES = SQUARED, ABSOLUTE, HUBER = "mse", "mae", "huber"
# Among more rows than this, one outlier would not visibly move any line.
FEWEST_ROWS, MOST_ROWS = 5, 20
EXAMPLE_ROWS = 10
STOPS = 7
# The whole drag, in standard deviations of y.
REACH = 4.0
# In standard deviations of y: a residual that can be seen, and moves of a line that scarcely can.
VISIBLE, LEAST_THRESHOLD = 0.2, 0.4
SMALL_MOVES = {"stays": 0.005, "budges": 0.06}


@dataclass(frozen=True)
class LossesStudy(Study[LineFit]):
    # The rows in use, before any is moved, and the size of the table that they come from.
    data: Dataset
    table_rows: int
    # The row that is dragged, and its y at each stop.
    moved: int
    heights: Vector
    threshold: float
    # For each loss, the best line at each stop: its intercept and slope in the user's units.
    lines: dict[str, Vector]
    # For each loss, a run at the last stop with the user's settings. One is the main run.
    race: dict[str, Trace[LineFit]]

    @property
    def is_sample(self) -> bool:
        return self.data.rows < self.table_rows

    @property
    def unfinished(self) -> dict[str, Trace[LineFit]]:
        return {
            loss: run for loss, run in self.race.items() if run.outcome is not Outcome.CONVERGED
        }

    @property
    def slowest(self) -> Trace[LineFit]:
        return max(self.race.values(), key=lambda run: len(run.steps))

    @property
    def absolute_rate_decays(self) -> bool:
        return self.race[ABSOLUTE].decay > 0

    def costs(self, loss: str, residuals: Vector) -> Vector:
        """Scaled alike, which moves no best line: at the threshold, all three are as steep."""
        kind, scale = self._scaled(loss)
        return scale * kind.values(-residuals, 0 * residuals)

    def pulls(self, loss: str, residuals: Vector) -> Vector:
        """As lengths along y. A square's is its residual itself."""
        kind, scale = self._scaled(loss)
        # A dot on the line pulls neither way, whatever rounding has left of its residual.
        residuals = np.where(np.abs(residuals) > 1e-6 * self.threshold, residuals, 0)
        return -self.threshold * scale * kind.derivatives(-residuals, 0 * residuals)

    def _scaled(self, loss: str) -> tuple[Loss, float]:
        kind = Huber(threshold=self.threshold) if loss == HUBER else EVERY_LOSS[loss]
        edge = np.array([self.threshold])
        return kind, 1 / float(kind.derivatives(edge, 0 * edge)[0])

    def residuals(self, loss: str) -> Vector:
        """The dragged point's, at each stop."""
        intercepts, slopes = self.lines[loss].T
        return np.asarray(self.heights - intercepts - slopes * self.data.x[self.moved, 0])

    def shift(self, loss: str) -> float:
        """How far the drag moves the fitted values (RMS)."""
        intercept, slope = self.lines[loss][-1] - self.lines[loss][0]
        return float(np.sqrt(np.mean((intercept + slope * self.data.x) ** 2)))

    def response(self, loss: str) -> str:
        """A small move's name; else `resists` if under half the squared loss's, or `follows`."""
        for name, limit in SMALL_MOVES.items():
            if self.shift(loss) < min(limit * spread(self.data.y), self.shift(SQUARED) / 2):
                return name
        return "resists" if self.shift(loss) < self.shift(SQUARED) / 2 else "follows"


@dataclass(frozen=True)
class LossFacts:
    loss: str
    response: str


def example(seed: int) -> Dataset:
    random = np.random.default_rng(seed)
    x = np.linspace(0.3, 3.3, EXAMPLE_ROWS)
    y = 0.95 + 0.64 * x + random.normal(0, 0.3, EXAMPLE_ROWS)
    return Dataset(x, y.round(2), ("Weight",), "Height", synthetic=True)


def with_height(data: Dataset, row: int, height: float) -> Dataset:
    return Dataset(**{**vars(data), "y": np.where(np.arange(data.rows) == row, height, data.y)})


def best_lines(tables: Iterable[Dataset], loss: str | Loss) -> Vector:
    """Exact, in the user's units. Absolute loss can tie, and then the line stays where it was."""
    lines: list[Vector] = []
    for table in tables:
        fit = LineFit(table, loss, standardize=True)
        if lines:
            old, new = fit.losses(np.array([fit.from_user(lines[-1]), fit.best]))
            if old <= new * (1 + 1e-9):
                lines.append(lines[-1])
                continue
        lines.append(fit.to_user(fit.best))
    return np.array(lines)


def choose_drag(data: Dataset, losses: Iterable[str | Loss]) -> tuple[int, int]:
    """A row far from the middle and visibly on one side of every line, and that side: 1 or -1.

    A point that crossed a line would reverse its pull, and move even a robust fit.
    """
    x = data.x[:, 0]
    lines = np.concatenate([best_lines([data], loss) for loss in losses])
    misses = (data.y - lines[:, :1] - lines[:, 1:] * x) / (spread(data.y) or 1.0)
    above, below = misses.min(axis=0), -misses.max(axis=0)
    # Not quite zero, so that of points that all lie on the lines an outer one is taken.
    clearance = np.clip(np.maximum(above, below), 1e-6, VISIBLE)
    merit = clearance * np.abs(x - x.mean())
    # A point at either end looks less like an outlier than like a bend in the trend.
    merit[[x.argmin(), x.argmax()]] /= 4
    row = int(merit.argmax())
    if clearance[row] > 1e-6:
        return row, 1 if above[row] > below[row] else -1
    # Into the corner that the trend leaves empty.
    return row, -1 if lines[0, 1] * (x[row] - x.mean()) > 0 else 1


@plan(*DATA, *DESCENT, "standardize", own_example=True)
def losses(request: SceneRequest) -> LossesStudy:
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
    assert unmoved.huber_threshold
    # Any smaller, and a capped pull could not be seen.
    threshold = max(unmoved.huber_threshold, significant(LEAST_THRESHOLD * spread(data.y), 1))
    kinds: dict[str, str | Loss] = {name: name for name in LOSSES}
    kinds[HUBER] = Huber(threshold=threshold)

    moved, way = choose_drag(data, kinds.values())
    heights = data.y[moved] + way * spread(data.y) * np.linspace(0, REACH, STOPS)
    tables = [with_height(data, moved, height) for height in heights]

    lines = {name: best_lines(tables, loss) for name, loss in kinds.items()}
    scaled = request.standardizes(tables[-1])
    fits = {name: LineFit(tables[-1], loss, scaled) for name, loss in kinds.items()}
    # A level line through the lowest point, the same for all three.
    start = fits[main].from_user([data.y.min(), 0])
    race = {name: request.solve(fit, start=start) for name, fit in fits.items()}
    return LossesStudy(race[main], data, table.rows, moved, heights, threshold, lines, race)
