"""Finding the clearest of several spots for a label."""

from collections.abc import Iterable, Sequence
from typing import Generic, NamedTuple, TypeVar

from gdvid.stage.drawing.geometry import Array, Box
from gdvid.stage.drawing.outlines import Discs, Lines, Outline, crossings
from gdvid.stage.drawing.shape import Layer
from gdvid.stage.element import Element
from gdvid.stage.plot import Space

T = TypeVar("T")

# A plate may cover a piece of a line sooner than a dot, which is a datum, and any dots sooner
# than words. Of two spots on a line, the one that covers less of it wins.
OVER_A_LINE, OVER_DOTS, THROUGH_WORDS, OVER_WORDS = 6, 10, 500, 1000
A_PIECE_MORE = 1e-6


class Spot(NamedTuple, Generic[T]):
    """`choice` is whatever puts the label in `box`, and `cost` what counts against it if clear."""

    choice: T
    box: Box
    cost: float = 0
    leader: Lines | None = None


class Obstacles(NamedTuple):
    words: Sequence[Box] = ()
    outlines: Sequence[Outline] = ()
    # How far a label keeps from the outlines.
    margin: tuple[float, float] = (14, 12)

    def harm(self, spot: Spot[T]) -> float:
        words = [box.padded(10, 8) for box in self.words]
        harm = float(OVER_WORDS * sum(map(spot.box.overlaps, words)))
        if spot.leader:
            harm += THROUGH_WORDS * sum(crossings(spot.leader, box) for box in words)
        for outline in self.outlines:
            if count := crossings(outline, spot.box.padded(*self.margin)):
                is_dots = isinstance(outline, Discs)
                harm += OVER_DOTS + count if is_dots else OVER_A_LINE + A_PIECE_MORE * count
        return harm

    def clearest(self, spots: Iterable[Spot[T]]) -> T:
        """Of equally good spots, the first."""
        first, *others = sorted(spots, key=lambda spot: spot.cost)
        least, best = first.cost + self.harm(first), first
        for spot in others:
            if spot.cost >= least:
                break
            if (cost := spot.cost + self.harm(spot)) < least:
                least, best = cost, spot
        return best.choice


def words_in(space: Space, but: Element | None = None) -> list[Box]:
    texts = (
        text
        for text in space.stage.texts
        if text.visibility and text is not but and not text.is_caption
    )
    return [box for text in texts for box in text.boxes if box.overlaps(space.area)]


def drawn_in(space: Space) -> list[Outline]:
    figures = (mark.figure for mark in space.marks if mark.visibility)
    return [each.outline for each in figures if each.z_index > Layer.GRID and each.outline]


def centres(points: Array) -> Discs:
    """Dots that count as covered only when their very centres are."""
    return Discs(points, 1e-6)
