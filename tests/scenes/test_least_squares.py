import re

import numpy as np
import pytest
import sympy
from gdvid.scenes.least_squares.normal_matrices import NormalMatrices
from rehearsing import ODD_TABLES, board_of, read_number, spec_of

from gdvid.records.scene_spec import Look
from gdvid.stage import derivations
from gdvid.stage.drawing.geometry import Box
from gdvid.stage.element import Slot, Stage
from gdvid.stage.panels.fit_plot import FitPlot


def test_the_formula_and_descent_show_almost_the_same_line():
    beats = {beat.key: beat for beat in board_of("least-squares").beats}

    assert beats["least-squares.solve"].sums == (
        "3 × 0.949 + 5.7 × 0.641 = 6.5",
        "5.7 × 0.949 + 13.95 × 0.641 = 14.35",
    )
    assert beats["least-squares.level"].sums == ("1 × 0.5 + 1 × 2.3 + 1 × 2.9 = 5.7",)
    assert {"0.949", "0.948"} <= set(beats["least-squares.almost"].texts)


def test_the_descent_is_that_of_the_surface_scene():
    here, there = (spec_of(scene).study.trace for scene in ("least-squares", "surface"))

    assert np.array_equal(here.path, there.path)


@pytest.mark.parametrize("x, key", [(1, "solve"), (np.pi, "solve_rounded")])
def test_entries_are_in_full_or_said_to_be_rounded(x, key):
    table = {"x": [1811 * x, 1862 * x, 1953 * x, 2104 * x], "y": [3751, 3803, 4257, 4701]}
    beats = {beat.key: beat for beat in board_of("least-squares", data=table).beats}

    in_full = f"{1811**2 + 1862**2 + 1953**2 + 2104**2:,}"
    assert (in_full in beats[f"least-squares.{key}"].texts) == (key == "solve")


@pytest.mark.parametrize(
    ("spread", "solving"),
    [(1, "solve_rounded"), (0.002, "solve_rounded"), (1e-7, "solve_too_rounded")],
)
def test_the_printed_system_gives_the_printed_line_or_is_said_not_to(spread, solving):
    noise = np.random.default_rng(0).normal(size=(2, 400))
    table = {"x": 0.997 + spread * noise[0], "y": 8 + noise[0] + noise[1]}
    normal = spec_of("least-squares", data=table).study.normal
    shown = NormalMatrices(Slot(Stage(Look()), Box(0, 0, 980, 220)), normal)
    gram, weights, moments = (
        np.array([[float(read_number(cell.string)) for cell in row] for row in matrix.cells])
        for matrix in shown.matrices
    )

    by_hand = np.linalg.pinv(gram) @ moments
    assert shown.solving == solving
    assert (by_hand == pytest.approx(weights, rel=5e-3)) == (solving == "solve_rounded")


def test_the_unknowns_are_named_and_exact_entries_are_equal():
    beats = board_of("least-squares", data={"x": [1, 2, 4], "y": [-1, 0, 1]}).beats
    (level,) = (beat for beat in beats if beat.key == "least-squares.level")

    assert {"c", "m", "="} <= set(level.texts)
    assert "≈" not in level.texts


def test_the_matrices_are_of_the_whole_table_in_its_own_units():
    size, price = ODD_TABLES["prices"].values()
    design = np.column_stack([np.ones_like(size), size])
    study = spec_of("least-squares", data=ODD_TABLES["prices"]).study

    assert study.normal.gram == pytest.approx(design.T @ design)
    assert study.normal.moments == pytest.approx(design.T @ price)
    assert study.normal.weights == pytest.approx(np.polyfit(size, price, 1)[::-1])
    assert study.trace.result == pytest.approx(study.normal.weights, rel=1e-3)


def test_a_run_that_diverges_is_not_said_to_agree():
    keys = [beat.key for beat in board_of("least-squares", lr=0.1).beats]

    assert not {"least-squares.same", "least-squares.almost"} & set(keys)
    assert "outcome.diverged_past_limit" in keys


def test_an_equation_that_rounded_numbers_cannot_meet_is_shown_as_approximate():
    beats = board_of("least-squares", data={"x": [1, 2, 4], "y": [-1, 0, 1]}).beats
    (solved,) = (beat for beat in beats if beat.key == "least-squares.solve")

    assert "=" not in solved.texts
    assert {"−1.5", "0.643"} <= set(solved.texts)


@pytest.mark.parametrize("standardize", ["on", "off"])
def test_a_standardized_descent_says_that_its_answer_is_in_raw_units(standardize):
    beats = board_of("least-squares", standardize=standardize).beats
    (race,) = (beat for beat in beats if beat.key == "least-squares.race")

    assert ("descent’s slope (raw)" in race.texts) == (standardize == "on")


def test_a_steep_first_line_leaves_the_plot_to_the_data():
    x = np.arange(170.0, 230)
    y = 50 * x - 5800 + 300 * np.sin(x)
    trace = spec_of("least-squares", data={"x": x, "y": y}).study.trace
    plot = FitPlot(Slot(Stage(Look()), Box(0, 0, 720, 400)), trace)

    assert plot.line.points[:, 1].min() < plot.y.low
    assert np.ptp(y) > 0.75 * plot.y.span


def test_the_matrix_algebra_follows_from_the_loss():
    x, y = sympy.Matrix([[1, 2], [1, -3], [1, 5]]), sympy.Matrix([4, 0, 7])
    w = sympy.Matrix(sympy.symbols("c m"))

    def sides(line):
        line = re.sub(r"\{\{ (.+?) : \S+ \}\}", r"\1", line).replace("thin ", "")
        line = line.removeprefix("@loss = ").replace("^T", ".T").replace("^", "**")
        line = re.sub(r"(?<=[2XT)]) (?=[XYW(])", " * ", line)
        names = {"X": x, "Y": y, "W": w, "norm": lambda column: sympy.sqrt(column.dot(column))}
        return [sympy.parse_expr(side, names) for side in line.split(" = ")]

    (loss,), (gradient, _) = sides(derivations.MATRIX_LOSS), sides(derivations.LEVEL_GROUND)
    left, right = sides(derivations.NORMAL_EQUATIONS)

    assert loss.diff(w).expand() == gradient.expand() == (2 * (left - right)).expand()
    assert sides(derivations.CLOSED_FORM)[1] == x.solve_least_squares(y, "QR").expand()
