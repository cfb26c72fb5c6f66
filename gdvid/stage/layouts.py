"""Where panels go. Each layout has one arrangement for 16:9 and another for 9:16."""

from collections.abc import Iterator
from dataclasses import dataclass

from gdvid.stage.drawing.geometry import Box

GAP_ACROSS, GAP_DOWN = 56, 22
STRIP = 150


@dataclass(frozen=True)
class Cell:
    """A place for a panel, or a split of the place into `parts`."""

    share: float = 1
    pixels: float = 0
    parts: tuple["Cell", ...] = ()
    side_by_side: bool = False

    def boxes(self, box: Box) -> Iterator[Box]:
        if not self.parts:
            yield box
            return
        gap = GAP_ACROSS if self.side_by_side else GAP_DOWN
        room = box.width if self.side_by_side else box.height
        spare = room - gap * (len(self.parts) - 1) - sum(part.pixels for part in self.parts)
        shares = sum(part.share for part in self.parts if not part.pixels)
        edge = box.left if self.side_by_side else box.top
        for part in self.parts:
            end = edge + (part.pixels or spare * part.share / shares)
            if self.side_by_side:
                yield from part.boxes(box._replace(left=edge, right=end))
            else:
                yield from part.boxes(box._replace(top=edge, bottom=end))
            edge = end + gap


def across(*parts: Cell, share: float = 1, pixels: float = 0) -> Cell:
    return Cell(share, pixels, parts, side_by_side=True)


def down(*parts: Cell, share: float = 1, pixels: float = 0) -> Cell:
    return Cell(share, pixels, parts)


@dataclass(frozen=True)
class Layout:
    wide: Cell
    tall: Cell

    def boxes(self, box: Box) -> list[Box]:
        return list((self.wide if box.width > box.height else self.tall).boxes(box))


ONE, CARD = Cell(), Cell(pixels=STRIP)

SINGLE = Layout(ONE, ONE)
PAIR = Layout(across(ONE, ONE), down(ONE, ONE))
TRIO = Layout(across(ONE, ONE, ONE), down(ONE, ONE, ONE))
QUAD = Layout(down(across(ONE, ONE), across(ONE, ONE)), down(ONE, ONE, ONE, ONE))
SINGLE_OVER_CARD = Layout(down(ONE, CARD), down(ONE, CARD))
PAIR_OVER_CARD = Layout(down(across(ONE, ONE), CARD), down(ONE, ONE, CARD))
PAIR_OVER_CARDS = Layout(
    down(across(ONE, ONE), across(ONE, ONE, pixels=STRIP)), down(ONE, ONE, CARD, CARD)
)
SINGLE_OVER_CARDS = Layout(down(ONE, across(ONE, ONE, pixels=STRIP)), down(ONE, CARD, CARD))
