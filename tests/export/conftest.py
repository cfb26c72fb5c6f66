"""Two small renders, shared by the tests of every format."""

import numpy as np
import pytest

import gdvid
from gdmath import Recorder

QUICK = {"quality": "l", "pace": 4, "no_cache": True}


@pytest.fixture(scope="session")
def every_format(tmp_path_factory):
    """Two scenes, of a table whose column names look like markup."""
    folder = tmp_path_factory.mktemp("every-format")
    names = "a.mp4", "b.webm", "a.gif", "a.png", "stills", "a.pdf", "a.pptx", "a.html"
    data = {"<script>": [0.5, 2.3, 2.9], "</script>": [1.4, 1.9, 3.2]}
    outputs = [folder / name for name in names]
    return gdvid.render("residuals", "tangent", data=data, output=outputs, **QUICK)


@pytest.fixture(scope="session")
def long_run_on_a_phone(tmp_path_factory):
    """A recorded run of 3,000 steps and 6 parameters: upright, dark and without captions."""
    folder = tmp_path_factory.mktemp("long-run")
    recorder = Recorder(["<script>", "</script><b>", '#read("x")', "d", "e", "f"])
    rates = np.linspace(0.001, 0.003, 6)
    for step in range(3001):
        params = np.exp(-rates * step)
        recorder.record(params, params @ params, 2 * params)
    (folder / "run.json").write_text(recorder.to_json())
    return gdvid.render(
        "replay",
        trace=folder / "run.json",
        output=[folder / name for name in ("a.html", "a.pdf", "a.pptx", "a.gif")],
        aspect="9:16",
        theme="dark",
        no_captions=True,
        **QUICK,
    )
