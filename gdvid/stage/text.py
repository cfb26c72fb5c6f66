"""Words on stage, wrapped and sized to fit the room that they are given."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import lru_cache, partial
from pathlib import Path
from typing import NamedTuple, Self

from gdvid.script import Words
from gdvid.stage.drawing.fonts import CAP_HEIGHT, EM, shaped
from gdvid.stage.drawing.geometry import Box, Point
from gdvid.stage.drawing.outlines import NOTHING, Glyphs, Placed
from gdvid.stage.drawing.shape import Layer, Shape
from gdvid.stage.element import Element, Legible
from gdvid.stage.motion import Motion, at_once, in_turn

LINE_HEIGHT = 1.28
DESCENT = 0.2
ELLIPSIS = "…"
BREAK_BONUS = {".": 0.35, "?": 0.35, ":": 0.25, ";": 0.25, "=": 0.25, ",": 0.15}

CENTRE, LEFT, RIGHT, TOP, BOTTOM = (0.5, 0.5), (0.0, 0.5), (1.0, 0.5), (0.5, 0.0), (0.5, 1.0)
TOP_LEFT, TOP_RIGHT, BOTTOM_LEFT, BOTTOM_RIGHT = (0.0, 0.0), (1.0, 0.0), (0.0, 1.0), (1.0, 1.0)


class Size(IntEnum):
    SMALLEST = 26
    LABEL = 28
    BODY = 32
    CAPTION = 34
    VALUE = 40
    NUMBER = 50


@dataclass(frozen=True)
class Style:
    role: str = "ink"
    size: float = Size.BODY
    bold: bool = False
    # The point of the text that sits at its place, as shares of its width and height.
    anchor: Point = CENTRE
    # Text wraps to `lines`, then shrinks, and last, if it may `shorten`, loses its end.
    width: float = float("inf")
    lines: int = 1
    shorten: bool = False
    turned: bool = False


class Setting(NamedTuple):
    """Typeset words, around their anchor."""

    glyphs: dict[str, list[Placed]]
    rows: list[Box]
    size: float
    text: str
    overflows: bool


class Text(Legible):
    def __init__(
        self,
        parent: Element,
        words: Words | str,
        at: Point,
        style: Style,
        layer: Layer = Layer.TEXT,
    ) -> None:
        super().__init__(parent)
        self.layer, self.is_caption = layer, layer is Layer.CAPTION
        self.figures: dict[str, Shape] = {}
        self.words, self.at, self.style = words, at, style
        self._typeset()

    def set(
        self, words: Words | str | None = None, at: Point | None = None, style: Style | None = None
    ) -> Self:
        before = self.words, self.at, self.style
        self.words = self.words if words is None else words
        self.at, self.style = at or self.at, style or self.style
        if (self.words, self.at, self.style) != before:
            self._typeset()
        return self

    def change(self, words: Words | str, seconds: float = 0.3) -> Motion:
        """Fade out, and back in with other words."""
        swap = at_once(lambda: self.set(words))
        return in_turn(self.vanish(seconds / 3), swap, self.appear(2 * seconds / 3))

    def _typeset(self) -> None:
        setting = typeset(self.words, self.style, self.stage.look.theme.font)
        self.string, self.size, self.overflows = setting.text, setting.size, setting.overflows
        for role in setting.glyphs:
            if role not in self.figures:
                self.figures[role] = self.shape(self.layer, fill=role)
        for role, shape in self.figures.items():
            glyphs = setting.glyphs.get(role)
            scale, turned = setting.size / EM, self.style.turned
            shape.draw(Glyphs(glyphs, self.at, scale, turned=turned) if glyphs else NOTHING)
        self.boxes = [row.shifted(*self.at) for row in setting.rows]


def width_of(parent: Element, words: Words | str, style: Style) -> float:
    """How wide the words are on one line, at the style's full size."""
    return shaped(str(words), style.bold, parent.stage.look.theme.font).width * style.size / EM


