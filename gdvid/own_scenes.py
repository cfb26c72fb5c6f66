"""A user's scene file: what run it wants, and its `Lesson` subclass."""

import ast
import runpy
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from gdvid.errors import InputError

DEFAULT_RUN = "surface"


def runs_like(path: Path) -> str:
    """The scene whose plan it shares. Read without running the file, which would load Manim."""
    with blamed_on_line(path):
        tree = ast.parse(path.read_bytes(), str(path))
    for node in ast.walk(tree):
        match node:
            case ast.Assign([ast.Name("runs_like")], ast.Constant(str(scene))):
                return scene
    return DEFAULT_RUN


def lesson_in(path: Path) -> Any:
    # As when Python runs a script, so that it can import the modules beside it.
    sys.path.insert(0, str(path.parent))
    names = runpy.run_path(str(path), run_name="own_scene")
    own = {each for each in names.values() if getattr(each, "__module__", None) == "own_scene"}
    lessons = [each for each in own if isinstance(each, type) and hasattr(each, "runs_like")]
    if len(lessons) != 1:
        raise InputError(
            f"{path.name} has {len(lessons)} subclasses of Lesson. Give it exactly one."
        )
    return lessons[0]


@contextmanager
def blamed_on_line(path: Path) -> Iterator[None]:
    """A mistake in the user's code is told by its line, not by a traceback through gdvid."""
    try:
        yield
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [frame.lineno for frame in frames if frame.filename == str(path)]
        if isinstance(error, SyntaxError):
            lines.append(error.lineno)
        if isinstance(error, OSError) and error.filename == str(path):
            raise InputError(
                f"Cannot read {path.name!r}: {error.strerror}. Check the path."
            ) from None
        if not lines:
            raise
        kind = "" if isinstance(error, InputError) else f"{type(error).__name__}: "
        raise InputError(f"{path.name}, line {lines[-1]}: {kind}{error}") from None
