"""Traces as JSON and as HTML, and runs recorded elsewhere."""

import json
import re
from pathlib import Path

import numpy as np
import pytest
from pytest import approx
from scipy.optimize import minimize, rosen

import gdmath as gd

RUN = gd.solve(gd.InterceptFit(gd.THREE_POINTS, 0.64), start=[0], learning_rate=0.1)


def test_the_json_of_the_first_example():
    record = RUN.as_dict()
    expected = {
        "format": 1,
        "parameters": ["intercept"],
        "rows": 3,
        "rows_dropped": 0,
        "loss": "ssr",
        "learning_rate": 0.1,
        "standardized": False,
        "outcome": "converged",
        "result": approx([0.950044]),
        "optimum": approx([0.950667]),
    }
    assert {key: record[key] for key in expected} == expected
    assert record["steps"][0] == {
        "params": [0.0],
        "loss": approx(3.15592),
        "gradient": approx([-5.704]),
        "step_size": approx([-0.5704]),
    }


@pytest.mark.parametrize(
    "settings", [{}, {"learning_rate": 9}, {"batch_size": 2, "decay": 0.1, "optimizer": "adam"}]
)
def test_a_trace_reads_back_as_it_was_written(settings):
    trace = gd.solve(gd.LineFit(gd.THREE_POINTS, standardize=True), **settings)
    read = gd.Trace.from_dict(json.loads(json.dumps(trace.as_dict(), allow_nan=False)))

    assert read.as_dict() == trace.as_dict()
    assert np.array_equal(read.path, trace.path)
    assert read.steps[-1].direction == approx(trace.steps[-1].direction)


def test_steps_alone_are_a_trace():
    trace = gd.Trace.from_dict({"steps": [{"params": [1, 2], "loss": 3, "step_size": [1, 1]}]})
    assert list(trace.result) == [0, 1]
    assert not trace.has_gradients
    assert not trace.has_learning_rate


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"format": 2}, "format 2, newer"),
        ({"format": "1"}, "whole number"),
        ({"steps": []}, "no 'steps'"),
        ({"steps": [3]}, "step 1"),
        ({"steps": [{"params": [1], "loss": float("nan"), "step_size": [1]}]}, "step 1's 'loss'"),
        ({"steps": [{"params": ["1"], "loss": 1, "step_size": [1]}]}, "step 1's 'params'"),
        ({"steps": [{"params": [1], "loss": 1, "step_size": [1, 2]}]}, "step 1's 'step_size'"),
        ({"parameters": ["a", "b"]}, "'parameters'"),
        ({"outcome": "fine"}, "'fine'"),
        ({"learning_rate": -1}, "positive"),
        ({"result": [10**400]}, "'result'"),
    ],
)
def test_a_malformed_trace_is_refused(change, message):
    with pytest.raises(gd.FitError, match=message):
        gd.Trace.from_dict({**RUN.as_dict(), **change})


def test_the_notebook_table_escapes_names_and_stays_short():
    data = gd.Dataset([[1, 0], [0, 1], [1, 1], [2, 5]], [1, 2, 3, 9], ["<script>", "b"])
    html = gd.solve(gd.LineFit(data))._repr_html_()

    assert "<script>" not in html
    assert "&lt;script&gt;" in html
    assert html.count("<tr>") < 25


class Tensor:
    """The part of PyTorch's interface that the recorder uses."""

    def __init__(self, array):
        self.array = array

    def __array__(self, *args, **kwargs):
        raise RuntimeError("Can't call numpy() on Tensor that requires grad")

    def detach(self):
        return self

    cpu = double = detach

    def numpy(self):
        return self.array


def test_tensors_that_change_in_place_are_copied():
    weights, bias = np.ones((2, 2)), np.ones(1)
    recorder = gd.Recorder(learning_rate=0.25)
    for _ in range(3):
        loss = Tensor(np.array((weights**2).sum() + bias @ bias))
        recorder.record(map(Tensor, (weights, bias)), loss, [2 * weights, 2 * bias])
        weights -= 0.5 * weights
        bias -= 0.5 * bias
    trace = recorder.trace()

    assert trace.path.tolist() == [[1] * 5, [0.5] * 5, [0.25] * 5]
    assert trace.path_losses.tolist() == [5, 1.25, 0.3125]
    assert trace.steps[1].direction == approx(trace.steps[1].gradient)
    assert trace.outcome == "max_steps"


@pytest.mark.parametrize("method", ["BFGS", "L-BFGS-B", "TNC"])
def test_a_scipy_run(method):
    recorder = gd.Recorder(["x", "y"], objective=rosen if method == "TNC" else None)
    found = minimize(rosen, [-1.2, 1], method=method, callback=recorder.callback)
    trace = gd.Trace.from_dict(json.loads(recorder.to_json("converged")))

    assert trace.result == approx(found.x, abs=1e-3)
    assert trace.path_losses == approx([rosen(point) for point in trace.path], abs=1e-9)
    assert trace.outcome == "converged"


def test_a_record_ends_at_its_first_nan():
    recorder, point = gd.Recorder(), np.zeros(1)
    for loss in (1, 2, np.nan, 3):
        point += 1
        recorder.record(point, loss)
    assert recorder.trace().path.tolist() == [[1], [2]]
    assert json.loads(recorder.to_json())["outcome"] == "diverged"


def test_a_record_of_changing_size_is_refused():
    recorder = gd.Recorder()
    recorder.record([1, 2], 1)
    with pytest.raises(gd.FitError, match="3 parameter"):
        recorder.record([1, 2, 3], 1)
    with pytest.raises(gd.FitError, match="needs two"):
        recorder.trace()


def test_a_thousand_parameters_for_ten_thousand_steps():
    bends, params, recorder = np.geomspace(1e-4, 0.1, 1000), np.ones(1000), gd.Recorder()
    for _ in range(10_001):
        recorder.record(params, bends @ params**2 / 2)
        params -= bends * params
    trace = recorder.trace()
    view = gd.project(trace.path)

    assert (len(trace.steps), view.points.shape) == (10_000, (10_001, 2))
    assert view.explained.sum() > 0.9


def test_the_projection_is_onto_the_principal_components():
    path = np.random.default_rng(0).normal(size=(200, 40)).cumsum(axis=0)
    left, singular, _ = np.linalg.svd(path - path.mean(axis=0), full_matrices=False)
    view = gd.project(path)

    assert np.abs(view.points) == approx(np.abs(left * singular)[:, :2], abs=1e-4)
    assert view.explained == approx(singular[:2] ** 2 / (singular**2).sum())
    assert view.points[0, 0] < view.points[-1, 0]


def test_the_manuals_examples_run(tmp_path, monkeypatch):
    manual = (Path(__file__).parents[2] / "docs" / "gdmath.md").read_text(encoding="utf-8")
    blocks = re.findall(r"```python\n(.*?)```", manual, re.DOTALL)
    monkeypatch.chdir(tmp_path)
    assert blocks
    for block in blocks:
        names = {}
        exec(block, names)
        for test in (value for name, value in names.items() if name.startswith("test_")):
            test()
