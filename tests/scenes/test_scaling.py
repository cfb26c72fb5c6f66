import numpy as np
import pytest
from gdvid.scenes.scaling.true_shape import Valleys
from rehearsing import ODD_TABLES, board_of, spec_of

from gdvid.records.scene_spec import Look
from gdvid.stage.drawing.geometry import Box
from gdvid.stage.element import Slot, Stage
from gdvid.stage.plot import EqualPlot


def test_the_raw_run_stops_short_of_the_line_that_the_standardized_one_finds():
    study = spec_of("scaling").study
    data = study.fit.data
    best = np.polyfit(data.x[:, 0], data.y, 1)[::-1]

    assert data.synthetic
    assert study.raw.path[0] == pytest.approx(study.fit.to_user(study.trace.path[0]))
    # Each step leaves 0.6 of the gap, so the gap is at most 1.5 minimum steps, in SDs.
    gap = study.trace.path[-1] - study.fit.from_user(best)
    assert np.abs(gap).max() < 1.5 * 0.001
    assert study.raw.limits == study.trace.limits
    assert study.raw.outcome == "stopped_early"
    assert abs(study.raw.result[0] - best[0]) > 0.2


def test_the_stretch_is_the_condition_number_of_the_design():
    study = spec_of("scaling").study
    design = np.vander(study.fit.data.x[:, 0], 2)
    assert study.stretch == pytest.approx(np.linalg.cond(design))


def test_every_standardized_step_heads_for_the_cross():
    trace = spec_of("scaling", data=ODD_TABLES["unix times"]).study.trace
    across, up = (trace.path - trace.problem.optimum).T
    assert across / up == pytest.approx(across[0] / up[0], rel=1e-3)


def test_a_unit_is_as_long_across_as_up():
    slot = Slot(Stage(Look()), Box(0, 0, 830, 560))
    plot = EqualPlot(slot, np.array([[-90_000.0, 3], [4, 50]]), ["a", "b"])
    start, end = plot.to_screen(np.array([[0.0, 0], [1000, 1000]]))
    assert end[0] - start[0] == pytest.approx(start[1] - end[1])


def test_a_well_scaled_table_is_not_said_to_crawl():
    table = {"x": [-1, -1, 1, 1], "y": [-1.2, -0.7, 0.9, 1.1]}
    keys = {beat.key for beat in board_of("scaling", data=table).beats}
    assert {"scaling.valley_round", "scaling.raw_other", "scaling.raw_converged"} <= keys


def test_only_a_raw_run_too_short_to_see_gets_a_close_up():
    slot, x = Slot(Stage(Look()), Box(0, 0, 830, 560)), np.arange(170.0, 230)
    study = spec_of("scaling", data={"x": x, "y": 50 * x + 300 * np.sin(x)}).study
    lens = Valleys(slot, study).raw.close_up.plot
    path = lens.to_screen(study.raw.path)

    assert lens.area.holds(path).all()
    assert np.ptp(path, axis=0).max() > 100
    assert Valleys(slot, spec_of("scaling").study).raw.close_up is None
