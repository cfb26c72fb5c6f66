import numpy as np
import pytest
from rehearsing import ODD_TABLES, board_of, brief_of


def test_the_formula_and_descent_show_the_same_line():
    beats = {beat.key: beat for beat in board_of("least-squares").beats}

    assert beats["least-squares.solve"].sums == (
        "3 × 0.949 + 5.7 × 0.641 = 6.5",
        "5.7 × 0.949 + 13.95 × 0.641 = 14.35",
    )
    answers = beats["least-squares.same"].texts
    assert (answers.count("0.949"), answers.count("0.641")) == (2, 2)


def test_the_matrices_are_of_the_whole_table_in_its_own_units():
    size, price = ODD_TABLES["prices"].values()
    design = np.column_stack([np.ones_like(size), size])
    study = brief_of("least-squares", data=ODD_TABLES["prices"]).study

    assert study.normal.gram == pytest.approx(design.T @ design)
    assert study.normal.moments == pytest.approx(design.T @ price)
    assert study.normal.weights == pytest.approx(np.polyfit(size, price, 1)[::-1])
    assert study.trace.result == pytest.approx(study.normal.weights, rel=1e-3)


def test_a_run_that_diverges_is_not_said_to_agree():
    keys = [beat.key for beat in board_of("least-squares", lr=0.1).beats]

    assert "least-squares.same" not in keys
    assert "outcome.diverged_past_limit" in keys


def test_an_equation_that_rounded_numbers_cannot_meet_is_shown_as_approximate():
    beats = board_of("least-squares", data={"x": [1, 2, 4], "y": [-1, 0, 1]}).beats
    (solved,) = (beat for beat in beats if beat.key == "least-squares.solve")

    assert "=" not in solved.texts
    assert {"−1.5", "0.643"} <= set(solved.texts)
