"""Gradient descent lectures from your own table. These functions take the command's options."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from gdvid.errors import InputError, RenderError

if TYPE_CHECKING:
    from gdmath import Trace
    from gdvid.pipeline import Result
    from gdvid.planning.planner import Planned
    from gdvid.settings.video_request import VideoRequest

__all__ = ["InputError", "RenderError", "build", "render", "trace"]


def render(*scenes: str | os.PathLike[str], **options: Any) -> "Result":
    """`render("tangent", data=frame, x="a", y="b", lr=0.1)`; the result plays in a notebook."""
    from gdvid import pipeline

    result = pipeline.render(_request(scenes, options))
    _log_notes(result.scenes, result.kept)
    return result


def trace(scene: str | os.PathLike[str], **options: Any) -> "Trace":
    """The run that a scene shows. Nothing is drawn, and Manim is not loaded."""
    from gdvid.planning.planner import plan_trace

    planned = plan_trace(_request((scene,), options))
    _log_notes([planned], {})
    return planned.spec.main_run


def build(course: str | os.PathLike[str], **options: Any) -> list["Result"]:
    """Build a course file, with `jobs` and `no_cache` as options. Returns what was made anew."""
    from gdvid.course import build as build_course

    made = build_course(Path(course), lambda _: None, **options)
    results = [result for _, result in made if result]
    for result in results:
        _log_notes(result.scenes, result.kept)
    return results


def _log_notes(scenes: Sequence["Planned"], kept: Mapping[Path, Path | None]) -> None:
    """What the command would say. Unless logging is set up, it goes to standard error."""
    import logging

    from gdvid.planning import report

    for note in (*report.notes_on(scenes), *report.prefaces(scenes), *report.kept_files(kept)):
        logging.getLogger("gdvid").warning("%s", note)


def _request(scenes: tuple[str | os.PathLike[str], ...], options: dict[str, Any]) -> "VideoRequest":
    from gdvid.settings.options import Options
    from gdvid.settings.video_request import VideoRequest

    if not scenes or not all(isinstance(scene, str | os.PathLike) for scene in scenes):
        raise InputError('Name each scene as an argument, as in render("tangent", "sgd").')
    return VideoRequest(tuple(str(scene) for scene in scenes), Options.parse(options))
