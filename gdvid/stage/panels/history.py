"""A quantity against the step number, drawn as the run goes."""

from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike

from gdmath import Indices
from gdvid.script import Words
from gdvid.stage.axes import Axis
from gdvid.stage.balls import Trail
from gdvid.stage.drawing.geometry import Array
from gdvid.stage.element import Slot
from gdvid.stage.marks import Dots
from gdvid.stage.plot import Plot
from gdvid.stage.stepping import along

BUCKETS = 120
MOST_DOTS = 40
# An axis's span and ratio must stay finite.
LARGEST = 1e140
# Below this share of the first value there is only rounding noise.
NOISE = 1e-20


def extremes(values: Array) -> Indices:
    """The ends, and the lowest and highest of each stretch, so that thinning loses no spike."""
    if len(values) <= 2 * BUCKETS:
        return np.arange(len(values))
    edges = np.linspace(0, len(values), BUCKETS + 1).astype(int)
    picks = [a + pick(values[a:b]) for a, b in pairwise(edges) for pick in (np.argmin, np.argmax)]
    return np.unique([0, *picks, len(values) - 1])


def log_axis(values: ArrayLike, name: Words | str) -> Axis:
    """Takes in the positive values, over at least two powers of ten, which makes two ticks."""
    sizes = np.asarray(values, float)
    sizes = np.clip(sizes[sizes > 0] if (sizes > 0).any() else [1.0], 1 / LARGEST, LARGEST)
    low, high = float(max(sizes.min(), NOISE * sizes[0])), float(sizes.max())
    margin = max((high / low) ** 0.07, (100 * low / high) ** 0.5, 1.5)
    return Axis(low / margin, high * margin, name, log=True)


def linear_axis(values: ArrayLike, name: Words | str) -> Axis:
    return Axis.over(np.clip(np.asarray(values, float), -LARGEST, LARGEST), name)


class History(Plot):
    """`values[0]` belongs to step `first`: 0 for a state such as the loss, 1 for a move."""

    def __init__(
        self, slot: Slot, values: Array, y: Axis, role: str, *, first: int = 0, last: int = 0
    ) -> None:
        """The step axis reaches at least to `last`."""
        end = max(first + len(values) - 1, last, 2)
        super().__init__(
            slot, Axis(0, 1.06 * end, slot.parent.stage.say("axis.step"), whole=True), y
        )
        self.first = first
        self.points = np.column_stack([first + np.arange(len(values)), values])
        self.kept = self.points[extremes(values)]
        few = len(values) <= MOST_DOTS
        self.dots = Dots(self, [], role, radius=7.5).show(few)
        self.trail = Trail(self, role, width=4 if few else 3.5, radius=12)

    def follow(self, taken: float) -> None:
        past = self.kept[: np.searchsorted(self.kept[:, 0], taken, side="right")]
        self.dots.set(past)
        self.trail.set(np.vstack([past, self._between(taken - self.first)]) if len(past) else past)

    def _between(self, index: float) -> Array:
        """On the straight line that joins two points on screen."""
        pair = self.points[min(int(index), len(self.points) - 1) :][:2]
        point = along(pair, index % 1).copy()
        if self.y.log and index % 1:
            point[1] = np.exp(along(np.log(np.maximum(pair[:, 1], 1e-300)), index % 1))
        return point
