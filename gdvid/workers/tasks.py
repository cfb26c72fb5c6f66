"""What a worker can do with a scene. Each imports Manim only once it runs, in the worker."""

from collections.abc import Collection

from gdvid.records.scene_spec import SceneSpec
from gdvid.records.storyboard import Storyboard
from gdvid.records.timeline import Files


def rehearse(spec: SceneSpec, *, check: bool) -> Storyboard:
    from gdvid.rendering import rehearsal

    return rehearsal.rehearse(spec, check=check)


def count_steps(spec: SceneSpec, beats: Collection[int]) -> dict[int, tuple[tuple[int, int], ...]]:
    from gdvid.rendering import counting

    return counting.count_steps(spec, beats)


def film(spec: SceneSpec, files: Files) -> None:
    from gdvid.rendering.filming import Filming

    Filming(spec, files).run()


def film_in_vp9(spec: SceneSpec, files: Files) -> None:
    from gdvid.rendering.vp9 import Vp9Filming

    Vp9Filming(spec, files).run()


def photograph(spec: SceneSpec, files: Files) -> None:
    from gdvid.rendering.stills import Photographing

    Photographing(spec, files).run()


def print_pages(spec: SceneSpec, files: Files) -> None:
    from gdvid.rendering.pages import Printing

    Printing(spec, files).run()
