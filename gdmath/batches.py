"""Which rows each step looks at."""

from collections.abc import Iterator
from dataclasses import dataclass

from gdmath.base import Indices, check_count, seeded


@dataclass(frozen=True)
class MiniBatches:
    """A fresh random batch for every step, with no row twice in a batch."""

    size: int
    seed: int = 0

    def __post_init__(self) -> None:
        check_count(self.size, "the batch size")
        check_count(self.seed, "the seed", least=0)

    def draw(self, rows: int) -> Iterator[Indices]:
        random = seeded(self.seed)
        while True:
            # NumPy samples a small share without shuffling the table, so this costs the batch.
            yield random.choice(rows, min(self.size, rows), replace=False)
