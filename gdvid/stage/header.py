"""The title, the caption and the step counter above the panels; and the card of a chapter."""

from dataclasses import replace

from gdvid.script import Words
from gdvid.stage.element import Element, Stage
from gdvid.stage.motion import Motion, pause
from gdvid.stage.text import BOTTOM, LINE_HEIGHT, TOP, TOP_LEFT, TOP_RIGHT, Size, Style, Text

# Player controls cover the bottom of the frame.
FREE_BOTTOM = 0.07
COUNTER_WIDTH = 360


class Header(Element):
    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        portrait = stage.look.portrait
        margin = 56 if portrait else 96
        page = stage.frame.inset(margin, 48, margin, FREE_BOTTOM * stage.frame.height)
        # A phone has no room beside the title, so there the counter has a row of its own.
        title_top = page.top + 56 * portrait
        title_width = page.width - COUNTER_WIDTH * (not portrait)
        title = Style("ink", Size.TITLE, True, TOP_LEFT, title_width)
        caption = Style("ink", Size.CAPTION, False, TOP_LEFT, page.width, 2)
        if portrait:
            caption = replace(caption, size=Size.VALUE, lines=3)
        counter = Style("muted", Size.BODY, False, TOP_RIGHT, COUNTER_WIDTH - 20)

        self.title = Text(self, "", (page.left, title_top), title)
        self.caption = Text(self, "", (page.left, title_top + 68), caption)
        self.counter = Text(self, "", (page.right, page.top + 12 * (not portrait)), counter)
        caption_room = LINE_HEIGHT * caption.size * caption.lines + 9 if stage.look.captions else 6
        self.below = page._replace(top=title_top + 68 + caption_room)
        self.show()

    def announce(self, caption: Words) -> Motion:
        return self.caption.change(caption) if self.stage.look.captions else pause(0.3)


class TitleCard(Element):
    """A title in the middle of an empty frame, with a small line above and a sentence below."""

    def __init__(
        self, parent: Element, above: Words | str, title: Words | str, below: Words | str
    ) -> None:
        super().__init__(parent)
        stage = self.stage
        width = min(stage.frame.width - 140, 1500)
        heading = Text(self, title, (0, -20), Style("ink", 76, True, BOTTOM, width, 3)).show()
        Text(self, above, (0, heading.box.top - 50), Style("model", 36, True, BOTTOM, width)).show()
        if stage.look.captions:
            Text(self, below, (0, 50), Style("muted", 40, False, TOP, width, 5)).show()
