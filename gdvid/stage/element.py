"""The tree of things on stage: each part fades with its parent."""

from collections.abc import Iterator
from functools import reduce
from typing import NamedTuple, Self

from gdvid.records.scene_spec import Look
from gdvid.records.theme import Rgb
from gdvid.script import Script, Words, clauses_of, fill
from gdvid.stage.drawing.geometry import Box, Point
from gdvid.stage.drawing.shape import Layer, Shape, Shapes
from gdvid.stage.motion import Motion, Update, steady, together

FADE_SECONDS = 0.5
# Fainter than this, a thing is only coming or going.
FAINT = 0.12


class Element:
    """Starts hidden. `show()` it to have it come with its parent, or play `appear()` later."""

    def __init__(self, parent: "Element") -> None:
        self.stage: Stage = parent.stage
        self.parent = parent
        self.children: list[Element] = []
        self.shapes: list[Shape] = []
        self.opacity = 0.0
        self.visibility = 0.0
        self.offset: Point = parent.offset
        parent.children.append(self)

    def shape(
        self,
        layer: Layer,
        *,
        fill: str | Rgb | None = None,
        stroke: str | None = None,
        halo: str | None = None,
        width: float = 0,
        strength: float = 1,
        round_ends: bool = True,
    ) -> Shape:
        """A new shape of this element, coloured by role."""
        rgb = self.stage.look.theme.rgb
        colours = [
            rgb(colour) if isinstance(colour, str) else colour for colour in (fill, stroke, halo)
        ]
        shape = Shape(
            layer,
            fill=colours[0],
            stroke=colours[1],
            halo=colours[2],
            width=width,
            strength=strength,
            round_ends=round_ends,
        )
        shape.dim_to(self.visibility)
        shape.slide_to(self.offset)
        self.shapes.append(shape)
        self.stage.group.submobjects.append(shape)
        return shape

    def show(self, opacity: float = 1.0) -> Self:
        self.opacity = opacity
        visibility = opacity * self.parent.visibility
        if visibility != self.visibility:
            self.visibility = visibility
            for shape in self.shapes:
                shape.dim_to(visibility)
            for child in self.children:
                child.show(child.opacity)
        return self

    @property
    def panel(self) -> "Element":
        """The panel that this is a part of, or else itself."""
        part = self
        while not isinstance(part, Panel | Stage):
            part = part.parent
        return self if part is self.stage else part

    def family(self) -> Iterator["Element"]:
        yield self
        for child in self.children:
            yield from child.family()

    @staticmethod
    def drawn_box(*elements: "Element") -> Box | None:
        """Round all that can be seen of them, fog aside."""
        boxes = [
            shape.outline.bounds.shifted(*shape.offset)
            for element in elements
            for member in element.family()
            if member.visibility
            for shape in member.shapes
            if shape.outline and not shape.outline.empty and shape.z_index > Layer.FOG
        ]
        return reduce(Box.joined, boxes) if boxes else None

    def slide_to(self, offset: Point) -> None:
        """Draw this element that far from its place. Boxes and positions stay as they are."""
        self.offset = offset
        for shape in self.shapes:
            shape.slide_to(offset)
        for child in self.children:
            child.slide_to(offset)

    def hide(self) -> Self:
        return self.show(0)

    def fade_to(self, opacity: float, seconds: float = FADE_SECONDS) -> Motion:
        def prepare() -> Update:
            before = self.opacity
            return lambda share: self.show(before + (opacity - before) * share)

        return Motion.starting(prepare, seconds)

    def appear(self, seconds: float = FADE_SECONDS) -> Motion:
        return self.fade_to(1, seconds)

    def vanish(self, seconds: float = 0.3) -> Motion:
        return self.fade_to(0, seconds)


class Legible(Element):
    """Anything that is read, and that the layout check therefore keeps clear."""

    string = ""
    size: float
    overflows = False
    # A caption is placed last, so nothing else makes way for it.
    is_caption = False
    # A plate is an opaque backing that hides the lines beneath.
    plate: Shape | None = None

    def __init__(self, parent: Element) -> None:
        super().__init__(parent)
        self.boxes: list[Box] = []
        self.stage.texts.append(self)

    @property
    def box(self) -> Box:
        return reduce(Box.joined, self.boxes)


class Note(Element):
    """Words for the footnote, which has them while this is shown."""

    def __init__(self, parent: Element, words: Words | str) -> None:
        super().__init__(parent)
        self.words = words
        self.stage.notes.append(self)


class Stage(Element):
    """The root of the tree, with what every part needs: the look and the script."""

    def __init__(self, look: Look, *, takes_words: bool = False) -> None:
        """With `takes_words`, as in the user's own scene, what is no key is said as it is."""
        self.stage, self.children, self.visibility, self.offset = self, [], 1.0, (0, 0)
        self.look, self.takes_words = look, takes_words
        self.script = Script(look.lang, look.wording)
        self.group = Shapes()
        width, height = look.size
        self.frame = Box(-width / 2, -height / 2, width / 2, height / 2)
        self.texts: list[Legible] = []
        self.notes: list[Note] = []
        self.sums: list[str] = []
        # Placeholders that every line may use.
        self.values: dict[str, object] = {}

    def _line(self, key: str) -> str:
        return key if self.takes_words and key not in self.script else self.script.lines[key]

    def say(self, key: str, /, **values: object) -> Words:
        if self.takes_words and key not in self.script:
            return fill(key, self.values | values)
        return self.script.say(key, **self.values | values)

    def clauses(self, key: str, /, **values: object) -> list[Words]:
        return [fill(clause, self.values | values) for clause in clauses_of(self._line(key))]

    def shapes_shown(self) -> Iterator[Shape]:
        shapes = (each for each in self.group.submobjects if isinstance(each, Shape))
        return (shape for shape in shapes if shape.shown > FAINT)

    def adopt(self, earlier: "Stage") -> None:
        """What the other stage has drawn, and whatever it draws from now on, is on this one."""
        self.group.submobjects[:0] = earlier.group.submobjects
        self.texts += earlier.texts
        self.notes += earlier.notes
        earlier.group, earlier.texts, earlier.notes = self.group, self.texts, self.notes


class Slot(NamedTuple):
    """A place for a panel."""

    parent: Element
    box: Box


class Panel(Element):
    # How strongly it shows when it stands aside, and when it next appears.
    dimmed, presence = 0.6, 1.0

    def __init__(self, slot: Slot) -> None:
        super().__init__(slot.parent)
        self.box = slot.box
        self.say = self.stage.say
        # Words that were placed on the picture as it stood, and must go before it moves.
        self.words_on_it: list[Element] = []

    def appear(self, seconds: float = FADE_SECONDS) -> Motion:
        return Motion.starting(lambda: self.fade_to(self.presence).interpolate, seconds, steady)

    def clear_words(self) -> Motion:
        def prepare() -> Update:
            return together(*(w.vanish() for w in self.words_on_it if w.opacity)).interpolate

        return Motion.starting(prepare, 0.25)

    def stand_at(self, box: Box, *, aside: bool) -> Motion:
        """Go to that place, if this kind of panel can move."""
        return together()

    def resembles(self, other: "Panel") -> bool:
        """Whether it can `become` the other when one scene passes into the next."""
        return False

    def become(self, other: "Panel") -> Motion:
        return together()
