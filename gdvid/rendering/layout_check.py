"""Finds what would spoil a frame: text that cannot be read, and anything out of the frame."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from manim import VMobject
from numpy.typing import NDArray

from gdvid.rendering.sprites import leaves_of, offset_of, outline_of
from gdvid.stage.drawing.geometry import Box
from gdvid.stage.drawing.outlines import Glyphs, crossings
from gdvid.stage.drawing.shape import PIXELS_PER_STROKE_WIDTH, Layer
from gdvid.stage.element import FAINT, Legible
from gdvid.stage.lesson import Lesson
from gdvid.stage.text import Size

HARMLESS = Layer.RULING, Layer.GRID, Layer.PLATE, Layer.FLYING_PLATE, Layer.CAPTION_PLATE
# (kind, the thing at fault, what to tell the user)
Finding = tuple[str, object, str]


def faults_on(lesson: Lesson[Any], *, resting: bool) -> Iterator[Finding]:
    texts = [text for text in lesson.stage.texts if text.visibility > FAINT and text.string]
    drawn = (leaf for leaf in leaves_of(lesson.mobjects) if leaf.z_index != Layer.FOG)
    leaves = [leaf for leaf in drawn if _opacity(leaf) > FAINT]
    yield from _unreadable(texts)
    yield from _out_of_frame(texts, leaves, lesson.stage.frame)
    rows = [(text, box.shifted(*text.offset)) for text in texts for box in text.boxes]
    yield from _text_over_text(rows, resting)
    yield from _lines_through_text(rows, leaves)


def _opacity(leaf: VMobject) -> float:
    return float(max(leaf.fill_rgbas[0, 3], leaf.stroke_rgbas[0, 3] * bool(leaf.stroke_width)))


def _unreadable(texts: Sequence[Legible]) -> Iterator[Finding]:
    for text in texts:
        if text.size < Size.SMALLEST:
            yield "text too small", text, f"{text.string!r} is {text.size:.0f} px"
        if text.overflows:
            yield "text too wide", text, f"{text.string!r} does not fit its place"


def _out_of_frame(
    texts: Sequence[Legible], leaves: Sequence[VMobject], frame: Box
) -> Iterator[Finding]:
    for text in texts:
        if not frame.encloses(text.box.shifted(*text.offset)):
            yield "out of frame", text, repr(text.string)
    for leaf in leaves:
        outline = outline_of(leaf)
        if not (isinstance(outline, Glyphs) or outline.empty):
            bounds = outline.bounds.shifted(*offset_of(leaf))
            if not frame.encloses(bounds):
                yield "out of frame", leaf, f"a shape at {tuple(map(round, bounds))}"


def _overlapping(first: Sequence[Box], second: Sequence[Box]) -> NDArray[np.intp]:
    a, b = np.reshape(first, (-1, 1, 4)), np.reshape(second, (1, -1, 4))
    return np.argwhere(((a[..., :2] < b[..., 2:]) & (b[..., :2] < a[..., 2:])).all(axis=-1))


def _text_over_text(rows: Sequence[tuple[Legible, Box]], resting: bool) -> Iterator[Finding]:
    boxes = [box for _, box in rows]
    for first, second in _overlapping(boxes, boxes):
        one, other = rows[first][0], rows[second][0]
        # A value in flight covers what it passes, on its own plate; it may not stop there.
        passing = not resting and (_flying(one) or _flying(other))
        # As one scene's plot dissolves into the next one's, their labels coincide.
        is_same = one.string == other.string and boxes[first] == boxes[second]
        if first < second and one is not other and not (passing or (is_same and not resting)):
            yield "text over text", (one, other), f"{one.string!r} and {other.string!r}"


def _flying(text: Legible) -> bool:
    return text.plate is not None and text.plate.z_index == Layer.FLYING_PLATE


def _lines_through_text(
    rows: Sequence[tuple[Legible, Box]], leaves: Sequence[VMobject]
) -> Iterator[Finding]:
    drawn = [
        (leaf, outline, leaf.stroke_width * PIXELS_PER_STROKE_WIDTH / 2)
        for leaf in leaves
        if leaf.z_index not in HARMLESS
        and not isinstance(outline := outline_of(leaf), Glyphs)
        and not outline.empty
    ]
    reaches = [o.bounds.padded(reach + 0.01).shifted(*offset_of(leaf)) for leaf, o, reach in drawn]
    for row, index in _overlapping([box for _, box in rows], reaches):
        (text, box), (leaf, outline, reach) = rows[row], drawn[index]
        hidden = text.plate is not None and leaf.z_index < text.plate.z_index
        # A caption's plate may hide a map's shading, but nothing that is drawn on the map.
        hidden &= not text.is_caption or getattr(leaf, "is_backdrop", False)
        across, down = offset_of(leaf)
        if not hidden and crossings(outline, box.padded(reach).shifted(-across, -down)):
            yield "line through text", text, repr(text.string)
