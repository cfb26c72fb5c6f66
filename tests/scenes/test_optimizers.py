import numpy as np
import pytest
from rehearsing import board_of, spec_of

from gdvid.planning import Unsuited


def test_all_six_go_from_one_start_at_one_rate():
    runs = spec_of("optimizers").study.runs.values()

    assert len({run.optimizer.name for run in runs}) == 6
    assert (
        len({(*run.path[0], run.learning_rate, run.limits.max_steps, run.decay) for run in runs})
        == 1
    )
    for run in runs:
        # At a constant rate, RMSProp goes on jittering by about that rate.
        reach = run.learning_rate if run.optimizer.name == "rmsprop" else 0.01
        assert run.result == pytest.approx([0, 0], abs=reach)


def test_a_run_is_counted_until_it_is_at_the_bottom_whatever_its_minimum_step():
    usual, endless = (spec_of("optimizers", min_step=least).study for least in (None, 0))

    for name in ("plain", "momentum", "nesterov", "adagrad", "adam"):
        assert usual.steps[name] == pytest.approx(endless.steps[name], rel=0.05), name


def test_momentum_is_seen_to_beat_plain_descent():
    study = spec_of("optimizers").study
    plain, momentum = (np.hypot(*study.runs[name].path[30]) for name in ("plain", "momentum"))

    # Along the floor, x²/80 has the slope x/40.
    assert plain == pytest.approx(9 * (1 - 0.6 / 40) ** 30)
    assert momentum < plain / 4
    assert study.steps["momentum"] < study.steps["plain"] / 4


def test_on_the_users_ground_like_optimizers_share_a_rate():
    runs = spec_of("optimizers", function="x^2 + 10y^2").study.runs

    for names in (("plain", "momentum", "nesterov"), ("adagrad", "rmsprop", "adam")):
        assert len({runs[name].learning_rate for name in names}) == 1


def test_the_optimizer_picks_the_main_run_and_the_rate_binds_all():
    study = spec_of("optimizers", optimizer="adam", lr=0.03, max_steps=50).study
    settings = {(run.learning_rate, run.decay, len(run.steps)) for run in study.runs.values()}

    assert study.trace.optimizer.name == "adam"
    assert settings == {(0.03, 0, 50)}


def test_momentum_and_beta2_reach_the_optimizers_that_have_them():
    runs = spec_of("optimizers", momentum=0.5, beta2=0.8).study.runs
    first, second = runs["momentum"].steps[:2]
    assert second.size == pytest.approx(0.6 * (0.5 * first.gradient + second.gradient))

    step = runs["rmsprop"].steps[0]
    assert step.size == pytest.approx(0.6 * np.sign(step.gradient) / np.sqrt(1 - 0.8), rel=1e-5)


def test_nobody_wins_on_a_saddle():
    keys = [beat.key for beat in board_of("optimizers", function="x^2 - y^2", quality="l").beats]

    assert keys[-3:] == ["optimizers.finish_nobody", "optimizers.main", "function.end_unbounded"]


def test_one_variable_is_left_to_local_minima():
    with pytest.raises(Unsuited, match="local-minima"):
        spec_of("optimizers", function="w^2")
