"""Course files of format 1 keep their wording."""

import json
import logging
from pathlib import Path

import pytest

from gdvid.inputs.courses import read_course
from gdvid.inputs.wording import RETIRED, SUCCESSORS
from gdvid.planning.planner import plan_scenes
from gdvid.rendering.playback import Playback
from gdvid.script import lines_of
from gdvid.settings.catalogue import ESSENTIALS, LECTURE

# Every key of the released script, with the placeholders of its line.
RELEASED = json.loads((Path(__file__).parent / "course_1_keys.json").read_text(encoding="utf-8"))
SETTINGS = [
    "",
    "lr = 0.3",
    "lr = 0.4",
    "lr = 0.4\ndecay = 1",
    "lr = 0.0001",
    "start = 3",
    'optimizer = "adam"\nmax-steps = 20',
    'loss = "mae"',
]


def course(tmp_path, wording, settings="", scenes="essentials"):
    lines = "\n".join(
        f"wording.{json.dumps(key)} = {json.dumps(line)}" for key, line in wording.items()
    )
    path = tmp_path / "course.toml"
    video = f'[[video]]\nscenes = {json.dumps(scenes)}\noutput = "a.mp4"'
    path.write_text(f"format = 1\n[defaults]\n{settings}\n{lines}\n{video}")
    return read_course(path)[0]


def test_every_released_key_is_kept_succeeded_or_retired():
    gone = RELEASED.keys() - lines_of("en").keys()

    assert gone == SUCCESSORS.keys() | RETIRED
    assert set(SUCCESSORS.values()) <= lines_of("en").keys()


@pytest.mark.parametrize("settings", SETTINGS)
def test_every_line_still_knows_its_released_placeholders(tmp_path, settings):
    spoken = {
        key: names
        for key, names in RELEASED.items()
        if key.split(".")[0] in (*ESSENTIALS, "outcome") and key not in RETIRED
    }
    # Either key of a pair is used alone, since a line's own key would win over the one before it.
    for left_out in (SUCCESSORS.keys(), SUCCESSORS.values())[: 1 + (not settings)]:
        wording = {
            key: "W " + " ".join(f"{{{name}}}" for name in names)
            for key, names in spoken.items()
            if key not in left_out
        }
        beats = [
            beat
            for planned in plan_scenes(course(tmp_path, wording, settings))
            for beat in Playback(planned.spec).run().beats
        ]

        assert sum(beat.caption.startswith("W") for beat in beats) > 50


@pytest.mark.parametrize(
    ("scene", "settings"),
    [
        *((scene, "") for scene in LECTURE if scene not in ESSENTIALS),
        ("chain-rule", 'loss = "half-mse"'),
        ("scaling", "max-steps = 50"),
        ("local-minima", 'function = "w^3"'),
        ("models", 'model = "poly:2"'),
        ("optimizers", 'function = "x^2 - y^2"\nmax-steps = 30'),
        ("tsne", "max-steps = 2"),
    ],
)
def test_so_does_every_line_of_the_other_scenes(tmp_path, scene, settings):
    wording = {
        key: "W " + " ".join(f"{{{name}}}" for name in names)
        for key, names in RELEASED.items()
        if key.split(".")[0] in (scene, "function", "outcome") and key not in RETIRED
    }
    (planned,) = plan_scenes(course(tmp_path, wording, settings, scene))

    assert sum(beat.caption.startswith("W") for beat in Playback(planned.spec).run().beats) >= 3


def test_a_successor_speaks_the_old_keys_words(tmp_path):
    wording = course(tmp_path, {"surface.first_step_limit": "Below {limit}."}).wording

    assert wording == {"surface.first_step": "Below {limit}."}


@pytest.mark.parametrize(
    "wording",
    [{"intro.cloud": "Gone."}, {"surface.first_step_limit": "Old.", "surface.first_step": "Own."}],
)
def test_a_line_that_has_no_place_is_named_once_and_the_rest_is_built(tmp_path, caplog, wording):
    with caplog.at_level(logging.WARNING, "gdvid"):
        request = course(tmp_path, wording | {"tangent.move": "Hop."})

    (message,) = caplog.messages
    assert repr(next(iter(wording))) in message
    assert "Hop." in request.wording.values()
    assert next(iter(wording.values())) not in request.wording.values()
