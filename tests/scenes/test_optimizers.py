import numpy as np
import pytest
from rehearsing import board_of, spec_of

from gdvid.planning import Unsuited
from gdvid.stage.tags import spread_out


def test_all_six_go_from_one_start_to_the_bottom_of_the_valley():
    study = spec_of("optimizers").study

    assert len({run.optimizer.name for run in study.runs}) == 6
    for run in study.runs:
        assert run.path[0].tolist() == [-8, 2]
        # At a constant rate, RMSProp goes on jittering by about that rate.
        reach = run.learning_rate if run.optimizer.name == "rmsprop" else 1e-3
        assert run.result == pytest.approx([0, 0], abs=reach)


def test_the_race_is_fair():
    study = spec_of("optimizers").study
    assert len({(run.limits.min_step, run.limits.max_steps, run.decay) for run in study.runs}) == 1

    for rate in study.rates:
        rivals = spec_of("optimizers", lr=rate).study.runs
        for run, rival in zip(study.runs, rivals, strict=True):
            assert rival.outcome != "converged" or len(rival.steps) >= len(run.steps)
    steepest = np.linalg.eigvalsh([[2 / 50 + 6 / 16, -6 / 4], [-6 / 4, 6]])[-1]
    assert study.runs[0].learning_rate > 0.9 * 2 / steepest


def test_the_optimizer_picks_the_main_run_and_the_rate_binds_all():
    study = spec_of("optimizers", optimizer="adam", lr=0.03, max_steps=50).study

    assert study.trace.optimizer.name == "adam"
    assert {(run.learning_rate, run.decay, len(run.steps)) for run in study.runs} == {(0.03, 0, 50)}


def test_nobody_wins_on_a_saddle():
    keys = [beat.key for beat in board_of("optimizers", function="x^2 - y^2", quality="l").beats]

    assert keys[-3:] == ["optimizers.finish_nobody", "optimizers.main", "function.end_unbounded"]


def test_labels_stay_apart_and_on_the_map_wherever_the_heads_are():
    for wanted in np.random.default_rng(0).uniform(-500, 900, (200, 6)):
        heights = spread_out(wanted, 0, 400, 42)

        assert np.diff(heights).min() >= 42 - 1e-9
        assert heights[0] >= 21 and heights[-1] <= 379


def test_one_variable_is_left_to_local_minima():
    with pytest.raises(Unsuited, match="local-minima"):
        spec_of("optimizers", function="w^2")
