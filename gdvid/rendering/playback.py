"""Runs a lesson in place of Manim's renderer, and leaves to subclasses what to do with it."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any, NoReturn

import numpy as np
from manim import Camera, Scene, tempconfig
from manim.renderer.cairo_renderer import CairoRenderer

from gdvid.errors import InputError
from gdvid.records.scene_spec import SceneSpec
from gdvid.settings.catalogue import module_of
from gdvid.settings.own_scenes import blamed_on_line
from gdvid.stage.lesson import Lesson


def lesson_class(scene: str) -> type[Lesson[Any]]:
    module = module_of(scene, "lesson")
    classes = {each for each in vars(module).values() if isinstance(each, type)}
    lessons = [c for c in classes if issubclass(c, Lesson) and c.__module__ == module.__name__]
    if len(lessons) != 1:
        name = Path(str(module.__file__)).name
        raise InputError(f"{name} has {len(lessons)} subclasses of Lesson. Give it exactly one.")
    return lessons[0]


class Done(Exception):
    """The beats that were asked for have been played."""


class UnusedCamera(Camera):
    """Manim's camera, without its full-size pixel arrays."""

    def __init__(self) -> None:
        super().__init__(pixel_width=2, pixel_height=2)


class Playback(CairoRenderer):
    """By itself it skips through every beat and draws nothing."""

    def __init__(self, spec: SceneSpec) -> None:
        self.spec = spec
        self.key = ""

    def run(self) -> Lesson[Any]:
        settings = {"frame_rate": self.spec.quality.fps, "dry_run": True, "disable_caching": True}
        with tempconfig(settings), blamed_on_line(Path(self.spec.scene)):
            super().__init__(camera_class=UnusedCamera)
            lesson = lesson_class(self.spec.scene)(self.spec, director=self, renderer=self)
            with suppress(Done):
                lesson.setup()
                lesson.construct()
        return lesson

    def init_scene(self, scene: Scene, *args: Any) -> None:
        """No file writer is needed."""

    @property
    def file_writer(self) -> NoReturn:
        raise InputError(
            "A lesson's sections, subtitles and sound come from its beats. Remove this call."
        )

    def play(self, scene: Scene, *args: Any, **kwargs: Any) -> None:
        assert isinstance(scene, Lesson)
        if not self.key:
            raise InputError(
                "A lesson must play and wait inside `with self.beat(...)`; move the call there."
            )
        scene.compile_animation_data(*args, **kwargs)
        fps = self.spec.quality.fps
        if scene.is_current_animation_frozen_frame():
            self.hold(scene, int(scene.duration * fps))
        else:
            animations = scene.animations or []
            for animation in animations:
                animation._setup_scene(scene)
                animation.begin()
            for time in self.moments(np.arange(0, scene.duration, 1 / fps).tolist()):
                scene.update_to_time(time)
                self.frame(scene)
            for animation in animations:
                animation.finish()
                animation.clean_up_from_scene(scene)
            scene.update_mobjects(0)
        self.time += scene.duration
        self.num_plays += 1

    def beat_begins(self, lesson: Lesson[Any], key: str) -> None:
        self.key = key

    def beat_ends(self, lesson: Lesson[Any]) -> None:
        self.key = ""

    def played_through(self, spec: SceneSpec) -> Lesson[Any] | None:
        return Playback(spec).run()

    def moments(self, times: list[float]) -> Iterable[float]:
        """Those of a play's frame times at which `frame` is to be called."""
        return []

    def frame(self, lesson: Lesson[Any]) -> None:
        pass

    def hold(self, lesson: Lesson[Any], frames: int) -> None:
        pass
