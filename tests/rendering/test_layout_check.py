import numpy as np
import pytest
from rehearsing import spec_of

from gdvid.rendering import playback
from gdvid.rendering.rehearsal import rehearse
from gdvid.stage.drawing.geometry import Box
from gdvid.stage.drawing.outlines import Discs, Lines
from gdvid.stage.drawing.shape import Layer
from gdvid.stage.element import Element
from gdvid.stage.formula import Formula
from gdvid.stage.lesson import Lesson
from gdvid.stage.motion import Motion, pause
from gdvid.stage.tags import Plated
from gdvid.stage.text import Style, Text

ACROSS = Lines([np.array([[-300.0, -100], [300, 100]])])


@pytest.fixture
def kinds_found(monkeypatch):
    """The kinds of fault in a scene that has the word "planted" in the middle, and `plant`."""

    def find(plant):
        class Planted(Lesson):
            def construct(self):
                Text(self.shot, "planted", (0, 0), Style()).show()
                with self.beat("A caption."):
                    motion = plant(self.shot)
                    self.play(motion if isinstance(motion, Motion) else pause(0.2))

        monkeypatch.setattr(playback, "lesson_class", lambda _: Planted)
        return {fault.kind for fault in rehearse(spec_of("tangent"), check=True).faults}

    return find


def text(parent, at, **style):
    return Text(parent, "other", at, Style(**style)).show()


def draw(parent, outline, layer=Layer.LINE, width=4):
    Element(parent).show().shape(layer, stroke="loss", width=width).draw(outline)


def visit(parent, start, end):
    moving = text(parent, start)
    return Motion(
        lambda s: moving.set(at=tuple(np.add(start, s * np.subtract(end, start)))),
        2,
        lambda share: 1 - abs(2 * share - 1),
    )


def slid(parent, offset, fill):
    group = Element(parent).show()
    fill(group)
    group.slide_to(offset)


PLANTS = {
    "overlap": ("text over text", lambda p: text(p, (40, 10))),
    "overlap in passing": ("text over text", lambda p: visit(p, (0, 300), (0, 0))),
    "overlap after a slide": (
        "text over text",
        lambda p: slid(p, (0, -200), lambda g: text(g, (0, 200))),
    ),
    "plate over text": ("text over text", lambda p: Plated(p, "x", (0, 0), Style()).show()),
    "a flyer that stops on text": (
        "text over text",
        lambda p: Plated(p, "x", (0, 0), Style(), flying=True).show(),
    ),
    "line": ("line through text", lambda p: draw(p, ACROSS)),
    "thick line beside": (
        "line through text",
        lambda p: draw(p, Lines([np.array([[-99.0, 30], [99, 30]])]), width=40),
    ),
    "dot": ("line through text", lambda p: draw(p, Discs(np.array([[0.0, 30]]), 25))),
    "text past the edge": ("out of frame", lambda p: text(p, (950, 200))),
    "text past the edge in passing": ("out of frame", lambda p: visit(p, (0, 300), (0, 600))),
    "shape past the edge": ("out of frame", lambda p: draw(p, Discs(np.array([[0.0, 530]]), 20))),
    "text slid past the edge": (
        "out of frame",
        lambda p: slid(p, (950, 0), lambda g: text(g, (0, 200))),
    ),
    "half-faded text": ("text over text", lambda p: text(p, (40, 10)).show(0.3)),
    "a second line over text": (
        "text over text",
        lambda p: Text(p, "two lines", (0, -25), Style(width=90, lines=2)).show(),
    ),
    "line slid onto text": (
        "line through text",
        lambda p: slid(
            p, (0, -300), lambda g: draw(g, Lines([np.array([[-99.0, 300], [99, 300]])]))
        ),
    ),
    "line above a plate": (
        "line through text",
        lambda p: (
            Plated(p, "x", (0, 200), Style()).show(),
            draw(p, Discs(np.array([[0.0, 200]]), 5), Layer.TEXT),
        ),
    ),
    "small text": ("text too small", lambda p: text(p, (0, 200), size=25)),
    "small subscript": (
        "text too small",
        lambda p: Formula(p, "m_k", Box(0, 200, 300, 300), size=30).show(),
    ),
    "text wider than its place": ("text too wide", lambda p: text(p, (0, 200), width=30)),
}


@pytest.mark.parametrize("name", PLANTS)
def test_a_planted_fault_is_found(kinds_found, name):
    kind, plant = PLANTS[name]
    assert kinds_found(plant) == {kind}


@pytest.mark.parametrize(
    "plant",
    [
        lambda p: text(p, (0, 45), size=26),
        lambda p: text(p, (0, 0)).hide(),
        lambda p: draw(p, ACROSS, Layer.GRID),
        # Its bounding box covers the text, but the line itself does not.
        lambda p: draw(p, Lines([np.array([[-300.0, 200], [300, 200], [300, -200]])])),
        lambda p: (
            Plated(p, "x", (150, 50), Style()).show(),
            draw(p, Discs(np.array([[150.0, 50]]), 5)),
        ),
    ],
)
def test_what_can_be_read_is_no_fault(kinds_found, plant):
    assert kinds_found(plant) == set()
