"""When each beat starts and ends: the only source of times."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

from gdvid.records.storyboard import Beat, Storyboard

PAUSE_AFTER_SPEECH = 0.3


@dataclass(frozen=True)
class Cue:
    """A beat in its place: beat `index` of storyboard `part`, from frame `first` on."""

    scene: str
    part: int
    index: int
    beat: Beat
    first: int
    frames: int
    fps: int
    # Seconds of narration, from the beat's start.
    speech: float = 0.0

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
    def of(cls, boards: Sequence[Storyboard], fps: int, speech: Sequence[float] = ()) -> "Timeline":
        """`speech` has the seconds spoken in each beat; a beat holds its last frame for them."""
        cues: list[Cue] = []
        first = 0
        for part, board in enumerate(boards):
            for index, beat in enumerate(board.beats):
                spoken = speech[len(cues)] if speech else 0
                needed = math.ceil((spoken + PAUSE_AFTER_SPEECH) * fps) if speech else 0
                frames = max(beat.frames, needed)
                cues.append(Cue(board.scene, part, index, beat, first, frames, fps, spoken))
                first += frames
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
