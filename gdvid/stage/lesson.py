"""A Manim scene made of beats."""

import math
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from functools import cached_property, reduce
from typing import Any, ClassVar, Generic, Protocol, TypeVar, cast

from manim import Camera, ManimColor, Scene, Wait

from gdmath import Step, Trace
from gdmath.problem import P
from gdvid.errors import InputError
from gdvid.records.scene_spec import SceneSpec, Study
from gdvid.records.storyboard import Beat
from gdvid.script import Words
from gdvid.script.claims import earned, verdict
from gdvid.script.facts import RunFacts
from gdvid.script.vocabulary import vocabulary
from gdvid.stage.drawing.geometry import Box
from gdvid.stage.drawing.shape import PIXELS_PER_UNIT
from gdvid.stage.element import Element, Slot, Stage
from gdvid.stage.header import Header, TitleCard
from gdvid.stage.layouts import Layout
from gdvid.stage.motion import Motion, together
from gdvid.stage.stepping import Follower, stepping

StudyT = TypeVar("StudyT", bound=Study, covariant=True)
Block = AbstractContextManager[None]

REST = 0.6
RESULT_REST = 2.0
# Manim divides by an animation's run time, so none may be zero.
INSTANT = 1e-9


class Director(Protocol):
    """A renderer that wants to know of beats."""

    def beat_begins(self, lesson: "Lesson[Any]", key: str) -> None: ...

    def beat_ends(self, lesson: "Lesson[Any]") -> None: ...


