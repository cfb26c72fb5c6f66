"""Typst maths as glyph outlines, term by term.

`{{ e^2 : loss }}` marks a term and gives its colour role; `{{ e : loss.inner }}` also names it
apart from others of that role. `@name` stands for a value, which is set as plain text.
"""

import re
from collections.abc import Mapping
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

import numpy as np
import typst
from fontTools.svgLib.path import parse_path

from gdvid.stage.fonts import CJK, EM, INTER, CurvePen, shaped
from gdvid.stage.outlines import Curves, Placed

TERM = re.compile(r"\{\{\s*((?:(?!\{\{).)+?)\s*:\s*([\w.]+)\s*\}\}")
VALUE = re.compile(r"@([a-z]\w*)")
UNMARKED = "ink"
PAGE = f"""
#set page(width: auto, height: auto, margin: 0pt, fill: none)
#set text(size: {EM}pt)
#let plain(words) = text(font: ("Inter", "Noto Sans CJK JP"), size: 0.88em, words)
"""
SVG, XLINK = "{http://www.w3.org/2000/svg}", "{http://www.w3.org/1999/xlink}"


class Typeset(NamedTuple):
    """Each term's glyphs at size `EM`, from the top left of the formula."""

    terms: dict[str, list[Placed]]
    text: str


def literal(text: str) -> str:
    """Typst input is code, so every character goes in as an escape inside a string."""
    return '#plain("' + "".join(f"\\u{{{ord(character):x}}}" for character in text) + '");'


def typeset_maths(source: str, values: Mapping[str, str]) -> Typeset:
    for value in values.values():
        # Typst would draw a missing glyph as a box; this reports it.
        shaped(value, False, None)
    readable = VALUE.sub(lambda match: values[match[1]], TERM.sub(r"\1", source))
    return Typeset(_terms(VALUE.sub(lambda match: literal(values[match[1]]), source)), readable)


@cache
def _compiler(system_fonts: bool) -> typst.Compiler:
    folders: list[Path] = [INTER.parent, CJK[False].parent]
    fonts = typst.Fonts(include_system_fonts=system_fonts, font_paths=folders)
    return typst.Compiler(font_paths=fonts)


@lru_cache(maxsize=256)
def _terms(source: str) -> dict[str, list[Placed]]:
    # Each term is set in a colour whose number is its place in `names`.
    names = [UNMARKED]

    def coloured(match: re.Match[str]) -> str:
        names.append(match[2])
        return f'#text(fill: rgb("#{len(names) - 1:06x}"), ${match[1]}$);'

    page = f"{PAGE}$ {TERM.sub(coloured, source)} $"
    beyond_latin = re.search(r"\\u\{[0-9a-f]{3}\}", source) is not None
    svg = _compiler(beyond_latin).compile(page.encode(), format="svg")
    assert isinstance(svg, bytes)
    root = ElementTree.fromstring(svg)
    glyphs = {f"#{s.get('id')}": s[0].attrib["d"] for s in root.iter(f"{SVG}symbol") if len(s)}
    terms: dict[str, list[Placed]] = {}

    def collect(node: ElementTree.Element, x: float, y: float) -> None:
        # Typst only moves things, and flips glyphs: the move is a transform's last two numbers.
        move = [0.0, 0.0, *map(float, re.findall(r"-?[\d.]+", node.get("transform", "")))]
        if node.get("transform", "").startswith("translate") and len(move) == 3:
            move.append(0.0)
        x, y = x + move[-2] + float(node.get("x", 0)), y + move[-1] - float(node.get("y", 0))
        if node.tag == f"{SVG}use" and (path := glyphs.get(node.attrib[f"{XLINK}href"])):
            outline, colour = _glyph(path), node.attrib["fill"]
        elif node.tag == f"{SVG}path":
            outline = _rule(node.attrib["d"], float(node.attrib["stroke-width"]))
            colour = node.attrib["stroke"]
        else:
            for child in node if node.tag != f"{SVG}defs" else []:
                collect(child, x, y)
            return
        if not outline.empty:
            terms.setdefault(names[int(colour[1:], 16)], []).append(Placed(outline, x, y, 1))

    collect(root, 0, 0)
    return terms


@cache
def _glyph(path: str) -> Curves:
    pen = CurvePen()
    parse_path(path, pen)
    return pen.outline((1, -1))


def _rule(path: str, thickness: float) -> Curves:
    """A fraction bar or a root's roof: a stroked line, as a filled rectangle."""
    pen = CurvePen()
    parse_path(path, pen)
    start, end = np.array(pen.curves[0][0]), np.array(pen.curves[-1][-1])
    half = np.array([0, thickness / 2])
    corners = np.array([start - half, end - half, end + half, start + half])
    following = np.roll(corners, -1, axis=0)
    return Curves(np.stack([corners, corners, following, following], axis=1))
