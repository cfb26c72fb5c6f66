import numpy as np
import pytest
from rehearsing import ODD_TABLES, board_of, spec_of

from gdvid.stage.panels.loss_curve import footprint_steps
from gdvid.stage.panels.step_bars import beside

BEST = (1.4 + 1.9 + 3.2) / 3 - 0.64 * (0.5 + 2.3 + 2.9) / 3


def step_size(rate, number):
    """Three squared residuals bend by 6, so each step leaves 1 − 6 × rate of the gap."""
    return abs(6 * rate * BEST * (1 - 6 * rate) ** (number - 1))


def test_each_rule_ends_the_run_that_is_said_to_meet_it():
    study = spec_of("stopping").study
    assert len(study.trace.steps) == 8
    assert len(study.endless.steps) == 1000
    assert step_size(study.endless.learning_rate, 1000) > 0.001

    rate, steps = study.timid.learning_rate, len(study.timid.steps)
    assert step_size(rate, steps) < 0.001 < step_size(rate, steps - 1)
    assert BEST - study.timid.result[0] == pytest.approx(BEST * (1 - 6 * rate) ** steps)
    assert BEST - study.timid.result[0] > 0.25


def test_footprints_close_up_as_the_steps_shrink():
    study = spec_of("stopping").study
    for run in (study.trace, study.timid):
        gaps = np.diff(run.path[footprint_steps(run, 2 * BEST), 0])
        assert len(gaps) > 5
        assert (np.diff(gaps) < 0).all()


def test_the_other_runs_keep_the_users_rules():
    study = spec_of("stopping", min_step=0.01, max_steps=200).study
    assert len(study.endless.steps) == 200
    assert abs(study.timid.steps[-1].size[0]) < 0.01 < abs(study.timid.steps[-2].size[0])


def test_with_no_minimum_no_run_is_said_to_stop_too_soon():
    keys = [beat.key for beat in board_of("stopping", min_step=0, max_steps=20).beats]
    assert "stopping.no_minimum" in keys
    assert "stopping.too_soon" not in keys


def test_a_step_just_under_the_minimum_does_not_read_as_equal_to_it():
    assert beside(0.00099996, 0.001) == "0.00099996"
    assert beside(0.0010004, 0.001) == "0.0010004"


def test_from_far_away_the_timid_run_still_walks_visibly():
    study = spec_of("stopping", data=ODD_TABLES["prices"]).study
    gaps = abs(study.timid.path[:, 0] - study.timid.optimum[0])
    assert study.timid_manner == "coarser"
    assert 0.2 < gaps[-1] / gaps[0] < 0.8