class Lesson(Scene, Generic[StudyT]):
    """Subclass it, and write `construct` as a script of beats."""

    # The catalogue's name for the scene, which is also the table of the script that it speaks.
    name: ClassVar[str] = ""
    # A user's own scene has no name. It gives its title here, and each beat its words in place
    # of a key. With no plan of its own, it can take that of the scene that it `runs_like`.
    heading: ClassVar[str] = ""
    runs_like: ClassVar[str | None] = None

    def __init__(
        self, brief: SceneSpec | None = None, director: Director | None = None, **kwargs: Any
    ) -> None:
        super().__init__(**kwargs)
        self.brief = brief or self._default_spec()
        self.director = director
        self.fps = round(self.camera.frame_rate)
        self.beats: list[Beat] = []
        self.frames = self.moving_frames = 0
        self._steps: list[tuple[int, int]] = []
        self._old_shots: list[Element] = []

        self.stage = Stage(self.brief.look, takes_words=not self.name)
        if self.brief.study:
            self.stage.values = vocabulary(self.brief.study.trace, self.stage.script)
        self.say = self.stage.say
        self.header = Header(self.stage)
        self.title = self.say(self.line(f"{self.name}.title") if self.name else self.heading)
        self.shot = Element(self.stage).show()

    def _default_spec(self) -> SceneSpec:
        """For stock `manim`, which gives a scene no spec."""
        from gdvid.planning.planner import default_spec

        return default_spec(self.name or self.construct.__code__.co_filename)

    @property
    def study(self) -> StudyT:
        return cast(StudyT, self.brief.planned_study)

    @property
    def trace(self: "Lesson[Study[P]]") -> Trace[P]:
        """The main run."""
        return self.study.trace

    @cached_property
    def facts(self) -> RunFacts:
        return RunFacts(self.trace)

    def _earned(self, beat: str, subject: object) -> str | None:
        subject = RunFacts(subject) if isinstance(subject, Trace) else subject
        known = [self.study, self.facts] if self.brief.study else []
        return earned(beat, *([] if subject is None else [subject]), *known)

    def earns(self, beat: str, subject: object = None) -> bool:
        """Whether the script has a line for that beat that is true of this run."""
        return self._earned(beat, subject) is not None

    def line(self, beat: str, subject: object = None) -> str:
        """The key of the line that is true of `subject`, the study and the main run."""
        if (key := self._earned(beat, subject)) is None:
            raise LookupError(f"no line of {beat} is true of this run; ask self.earns first")
        return key

    def setup(self) -> None:
        camera, frame = cast(Camera, self.camera), self.stage.frame
        camera.frame_width, camera.frame_height = (
            side / PIXELS_PER_UNIT for side in (frame.width, frame.height)
        )
        camera.background_color = ManimColor(self.brief.look.theme.colours["paper"])
        self.add(self.stage.group)
        if self.brief.title_card:
            title, subtitle = self.brief.title_card
            self._show_card("title_card", "", title, subtitle)
        if self.brief.chapter and self.name:
            key, number = f"{self.name}.lead", self.say("chapter", number=self.brief.chapter)
            self._show_card(key, number, self.title, self.say(key))
        self.header.title.set(self.title)

    def _show_card(
        self, key: str, above: Words | str, title: Words | str, below: Words | str
    ) -> None:
        card = TitleCard(self.shot, above, title, below)
        caption = str(below) if above else ". ".join(filter(None, [str(title), str(below)]))
        with self._timed(key, caption, RESULT_REST):
            self.play(card.appear())
        self.new_shot()

    def slots(self, layout: Layout) -> list[Slot]:
        """Places for panels, in reading order, arranged for this aspect."""
        return [Slot(self.shot, box) for box in layout.boxes(self.header.below)]

    def centre_on(self, *slots: Slot) -> None:
        """Open with these places in the middle of the frame, until the others are needed."""
        box = reduce(Box.joined, (slot.box for slot in slots))
        (x, y), (to_x, to_y) = box.centre, self.header.below.centre
        self.shot.slide_to((round(to_x - x), round(to_y - y)))

    def make_room(self) -> Motion:
        """Slide the panels from the middle to their own places."""
        shot, (x, y) = self.shot, self.shot.offset
        return Motion(lambda s: shot.slide_to((round(x * (1 - s)), round(y * (1 - s)))), 0.8)

    def new_shot(self) -> None:
        """Later `slots` belong to a new picture. The next beat opens by clearing the old one."""
        self._old_shots.append(self.shot)
        self.shot = Element(self.stage).show()

    def beat(self, name: str, subject: object = None, /, **values: object) -> Block:
        """Show the beat's line while the block plays, and rest until it is read."""
        return self._captioned(self.line(name, subject), REST, values)

    def result(self, name: str, subject: object = None, /, **values: object) -> Block:
        """A beat that ends on something worth a longer look."""
        return self._captioned(self.line(name, subject), RESULT_REST, values)

    def verdict(self, run: Trace | None = None) -> Block:
        """The beat that says what came of a run, by default the main one."""
        key, values = verdict(run or self.trace)
        return self._captioned(key, RESULT_REST, values)

    def result_or_verdict(
        self, name: str, subject: object = None, run: Trace | None = None
    ) -> Block:
        """The verdict, unless the run earns a line of the scene's own."""
        return self.result(name, subject) if self.earns(name, subject) else self.verdict(run)

    def remark(self, name: str, subject: object = None, /, **values: object) -> None:
        """A beat in which nothing moves."""
        with self.beat(name, subject, **values):
            pass

    def sum_up(self, name: str, subject: object = None, /, **values: object) -> None:
        """A result in which nothing moves."""
        with self.result(name, subject, **values):
            pass

    def mention_standardizing(self, key: str = "standardized") -> None:
        if self.trace.problem.standardized:
            self.remark(key)

    @contextmanager
    def _captioned(self, key: str, rest: float, values: Mapping[str, object]) -> Iterator[None]:
        caption = self.say(key, **values)
        key = key if key in self.stage.script else f"beat.{len(self.beats) + 1}"
        with self._timed(key, caption, rest):
            self.play(together(self.header.announce(caption), self.header.title.appear(0.3)))
            yield

    @contextmanager
    def _timed(self, key: str, caption: Words | str, rest: float) -> Iterator[None]:
        self.frames = self.moving_frames = 0
        self.stage.sums, self._steps = [], []
        if self.director:
            self.director.beat_begins(self, key)
        if self._old_shots:
            self.play(*(shot.vanish() for shot in self._old_shots), self.header.counter.vanish())
            self._old_shots = []
        yield
        self._refuse_overlong_wording(key)
        reading = len(str(caption)) / float(self.stage.script.lines["characters_a_second"])
        self.wait(max(rest, reading - self.frames / self.fps * self.brief.look.pace))
        texts = tuple(text.string for text in self.stage.texts if text.visibility and text.string)
        sums, steps = tuple(dict.fromkeys(self.stage.sums)), tuple(self._steps)
        self.beats.append(
            Beat(key, str(caption), self.frames, self.moving_frames, texts, sums, steps)
        )
        if self.director:
            self.director.beat_ends(self)

    def _refuse_overlong_wording(self, key: str) -> None:
        """The script's own lines are known to fit; the user's are not."""
        reworded = self.brief.look.wording or key == "title_card"
        for text in self.stage.texts if reworded else [self.header.title, self.header.caption]:
            if text.visibility and text.overflows and (reworded or not self.name):
                raise InputError(f"In {key}, {text.string!r} is too long to fit. Shorten it.")

    def play(self, *args: Any, run_time: float | None = None, **kwargs: Any) -> None:
        """As Manim's, in whole frames and at the lesson's pace."""
        animations = self.compile_animations(*args, **kwargs)
        motions = [each for each in animations if isinstance(each, Motion)]
        animations = [each for each in animations if not isinstance(each, Motion)]
        for motion in motions:
            motion.ease = kwargs.get("rate_func", motion.ease)
        if motions or not animations:
            animations.insert(0, together(*motions))
            # Stock Manim redraws only the mobjects that its animations name.
            animations[0].mobject = self.stage.group  # type: ignore[assignment]
        lengths = [each.run_time if run_time is None else run_time for each in animations]
        longest = max(lengths)
        if len(animations) == 1 and isinstance(animations[0], Wait):
            self.wait(longest, animations[0].stop_condition)
            return
        frames = self._count(longest)
        # Manim rounds a play up to whole frames, and a wait down.
        seconds = max(frames - 0.25, 1) / self.fps
        for animation, length in zip(animations, lengths, strict=True):
            animation.run_time = max(seconds * (length / longest if longest else 1), INSTANT)
        super().play(*animations)
        self.frames += frames
        self.moving_frames += frames

    def wait(
        self,
        duration: float = 1.0,
        stop_condition: Callable[[], bool] | None = None,
        frozen_frame: bool | None = None,
    ) -> None:
        """As Manim's, but the picture always holds."""
        if stop_condition:
            raise InputError("A lesson cannot wait for a condition. Give self.wait the seconds.")
        frames = self._count(duration)
        super().play(Wait(run_time=(frames + 0.25) / self.fps, frozen_frame=True))
        self.frames += frames

    def _count(self, seconds: float) -> int:
        return max(1, math.ceil(seconds / self.brief.look.pace * self.fps - 1e-6))

    def count_step(self, number: int) -> None:
        """Say in the header which step of the main run is on screen."""
        counter = self.say("counter", step=number, steps=len(self.trace.steps))
        self.header.counter.set(counter).show()
        if not self._steps or self._steps[-1][1] != number:
            self._steps.append((self.frames + round(self._elapsed() * self.fps), number))

    def begin_step(self, step: Step) -> None:
        self.count_step(step.index + 1)

    def _elapsed(self) -> float:
        return self.last_t if self.last_t < self.duration - 1 / self.fps else 0

    def hop(self, step: Step, *followers: Follower, seconds: float = 1.4) -> Motion:
        """One step of the main run, slowly."""
        first = step.index
        return stepping(first, first + 1, *followers, self.counter(first), seconds=seconds)

    def fast_forward(
        self, *followers: Follower, first: int = 0, last: int = 0, seconds: float = 0
    ) -> Motion:
        """The main run from `first` steps taken to `last`, or to its end, ever faster."""
        last = last or len(self.trace.steps)
        return stepping(first, last, *followers, self.counter(first), seconds=seconds)

    def counter(self, first: int = 0) -> Follower:
        """Counts the step that is under way, when `first` were taken before."""
        first = min(first, len(self.trace.steps) - 1)
        return lambda taken: self.count_step(max(math.ceil(taken), first + 1))
