"""A beat's words, a clause at a time, in clear space by what they are about."""

import math
from collections.abc import Sequence
from functools import partial
from itertools import product

import numpy as np

from gdvid.records.storyboard import CaptionSpot
from gdvid.script import Words
from gdvid.stage.drawing.geometry import Array, Box, Point
from gdvid.stage.drawing.outlines import Lines, rounded_outline
from gdvid.stage.drawing.shape import Layer
from gdvid.stage.element import Element, Stage
from gdvid.stage.motion import Motion, steady
from gdvid.stage.open_space import OpenSpace, near
from gdvid.stage.text import LINE_HEIGHT, TOP_LEFT, Size, Style, Text, rows_of

# Each size, and its price in the unit of a hundred pixels from the subject.
SIZES = {46: 0, 42: 2, 38: 4.5, 34: 9, 30: 15, 26: 24}
WIDTHS = 1730, 1180, 960, 780, 620, 470
MOST_ROWS = 6
A_ROW_MORE, A_ROW_PAST_TWO, STAYING_PUT = 1.0, 1.7, 1.2
# Up among the title and the progress mark, a caption is far from everything.
IN_THE_HEADER, HEADER = 1.5, 72
OFF_THE_SUBJECT = 3
MARGIN, PLATE_MARGIN = 36, (16, 12)
FADE = 0.2
THINKING_SECONDS = 3
CLOCK_RADIUS, CLOCK_ROOM = 40, 116


def key_words(clause: Words) -> Words:
    """What the line colours: the things and numbers that a voice alone would not fix in mind."""
    spans = [span for span in dict.fromkeys(clause.spans) if span[1]]
    return Words(tuple(part for span in spans for part in ((" · ", "muted"), span))[1:])


def _style(size: int, width: float) -> Style:
    return Style("ink", size, True, TOP_LEFT, width, MOST_ROWS)


class Countdown(Element):
    def __init__(self, parent: Element, centre: Point) -> None:
        super().__init__(parent)
        self.centre = centre
        track = self.shape(Layer.CAPTION, stroke="muted", width=7, strength=0.25)
        track.draw(self._arc_from(0))
        self.arc = self.shape(Layer.CAPTION, stroke="ink", width=7)
        self.number = Text(self, "", centre, Style("ink", 44, True), Layer.CAPTION).show()

    def _arc_from(self, share: float) -> Lines:
        turn = np.linspace(share, 1, 48) * math.tau
        arc = self.centre + CLOCK_RADIUS * np.column_stack([np.sin(turn), -np.cos(turn)])
        return Lines([arc] if share < 1 else [])

    def run(self) -> Motion:
        def update(share: float) -> None:
            self.arc.draw(self._arc_from(share))
            self.number.set(str(math.ceil(THINKING_SECONDS * (1 - share)) or "?"))
            self.show(min(20 * share, 1))

        return Motion(update, THINKING_SECONDS, steady)


class Caption(Element):
    def __init__(
        self,
        stage: Stage,
        clauses: Sequence[Words],
        band: Box,
        spot: CaptionSpot | None,
        asks: bool,
    ) -> None:
        """With no `spot` from a rehearsal, it stands in the `band`, which is always clear."""
        super().__init__(stage)
        look = stage.look
        keeps_all = look.captions or (asks and look.key_words)
        shown = (c if keeps_all else key_words(c) if look.key_words else "" for c in clauses)
        self.clauses: list[Words | str] = list(shown)
        self.indent = CLOCK_ROOM * asks
        left, top, width, size, plated = spot or self._in_band(band)
        self.clock = Countdown(self, (left + CLOCK_RADIUS + 4, top + CLOCK_RADIUS + 4))
        self.texts: list[Text] = []
        first = top
        top += max(self.least_height - self._height(size, width), 0) / 2
        for clause in self.clauses:
            text = Text(self, clause, (left + self.indent, top), _style(size, width), Layer.CAPTION)
            self.texts.append(text)
            top += LINE_HEIGHT * size * len(text.boxes) * bool(text.string)
        if plated:
            self._lay_plates(Box(left, first, left, first + self.least_height))
        self.show()

    def _lay_plates(self, box: Box) -> None:
        """Each clause brings a plate that reaches round it and all before it."""
        for text in filter(lambda text: text.string, self.texts):
            box = box.joined(text.box)
            text.plate = text.shape(Layer.CAPTION_PLATE, fill="paper")
            text.plate.draw(rounded_outline(box.padded(*PLATE_MARGIN), 16))
            self.clock.number.plate = text.plate

    @property
    def least_height(self) -> float:
        return 2 * CLOCK_RADIUS + 8 if self.indent else 0

    def _rows(self, size: int, width: float) -> list[float]:
        """How long each row is. One that would have to shrink is endless."""
        style, font = _style(size, width), self.stage.look.theme.font
        return [row for each in self.clauses if str(each) for row in rows_of(each, style, font)]

    def _height(self, size: int, width: float) -> float:
        return size * (LINE_HEIGHT * (len(self._rows(size, width)) - 1) + 0.95)

    def _in_band(self, band: Box) -> CaptionSpot:
        width = band.width - self.indent
        fitting = (size for size in SIZES if self._height(size, width) <= band.height)
        return CaptionSpot(band.left, band.top, width, next(fitting, Size.SMALLEST))

    def find_spot(
        self, space: OpenSpace, room: Box, subject: Box, eye: Point, last: CaptionSpot | None
    ) -> CaptionSpot | None:
        """The best place in the `room`, given all that was drawn while the words were up."""

        def price(extent: Point, lefts: Array, tops: Array) -> Array:
            middles = lefts + extent[0] / 2
            prices = near(eye, extent)(lefts, tops) + IN_THE_HEADER * (tops < room.top + HEADER)
            prices += OFF_THE_SUBJECT * ((middles < subject.left) | (middles > subject.right))
            if last:
                prices -= STAYING_PUT * ((lefts == last.left) & (tops == last.top))
            return prices

        least, best, tried = math.inf, None, set()
        for (size, dearness), widest in product(SIZES.items(), WIDTHS):
            if dearness - STAYING_PUT >= least:
                break
            width = min(widest, round(room.width)) - self.indent
            rows = self._rows(size, width)
            extent = (
                self.indent + max(rows, default=0),
                max(self._height(size, width), self.least_height),
            )
            if extent in tried or math.isinf(extent[0]):
                continue
            tried.add(extent)
            place = space.best_place(extent, room, partial(price, extent), MARGIN)
            # A very long row is as hard to read as one more row.
            total = place.price + dearness + A_ROW_MORE * len(rows) + max(extent[0] - 1000, 0) / 250
            total += A_ROW_PAST_TWO * max(len(rows) - 2, 0)
            if total < least:
                least, best = total, CaptionSpot(*place.corner, width, size, place.is_on_backdrop)
        return best
