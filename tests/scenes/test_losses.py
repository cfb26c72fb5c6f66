import numpy as np
import pytest
from rehearsing import ODD_TABLES, board_of, spec_of
from scipy.optimize import least_squares, linprog

from gdvid.planning import Unsuited


def test_every_stop_shows_the_best_line_for_its_loss():
    study = spec_of("losses").study
    design = np.column_stack([np.ones(study.data.rows), study.data.x])
    for stop, height in enumerate(study.heights):
        y, eye = study.data.y.copy(), np.eye(study.data.rows)
        y[study.moved] = height
        squared = np.linalg.lstsq(design, y)[0]
        huber = least_squares(
            lambda w, y=y: design @ w - y, squared, loss="huber", f_scale=study.threshold
        )
        absolute = linprog(
            [0, 0, *np.ones(2 * len(y))],
            A_eq=np.hstack([design, eye, -eye]),
            b_eq=y,
            bounds=[(None, None)] * 2 + [(0, None)] * 2 * len(y),
        )

        assert study.lines["mse"][stop] == pytest.approx(squared, rel=1e-3)
        assert study.lines["huber"][stop] == pytest.approx(huber.x, rel=1e-3)
        misses = np.abs(y - design @ study.lines["mae"][stop])
        assert misses.sum() == pytest.approx(absolute.fun, rel=1e-7)
    assert (study.response("mae"), study.response("huber")) == ("stays", "resists")


@pytest.mark.parametrize(
    ("table", "x", "y"),
    [
        ("mtcars.csv", "hp", "mpg"),
        ("mtcars.csv", "wt", "mpg"),
        ("penguins.csv", "flipper_length_mm", "body_mass_g"),
        *((name, None, None) for name in ("prices", "years", "huge")),
    ],
)
def test_the_point_keeps_to_its_side_and_robust_lines_turn_less(tables, table, x, y):
    source = {"data": tables / table, "x": x, "y": y} if x else {"data": ODD_TABLES[table]}
    study = spec_of("losses", max_steps=1, **source).study
    turns = {loss: np.ptp(lines[:, 1]) for loss, lines in study.lines.items()}

    assert len({side for loss in turns for side in np.sign(study.residuals(loss))}) == 1
    assert turns["mae"] == 0
    assert turns["huber"] < turns["mse"] / 2


def test_a_big_table_is_sampled_and_runs_cut_short_are_not_called_converged():
    beats = board_of("losses", data=ODD_TABLES["huge"], max_steps=2).beats

    assert any("A random 20 of the 500 rows" in text for text in beats[0].texts)
    assert [beat.key for beat in beats[-4:-1]] == ["losses.unfinished"] * 3


def test_two_rows_have_no_outlier():
    with pytest.raises(Unsuited, match="5 rows or more"):
        spec_of("losses", data=ODD_TABLES["two rows"])


def test_the_ringed_point_starts_visibly_off_every_line(tables):
    study = spec_of("losses", data=tables / "mtcars.csv", x="wt", y="mpg").study

    for loss in study.lines:
        assert abs(study.residuals(loss)[0]) > 0.1 * study.data.y.std()


@pytest.mark.parametrize("loss", ["mse", "mae", "huber"])
def test_a_pull_is_the_steepness_of_the_curve_drawn_and_the_pulls_balance(loss):
    study = spec_of("losses").study
    residuals = study.threshold * np.array([-7, -0.4, 0.3, 2, 9])
    steepness = (study.costs(loss, residuals + 1e-6) - study.costs(loss, residuals - 1e-6)) / 2e-6

    assert study.pulls(loss, residuals) == pytest.approx(study.threshold * steepness)
    intercept, slope = study.lines[loss][0]
    misses = study.data.y - intercept - slope * study.data.x[:, 0]
    # Under absolute loss, the two dots on the line take up what is left.
    slack = 2 * study.threshold * (loss == "mae")
    assert abs(study.pulls(loss, misses).sum()) <= slack + 1e-6


def test_huber_is_as_steep_as_absolute_loss_far_out():
    study = spec_of("losses").study
    far = np.array([3.0, -8]) * study.threshold

    assert study.pulls("huber", far) == pytest.approx(study.pulls("mae", far))
