"""Text as glyph outlines, shaped by HarfBuzz. Nothing in a string is ever read as markup."""

import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache
from importlib.resources import files
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import numpy as np
import typst
import uharfbuzz as hb
from fontTools.pens.basePen import BasePen

from gdvid.errors import InputError
from gdvid.stage.drawing.geometry import Point
from gdvid.stage.drawing.outlines import NO_CURVES, Curves, Placed

INTER = Path(str(files("fontpkg_inter") / "files" / "Inter[opsz,wght].ttf"))
CJK = {
    False: Path(str(files("noto_cjk_sans_jp_regular") / "NotoSansCJKjp-Regular.otf")),
    True: Path(str(files("noto_cjk_sans_jp_bold") / "NotoSansCJKjp-Bold.otf")),
}
# Glyphs are kept at this size, and scaled when they are placed.
EM = 100
CAP_HEIGHT = 0.73


class Run(NamedTuple):
    """A shaped string at size `EM`: its glyphs on the baseline, and their place in the string."""

    glyphs: tuple[Placed, ...]
    clusters: tuple[int, ...]
    width: float


class CurvePen(BasePen):  # type: ignore[misc]
    """Collects a glyph as cubic Bézier curves."""

    def __init__(self) -> None:
        super().__init__()
        self.curves: list[tuple[Point, ...]] = []

    def _moveTo(self, point: Point) -> None:
        self.start = point

    def _lineTo(self, point: Point) -> None:
        start = self._getCurrentPoint()
        self.curves.append((start, start, point, point))

    def _curveToOne(self, first: Point, second: Point, end: Point) -> None:
        self.curves.append((self._getCurrentPoint(), first, second, end))

    def _closePath(self) -> None:
        if self._getCurrentPoint() != self.start:
            self._lineTo(self.start)

    def outline(self, scale: Point) -> Curves:
        return Curves(np.array(self.curves) * scale if self.curves else NO_CURVES)


@cache
def _font(path: Path, bold: bool, index: int = 0) -> hb.Font:
    font = hb.Font(hb.Face(hb.Blob.from_file_path(path), index))
    font.set_variations({"wght": 600 if bold else 400})
    return font


@cache
def _installed() -> list[tuple[Path, int]]:
    """The machine's own fonts, plainest first."""
    found = [font for font in typst.Fonts(include_embedded_fonts=False).fonts() if font.path]
    found.sort(key=lambda font: (font.style != "normal", abs(font.weight - 400), font.path))
    return [(Path(str(font.path)), font.index) for font in found]


def _candidates(bold: bool, preferred: Path | None) -> Iterator[hb.Font]:
    for path in filter(None, (preferred, INTER, CJK[bold])):
        yield _font(path, bold)
    for path, index in _installed():
        yield _font(path, bold, index)


@cache
def _font_for(character: str, bold: bool, preferred: Path | None) -> hb.Font:
    for font in _candidates(bold, preferred):
        glyph = font.get_nominal_glyph(ord(character))
        blank = unicodedata.category(character) in ("Zs", "Cf", "Mn")
        if glyph and (blank or not _glyph(font, glyph).empty):
            return font
    name = unicodedata.name(character, "unnamed")
    raise InputError(
        f"No installed font can draw {character!r} (U+{ord(character):04X}, {name}). "
        "Install a font that has it, or reword the name."
    )


@cache
def _glyph(font: hb.Font, glyph: int) -> Curves:
    pen = CurvePen()
    font.draw_glyph_with_pen(glyph, pen)
    scale = EM / font.face.upem
    return pen.outline((scale, -scale))


@lru_cache(maxsize=4096)
def shaped(text: str, bold: bool, preferred: Path | None) -> Run:
    glyphs, clusters, pen, offset = [], [], 0.0, 0
    # Tabular digits keep a changing number still; in words they would also widen the hyphen.
    features = {"tnum": not any(map(str.isalpha, text)), "calt": False}
    for font, characters in _by_font(text, bold, preferred):
        buffer = hb.Buffer()
        buffer.add_codepoints([ord(character) for character in characters])
        buffer.guess_segment_properties()
        hb.shape(font, buffer, features)
        scale = EM / font.face.upem
        for info, position in zip(buffer.glyph_infos, buffer.glyph_positions, strict=True):
            if not (glyph := _glyph(font, info.codepoint)).empty:
                x, y = pen + position.x_offset * scale, -position.y_offset * scale
                glyphs.append(Placed(glyph, x, y, 1))
                clusters.append(offset + info.cluster)
            pen += position.x_advance * scale
        offset += len(characters)
    return Run(tuple(glyphs), tuple(clusters), pen)


def _by_font(text: str, bold: bool, preferred: Path | None) -> Iterator[tuple[hb.Font, str]]:
    fonts = [_font_for(character, bold, preferred) for character in text]
    # A space between two right-to-left words joins their run, which keeps the words in order.
    for index in range(1, len(text) - 1):
        around = {unicodedata.bidirectional(text[index + side]) for side in (-1, 1)}
        if text[index] == " " and around <= {"R", "AL"}:
            fonts[index] = fonts[index - 1]
    for font, pairs in groupby(zip(fonts, text, strict=True), lambda pair: pair[0]):
        yield font, "".join(character for _, character in pairs)
