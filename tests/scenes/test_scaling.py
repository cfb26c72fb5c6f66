import numpy as np
import pytest
from rehearsing import ODD_TABLES, board_of, spec_of


def test_both_runs_seek_one_line_from_one_start():
    study = spec_of("scaling").study
    data = study.fit.data
    best = np.polyfit(data.x[:, 0], data.y, 1)[::-1]

    assert data.synthetic
    assert study.raw.path[0] == pytest.approx(study.fit.to_user(study.trace.path[0]))
    # Each step leaves 0.6 of the gap, so the gap is at most 1.5 minimum steps, in SDs.
    assert np.abs(study.trace.path[-1] - study.fit.from_user(best)).max() < 1.5 * 0.001
    assert study.raw.result == pytest.approx(best, rel=0.01)


def test_the_credit_goes_to_the_larger_rate_that_a_round_bowl_allows():
    study, beats = spec_of("scaling").study, board_of("scaling").beats
    design = np.vander(study.fit.data.x[:, 0], 2)
    raw_limit = len(design) / np.linalg.eigvalsh(design.T @ design)[-1]

    assert study.raw.learning_rate < raw_limit < study.trace.learning_rate / 5
    assert study.flung.learning_rate == study.trace.learning_rate
    assert study.raw.limits.min_step == 0
    assert "larger rate" in beats[-1].caption
    assert not any("minimum step" in beat.caption for beat in beats)


def test_the_stretch_is_the_condition_number_of_the_design():
    study = spec_of("scaling").study
    design = np.vander(study.fit.data.x[:, 0], 2)
    assert study.stretch == pytest.approx(np.linalg.cond(design))


def test_every_standardized_step_heads_for_the_cross():
    trace = spec_of("scaling", data=ODD_TABLES["unix times"]).study.trace
    across, up = (trace.path - trace.problem.optimum).T
    assert across / up == pytest.approx(across[0] / up[0], rel=1e-3)


def test_a_well_scaled_table_is_not_said_to_crawl_or_to_gain_a_larger_rate():
    table = {"x": [-1, -1, 1, 1], "y": [-1.2, -0.7, 0.9, 1.1]}
    keys = {beat.key for beat in board_of("scaling", data=table).beats}

    assert {"scaling.valley_round", "scaling.raw_other", "scaling.raw_converged"} <= keys
    assert not {"scaling.flung", "scaling.why", "scaling.moral"} & keys
