import numpy as np
import pytest
from rehearsing import board_of, spec_of

from gdvid.errors import InputError
from gdvid.script.facts import RunFacts


def test_each_start_ends_in_the_valley_on_its_side_of_the_hilltop():
    study = spec_of("local-minima").study.curve
    deep, hilltop, shallow = np.sort(np.roots([4, 0, -6, 1]))

    assert study.view.valleys == pytest.approx([deep, shallow])
    assert study.stuck.result == pytest.approx([hilltop])
    for run in (study.trace, *study.scattered):
        valley = deep if run.path[0, 0] < hilltop else shallow
        assert run.result == pytest.approx([valley], abs=1e-3)
    on_the_left = sum(run.path[0, 0] < hilltop for run in study.scattered)
    assert [count for _, count in study.tallies] == [on_the_left, 8 - on_the_left]


@pytest.mark.parametrize(
    ("function", "terrain", "end"),
    [
        ("(w-100)^2", "one_valley", "minimum"),
        ("w*log(w)", "one_valley", "minimum"),
        ("w^4 - 2w^2", "valleys", "minimum"),
        ("w^3", "no_valley", "flat"),
        ("-w^2", "no_valley", "unbounded"),
    ],
)
def test_a_function_gets_the_words_that_are_true_of_it(function, terrain, end):
    study = spec_of("local-minima", function=function).study.curve

    assert (study.terrain, RunFacts(study.trace).ending) == (terrain, end)
    assert not study.shows_global
    assert not study.has_deeper_valley


def test_a_pole_is_no_valley():
    assert spec_of("local-minima", function="-1/w^2", max_steps=20).study.curve.view.valleys == ()


def test_leaving_the_domain_is_said_on_screen():
    board = board_of("local-minima", function="log(w)", quality="l")

    assert "function.end_left_domain" in [beat.key for beat in board.beats]
    assert not any("local minimum" in beat.texts for beat in board.beats)


def test_the_built_in_ground_has_its_saddle_on_the_curves_hilltop():
    ground = spec_of("local-minima").study.ground
    deep, hilltop, shallow = np.sort(np.roots([4, 0, -6, 1]))

    places = [point.place for point in (*ground.minima, *ground.saddles)]
    assert np.array(places) == pytest.approx(np.array([(deep, 0), (shallow, 0), (hilltop, 0)]))
    assert np.abs(ground.stalling.path[0] - ground.twin.path[0]).max() < 0.01
    ends = sorted(run.result[0] for run in (ground.stalling, ground.twin))
    assert ends == pytest.approx([deep, shallow], abs=0.01)


def test_a_function_of_two_variables_has_its_saddles_named():
    beats = board_of("local-minima", function="(x^2+y-11)^2 + (x+y^2-7)^2").beats
    (saddle,) = (beat for beat in beats if beat.key == "local-minima.saddle")

    assert "saddle" in saddle.texts


def test_a_bowl_is_not_said_to_have_a_saddle_or_to_depend_on_the_start():
    keys = {beat.key for beat in board_of("local-minima", function="x^2 + y^2").beats}

    assert "local-minima.rolling_alike" in keys
    assert not {"local-minima.saddle", "local-minima.moral"} & keys


def test_three_variables_are_too_many():
    with pytest.raises(InputError, match="3 variables"):
        spec_of("local-minima", function="x^2 + y^2 + z^2")
