"""Gradient descent lectures from your own table. These functions take the command's options."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Any

from gdvid.errors import InputError, RenderError

if TYPE_CHECKING:
    from gdmath import Trace
    from gdvid.order import Order
    from gdvid.pipeline import Result

__all__ = ["InputError", "RenderError", "build", "render", "trace"]


def render(*scenes: str | os.PathLike[str], **options: Any) -> "Result":
    """`render("tangent", data=frame, x="a", y="b", lr=0.1)`; the result plays in a notebook."""
    from gdvid import pipeline

    return pipeline.render(_order(scenes, options))


def trace(scene: str, **options: Any) -> "Trace":
    """The run that a scene shows. Nothing is drawn, and Manim is not loaded."""
    from gdvid.planner import plan_trace

    return plan_trace(_order((scene,), options)).brief.study.trace


def build(course: str | os.PathLike[str], **options: Any) -> list["Result"]:
    """Build a course file, with `jobs` and `no_cache` as options. Returns what was made anew."""
    from gdvid.course import build as build_course

    made = build_course(Path(course), lambda _: None, **options)
    return [result for _, result in made if result]


def _order(scenes: tuple[str | os.PathLike[str], ...], options: dict[str, Any]) -> "Order":
    from gdvid.options import Options
    from gdvid.order import Order

    if not scenes or not all(isinstance(scene, str | os.PathLike) for scene in scenes):
        raise InputError('Name each scene as an argument, as in render("tangent", "sgd").')
    return Order(tuple(str(scene) for scene in scenes), Options.parse(options))
