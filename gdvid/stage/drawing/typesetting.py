"""Typst maths as glyph outlines, term by term.

`{{ e^2 : loss }}` marks a term and gives its colour role; `{{ e : loss.inner }}` also names it
apart from others of that role. `@name` stands for a value, which is set as plain text.
"""

import cmath
import re
from collections.abc import Mapping
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

import numpy as np
import typst
import uharfbuzz as hb
from fontTools.misc.transform import Transform
from fontTools.pens.transformPen import TransformPen
from fontTools.svgLib.path import parse_path

from gdvid.errors import InputError
from gdvid.stage.drawing.fonts import CJK, EM, INTER, CurvePen, shaped
from gdvid.stage.drawing.outlines import Curves, Placed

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
    for name in VALUE.findall(source):
        if name not in values:
            raise InputError(f"The formula {source!r} has no value for @{name}. Give it {name}=.")
    readable = VALUE.sub(lambda match: values[match[1]], TERM.sub(r"\1", source))
    filled = VALUE.sub(lambda match: literal(values[match[1]]), source)
    # Listing the machine's fonts is slow, so it waits for a value that needs them.
    system_fonts = not all(map(_is_bundled, "".join(values.values())))
    try:
        return Typeset(_terms(filled, system_fonts), readable)
    except typst.TypstError as error:
        advice = error.hints[0] if error.hints else "see typst.app/docs/reference/math"
        raise InputError(
            f"Typst cannot set {source!r} ({error.message}). Correct it; {advice}."
        ) from None


@cache
def _is_bundled(character: str) -> bool:
    fonts = (hb.Font(hb.Face(hb.Blob.from_file_path(path))) for path in (INTER, CJK[False]))
    return any(font.get_nominal_glyph(ord(character)) for font in fonts)


@cache
def _compiler(system_fonts: bool) -> typst.Compiler:
    folders: list[Path] = [INTER.parent, CJK[False].parent]
    fonts = typst.Fonts(include_system_fonts=system_fonts, font_paths=folders)
    return typst.Compiler(font_paths=fonts)


@lru_cache(maxsize=256)
def _terms(source: str, system_fonts: bool) -> dict[str, list[Placed]]:
    # Each term is set in a colour whose number is its place in `names`.
    names = [UNMARKED]

    def coloured(match: re.Match[str]) -> str:
        names.append(match[2])
        return f'#text(fill: rgb("#{len(names) - 1:06x}"), ${match[1]}$);'

    root = ElementTree.fromstring(_svg(TERM.sub(coloured, source), system_fonts))
    glyphs = {f"#{s.get('id')}": s[0].attrib["d"] for s in root.iter(f"{SVG}symbol") if len(s)}
    roles = {f"#{number:06x}": name for number, name in enumerate(names)}
    terms: dict[str, list[Placed]] = {}

    def collect(node: ElementTree.Element, outer: Transform) -> None:
        at = outer.transform(_transform_of(node))
        linear = Transform(at.xx, at.xy, at.yx, at.yy)
        if node.tag == f"{SVG}use" and (path := glyphs.get(node.attrib[f"{XLINK}href"])):
            outline, colour = _glyph(path, linear), node.get("fill")
        elif node.tag == f"{SVG}path":
            outline, colour = _rule(node, linear), node.get("stroke")
        else:
            for child in node if node.tag != f"{SVG}defs" else []:
                collect(child, at)
            return
        if colour not in roles:
            raise InputError("A formula takes its colours from roles. Write {{ term : role }}.")
        if not outline.empty:
            terms.setdefault(roles[colour], []).append(Placed(outline, at.dx, at.dy, 1))

    collect(root, Transform())
    return terms


def _svg(maths: str, system_fonts: bool) -> bytes:
    svg = _compiler(system_fonts).compile(f"{PAGE}$ {maths} $".encode(), format="svg")
    assert isinstance(svg, bytes)
    return svg


def _transform_of(node: ElementTree.Element) -> Transform:
    """Typst writes a single `matrix`, `scale` or `translate`."""
    kind, _, inside = node.get("transform", "translate(0)").rstrip(")").partition("(")
    numbers = [float(number) for number in inside.replace(",", " ").split()]
    if kind == "scale":
        return Transform().scale(*numbers)
    moved = Transform(*numbers) if kind == "matrix" else Transform().translate(*numbers)
    return moved.translate(float(node.get("x", 0)), float(node.get("y", 0)))


@cache
def _glyph(path: str, linear: Transform) -> Curves:
    pen = CurvePen()
    parse_path(path, TransformPen(pen, linear))
    return pen.outline((1, 1))


def _rule(node: ElementTree.Element, linear: Transform) -> Curves:
    """A fraction bar, a root's roof or a line that cancels: a stroke, as a filled rectangle."""
    pen = CurvePen()
    parse_path(node.attrib["d"], pen)
    if len(pen.curves) != 1 or "stroke-width" not in node.attrib:
        raise InputError("A formula holds only symbols and straight lines. Take out its shapes.")
    start, end = (complex(*pen.curves[0][index]) for index in (0, -1))
    half = cmath.rect(float(node.attrib["stroke-width"]) / 2, cmath.phase(end - start)) * 1j
    # The same way round as the glyphs, or it would cut a hole where it crosses one.
    around = start + half, end + half, end - half, start - half
    corners = np.array(linear.transformPoints([(z.real, z.imag) for z in around]))
    following = np.roll(corners, -1, axis=0)
    return Curves(np.stack([corners, corners, following, following], axis=1))
