"""The type size and the column widths of labelled values in a row."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from gdvid.script import Words
from gdvid.stage.drawing.geometry import Array
from gdvid.stage.text import Size

SIZES = range(Size.NUMBER, Size.SMALLEST - 1, -4)
# In a long card, columns wider than this would no longer read as one sum.
WIDEST = 340

# (label, value, role)
Entry = tuple[Words, Words | str, str]


def label_size(size: int) -> int:
    return Size.LABEL if size > Size.VALUE + 2 else Size.SMALLEST


def gap_between(size: float, signs: Sequence[str]) -> float:
    return 1.05 * size if signs else 40


class MeasuredRow(NamedTuple):
    entries: Sequence[Entry]
    signs: Sequence[str]
    # How wide each value and each label is at size 1.
    values: Array
    labels: Array
    width: float

    def _room(self, size: int) -> float:
        return self.width - gap_between(size, self.signs) * (len(self.entries) - 1)

    def _needs(self, size: int) -> Array:
        labels = self.labels * label_size(size) - gap_between(size, self.signs) + 20
        return np.maximum(self.values * size, labels)

    def fits(self, size: int) -> bool:
        return bool(self._needs(size).sum() <= self._room(size))

    def widths(self, size: int) -> list[float]:
        """Equal if they can be, since equal columns keep still."""
        needs, room, count = self._needs(size), self._room(size), len(self.entries)
        widest = float(needs.max())
        if widest * count <= room:
            return [min(room / count, max(widest, WIDEST))] * count
        if needs.sum() <= room:
            return list((needs + (room - needs.sum()) / count).tolist())
        # The numbers must be whole, so the labels give way.
        spare = max(room - self.values.sum() * size, 0) * self.labels / self.labels.sum()
        widths = self.values * size + spare
        return list((widths * room / widths.sum()).tolist())


def common_size(*rows: MeasuredRow) -> int:
    """The largest type in which every row fits, or else the smallest."""
    return next((size for size in SIZES if all(row.fits(size) for row in rows)), SIZES[-1])
