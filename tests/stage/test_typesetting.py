"""Formulas, against Typst's own picture of them."""

import io

import cairo
import numpy as np
import pytest
import typst
from PIL import Image

from gdvid.errors import InputError
from gdvid.stage.drawing.outlines import Glyphs
from gdvid.stage.drawing.typesetting import PAGE, typeset_maths


@pytest.mark.parametrize(
    "source",
    ["sqrt(a/b)", "a cancel(x) b", "mat(1, 2; 3, 4; augment: #1)", "a #scale(50%, $x$) b"],
)
def test_a_formula_has_ink_where_typst_puts_it(source):
    png = typst.compile(f"{PAGE}$ {source} $".encode(), format="png", ppi=72)
    theirs = np.asarray(Image.open(io.BytesIO(png)), int)[..., 3]
    height, width = theirs.shape
    surface = cairo.ImageSurface(cairo.FORMAT_A8, width, height)
    context = cairo.Context(surface)
    Glyphs(typeset_maths(source, {}).terms["ink"], (0, 0)).trace(context)
    context.fill()
    ours = np.asarray(surface.get_data()).reshape(height, -1)[:, :width]

    assert (np.abs(ours - theirs) > 200).sum() < 0.02 * (theirs > 128).sum()


def test_letters_that_only_the_machines_fonts_have_are_not_boxes():
    try:
        first, second = typeset_maths("@name", {"name": "ᐊᑎ"}).terms["ink"]
    except InputError:
        pytest.skip("no installed font has Inuktitut")

    assert first.glyph.bounds != second.glyph.bounds


@pytest.mark.parametrize(
    ("source", "advice"),
    [
        ("foo(x)", "adding spaces"),
        ("x^", "typst.app/docs"),
        ("@rate", "Give it rate="),
        ("#text(fill: red, $x$)", "term : role"),
        ("#circle(radius: 1em)", "Take out its shapes"),
    ],
)
def test_a_formula_that_cannot_be_set_says_what_to_do(source, advice):
    with pytest.raises(InputError, match=advice):
        typeset_maths(source, {})
