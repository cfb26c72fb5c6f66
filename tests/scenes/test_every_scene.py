"""What must hold of every scene: no layout fault, and no sum that fails in its rounded digits."""

import os
from contextlib import suppress

import numpy as np
import pytest
from rehearsing import ODD_TABLES, board_of, random_table, spec_of

from gdvid.planning import Unsuited
from gdvid.planning.planner import plan_of
from gdvid.settings.catalogue import LECTURE

WITH_DATA = [scene for scene in LECTURE if "data" in plan_of(scene).options]
CORE = "residuals", "parabola", "tangent", "surface", "sgd"
PUBLISHED = {
    "penguins": ("flipper_length_mm", "body_mass_g", -5780.831, 49.68557),
    "galton": ("parent", "child", 23.94153, 0.646291),
    "mtcars": ("wt", "mpg", 37.2851, -5.3445),
    "Advertising": ("TV", "Sales", 7.032594, 0.047537),
}
SWEPT = int(os.environ.get("GDVID_SWEEP", "0"))


@pytest.mark.parametrize("lang", ["en", "ko"])
@pytest.mark.parametrize("aspect", ["16:9", "9:16"])
@pytest.mark.parametrize("scene", LECTURE)
def test_a_scene_is_a_film_of_30_to_150_seconds(scene, aspect, lang):
    beats = board_of(scene, aspect=aspect, lang=lang).beats
    frames = sum(beat.frames for beat in beats)
    assert 30 <= frames / 60 <= 150
    assert sum(beat.moving_frames for beat in beats) >= frames / 4


@pytest.mark.parametrize("name", PUBLISHED)
def test_a_real_table_converges_on_its_published_line_and_the_core_scenes_show_it(tables, name):
    x, y, *published = PUBLISHED[name]
    options = {"data": tables / f"{name}.csv", "x": x, "y": y}
    trace = spec_of("surface", **options).study.trace
    assert trace.outcome == "converged"
    assert trace.result == pytest.approx(published, rel=5e-4)
    for scene in CORE:
        assert any(y in beat.texts for beat in board_of(scene, **options).beats)


@pytest.mark.parametrize(
    "options",
    [{"lr": 0.1}, {"lr": 0.001, "min_step": 0.001}, {"max_steps": 5}],
    ids=["diverged", "stopped_early", "max_steps"],
)
def test_no_caption_claims_an_optimum_that_was_not_reached(options):
    beats = board_of("surface", **options).beats
    captions = " ".join(beat.caption for beat in beats)
    assert "converged" not in captions
    assert "converged" in board_of("surface").beats[-1].caption
    assert ("0.061" in beats[-1].caption) == (options == {"lr": 0.1})


def some_scenes(number, count):
    """Successive cases take turns through the scenes, unless the whole sweep is asked for."""
    return (
        WITH_DATA
        if SWEPT
        else [WITH_DATA[(count * number + i) % len(WITH_DATA)] for i in range(count)]
    )


def as_two_classes(table):
    (x_name, x), (y_name, y) = table.items()
    return {x_name: x, y_name: 1 * (np.asarray(y) > np.mean(y))}


def check_where_suited(scenes, data, **options):
    checked = 0
    for scene in scenes:
        takes = plan_of(scene).options | {"aspect"}
        options["data"] = as_two_classes(data) if scene == "logistic" else data
        with suppress(Unsuited):
            board_of(scene, **{name: value for name, value in options.items() if name in takes})
            checked += 1
    assert checked


@pytest.mark.parametrize(("number", "name"), list(enumerate(ODD_TABLES)))
def test_sweep_of_odd_tables(number, name):
    check_where_suited(some_scenes(number, 3), data=ODD_TABLES[name])


@pytest.mark.parametrize("seed", range(SWEPT or 8))
def test_sweep_of_random_tables(seed):
    rate = float(f"{10 ** np.random.default_rng(seed).uniform(-6, 2):.2g}") if seed % 2 else None
    aspect = "16:9" if seed % 3 else "9:16"
    check_where_suited(some_scenes(seed, 2), data=random_table(seed), lr=rate, aspect=aspect)
