"""Gradient descent lectures from your own table. These functions take the command's options."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from gdvid.errors import InputError, RenderError

if TYPE_CHECKING:
    from gdmath import Trace
    from gdvid.order import Order
    from gdvid.pipeline import Result
    from gdvid.planner import Planned

__all__ = ["InputError", "RenderError", "build", "render", "trace"]


def render(*scenes: str | os.PathLike[str], **options: Any) -> "Result":
    """`render("tangent", data=frame, x="a", y="b", lr=0.1)`; the result plays in a notebook."""
    from gdvid import pipeline

    result = pipeline.render(_order(scenes, options))
    _log_notes(result.scenes, result.kept)
    return result


def trace(scene: str, **options: Any) -> "Trace":
    """The run that a scene shows. Nothing is drawn, and Manim is not loaded."""
    from gdvid.planner import plan_trace

    planned = plan_trace(_order((scene,), options))
    _log_notes([planned], {})
    return planned.brief.study.trace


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

    from gdvid import report

    for note in (*report.notes_on(scenes), *report.prefaces(scenes), *report.kept_files(kept)):
        logging.getLogger("gdvid").warning("%s", note)


def _order(scenes: tuple[str | os.PathLike[str], ...], options: dict[str, Any]) -> "Order":
    from gdvid.options import Options
    from gdvid.order import Order

    if not scenes or not all(isinstance(scene, str | os.PathLike) for scene in scenes):
        raise InputError('Name each scene as an argument, as in render("tangent", "sgd").')
    return Order(tuple(str(scene) for scene in scenes), Options.parse(options))
