"""Animations that copy nothing: a motion is a function of how far along it is."""

from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import TypeVar

from manim import Animation, Scene

from gdvid.stage.drawing.geometry import Array

Ease = Callable[[float], float]
Update = Callable[[float], object]
Value = TypeVar("Value", float, Array)


def smooth(share: float) -> float:
    return share * share * (3 - 2 * share)


def steady(share: float) -> float:
    return share


def ease_out(share: float) -> float:
    return 1 - (1 - share) ** 3


class Motion(Animation):
    """Calls `update` with an eased share from 0 to 1.

    What it leaves on stage must depend on the share alone, because a worker that skips a beat
    calls it only with 0 and 1.
    """

    # Whether things may jump from frame to frame, as they do in a fast-forward.
    jumps = False

    def __init__(self, update: Update, seconds: float = 1.0, ease: Ease = smooth) -> None:
        super().__init__(None, run_time=seconds)
        self.update, self.ease = update, ease

    @classmethod
    def starting(
        cls, prepare: Callable[[], Update], seconds: float = 1.0, ease: Ease = smooth
    ) -> "Motion":
        """A motion that looks at the stage when its turn comes, not when it is written down."""
        prepared: list[Update] = []

        def update(share: float) -> None:
            if not prepared:
                prepared.append(prepare())
            prepared[0](share)

        return cls(update, seconds, ease)

    def lasting(self, seconds: float) -> "Motion":
        self.run_time = seconds
        return self

    def begin(self) -> None:
        self.interpolate(0)

    def interpolate(self, alpha: float) -> None:
        self.update(self.ease(min(alpha, 1.0)))

    def finish(self) -> None:
        self.interpolate(1)

    def update_mobjects(self, dt: float) -> None:
        pass

    def clean_up_from_scene(self, scene: Scene) -> None:
        pass


def easing(
    now: Callable[[], Value], end: Value, put: Callable[[Value], object], seconds: float
) -> Motion:
    """Moves a value to `end`, from wherever it is when the motion's turn comes."""

    def prepare() -> Update:
        start = now()
        return lambda share: put(end if share == 1 else start + share * (end - start))

    return Motion.starting(prepare, seconds)


def _scheduled(motions: Sequence[Motion], starts: Sequence[float]) -> Motion:
    waiting = sorted(zip(starts, motions, strict=True), key=lambda pair: pair[0])
    seconds = max((start + motion.run_time for start, motion in waiting), default=0)

    def update(share: float) -> None:
        for start, motion in list(waiting):
            elapsed = share * seconds - start
            if share == 1 or elapsed >= motion.run_time:
                motion.finish()
                waiting.remove((start, motion))
            elif elapsed >= 0:
                motion.interpolate(elapsed / motion.run_time)

    whole = Motion(update, seconds, steady)
    whole.jumps = any(motion.jumps for motion in motions)
    return whole


def together(*motions: Motion) -> Motion:
    return _scheduled(motions, [0] * len(motions))


def in_turn(*motions: Motion) -> Motion:
    return _scheduled(motions, [0, *accumulate(m.run_time for m in motions)][:-1])


def staggered(*motions: Motion, lag: float = 0.15) -> Motion:
    return _scheduled(motions, [lag * index for index in range(len(motions))])


def pause(seconds: float) -> Motion:
    return Motion(lambda _: None, seconds)


def at_once(*actions: Callable[[], object]) -> Motion:
    """An instant change, for use inside `in_turn`."""
    return Motion(lambda _: [action() for action in actions], 0)
