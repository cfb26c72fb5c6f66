"""How a beat is told: the picture is set, and then each clause comes with its motion."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple, Protocol, cast

from manim import Camera, ManimColor

from gdvid.errors import InputError
from gdvid.records.scene_spec import SceneSpec
from gdvid.records.storyboard import Beat, Clause, Question
from gdvid.script import Words
from gdvid.stage.captions import FADE, Caption
from gdvid.stage.drawing.geometry import Box, Point
from gdvid.stage.drawing.shape import PIXELS_PER_UNIT
from gdvid.stage.element import Element, Note, Panel, Stage
from gdvid.stage.focus import Focus
from gdvid.stage.handover import SECONDS, hand_over
from gdvid.stage.header import Header, TitleCard
from gdvid.stage.motion import Motion, Update, in_turn, steady, together
from gdvid.stage.pacing import PacedScene

REST, RESULT_REST, BETWEEN_CLAUSES = 0.5, 1.1, 0.2
# The eye may leave for the motion after this share of a clause's full reading time.
FIRST_READING = 0.64
# In characters. Any more would bury the picture.
LONGEST_LINE = 350


class Director(Protocol):
    """A renderer that wants to know of beats."""

    def beat_begins(self, lesson: Any, key: str) -> None: ...

    def beat_ends(self, lesson: Any) -> None: ...

    def played_through(self, spec: SceneSpec) -> "Teller | None":
        """That scene at its end, or None if nothing of it would be seen."""


class Telling(NamedTuple):
    key: str
    values: Mapping[str, object]
    about: Sequence[Element] = ()
    beside: Sequence[Element] | None = None
    rest: float = REST
    # A result is named only after the block has shown it.
    shows_first: bool = False
    question: Question | None = None


class Teller(PacedScene):
    # Whether the lead's first sentence is about the last scene's picture, which then stays for it.
    lead_looks_back = False

    def __init__(
        self, brief: SceneSpec, stage: Stage, director: Director | None, **kwargs: Any
    ) -> None:
        super().__init__(brief.look.pace, stage.group, **kwargs)
        self.brief, self.stage, self.director = brief, stage, director
        self.beats: list[Beat] = []
        self.caption: Caption | None = None
        self._unsaid: list[tuple[Words, Element]] = []
        self._said: list[Clause] = []
        self._steps: list[tuple[int, int]] = []
        self._opening: list[Motion] = []
        self._about: Sequence[Element] = ()
        self._footnotes: list[Note] = []
        self._inherited: Element | None = None
        self._lead: str | None = None
        self._begin_shot()

    def _begin_shot(self) -> None:
        self.shot = Element(self.stage).show()
        self.focus = Focus(self.shot, Header.page_of(self.stage))

    def _open(self, title: Words, lead: str | None) -> None:
        """Up to the scene's own first beat."""
        camera, frame = cast(Camera, self.camera), self.stage.frame
        camera.frame_width, camera.frame_height = (
            side / PIXELS_PER_UNIT for side in (frame.width, frame.height)
        )
        camera.background_color = ManimColor(self.brief.look.theme.colours["paper"])
        self.header = Header(self.stage, title, self.brief.chapter)
        self._inherit()
        self.add(self.stage.group)
        if self.brief.title_card:
            self._show_title_card(*self.brief.title_card)
        self.header.title.show()
        self._lead = lead

    def _inherit(self) -> None:
        if not (self.brief.previous and self.director):
            return
        self._inherited = Element(self.stage).show()
        if before := self.director.played_through(self.brief.previous):
            before.header.hide()
            if before.caption:
                before.caption.hide()
            self._inherited = before.shot
            self.stage.adopt(before.stage)

    def _show_title_card(self, title: str, subtitle: str) -> None:
        card, words = (
            TitleCard(self.shot, title, subtitle),
            ". ".join(filter(None, [title, subtitle])),
        )
        self.header.hide()
        with self._recorded("title_card", words, None):
            self._said.append(Clause(words, 0))
            super().play(card.appear())
            self.wait(max(2, self._reading(words)))
        self.header.show()
        self.new_shot()

    def new_shot(self) -> None:
        """Later panels belong to a new picture, into which the next beat turns the old one."""
        self._inherited = self._inherited or self.shot
        self._begin_shot()

    def prepare(self, *motions: Motion) -> None:
        """Set the picture for the next beat, which plays these before its words."""
        self._opening.append(together(*motions))

    def footnote(self, words: str, /, **values: object) -> None:
        """A setting or a source, in small print under the next beat."""
        self._footnotes.append(Note(self.stage, self.stage.say(words, **values)))

    @contextmanager
    def _told(self, telling: Telling) -> Iterator[None]:
        if self._lead:
            self._lead_on(self._lead, telling)
        clauses = self.stage.clauses(telling.key, **telling.values)
        is_own = telling.key not in self.stage.script
        key = f"beat.{len(self.beats) + 1}" if is_own else telling.key
        if self.caption:
            self.caption.hide()
        if telling.question or not self._steps:
            self.header.counter.hide()
        spot, asks = self.brief.spots.get(len(self.beats)), telling.question is not None
        self.caption = Caption(self.stage, clauses, self.header.band, spot, asks)
        waiting = list(zip(clauses, self.caption.texts, strict=True))
        notes, self._footnotes = self._footnotes, []

        with self._recorded(key, " ".join(map(str, clauses)), telling.question):
            setting = self._setting(telling)
            self.play(setting) if setting.run_time else setting.finish()
            for note in notes:
                note.show()
            self._unsaid += [] if telling.shows_first else waiting
            yield
            self._unsaid += waiting if telling.shows_first else []
            self._finish(telling)
        for note in notes:
            note.hide()

    def _lead_on(self, lead: str, first: Telling) -> None:
        """The lead's motion turns the last scene's picture into this one's first, if it has one."""
        old, opening, notes = self._inherited, self._opening, self._footnotes
        self._lead, self._inherited, self._opening, self._footnotes = None, None, [], []
        with self._told(Telling(lead, {}, [old] if old else [])):
            self._inherited, self._opening = old, opening
            if self.lead_looks_back and len(self._unsaid) > 1:
                self._say_next()
            if opening:
                self.play(self._setting(first))
        self._footnotes = notes

    def _setting(self, telling: Telling) -> Motion:
        """All that has to move before the beat's words."""
        self._about = telling.about
        opening = in_turn(self.focus.turn_to(telling.about, telling.beside), *self._opening)
        old, self._opening, self._inherited = self._inherited, [], None
        if old is None:
            return opening

        def handing_over() -> Update:
            opening.finish()
            return hand_over(old, self.shot).interpolate

        has_heirs = bool(opening.run_time)
        return Motion.starting(handing_over, SECONDS, steady) if has_heirs else old.vanish()

    def _finish(self, telling: Telling) -> None:
        while self._unsaid:
            self._say_next()
        if telling.question and self.caption:
            self.wait(BETWEEN_CLAUSES)
            self._said.append(Clause("", self.frames))
            self.play(self.caption.clock.run())
        unread = 0.0
        if self._said and not self.brief.look.narrated:
            words = " ".join(clause.text for clause in self._said)
            shown = (self.frames - self._said[0].frame) / self.fps * self.pace
            unread = self._reading(words) - shown
        self.wait(
            max(
                telling.rest,
                unread,
                RESULT_REST * bool(self.stage.sums and not telling.shows_first),
            )
        )

    def _reading(self, words: Words | str) -> float:
        return len(str(words)) / float(self.stage.script.lines["characters_a_second"])

    def _begin_clause(self) -> Motion:
        clause, text = self._unsaid.pop(0)
        if self.frames:
            self.wait(BETWEEN_CLAUSES)
        self._said.append(Clause(str(clause), self.frames))
        self.header.write_footnote()
        return text.appear(FADE * min(self.pace, 1))

    def _say_next(self) -> None:
        super().play(self._begin_clause())
        if not self.brief.look.narrated:
            self.wait(FIRST_READING * self._reading(self._said[-1].text) - FADE)

    def play(self, *args: Any, **kwargs: Any) -> None:
        """Each play of a beat brings on the line's next sentence, and then its own motion."""
        if self._unsaid and self.brief.look.narrated:
            # With a voice there is nothing to read first.
            args = (*args, self._begin_clause())
        elif self._unsaid:
            self._say_next()
        super().play(*args, **kwargs)
        self.header.write_footnote()

    @property
    def is_speaking(self) -> bool:
        return bool(self._said)

    @contextmanager
    def _recorded(self, key: str, caption: str, question: Question | None) -> Iterator[None]:
        self.frames = self.moving_frames = 0
        self.stage.sums, self._steps, self._said = [], [], []
        self.header.write_footnote()
        if self.director:
            self.director.beat_begins(self, key)
        yield
        self._refuse_overlong_wording(key, caption)
        left, top, right, bottom = self.subject.shifted(*self.stage.frame[2:])
        self.beats.append(
            Beat(
                key,
                caption,
                self.frames,
                self.moving_frames,
                texts=tuple(t.string for t in self.stage.texts if t.visibility and t.string),
                sums=tuple(dict.fromkeys(self.stage.sums)),
                steps=tuple(self._steps),
                clauses=tuple(self._said),
                subject=(round(left), round(top), round(right), round(bottom)),
                question=question,
            )
        )
        if self.director:
            self.director.beat_ends(self)

    @property
    def subject(self) -> Box:
        """The panels that the beat is about, as far as they are drawn."""
        named = [thing.panel for thing in self._about if thing.panel.visibility]
        return Element.drawn_box(*(named or self.focus.subjects or [self.shot])) or Box(0, 0, 0, 0)

    @property
    def eye(self) -> Point:
        """Where the viewer is looking: at the mark that was named, or else high in the subject."""
        marks = [thing for thing in self._about if thing.shapes and not isinstance(thing, Panel)]
        box = Element.drawn_box(*marks)
        return box.centre if box else self.subject.at(0.5, 0.26)

    def _refuse_overlong_wording(self, key: str, caption: str) -> None:
        """The script's own lines are known to fit; the user's are not."""
        reworded = self.brief.look.wording or key == "title_card"
        captions = self.caption.texts if self.caption else []
        own = [self.header.title, *captions] if self.stage.takes_words else []
        for text in self.stage.texts if reworded else own:
            is_too_long = text.overflows or (text.is_caption and len(caption) > LONGEST_LINE)
            if text.visibility and is_too_long:
                raise InputError(f"In {key}, {text.string!r} is too long to fit. Shorten it.")
