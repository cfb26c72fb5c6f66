"""What stands round the picture: a small title, progress, the step counter and a footnote."""

from gdvid.script import Words
from gdvid.stage.drawing.geometry import Box
from gdvid.stage.drawing.outlines import rounded_outline
from gdvid.stage.drawing.shape import Layer
from gdvid.stage.element import Element, Stage
from gdvid.stage.text import (
    BOTTOM,
    BOTTOM_LEFT,
    TOP,
    TOP_LEFT,
    TOP_RIGHT,
    Size,
    Style,
    Text,
)

# Player controls cover the bottom of the frame.
FREE_BOTTOM = 0.07
PROGRESS_WIDTH = 250
ROW = 36


def _within_margins(stage: Stage) -> Box:
    margin = 56 if stage.look.portrait else 72
    return stage.frame.inset(margin, 40, margin, FREE_BOTTOM * stage.frame.height)


class Header(Element):
    def __init__(self, stage: Stage, title: Words, chapter: tuple[int, int] | None) -> None:
        super().__init__(stage)
        portrait, page = stage.look.portrait, _within_margins(stage)
        beside = PROGRESS_WIDTH + 30
        style = Style("muted", Size.LABEL, False, TOP_LEFT, page.width - beside, 1 + portrait)
        self.title = Text(self, title, page.at(*TOP_LEFT), style)
        style = Style("muted", Size.LABEL, False, TOP_RIGHT, PROGRESS_WIDTH)
        self.counter = Text(self, "", (page.right, page.top + ROW * bool(chapter)), style)
        style = Style("muted", Size.SMALLEST, False, BOTTOM_LEFT, page.width, 1 + portrait, True)
        self.footnote = Text(self, "", (page.left, page.bottom - 6), style).show()
        if chapter:
            self._draw_progress(page.right, page.top + 6, *chapter)

        self.page = self.page_of(stage)
        # Fixed panels leave a caption no room among them, so they start lower.
        self.below = self.page.inset(top=44 * (not portrait))
        self.caption_room = self.page._replace(top=page.top - 16)
        self.band = page.inset(top=86)._replace(bottom=self.page.top - 12)
        if not portrait:
            left = min(self.title.box.right + 60, page.centre[0] - 200)
            self.band = Box(left, page.top - 16, page.right - beside, self.page.top - 12)
        self.show()

    @staticmethod
    def page_of(stage: Stage) -> Box:
        """What is left for the picture."""
        portrait = stage.look.portrait
        return _within_margins(stage).inset(top=260 if portrait else 96, bottom=44 + ROW * portrait)

    def _draw_progress(self, right: float, top: float, number: int, count: int) -> None:
        pitch = min(PROGRESS_WIDTH / count, 44)
        for index in range(count):
            left = right - (count - index - 0.2) * pitch
            dash = Box(left, top, left + 0.8 * pitch, top + 8)
            shape = self.shape(Layer.PLATE, fill="muted", strength=1 if index < number else 0.22)
            shape.draw(rounded_outline(dash, min(4, dash.width / 2)))

    def write_footnote(self) -> None:
        notes = dict.fromkeys(str(note.words) for note in self.stage.notes if note.visibility)
        self.footnote.set("  ·  ".join(filter(None, notes)))


class TitleCard(Element):
    def __init__(self, parent: Element, title: str, subtitle: str) -> None:
        super().__init__(parent)
        width = min(self.stage.frame.width - 140, 1500)
        Text(self, title, (0, -20), Style("ink", 76, True, BOTTOM, width, 3)).show()
        if self.stage.look.captions or self.stage.look.key_words:
            Text(self, subtitle, (0, 50), Style("muted", 40, False, TOP, width, 5)).show()
