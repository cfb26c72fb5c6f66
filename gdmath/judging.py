"""What the verdict asks about where a run has ended."""

from typing import Self

import numpy as np

from gdmath.base import Vector
from gdmath.objective import Objective
from gdmath.outcomes import Reason

# Within this of a minimum, or this share of it beyond ±1, a run has converged.
SOLVED = 0.001


class Judging(Objective):
    def is_solved(self, params: Vector) -> bool:
        """Whether a run that ends here has converged: on the optimum, or else on any minimum."""
        reach = SOLVED * max(float(np.abs(params).max()), 1.0)
        if self.optimum is not None:
            return bool(np.abs(params - self.optimum).max() <= reach)
        (loss, gradient), bends = self.evaluate(params), self.curvature(params)
        if not np.isfinite(bends).all() or np.linalg.eigvalsh(bends)[0] <= 0:
            return False
        # A crease bends as sharply as a minimum does, so look whether the ground goes on falling.
        farther = params - 3 * reach * gradient / (np.abs(gradient).max() or 1.0)
        is_near = np.abs(np.linalg.solve(bends, gradient)).max() <= reach
        return bool(is_near and self.evaluate(farther)[0] >= loss)

    def is_finished(self, params: Vector) -> bool:
        """Whether a smaller minimum step would gain nothing that a viewer could see."""
        return self.is_solved(params)

    def informed_by(self, params: Vector) -> Self:
        """This problem, with a better `optimum` if a run that ended here has come upon one."""
        return self

    def obstacle(self, params: Vector) -> Reason | None:
        """What, other than the settings, keeps a run that ends here from a minimum."""
        return None

    def falls_for_ever(self, params: Vector, heading: Vector) -> bool:
        return False

    def gap(self, params: Vector) -> float:
        """How far `params` is from the optimum, which must be known."""
        return float(np.linalg.norm(params - self.best))

    @property
    def near_gap(self) -> float:
        """The largest `gap` at which a mini-batch run is still hovering near the optimum."""
        return 0.1
