"""When each step of a fast-forward comes on screen, which a rehearsal skips over."""

from collections.abc import Collection, Iterable
from itertools import accumulate
from typing import Any

from gdvid.records.scene_spec import SceneSpec
from gdvid.rendering.playback import Done, Playback
from gdvid.stage.lesson import Lesson

LOOKS_A_SECOND = 15

Steps = tuple[tuple[int, int], ...]


class Counting(Playback):
    def __init__(self, spec: SceneSpec, beats: Collection[int]) -> None:
        super().__init__(spec)
        self.beats = beats

    def beat_begins(self, lesson: Lesson[Any], key: str) -> None:
        if len(lesson.beats) > max(self.beats):
            raise Done
        super().beat_begins(lesson, key)
        self.wanted = len(lesson.beats) in self.beats

    def moments(self, times: list[float]) -> Iterable[float]:
        stride = max(1, self.spec.quality.fps // LOOKS_A_SECOND)
        return [*times[:-1:stride], *times[-1:]] if self.wanted else []


def count_steps(spec: SceneSpec, beats: Collection[int]) -> dict[int, Steps]:
    """`Beat.steps` of those beats, found by playing them without drawing."""
    played = Counting(spec, beats).run().beats
    return {index: _in_order(played[index].steps) for index in beats}


def _in_order(steps: Steps) -> Steps:
    """A step that comes as a play finishes is stamped with the play's first frame."""
    frames = accumulate((frame for frame, _ in steps), max)
    return tuple(zip(frames, (number for _, number in steps), strict=True))
