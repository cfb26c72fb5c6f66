"""A Manim scene made of beats."""

import math
from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager
from functools import cached_property, reduce
from typing import Any, ClassVar, Generic, TypeVar, cast

from gdmath import Reason, Step, Trace
from gdmath.problem import P
from gdvid.numbers import by_hand, exactly
from gdvid.records.scene_spec import SceneSpec, Study
from gdvid.script.claims import earned, verdict
from gdvid.script.facts import RunFacts
from gdvid.script.vocabulary import vocabulary
from gdvid.stage.drawing.geometry import Box
from gdvid.stage.element import Element, Slot, Stage
from gdvid.stage.layouts import Layout
from gdvid.stage.motion import Motion
from gdvid.stage.questions import Choices
from gdvid.stage.stepping import Follower, stepping
from gdvid.stage.telling import REST, RESULT_REST, Director, Teller, Telling

StudyT = TypeVar("StudyT", bound=Study, covariant=True)
Block = AbstractContextManager[None]


def _several(things: object) -> list[Element]:
    return list(things) if isinstance(things, Sequence) else [cast(Element, things)]


def _telling(key: str, given: Mapping[str, object], **manner: Any) -> Telling:
    """`about` and `beside` say what is on stage, and the rest of what is given fills the line."""
    values = dict(given)
    about, beside = values.pop("about", ()), values.pop("beside", None)
    return Telling(
        key, values, _several(about), None if beside is None else _several(beside), **manner
    )


class Lesson(Teller, Generic[StudyT]):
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
        brief = brief or self._default_spec()
        stage = Stage(brief.look, takes_words=not self.name)
        if brief.study:
            stage.values = vocabulary(brief.study.trace, stage.script)
        super().__init__(brief, stage, director, **kwargs)
        self.say = stage.say
        self.title = self.say(self.line(f"{self.name}.title") if self.name else self.heading)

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
        self._open(self.title, f"{self.name}.lead" if self.brief.leads_on else None)

    def introduce(self, name: str, /, **values: object) -> None:
        """A remark for a viewer who starts here. In a film, the scene's lead takes its place."""
        if self._lead:
            self._lead_on(self._lead, _telling(name, values))
        else:
            self.remark(name, **values)

    @property
    def stands_alone(self) -> bool:
        """Whether the viewer may have missed the scenes that lead up to this one."""
        return not self.brief.leads_on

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

    def beat(self, name: str, subject: object = None, /, **values: object) -> Block:
        """Each play of the block brings on a sentence of the line, and waits until it is read.

        `about=` names what the beat is about, and `beside=` the panels that stand aside.
        """
        return self._told(_telling(self.line(name, subject), values, rest=REST))

    def result(self, name: str, subject: object = None, /, **values: object) -> Block:
        """A beat that ends on something worth a longer look."""
        return self._told(_telling(self.line(name, subject), values, rest=RESULT_REST))

    def reveal(self, name: str, subject: object = None, /, **values: object) -> Block:
        """A beat whose block plays first, so that its words do not give the result away."""
        return self._told(_telling(self.line(name, subject), values, shows_first=True))

    def ask(self, name: str, choices: Choices, subject: object = None, /, **values: object) -> None:
        """Offer the choices, ask, and leave time to think. Later lines may use {answer}."""
        self.prepare(choices.offer())
        question = choices.question
        with self._told(_telling(self.line(name, subject), values, question=question)):
            pass
        self.stage.values["answer"] = question.choices[question.answer]

    def verdict(self, run: Trace | None = None, **staging: object) -> Block:
        """Says what came of a run, by default the main one, once the block has shown it."""
        run = run or self.trace
        key, values = verdict(run)
        if so_far := earned("function.so_far", RunFacts(run)):
            key, values = (
                so_far,
                values | {"first": by_hand(run.steps[0].loss), "last": by_hand(run.final_loss)},
            )
        if run.reason is Reason.SMALL_STEP and RunFacts(run).converged:
            self.footnote("note.minimum", min_step=exactly(run.limits.min_step))
        return self._told(_telling(key, values | staging, rest=RESULT_REST, shows_first=True))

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

    def count_step(self, number: int) -> None:
        """Say in the header which step of the main run is on screen."""
        counter = self.say("counter", step=number, steps=len(self.trace.steps))
        self.header.counter.set(counter).show()
        if not self._steps or self._steps[-1][1] != number:
            self._steps.append((self.frame_now, number))

    def begin_step(self, step: Step) -> None:
        self.count_step(step.index + 1)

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
