"""What a rehearsal finds out about a scene, without drawing it."""

from dataclasses import dataclass
from typing import NamedTuple


class Clause(NamedTuple):
    """A sentence of a caption, and the frame of its beat at which it comes.

    One with no words only waits for those before it, as a question's countdown does.
    """

    text: str
    frame: int


class CaptionSpot(NamedTuple):
    """Where a caption's top left corner stands, in stage pixels, and how it is set."""

    left: float
    top: float
    width: float
    size: int
    # Over a map, it stands on a plate of paper.
    plated: bool = False


class Question(NamedTuple):
    choices: tuple[str, ...]
    answer: int


@dataclass(frozen=True)
class Beat:
    """One caption and the motion that goes with it."""

    key: str
    caption: str
    frames: int
    moving_frames: int
    # What is on screen at the beat's end, and every worked sum that it showed.
    texts: tuple[str, ...]
    sums: tuple[str, ...]
    # (frame within the beat, steps of the main run taken by then)
    steps: tuple[tuple[int, int], ...] = ()
    clauses: tuple[Clause, ...] = ()
    # Left, top, right and bottom of what it is about, in pixels at 1080p from the top left.
    subject: tuple[int, int, int, int] = (0, 0, 0, 0)
    question: Question | None = None
    spot: CaptionSpot | None = None


@dataclass(frozen=True)
class Fault:
    scene: str
    beat: str
    kind: str
    detail: str

    def __str__(self) -> str:
        return f"{self.beat}: {self.kind}: {self.detail}"


@dataclass(frozen=True)
class Storyboard:
    scene: str
    title: str
    beats: tuple[Beat, ...]
    faults: tuple[Fault, ...] = ()
