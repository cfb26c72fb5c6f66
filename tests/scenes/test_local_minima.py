import numpy as np
import pytest
from rehearsing import board_of, spec_of

from gdvid.planning import Unsuited
from gdvid.script.facts import RunFacts


def test_each_start_ends_in_the_valley_on_its_side_of_the_hilltop():
    study = spec_of("local-minima").study
    deep, hilltop, shallow = np.sort(np.roots([4, 0, -6, 1]))

    assert study.view.valleys == pytest.approx([deep, shallow])
    assert study.stuck.result == pytest.approx([hilltop])
    for run in (study.trace, study.second, *study.scattered):
        valley = deep if run.path[0, 0] < hilltop else shallow
        assert run.result == pytest.approx([valley], abs=1e-3)
    on_the_left = sum(run.path[0, 0] < hilltop for run in study.scattered)
    assert [count for _, count in study.tallies] == [on_the_left, 8 - on_the_left]


@pytest.mark.parametrize(
    ("function", "terrain", "end", "contrast"),
    [
        ("(w-100)^2", "one_valley", "minimum", "same"),
        ("w*log(w)", "one_valley", "minimum", "same"),
        ("w^4 - 2w^2", "valleys", "minimum", "as_deep"),
        ("w^3", "no_valley", "flat", "none"),
        ("-w^2", "no_valley", "unbounded", "none"),
    ],
)
def test_a_function_gets_the_words_that_are_true_of_it(function, terrain, end, contrast):
    study = spec_of("local-minima", function=function).study

    assert (study.terrain, RunFacts(study.trace).ending, study.contrast) == (terrain, end, contrast)
    assert not study.shows_global


def test_a_pole_is_no_valley():
    assert spec_of("local-minima", function="-1/w^2", max_steps=20).study.view.valleys == ()


def test_leaving_the_domain_is_said_on_screen():
    board = board_of("local-minima", function="log(w)", quality="l")

    assert "function.end_left_domain" in [beat.key for beat in board.beats]
    assert not any("local minimum" in beat.texts for beat in board.beats)


def test_two_variables_are_left_to_optimizers():
    with pytest.raises(Unsuited, match="optimizers"):
        spec_of("local-minima", function="x^2 + y^2")
