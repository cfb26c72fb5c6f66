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


def test_a_cost_is_minus_the_logarithm_of_the_chance_beside_it():
    texts = {text for beat in board_of("logistic").beats for text in beat.texts}
    pairs = [text.split("% costs ") for text in texts if "% costs " in text]

    assert len(pairs) == 2
    for percent, cost in pairs:
        assert math.exp(-float(cost)) * 100 == pytest.approx(float(percent), rel=0.01)


def test_with_two_inputs_the_boundary_moves_through_the_whole_run(tables):
    options = {"data": tables / "ex2data1.txt", "x": ["1", "2"], "y": "3"}
    beats = board_of("logistic", **options).beats
    (swing,) = (beat for beat in beats if beat.key == "logistic.swing")

    assert swing.steps[-1][1] == len(spec_of("logistic", **options).study.trace.steps)
    assert swing.moving_frames > 120
