"""A Manim scene whose plays and waits last whole frames, alike at every quality."""

from collections.abc import Callable
from typing import Any

from manim import Animation, Mobject, Scene, Wait

from gdvid.errors import InputError
from gdvid.records.timeline import TICKS_A_SECOND, whole_frames
from gdvid.stage.drawing.stock_camera import StockCamera
from gdvid.stage.motion import Motion, together

# Manim divides by an animation's run time, so none may be zero.
INSTANT = 1e-9


class PacedScene(Scene):
    def __init__(self, pace: float, drawn: Mobject, **kwargs: Any) -> None:
        """`drawn` holds all that motions move."""
        kwargs.setdefault("camera_class", StockCamera)
        super().__init__(**kwargs)
        self.pace, self._drawn = pace, drawn
        self.fps = round(self.camera.frame_rate)
        self.frames = self.moving_frames = 0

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
            animations[0].mobject = self._drawn  # type: ignore[assignment]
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
        hold = Wait(run_time=(frames + 0.25) / self.fps, frozen_frame=True)
        # With no mobject named, stock Manim would paint the whole picture over itself.
        hold.mobject = self._drawn  # type: ignore[assignment]
        super().play(hold)
        self.frames += frames

    def add_mobjects_from_animations(self, animations: list[Animation]) -> None:
        """Manim would search every shape of the stage for the stage, which is always there."""
        others = [each for each in animations if not isinstance(each, Motion | Wait)]
        if others:
            super().add_mobjects_from_animations(others)

    def _count(self, seconds: float) -> int:
        return whole_frames(max(seconds / self.pace, 1 / TICKS_A_SECOND), self.fps)

    @property
    def frame_now(self) -> int:
        """Of the beat, in the middle of a play too."""
        is_playing = self.last_t < self.duration - 1 / self.fps
        return self.frames + round(self.last_t * self.fps) * is_playing
