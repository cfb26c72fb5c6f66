"""Every key that the source can ask for is in every script."""

import ast
import re
from itertools import product
from pathlib import Path

import pytest

from gdvid.script import languages, lines_of
from gdvid.script.claims import choices
from gdvid.settings.catalogue import LECTURE, SCENES
from gdvid.settings.options import LOSSES, OPTIMIZERS

ROOT = Path(__file__).parents[1]
NODES = [
    node
    for folder in ("gdvid", "scenes")
    for file in (ROOT / folder).rglob("*.py")
    # This one lists the keys that are gone.
    if file.name != "wording.py"
    for node in ast.walk(ast.parse(file.read_text(encoding="utf-8")))
]
SECTIONS = {key.split(".")[0] for key in lines_of("en") if "." in key}
# Files, and the roles of an equation's terms.
NOT_KEYS = re.compile(r"\.(html|toml|json|py)$|^loss\.(e|outer|outside)$")

EVERY_LOSS, RIVALS = [*LOSSES, "log", "function", "kl"], "mse mae huber"
ENDINGS = [condition.split(" = ")[1] for condition in choices()["function.end"].values()]
# What can fill the gaps of each key that is put together as the scene runs.
FILLINGS = {
    "axis.{}": ["intercept slope step visits"],
    "chain-rule.label.{}": ["intercept slope residual square"],
    "direction.{}": [OPTIMIZERS[1:]],
    "label.intercept{}": [["", "_scaled", "_raw"]],
    "label.slope{}": [["", "_scaled", "_raw"]],
    "learning-rate.name.{}": ["crawls works zigzags explodes"],
    "least-squares.label.level_{}": ["intercept slope"],
    "least-squares.label.weighed_{}": ["intercept slope"],
    "least-squares.label.{}": ["predicted observed formula descent"],
    "local-minima.tag.{}": ["global lowest up down"],
    "loss.{}": [EVERY_LOSS],
    "loss_name.{}": [EVERY_LOSS],
    "losses.name.{}": [RIVALS],
    "models.label.{}": ["across up"],
    "models.loop.{}": ["gradient rate step"],
    "optimizers.end.{}": [set(ENDINGS) - {"minimum"}],
    "optimizers.name.{}": [OPTIMIZERS],
    "optimizers.rule.{}": [OPTIMIZERS],
    "page.{}": [re.findall(r'say\("(\w+)"', (ROOT / "gdvid/export/page.html").read_text("utf-8"))],
    "recipe.credit.{}": ["debt work unaffiliated"],
    "recipe.step.{}": ["gradient pick plug_in size move repeat"],
    "replay.label.{}_direction": ["first second"],
    "scaling.fate.{}": ["flies crawls arrives"],
    "speech.{}": ["decimal negative power squared cubed date"],
    "tsne.label.{}": ["pull push step red green blue"],
    "tsne.legend.{}": ["levels classes three_classes"],
}


def is_key(text):
    looks_so = re.fullmatch(r"[\w-]+(\.[\w{}-]+)+", text) and not NOT_KEYS.search(text)
    return bool(looks_so) and text.split(".")[0] in SECTIONS


def template(node):
    return "".join(part.value if isinstance(part, ast.Constant) else "{}" for part in node.values)


TEMPLATES = [node for node in NODES if isinstance(node, ast.JoinedStr)]
PARTS = {part for node in TEMPLATES for part in node.values}
WRITTEN = {
    node.value
    for node in NODES
    if isinstance(node, ast.Constant) and node not in PARTS and is_key(str(node.value))
}


def test_each_key_that_is_put_together_has_its_fillings_listed():
    assert set(filter(is_key, map(template, TEMPLATES))) == FILLINGS.keys()


@pytest.mark.parametrize("lang", languages())
def test_every_key_that_can_be_asked_for_exists(lang):
    # A written key with a gap labels a value before and after a step.
    written = {key.format(age) for key in WRITTEN for age in ("old", "new")}
    asked = {key for beat in [*written, *choices()] for key in choices().get(beat, [beat])}
    asked |= {f"{scene}.{key}" for scene in SCENES for key in ("title", "summary")}
    asked |= {f"{scene}.lead" for scene in LECTURE[1:]}
    for key, gaps in FILLINGS.items():
        words = [gap.split() if isinstance(gap, str) else gap for gap in gaps]
        asked |= {key.format(*filling) for filling in product(*words)}

    assert len(asked) > 600
    assert asked - lines_of(lang).keys() == set()


def test_no_scene_says_a_line_without_its_condition():
    conditional = {key for lines in choices().values() for key, when in lines.items() if when}

    assert (WRITTEN & conditional) - choices().keys() == set()
