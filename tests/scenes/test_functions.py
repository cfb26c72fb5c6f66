"""A lecturer's own function, worked by hand."""

import pytest
from rehearsing import board_of, spec_of

from gdvid.errors import InputError

EXAM = {"function": "x^2+3y^2", "start": "2,1", "lr": 0.1, "max_steps": 3}


def sums(scene, **options):
    return [shown for beat in board_of(scene, **options).beats for shown in beat.sums]


@pytest.mark.parametrize("aspect", ["16:9", "9:16"])
def test_all_three_steps_of_the_exam_question_are_worked(aspect):
    assert sums("surface", aspect=aspect, **EXAM) == [
        "2 − 0.1 × 4 = 1.6",
        "1 − 0.1 × 6 = 0.4",
        "1.6 − 0.1 × 3.2 = 1.28",
        "0.4 − 0.1 × 2.4 = 0.16",
        "1.28 − 0.1 × 2.56 = 1.024",
        "0.16 − 0.1 × 0.96 = 0.064",
    ]


def test_a_function_of_one_variable_is_worked_in_tangent():
    worked = sums("tangent", function="(w-3)^2", start=0, lr=0.1, max_steps=3)

    landings = [shown.split(" = ")[1] for shown in worked if " − " in shown]
    assert landings == ["0.6", "1.08", "1.464"]


def test_the_range_sets_what_is_drawn():
    window = spec_of("surface", range="-4,5,-2,3", **EXAM).study.window
    view = spec_of("local-minima", function="sin(w)", range="0,20", start=4).study.curve.view

    assert (*window.low, *window.high) == (-4, -2, 5, 3)
    assert (view.low, view.high, len(view.valleys)) == (0, 20, 3)


@pytest.mark.parametrize(
    ("options", "named"),
    [
        ({"range": "3,1"}, "range"),
        ({"range": "1,2,3"}, "range"),
        ({"momentum": 1}, "momentum"),
        ({"beta2": -0.1}, "beta2"),
        ({"momentum": 0.5, "optimizer": "adagrad"}, "momentum"),
        ({"function": "w^2"}, "variable"),
    ],
)
def test_a_setting_that_will_not_do_is_named(options, named):
    with pytest.raises(InputError, match=named):
        spec_of("surface", **EXAM | options)
