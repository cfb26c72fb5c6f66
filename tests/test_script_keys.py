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
NOT_KEYS = re.compile(r"\.(html|toml|json|py)$|^loss\.(e|two_e|summed|outside)$")

EVERY_LOSS, RIVALS = [*LOSSES, "log", "function", "kl"], "mse mae huber"
ENDINGS = [condition.split(" = ")[1] for condition in choices()["function.end"].values()]
# What can fill the gaps of each key that is put together as the scene runs.
FILLINGS = {
    "axis.{}": ["intercept slope step visits"],
    "chain-rule.label.{}": ["outside inside_intercept inside_slope"],
    "direction.{}": [OPTIMIZERS[1:]],
    "label.{}": ["intercept slope"],
    "label.intercept{}": [["", "_scaled", "_raw"]],
    "label.slope{}": [["", "_scaled", "_raw"]],
    "label.old_{}": ["intercept slope value"],
    "label.new_{}": ["intercept slope value"],
    "learning-rate.name.{}": ["crawls works zigzags explodes"],
    "least-squares.label.{}_{}{}": ["formula descent", "intercept slope", [""]],
    "local-minima.label.{}": ["start now starts valleys lowest"],
    "local-minima.tag.{}": ["local global lowest flat"],
    "loss.{}": [EVERY_LOSS],
    "loss_name.{}": [EVERY_LOSS],
    "losses.heading.{}": ["loss before now steps"],
    "losses.label.residual{}": [["", "_in_units"]],
    "losses.label.term{}": [["", "_in_units"]],
    "losses.name.{}": [RIVALS],
    "losses.row.{}": [RIVALS],
    "models.heading.{}": ["parameter start descent formula search"],
    "models.label.{}": ["across up"],
    "optimizers.end.{}": [ENDINGS],
    "optimizers.label.{}": ["optimizer rate first_rate steps end"],
    "optimizers.name.{}": [OPTIMIZERS],
    "optimizers.rule.{}": ["step rate gradient direction old new all recent mean"],
    "page.{}": [re.findall(r'say\("(\w+)"', (ROOT / "gdvid/export/page.html").read_text("utf-8"))],
    "recipe.credit.{}": ["debt work unaffiliated"],
    "recipe.step.{}": ["gradient pick plug_in size move repeat"],
    "replay.label.{}_direction": ["first second"],
    "scaling.measure.{}": [LOSSES[:3]],
    "speech.{}": ["decimal negative power squared cubed date"],
    "tsne.group.{}": ["1 2 3"],
    "tsne.label.{}": ["whole sample synthetic whole_standardized sample_standardized"],
    "tsne.label.in_{}": ["table map"],
    "tsne.legend.{}": ["groups levels classes three_classes"],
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
