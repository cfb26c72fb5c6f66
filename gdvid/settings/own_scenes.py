"""The user's own scene: a file with a lesson, or a folder like a built-in scene's."""

import ast
import hashlib
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.machinery import ModuleSpec
from importlib.util import module_from_spec
from pathlib import Path
from types import ModuleType

from gdvid.errors import InputError

LESSON, PLAN = "lesson.py", "plan.py"


def is_folder(path: Path) -> bool:
    return (path / LESSON).is_file()


def with_its_folder(scene: str) -> str:
    """A lesson.py that is named by itself still goes with the plan beside it."""
    path = Path(scene)
    return str(path.absolute().parent) if path.name == LESSON and path.is_file() else scene


def as_package(folder: Path) -> str:
    """Named by its code, so that an edit is seen by a Python that has imported it before."""
    digest = hashlib.sha256(bytes(folder.resolve()))
    for source in sorted(folder.glob("*.py")):
        digest.update(source.read_bytes())
    name = f"own_scene_{digest.hexdigest()[:16]}"
    if name not in sys.modules:
        package = ModuleSpec(name, None, is_package=True)
        package.submodule_search_locations = [str(folder.resolve())]
        sys.modules[name] = module_from_spec(package)
    return name


def run_file(path: Path) -> ModuleType:
    # As when Python runs a script, so that it can import the modules beside it.
    sys.path.insert(0, str(path.parent))
    module = sys.modules["own_scene"] = ModuleType("own_scene")
    module.__file__ = str(path)
    exec(compile(path.read_bytes(), str(path), "exec"), vars(module))
    return module


def runs_like(path: Path) -> str | None:
    """The scene whose plan it shares. Read without running the lesson, which would load Manim."""
    lesson = path / LESSON if is_folder(path) else path
    with blamed_on_line(path):
        tree = ast.parse(lesson.read_bytes(), str(lesson))
    for node in ast.walk(tree):
        match node:
            case ast.Assign([ast.Name("runs_like")], ast.Constant(str(scene))):
                return scene
            case ast.FunctionDef(decorator_list=[ast.Call(ast.Name("plan"))]):
                raise InputError(
                    f"{lesson.name} has a plan in it. Make the scene a folder, with the lesson in "
                    f"{LESSON} and the plan in {PLAN}."
                )
    return None


@contextmanager
def blamed_on_line(scene: Path, *unless: type[Exception]) -> Iterator[None]:
    """A mistake in the user's code is told by its line, not by a traceback through gdvid."""

    def is_theirs(file: str) -> bool:
        path = Path(file).resolve()
        return path.is_file() and scene.resolve() in (path, path.parent)

    try:
        yield
    except unless:
        raise
    except Exception as error:
        places = [(f.filename, f.lineno) for f in traceback.extract_tb(error.__traceback__)]
        if isinstance(error, SyntaxError) and error.filename:
            places.append((error.filename, error.lineno))
        if isinstance(error, OSError) and error.filename == str(scene):
            raise InputError(
                f"Cannot read {scene.name!r}: {error.strerror}. Check the path."
            ) from None
        if not (theirs := [(Path(file).name, line) for file, line in places if is_theirs(file)]):
            raise
        kind = "" if isinstance(error, InputError) else f"{type(error).__name__}: "
        raise InputError("{}, line {}: ".format(*theirs[-1]) + f"{kind}{error}") from None
