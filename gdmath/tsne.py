"""Exact t-SNE (van der Maaten and Hinton, 2008): the points' positions are the parameters."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from gdmath.automatic import solve
from gdmath.base import FitError, Indices, Vector, check_count, check_number, seeded
from gdmath.dataset import Dataset, synthetic_clusters
from gdmath.problem import Problem
from gdmath.rounding import round_down
from gdmath.trace import Trace

# Every step visits every pair of points, so larger tables are sampled.
TSNE_SAMPLE = 150
MAX_TSNE_SAMPLE = 2_000
TSNE_STEPS = 500


class Embedding(Problem):
    """The KL divergence between neighbourhoods in the x columns and those of points on a plane.

    `data` is the sample in use and `table_rows` the size of the whole. Columns are standardized
    when their spreads differ fivefold. No optimum is known, so a run is never `converged`.
    """

    loss_name = "kl"
    data: Dataset
    table_rows: int
    perplexity: float
    inputs: Vector
    affinities: Vector
    _seed: int
    _entropy: float

    def __init__(
        self,
        data: Dataset,
        perplexity: float | None = None,
        seed: int = 0,
        sample: int = TSNE_SAMPLE,
    ) -> None:
        check_count(sample, "the t-SNE sample size", least=4, most=MAX_TSNE_SAMPLE)
        used = data.sample(sample, seed)
        if used.rows < 4:
            raise FitError(f"t-SNE needs at least 4 rows, not {used.rows}; give more")
        if perplexity is None:
            perplexity = min(30, max(2, used.rows // 4))
        check_number(perplexity, "the perplexity")
        if not 1 < perplexity < used.rows - 1:
            raise FitError(
                f"with {used.rows} rows, give a perplexity between 1 and {used.rows - 1}"
            )
        inputs = used.x[:, np.ptp(used.x, axis=0) > 0]
        if inputs.size == 0:
            raise FitError("every row is the same, so none has neighbours; choose other columns")
        spreads = inputs.std(axis=0)
        standardized = bool(spreads.max() > 5 * spreads.min())
        inputs = (inputs - inputs.mean(axis=0)) / (spreads if standardized else spreads.max())
        affinities = _affinities(inputs, perplexity)
        positive = affinities[affinities > 0]
        self._set(
            data=used,
            rows=used.rows,
            table_rows=data.rows,
            rows_dropped=data.rows_dropped,
            parameters=tuple(f"{axis}{row + 1}" for row in range(used.rows) for axis in "xy"),
            perplexity=float(perplexity),
            standardized=standardized,
            inputs=inputs,
            affinities=affinities,
            _seed=seed,
            _entropy=-float(positive @ np.log(positive)),
        )

    def positions(self, params: ArrayLike) -> Vector:
        """Parameters of shape (..., 2n), such as a trace's path, as points: (..., n, 2)."""
        flat = self.as_points(params)
        return flat.reshape(*flat.shape[:-1], self.rows, 2)

    @np.errstate(all="ignore")
    def evaluate(self, params: ArrayLike, batch: Indices | None = None) -> tuple[float, Vector]:
        points = self.positions(params)
        closeness = 1 / (1 + _squared_distances(points))
        attraction = -float(np.vdot(self.affinities, np.log(closeness)))
        np.fill_diagonal(closeness, 0.0)
        total = closeness.sum()
        pulls = (self.affinities - closeness / total) * closeness
        gradient = -_drawn_together(points, pulls)
        return attraction + float(np.log(total)) - self._entropy, gradient.ravel()

    def forces(self, params: ArrayLike) -> tuple[Vector, Vector]:
        """On each point, the pull of its neighbours and the push of all. Downhill is their sum."""
        points = self.positions(params)
        closeness = 1 / (1 + _squared_distances(points))
        np.fill_diagonal(closeness, 0.0)
        pull, push = self.affinities * closeness, -(closeness**2) / closeness.sum()
        return _drawn_together(points, pull), _drawn_together(points, push)

    def is_solved(self, params: Vector) -> bool:
        return False

    def default_start(self) -> Vector:
        return self.random_start(seeded(self._seed))

    def random_start(self, random: np.random.Generator) -> Vector:
        return random.normal(0.0, 0.3, 2 * self.rows)

    def suggested_rate(self, start: Vector, batch_size: int | None = None) -> float:
        # A point's affinities add up to about 1/n, so its loss bends by about 4/n.
        return round_down(self.rows / 2)

    @property
    def step_budget(self) -> int:
        return TSNE_STEPS


def _drawn_together(points: Vector, strengths: Vector) -> Vector:
    return 4 * (strengths @ points - strengths.sum(axis=1)[:, None] * points)


def _squared_distances(points: Vector) -> Vector:
    return np.asarray(sum(np.square(column[:, None] - column) for column in points.T))


def _affinities(inputs: Vector, perplexity: float) -> Vector:
    """Joint probabilities, with each point's Gaussian as wide as gives it that perplexity."""
    rows = len(inputs)
    others = ~np.eye(rows, dtype=bool)
    distances = _squared_distances(inputs)[others].reshape(rows, rows - 1)
    distances -= distances.min(axis=1, keepdims=True)
    # Bisect, for all points at once, on the log of the Gaussian's sharpness.
    log_sharpness, reach = np.zeros((rows, 1)), 32.0
    for _ in range(32):
        exponents = np.minimum(distances * np.exp(log_sharpness), 500.0)
        weights = np.exp(-exponents)
        total = weights.sum(axis=1, keepdims=True)
        entropy = np.log(total) + (weights * exponents).sum(axis=1, keepdims=True) / total
        log_sharpness += np.where(entropy > np.log(perplexity), reach, -reach)
        reach /= 2
    conditional = np.zeros((rows, rows))
    conditional[others] = (weights / total).ravel()
    return (conditional + conditional.T) / (2 * rows)


def embed(
    data: Dataset | None = None, *, perplexity: float | None = None, seed: int = 0, **settings: Any
) -> Trace[Embedding]:
    """A t-SNE run with momentum, of `data` or of synthetic clusters. Takes `solve`'s settings."""
    problem = Embedding(synthetic_clusters(seed) if data is None else data, perplexity, seed)
    if settings.setdefault("optimizer", "momentum") == "momentum":
        # Once the clusters part, this loss is so flat that momentum needs plain descent's rate.
        rate = settings.get("learning_rate")
        usual = problem.suggested_rate(problem.default_start())
        settings["learning_rate"] = usual if rate is None else rate
    return solve(problem, seed=seed, **settings)
