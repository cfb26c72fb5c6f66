import re

import numpy as np
import pytest
import sympy
from gdvid.scenes.least_squares.level_lines import LevelLines
from rehearsing import ODD_TABLES, board_of, spec_of

from gdvid.records.scene_spec import Look
from gdvid.stage import derivations
from gdvid.stage.drawing.geometry import Box
from gdvid.stage.element import Slot, Stage
from gdvid.stage.panels.fit_plot import FitPlot


def test_the_two_equations_and_their_answer_are_those_of_the_three_points():
    beats = {beat.key: beat for beat in board_of("least-squares").beats}
    shown = " ".join(beats["least-squares.fill"].texts)

    assert "mat(3 , 5.7 ; 5.7 , 13.95 ) mat(c; m) = mat(6.5 ; 14.35 )" in shown
    assert "mat(0.949 ; 0.641 )" in shown
    assert "rounded" not in shown
    assert "608 steps" in beats["least-squares.same"].caption


@pytest.mark.parametrize("data", [None, ODD_TABLES["prices"]], ids=["built-in", "prices"])
def test_along_each_drawn_line_one_derivative_is_zero(data):
    study = spec_of("least-squares", data=data).study
    lines = LevelLines(Slot(Stage(Look()), Box(0, 0, 980, 700)), study)

    for index, way in enumerate(lines.ways):
        gradient = np.abs(study.trace.problem.evaluate(lines.bottom + way)[1])
        assert gradient[index] < 1e-9 * gradient[1 - index]


@pytest.mark.parametrize("standardize", ["on", "off"])
def test_on_each_line_the_shares_on_screen_cancel(standardize):
    texts = {
        text
        for beat in board_of("least-squares", standardize=standardize).beats
        for text in beat.texts
    }
    pairs = re.findall(r": \+(\S+) and −(\S+)", " ".join(texts))

    assert len(pairs) == 2
    assert all(float(plus) == float(minus) > 0.1 for plus, minus in pairs)


def test_the_descent_is_that_of_the_surface_scene():
    here, there = (spec_of(scene).study.trace for scene in ("least-squares", "surface"))

    assert np.array_equal(here.path, there.path)


@pytest.mark.parametrize(("x", "is_rounded"), [(1, False), (np.pi, True)])
def test_entries_are_in_full_or_said_to_be_rounded(x, is_rounded):
    table = {"x": [11 * x, 12 * x, 15 * x, 21 * x], "y": [37, 38, 42, 47]}
    beats = board_of("least-squares", data=table, standardize="off").beats
    shown = " ".join(text for beat in beats for text in beat.texts)

    assert ("rounded" in shown) == is_rounded
    assert (f"59 , {11**2 + 12**2 + 15**2 + 21**2} " in shown) != is_rounded


@pytest.mark.parametrize("standardize", ["on", "off"])
def test_the_matrices_are_of_the_whole_table_in_the_maps_units(standardize):
    size, price = ODD_TABLES["prices"].values()
    if standardize == "on":
        size, price = ((column - column.mean()) / column.std() for column in (size, price))
    design = np.column_stack([np.ones_like(size), size])
    normal = spec_of(
        "least-squares", data=ODD_TABLES["prices"], standardize=standardize
    ).study.normal

    assert normal.gram == pytest.approx(design.T @ design)
    assert normal.moments == pytest.approx(design.T @ price)
    assert normal.weights == pytest.approx(np.polyfit(size, price, 1)[::-1])


def test_a_run_that_diverges_is_not_said_to_agree():
    keys = [beat.key for beat in board_of("least-squares", lr=0.1).beats]

    assert "least-squares.same" not in keys
    assert "outcome.diverged_past_limit" in keys


def test_a_steep_first_line_leaves_the_plot_to_the_data():
    x = np.arange(170.0, 230)
    y = 50 * x - 5800 + 300 * np.sin(x)
    trace = spec_of("least-squares", data={"x": x, "y": y}).study.trace
    plot = FitPlot(Slot(Stage(Look()), Box(0, 0, 720, 400)), trace)

    assert plot.line.points[:, 1].min() < plot.y.low
    assert np.ptp(y) > 0.75 * plot.y.span


def test_the_formula_on_screen_gives_the_least_squares_line():
    x, y = sympy.Matrix([[1, 2], [1, -3], [1, 5]]), sympy.Matrix([4, 0, 7])
    w = sympy.Matrix(sympy.symbols("c m"))

    def sides(line):
        line = re.sub(r"\{\{ (.+?) : \S+ \}\}", r"\1", line).replace("thin ", "")
        line = line.replace("^T", ".T").replace("^", "**")
        line = re.sub(r"(?<=[2XT)]) (?=[XYW(])", " * ", line)
        names = {"X": x, "Y": y, "W": w}
        return [sympy.parse_expr(side, names) for side in line.split(" = ")]

    assert sides(derivations.CLOSED_FORM)[1] == x.solve_least_squares(y, "QR").expand()