def rows_of(words: Words | str, style: Style, font: Path | None) -> list[float]:
    """How wide each row would be, or infinity if the words do not fit at the style's size."""
    fitted, rows, overflows = _fitted(" ".join(str(words).split()), style, font)
    if overflows or fitted.size != style.size:
        return [float("inf")] * len(rows)
    return [shaped(line, style.bold, font).width * style.size / EM for _, line in rows]


@lru_cache(maxsize=4096)
def typeset(words: Words | str, style: Style, font: Path | None) -> Setting:
    spans = words.spans if isinstance(words, Words) else ((words, None),)
    roles = [role or style.role for text, role in spans for _ in text]
    text = "".join(" " if c.isspace() else c for c in str(words))
    style, lines, overflows = _fitted(text, style, font)

    glyphs: dict[str, list[Placed]] = {}
    rows = []
    height = EM * (CAP_HEIGHT + LINE_HEIGHT * (len(lines) - 1))
    for row, (start, line) in enumerate(lines):
        run = shaped(line, style.bold, font)
        left = -style.anchor[0] * run.width
        baseline = EM * (CAP_HEIGHT + LINE_HEIGHT * row) - style.anchor[1] * height
        for (glyph, x, y, _), cluster in zip(run.glyphs, run.clusters, strict=True):
            placed = Placed(glyph, left + x, baseline + y, 1)
            glyphs.setdefault(roles[start + cluster], []).append(placed)
        edges = left, baseline - EM * CAP_HEIGHT, left + run.width, baseline + EM * DESCENT
        box = Box(*(edge * style.size / EM for edge in edges))
        rows.append(Box(box.top, -box.right, box.bottom, -box.left) if style.turned else box)
    return Setting(glyphs, rows, style.size, " ".join(line for _, line in lines), overflows)


Rows = list[tuple[int, str]]


def _best_break(text: str, fits: Callable[[str], bool]) -> Rows | None:
    """Two lines of like length, best parted at the end of a sentence or clause."""

    def awkwardness(at: int) -> float:
        parts_a_product = "×" in text[at - 1 : at + 2]
        return abs(at / len(text) - 0.55) + parts_a_product - BREAK_BONUS.get(text[at - 1], 0)

    for at in sorted((i for i, c in enumerate(text) if c == " " and i), key=awkwardness):
        if fits(text[:at]) and fits(text[at + 1 :]):
            return [(0, text[:at]), (at + 1, text[at + 1 :])]
    return None


def _fitted(text: str, style: Style, font: Path | None) -> tuple[Style, Rows, bool]:
    def fits(line: str, share: float = 1) -> bool:
        return shaped(line, style.bold, font).width * style.size / EM <= share * style.width + 0.5

    def wrapped(fits: Callable[[str], bool] = fits) -> Rows:
        rows: Rows = [(0, "")]
        for word in text.split(" "):
            start, line = rows[-1]
            if line and len(rows) < style.lines and not fits(f"{line} {word}"):
                rows.append((start + len(line) + 1, word))
            else:
                rows[-1] = start, f"{line} {word}" if line else word
        return rows

    if fits(text):
        return style, [(0, text)], False
    while not all(fits(line) for _, line in wrapped()) and style.size > Size.SMALLEST:
        style = replace(style, size=max(style.size - 2, Size.SMALLEST))
    rows = wrapped()
    if len(rows) == 2:
        rows = _best_break(text, fits) or rows
    # More rows are evened out, or the last might be one word.
    for share in (0.92, 0.84, 0.76) if len(rows) > 2 else ():
        narrower = wrapped(partial(fits, share=share))
        if len(narrower) == len(rows) and all(fits(line, share) for _, line in narrower):
            rows = narrower
    for index, (start, line) in enumerate(rows if style.shorten else []):
        while len(line) > 1 and not fits(line):
            line = line[:-2].rstrip() + ELLIPSIS
        rows[index] = start, line
    return style, rows, not all(fits(line) for _, line in rows)
