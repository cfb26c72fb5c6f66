"""When each beat starts and ends: the only source of times."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from gdvid.records.storyboard import Beat, Storyboard

PAUSE_AFTER_SPEECH = 0.3
# Every length is a whole number of ticks, and so of frames at every quality.
TICKS_A_SECOND = 15


def whole_frames(seconds: float, fps: int) -> int:
    ticks = math.ceil(seconds * TICKS_A_SECOND - 1e-6)
    return -(-ticks * fps // TICKS_A_SECOND)


class Passage(NamedTuple):
    """A clause in its place. `speech` is the seconds that a voice takes over it."""

    text: str
    start: float
    speech: float


@dataclass(frozen=True)
class Cue:
    """A beat in its place: beat `index` of storyboard `part`, from frame `first` on."""

    scene: str
    part: int
    index: int
    beat: Beat
    first: int
    fps: int
    # Seconds of narration for each of the beat's clauses.
    speech: tuple[float, ...] = ()

    @property
    def holds(self) -> dict[int, int]:
        """Before which drawn frames the picture waits for the voice, and for how many frames."""
        clauses = self.beat.clauses
        ends = [*(clause.frame for clause in clauses[1:]), self.beat.frames]
        return {
            end: wanting
            for clause, end, seconds in zip(clauses, ends, self.speech, strict=False)
            if seconds
            and (
                wanting := whole_frames(seconds + PAUSE_AFTER_SPEECH, self.fps) + clause.frame - end
            )
            > 0
        }

    def placed(self, drawn: int) -> int:
        """The frame of the video at which that drawn frame of the beat is shown."""
        return self.first + drawn + sum(held for at, held in self.holds.items() if at <= drawn)

    @property
    def frames(self) -> int:
        return self.placed(self.beat.frames) - self.first

    @property
    def passages(self) -> list[Passage]:
        clauses = self.beat.clauses
        return [
            Passage(text, self.placed(frame) / self.fps, seconds)
            for (text, frame), seconds in zip(
                clauses, self.speech or [0] * len(clauses), strict=True
            )
            if text
        ]

    @property
    def start(self) -> float:
        return self.first / self.fps

    @property
    def end(self) -> float:
        return (self.first + self.frames) / self.fps


# Where each cue is to be drawn.
Files = Mapping[Cue, Path]


@dataclass(frozen=True)
class Chapter:
    title: str
    start: float
    end: float


@dataclass(frozen=True)
class Timeline:
    boards: tuple[Storyboard, ...]
    cues: tuple[Cue, ...]
    fps: int

    @classmethod
    def of(
        cls, boards: Sequence[Storyboard], fps: int, speech: Sequence[Sequence[float]] = ()
    ) -> "Timeline":
        """`speech` has the seconds spoken in each clause of each beat."""
        cues: list[Cue] = []
        first = 0
        for part, board in enumerate(boards):
            for index, beat in enumerate(board.beats):
                spoken = tuple(speech[len(cues)]) if speech else ()
                cues.append(Cue(board.scene, part, index, beat, first, fps, spoken))
                first += cues[-1].frames
        return cls(tuple(boards), tuple(cues), fps)

    @property
    def frames(self) -> int:
        return sum(cue.frames for cue in self.cues)

    @property
    def seconds(self) -> float:
        return self.frames / self.fps

    def chapters(self) -> Iterator[Chapter]:
        for part, group in groupby(self.cues, lambda cue: cue.part):
            cues = list(group)
            yield Chapter(self.boards[part].title, cues[0].start, cues[-1].end)


def clock(seconds: float) -> str:
    return "{}:{:02}".format(*divmod(int(seconds), 60))
