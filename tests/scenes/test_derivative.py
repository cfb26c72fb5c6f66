import numpy as np
import pytest
from rehearsing import ODD_TABLES, board_of, spec_of

from gdvid.errors import InputError


def test_the_three_points_give_the_lecture_s_secants_and_tangent():
    beats = {beat.key: beat for beat in board_of("derivative").beats}

    shown = set(beats["derivative.tangent"].texts)
    assert {"−5.404", "−5.674", "−5.701", "−5.704"} <= shown
    assert beats["derivative.short_cut"].sums == ("−2 × 2.852 = −5.704",)
    assert "derivative 0" in beats["derivative.bottom"].texts


@pytest.mark.parametrize("table", ["prices", "tiny", "huge"])
def test_the_runs_suit_the_table_s_scale(table):
    study = spec_of("derivative", data=ODD_TABLES[table]).study
    x, y = ODD_TABLES[table].values()
    gap = np.mean(y - study.trace.problem.slope * x) - study.trace.path[0, 0]

    assert 0.05 < study.secants[0].run / gap <= 0.15
    for secant in study.secants:
        # The MSE is (c − best)² plus a constant.
        assert secant.slope == pytest.approx(secant.run - 2 * gap, rel=1e-6, abs=0)


def test_from_the_right_of_the_bottom_the_secant_runs_left():
    assert spec_of("derivative", start="2").study.secants[0].run == -0.1


def test_a_loss_with_corners_is_refused():
    with pytest.raises(InputError, match="--loss mae"):
        spec_of("derivative", loss="mae")
