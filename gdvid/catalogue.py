"""The scenes by name. Listing them loads neither NumPy nor Manim."""

from collections.abc import Sequence
from pathlib import Path
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

from gdvid.errors import InputError
from gdvid.options import did_you_mean
from gdvid.own_scenes import lesson_in, runs_like

if TYPE_CHECKING:
    from gdvid.plans import Plan

# In lecture order, each with the plan in `gdvid.plans` that makes its runs.
LECTURE = {
    "intro": "intro:intro",
    "residuals": "lines:first_guess",
    "parabola": "lines:first_guess",
    "derivative": "derivative:derivative",
    "chain-rule": "derivative:chain_rule",
    "tangent": "lines:intercept_run",
    "stopping": "stopping:stopping",
    "learning-rate": "learning_rate:learning_rate",
    "surface": "lines:line_run",
    "scaling": "scaling:scaling",
    "local-minima": "local_minima:local_minima",
    "losses": "losses:losses",
    "logistic": "logistic:logistic",
    "tsne": "tsne:tsne",
    "least-squares": "least_squares:least_squares",
    "models": "models:models",
    "sgd": "sgd:sgd",
    "optimizers": "optimizers:optimizers",
    "recipe": "recipe:recipe",
}
SCENES = {**LECTURE, "replay": "replay:replay"}


def is_own_scene(name: str) -> bool:
    return name.endswith(".py")


def expand(names: Sequence[str]) -> list[str]:
    """The scenes that the names stand for."""
    for name in names:
        if name not in SCENES and name != "lecture" and not is_own_scene(name):
            hint = did_you_mean(name, [*SCENES, "lecture"])
            raise InputError(f"There is no scene {name!r}. {hint}")
    return [scene for name in names for scene in (LECTURE if name == "lecture" else [name])]


def plan_of(scene: str) -> "Plan":
    if is_own_scene(scene):
        scene = runs_like(Path(scene))
        if scene not in SCENES:
            raise InputError(f"runs_like names no scene: {scene!r}. {did_you_mean(scene, SCENES)}")
    plan: Plan = resolve_name(f"gdvid.plans.{SCENES[scene]}")
    return plan


def lesson_class(scene: str) -> Any:
    """`learning-rate` is the class `LearningRate` in scenes/learning_rate.py."""
    if is_own_scene(scene):
        return lesson_in(Path(scene))
    return resolve_name(f"gdvid.scenes.{scene.replace('-', '_')}:{scene.title().replace('-', '')}")
