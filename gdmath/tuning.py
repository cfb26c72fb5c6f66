"""What the automatic settings ask about a problem."""

import numpy as np

from gdmath.base import Indices, Vector
from gdmath.objective import Objective
from gdmath.rounding import round_down

# A watchable step closes at most this share of the gap along the steepest direction.
WATCHABLE_SHARE = 0.6
# In a narrow valley that would crawl, so go nearer to the stable limit, which is 2.
HURRIED_SHARE = 1.8
NARROW_VALLEY = 100
# At a corner the gradient never fades, so the rate has to.
CORNER_DECAY = 0.05


class Tuning(Objective):
    def default_start(self) -> Vector:
        return np.zeros(len(self.parameters))

    def random_start(self, random: np.random.Generator) -> Vector:
        return np.round(random.uniform(-2, 2, len(self.parameters)), 1) + 0.0

    def batch_bend(self, params: Vector, batch: Indices) -> float:
        """The largest curvature of one batch's loss, or 0 if that sets no limit to the rate."""
        return 0.0

    def landmarks(self, start: Vector) -> list[Vector]:
        """Points on the way down, from the start to the end, at which a rate must be safe."""
        ends = [start] if self.optimum is None else [start, self.optimum]
        return ends if self.rows else list(map(self._off_any_crease, ends))

    def _off_any_crease(self, point: Vector) -> Vector:
        """On a crease the curvature is endless, and says nothing of the ground around."""
        beside = point + 0.1 * np.maximum(np.abs(point), 1)
        here, there = (np.abs(self.curvature(each)).max() for each in (point, beside))
        return beside if here > 100 * there else point

    def has_corner_below(self, start: Vector) -> bool:
        return False

    def suggested_rate(self, start: Vector, batch_size: int | None = None) -> float:
        """A round rate for plain descent."""
        ends = self.landmarks(start)
        bends = [np.abs(np.linalg.eigvalsh(np.nan_to_num(self.curvature(end)))) for end in ends]
        steepest = max(float(bend.max()) for bend in bends)
        if not 1e-100 < steepest < 1e100:
            return 0.1
        if batch_size is not None:
            # A batch can be steeper than the table, and the more so the smaller it is.
            return round_down(WATCHABLE_SHARE / (steepest + bends[0].sum() / batch_size))
        is_narrow = steepest > NARROW_VALLEY * bends[-1].min()
        return round_down((HURRIED_SHARE if is_narrow else WATCHABLE_SHARE) / steepest)

    def journey(self, start: Vector) -> float:
        """About how far a parameter has to travel."""
        return 1.0 if self.optimum is None else float(np.abs(start - self.optimum).max()) or 1.0

    @property
    def suggested_decay(self) -> float:
        return 0.0

    @property
    def step_budget(self) -> int:
        """The most steps that are worth waiting for when the user sets no limit."""
        return 20_000
