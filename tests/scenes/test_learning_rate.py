import numpy as np
import pytest
from rehearsing import ODD_TABLES, spec_of

from gdvid.errors import InputError


@pytest.mark.parametrize(
    ("rate", "name"),
    [(1e-6, "crawls"), (0.1, "works"), (1 / 6, "works"), (0.25, "zigzags"), (9, "explodes")],
)
def test_the_users_rate_races_under_its_true_name(rate, name):
    study = spec_of("learning-rate", lr=rate).study
    assert study.racers[name] is study.trace
    assert study.trace.learning_rate == rate


@pytest.mark.parametrize("options", [{}, {"data": ODD_TABLES["prices"], "loss": "half-mse"}])
def test_each_name_is_true_of_its_path(options):
    study = spec_of("learning-rate", **options).study
    gaps = {name: run.path[:, 0] - run.optimum[0] for name, run in study.racers.items()}

    assert len({gap[0] for gap in gaps.values()}) == 1
    assert len(gaps["crawls"]) > 5 * len(gaps["works"])
    assert abs(gaps["works"][-1]) < 0.002 * abs(gaps["works"][0])
    assert (gaps["zigzags"][1:] * gaps["zigzags"][:-1] < 0).all()
    assert (np.diff(study.racers["explodes"].path_losses) > 0).all()


def test_the_limit_is_where_a_step_lands_as_high_as_it_began():
    study = spec_of("learning-rate").study
    assert study.limit == pytest.approx(1 / 3)
    assert study.to_bottom.result[0] == pytest.approx(0.950667, abs=1e-6)
    assert study.to_far_side.final_loss == pytest.approx(3.15592)


@pytest.mark.parametrize(
    ("options", "culprit"),
    [
        ({"max_steps": 2}, "--max-steps"),
        ({"min_step": 0.5}, "--min-step"),
        ({"data": ODD_TABLES["perfect"], "start": "1"}, "--start"),
    ],
)
def test_settings_that_would_make_a_name_false_are_refused(options, culprit):
    with pytest.raises(InputError, match=culprit):
        spec_of("learning-rate", **options)


@pytest.mark.parametrize("options", [{}, {"lr": 0.01}])
def test_all_four_stop_by_one_rule(options):
    racers = spec_of("learning-rate", **options).study.racers
    assert {run.limits.min_step for run in racers.values()} == {0.001}
    assert [len(run.steps) for run in racers.values()][:3] == [67, 8, 35]
