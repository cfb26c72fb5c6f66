"""The scenes by name, and where their code is. Listing them loads neither NumPy nor Manim."""

from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Literal

from gdvid.errors import InputError, did_you_mean
from gdvid.settings import own_scenes

# Each is a folder in scenes/, with _ for -.
LECTURE = (
    "intro",
    "residuals",
    "parabola",
    "derivative",
    "chain-rule",
    "tangent",
    "learning-rate",
    "stopping",
    "surface",
    "scaling",
    "local-minima",
    "losses",
    "logistic",
    "tsne",
    "least-squares",
    "models",
    "sgd",
    "optimizers",
    "recipe",
)
ESSENTIALS = (*LECTURE[:4], *LECTURE[5:9], "sgd", "recipe")
# Lists of scenes that tell one story.
FILMS = {"essentials": ESSENTIALS, "lecture": LECTURE}
SCENES = (*LECTURE, "replay")


def is_built_in(name: str) -> bool:
    return name in SCENES or name in FILMS


def is_own_scene(name: str) -> bool:
    """A file with a lesson in it, or a folder with a lesson.py."""
    return not is_built_in(name) and (name.endswith(".py") or own_scenes.is_folder(Path(name)))


def expand(names: Sequence[str]) -> list[str]:
    """The scenes that the names stand for."""
    for name in names:
        if not is_built_in(name) and not is_own_scene(name):
            if Path(name).name != name and Path(name).is_dir():
                raise InputError(
                    f"The folder {name!r} has no lesson.py. Put the scene's Lesson there."
                )
            hint = did_you_mean(name, [*SCENES, *FILMS])
            raise InputError(f"There is no scene {name!r}. {hint}")
    scenes = [scene for name in names for scene in FILMS.get(name, [name])]
    return [own_scenes.with_its_folder(scene) for scene in scenes]


def package_of(scene: str) -> str | None:
    """The name under which the scene's folder is imported. A lone file has none."""
    if is_built_in(scene):
        return f"gdvid.scenes.{scene.replace('-', '_')}"
    return own_scenes.as_package(Path(scene)) if own_scenes.is_folder(Path(scene)) else None


def module_of(scene: str, part: Literal["lesson", "plan"]) -> ModuleType:
    package = package_of(scene)
    return import_module(f"{package}.{part}") if package else own_scenes.run_file(Path(scene))
