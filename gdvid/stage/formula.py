"""Formulas whose terms keep their colours and can travel from one line to the next."""

from gdvid.numbers import as_text
from gdvid.stage.drawing.fonts import EM
from gdvid.stage.drawing.geometry import Box, Point
from gdvid.stage.drawing.outlines import Glyphs, Placed, rounded_outline
from gdvid.stage.drawing.shape import Layer
from gdvid.stage.drawing.typesetting import UNMARKED, typeset_maths
from gdvid.stage.element import Element, Legible
from gdvid.stage.motion import Motion, at_once, in_turn, together
from gdvid.stage.text import CENTRE, Size

# TeX's size for subscripts and powers.
SCRIPT_SCALE = 0.7


class FormulaTerm(Element):
    def __init__(self, parent: Element, role: str, glyphs: list[Placed]) -> None:
        super().__init__(parent)
        self.role, self.glyphs = role, glyphs
        self.figure = self.shape(Layer.TEXT, fill=role)

    def place(self, origin: Point, scale: float) -> None:
        self.origin, self.scale = origin, scale
        outline = Glyphs(self.glyphs, origin, scale)
        self.figure.draw(outline)
        self.box = outline.bounds


class Formula(Legible):
    """Typst maths (see `typesetting`), shrunk if need be to fit the box."""

    def __init__(
        self,
        parent: Element,
        source: str,
        room: Box,
        /,
        *,
        size: float = Size.NUMBER,
        anchor: Point = CENTRE,
        **values: object,
    ) -> None:
        super().__init__(parent)
        texts = {name: as_text(value) for name, value in values.items()}
        terms, self.string = typeset_maths(source, texts)
        ink = Glyphs([glyph for glyphs in terms.values() for glyph in glyphs], (0, 0)).bounds
        scale = min(size / EM, room.width / ink.width, room.height / ink.height)
        (x, y), (own_x, own_y) = room.at(*anchor), ink.at(*anchor)
        origin = x - scale * own_x, y - scale * own_y

        self.terms: dict[str, FormulaTerm] = {}
        for name, glyphs in terms.items():
            self.terms[name] = FormulaTerm(self, name.split(".")[0], glyphs).show()
            self.terms[name].place(origin, scale)
        self.boxes = [Box(*(edge * scale for edge in ink)).shifted(*origin)]
        self.size = scale * EM * (SCRIPT_SCALE if {"_", "^"} & set(source) else 1)

    def lay_plate(self, box: Box) -> "Formula":
        """For a formula that stands on a picture."""
        self.plate = self.shape(Layer.PLATE, fill="paper")
        self.plate.draw(rounded_outline(box, 18))
        return self

    def grow_from(self, *earlier: "Formula", seconds: float = 1.2) -> Motion:
        """Terms that an earlier formula has by the same name fly here; then the rest appears."""
        sources = {name: term for formula in earlier for name, term in formula.terms.items()}
        flying = [name for name in self.terms if name in sources and name != UNMARKED]
        for term in self.terms.values():
            term.hide()
        return in_turn(
            at_once(self.show),
            together(*(_fly(sources[name], self.terms[name], seconds) for name in flying)),
            together(*(term.appear(0.4) for term in self.terms.values())),
        )


def _fly(source: FormulaTerm, term: FormulaTerm, seconds: float) -> Motion:
    (home_x, home_y), scale = term.origin, term.scale
    (from_x, from_y), (to_x, to_y) = source.box.centre, term.box.centre

    def update(share: float) -> None:
        left = 1 - share
        term.place((home_x + left * (from_x - to_x), home_y + left * (from_y - to_y)), scale)
        term.show(min(1.0, 4 * share))

    return Motion(update, seconds)
