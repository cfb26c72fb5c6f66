import math

import pytest
from rehearsing import ODD_TABLES, board_of, spec_of

from gdvid.planning import Unsuited

HOURS = [1, 2, 3, 4, 5, 6]


def test_default_settings_reach_the_published_coefficients(tables):
    hours = spec_of("logistic", data=tables / "hours_of_study.csv").study.trace
    exams = spec_of("logistic", data=tables / "ex2data1.txt", x=["1", "2"], y="3").study.trace

    assert hours.outcome == exams.outcome == "converged"
    assert hours.result == pytest.approx([-4.0777, 1.5046], rel=2e-4)
    assert [f"{value:.3g}" for value in exams.result] == ["-25.2", "0.206", "0.201"]


@pytest.mark.parametrize(("zero", "one"), [("no", "yes"), (1, 2), (-1, 1)])
def test_any_two_labels_are_classes(zero, one):
    """With two values of x, the fit is each group's own log-odds."""
    table = {"x": [0] * 4 + [1] * 4, "y": [zero, zero, zero, one, zero, one, one, one]}
    trace = spec_of("logistic", data=table).study.trace

    assert trace.result == pytest.approx([-math.log(3), 2 * math.log(3)], rel=1e-3)


def test_separable_classes_are_said_to_have_no_best_fit():
    board = board_of("logistic", data={"hours": HOURS, "passed": [0, 0, 0, 1, 1, 1]})

    assert "no best fit" in board.beats[-1].caption


def test_a_measurement_is_not_two_classes():
    with pytest.raises(Unsuited, match="two classes") as refusal:
        spec_of("logistic", data=ODD_TABLES["perfect"])
    assert refusal.value.option == "data"


def test_a_cost_is_minus_the_logarithm_of_the_probability_beside_it():
    for beat in board_of("logistic").beats[4:6]:
        probability, cost = beat.texts[beat.texts.index("probability of the truth") + 1 :: 2][:2]

        assert f"{-math.log(float(probability)):.3g}" == cost


def test_the_axis_says_probability_only_once_the_line_is_bent():
    beats = board_of("logistic").beats[:3]

    assert ["Probability of “pass”" in beat.texts for beat in beats] == [False, False, True]
