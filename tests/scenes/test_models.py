import itertools
import json
import re

import numpy as np
import pytest
from click.testing import CliRunner
from rehearsing import ODD_TABLES, board_of, read_number, spec_of

from gdvid.cli import gdvid
from gdvid.errors import InputError


def traced(*arguments):
    result = CliRunner().invoke(gdvid, ["trace", "models", "--json", *map(str, arguments)])
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


def nist(tables, name, folder):
    """The table without its header, and the header's numbers for each parameter."""
    lines = (tables / "nist" / f"{name}.dat").read_text().splitlines()
    path = folder / f"{name}.txt"
    path.write_text("\n".join(lines[60:]))
    rows = [re.match(r"\s+[Bb]\d+\s+=?\s*(-?\d.*)", line) for line in lines[25:60]]
    return path, np.array([row[1].split() for row in rows if row], dtype=float)


def weights(beat):
    """The numbers beside w₀, w₁ and so on."""
    pairs = itertools.pairwise(beat.texts)
    return [float(read_number(value)) for name, value in pairs if re.match("w[₀-₉]", name)]


def centre_in(beat):
    note = re.search(r"where u = x ([+−]) (\S+)", " ".join(beat.texts))
    return float(read_number(note[2])) * (1 if note[1] == "−" else -1) if note else 0


def test_two_columns_reach_the_published_plane(tables):
    run = traced("--data", tables / "ex1data2.txt", "--x", 1, "--x", 2, "--y", 3)

    assert run["outcome"] == "converged"
    assert run["result"] == pytest.approx([89597.91, 139.2107, -8738.019], rel=2e-4)


@pytest.mark.parametrize(
    ("name", "model"),
    [("Misra1a", "a*(1-exp(-b*x))"), ("DanWood", "a*x^b"), ("Rat42", "a/(1+exp(b-c*x))")],
)
def test_formulas_reach_the_certified_values(tables, tmp_path, name, model):
    path, header = nist(tables, name, tmp_path)
    start = ",".join(map(str, header[:, 1]))
    run = traced("--data", path, "--x", 2, "--y", 1, "--model", model, "--start", start)

    assert run["outcome"] == "converged"
    assert run["result"] == pytest.approx(header[:, 2], rel=2e-4, abs=0)


@pytest.mark.parametrize(
    ("name", "options"),
    [("Longley", {"x": list("234567")}), ("Filip", {"x": "2", "model": "poly:10"})],
)
def test_a_hopeless_valley_ends_on_a_true_verdict(tables, tmp_path, name, options):
    path, _ = nist(tables, name, tmp_path)
    verdict = board_of("models", data=path, y="1", **options).beats[-1]

    assert verdict.key.startswith(("outcome.max_steps", "outcome.stopped_early"))


def test_a_wild_curve_is_not_called_best():
    table = {"x": [0, 1, 2, 9, 10], "y": [0, 3, 0, 3, 0]}
    beats = board_of("models", data=table, model="poly:4").beats

    assert beats[-1].key == "models.wild"
    assert not any("best" in text for beat in beats for text in beat.texts)


@pytest.mark.parametrize(("first", "degree"), [(170, 3), (1990, 3), (-5000, 4), (1e9, 2)])
def test_the_coefficients_on_screen_give_the_curve(first, degree):
    x = first + np.arange(40.0)
    y = np.sin(np.arange(40) / 7)
    options = {"data": {"x": x, "y": y}, "model": f"poly:{degree}", "max_steps": 50}
    trace, beat = spec_of("models", **options).study.trace, board_of("models", **options).beats[-1]
    written = np.polyval(weights(beat)[::-1], x - centre_in(beat))

    assert written == pytest.approx(trace.problem.predict(trace.path[-1], x), abs=0.01)


def test_a_table_with_one_x_gets_the_polynomial():
    table = ODD_TABLES["prices"]
    trace = spec_of("models", data=table).study.trace

    assert trace.result == pytest.approx(np.polyfit(*table.values(), 3)[::-1], rel=5e-3)


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        ({"model": "poly:x"}, "whole degree"),
        ({"model": "poly:0"}, "degree"),
        ({"model": "a*x^b", "start": "1"}, "one each for a, b"),
    ],
)
def test_a_bad_model_is_refused(options, complaint):
    with pytest.raises(InputError, match=complaint):
        spec_of("models", **options)


@pytest.mark.parametrize("standardize", ["on", "off"])
def test_the_tour_owns_up_to_rescaled_columns(standardize):
    beats = board_of("models", data=ODD_TABLES["prices"], standardize=standardize).beats

    assert any("rescaled" in text for text in beats[0].texts) == (standardize == "on")
