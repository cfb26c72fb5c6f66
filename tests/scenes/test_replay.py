import json

import numpy as np
import pytest
from gdvid.scenes.replay.plan import study_of, suits_log_scale
from rehearsing import LONG_NAME, board_of, spec_of
from scipy.optimize import minimize, rosen

from gdmath import Recorder
from gdvid.errors import InputError
from gdvid.inputs import traces
from gdvid.records.scene_spec import SceneSpec
from gdvid.rendering.rehearsal import rehearse
from gdvid.stage.panels.history import extremes

RECORD = {
    "parameters": ["키"],
    "steps": [
        {"params": [1], "loss": -1, "step_size": [0.5]},
        {"params": [0.5], "loss": -2, "step_size": [0.25]},
    ],
}


@pytest.fixture
def file(tmp_path):
    return tmp_path / "run.json"


def test_a_scipy_run_replays_and_claims_no_minimum(file):
    recorder = Recorder([LONG_NAME, "b"])
    result = minimize(rosen, [-1.2, 1], callback=recorder.callback)
    file.write_text(recorder.to_json())

    study = spec_of("replay", trace=file).study
    assert study.path[-1] == pytest.approx(result.x)
    assert study.losses[-1] == result.fun
    assert study.step_lengths == pytest.approx(np.linalg.norm(np.diff(study.path, axis=0), axis=1))
    assert board_of("replay", trace=file).beats[-1].key == "replay.end_open"


def test_a_thousand_parameters_for_ten_thousand_steps_have_no_layout_fault():
    recorder, bends = Recorder(learning_rate=0.05), np.geomspace(0.003, 3, 1000)
    weights = np.random.default_rng(0).normal(size=1000)
    for _ in range(10_001):
        recorder.record(weights, bends @ weights**2 / 2, bends * weights)
        weights -= 0.05 * bends * weights

    board = rehearse(SceneSpec("replay", study_of(recorder.trace())), check=True)
    assert list(board.faults) == []
    assert any("Step 10,000" in beat.texts for beat in board.beats)


def test_thinning_keeps_a_spike():
    values = np.ones(10_000)
    values[[4321, 7777]] = 50, -50
    assert {0, 4321, 7777, 9999} <= set(extremes(values))
    assert len(extremes(values)) < 300


def test_only_positive_values_over_a_wide_range_get_a_log_scale():
    assert suits_log_scale(np.array([100, 1, 0.01, 0]))
    assert not suits_log_scale(np.array([100, 1, -0.01]))
    assert not suits_log_scale(np.array([3, 2, 1]))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_windows_files_read_the_same(file, encoding):
    file.write_text(json.dumps(RECORD, indent=1, ensure_ascii=False), encoding, newline="\r\n")
    trace = traces.read_trace(file)
    assert trace.parameters == ("키",)
    assert trace.path.tolist() == [[1], [0.5], [0.25]]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "is empty"),
        (b"step,loss\n1,2\n", "not JSON.*line 1"),
        (b'{"loss": "\xe9"}', "not in UTF-8"),
        (b"[" * 200_000, "too deep"),
        (b"[1, 2]", "JSON object"),
        (json.dumps(RECORD | {"format": 2}).encode(), "format 2"),
        (json.dumps(RECORD).replace("-2", "NaN").encode(), "step 2's 'loss'"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_named_with_its_fault(file, content, message):
    file.write_bytes(content)
    with pytest.raises(InputError, match=f"run.json.*{message}"):
        traces.read_trace(file)


def test_the_size_limit_holds(file, monkeypatch):
    file.write_text(json.dumps(RECORD))
    monkeypatch.setattr(traces, "MAX_BYTES", file.stat().st_size - 1)
    with pytest.raises(InputError, match="the limit"):
        traces.read_trace(file)


def test_a_missing_trace_is_asked_for(file):
    with pytest.raises(InputError, match="--trace FILE"):
        spec_of("replay")
    with pytest.raises(InputError, match="cannot be read"):
        spec_of("replay", trace=file)
