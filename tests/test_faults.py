"""Whatever stops a render, the older video survives, and nothing is left behind."""

import os
import signal
import subprocess
import sys
import time

import psutil
import pytest
from commands import GDVID, QUICK, frame_digests, gdvid

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="POSIX signals and limits")


class Render:
    def __init__(self, folder, **settings):
        self.home, self.temporary = folder / "home", folder / "tmp"
        self.home.mkdir()
        self.temporary.mkdir()
        (self.home / "out.mp4").write_text("the older video")
        self.process = subprocess.Popen(
            [*GDVID, "render", "surface", "sgd", "--no-cache", "-o", "out.mp4"],
            cwd=self.home,
            env={**os.environ, "TMPDIR": str(self.temporary)},
            stderr=subprocess.PIPE,
            text=True,
            start_new_session=True,
            **settings,
        )

    def processes(self):
        """All that inherited its temporary folder, whoever their parent now is."""
        return [
            process
            for process in psutil.process_iter(["environ", "cmdline"])
            if (process.info["environ"] or {}).get("TMPDIR") == str(self.temporary)
        ]

    def workers(self):
        return [
            each for each in self.processes() if "LokyProcess" in " ".join(each.info["cmdline"])
        ]

    def wait_until(self, condition):
        while not condition():
            assert self.process.poll() is None
            time.sleep(0.02)

    def wait_for_drawing(self):
        self.wait_until(lambda: any(self.temporary.rglob("*.clip")))

    def assert_clean_failure(self, word):
        lines = self.process.communicate(timeout=120)[1].strip().splitlines()
        assert self.process.returncode == 1
        assert len(lines) == 1, lines
        assert word in lines[0]
        assert psutil.wait_procs(self.processes(), timeout=10)[1] == []
        assert list(self.temporary.iterdir()) == []
        assert [path.read_text() for path in self.home.iterdir()] == ["the older video"]


def as_in_a_terminal():
    # A test runner that was started in the background passes on an ignored SIGINT.
    signal.signal(signal.SIGINT, signal.SIG_DFL)


@pytest.mark.parametrize("moment", ["starting", "drawing"])
def test_ctrl_c(tmp_path, moment):
    render = Render(tmp_path, preexec_fn=as_in_a_terminal)
    render.wait_for_drawing() if moment == "drawing" else render.wait_until(render.workers)
    os.killpg(render.process.pid, signal.SIGINT)
    render.assert_clean_failure("Interrupted")


def test_sigterm(tmp_path):
    render = Render(tmp_path)
    render.wait_for_drawing()
    render.process.terminate()
    render.assert_clean_failure("Interrupted")


def test_a_closed_terminal(tmp_path):
    render = Render(tmp_path, preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_DFL))
    render.wait_for_drawing()
    os.killpg(render.process.pid, signal.SIGHUP)
    render.assert_clean_failure("Interrupted")


def test_a_worker_that_cannot_start_says_why(tmp_path, monkeypatch):
    (tmp_path / "cairo.py").write_text("raise ImportError('libcairo.so.2 is missing')")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))

    Render(tmp_path).assert_clean_failure("libcairo.so.2 is missing")


def test_no_other_program_is_needed_and_any_name_will_do_in_the_c_locale(tmp_path):
    bare = {"PATH": "", "LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    outputs = [f"강의{suffix}" for suffix in ("", ".mp4", ".webm", ".html", ".pptx", ".gif")]
    arguments = [*QUICK, *(f"--output={output}" for output in outputs)]

    done = gdvid("render", "parabola", *arguments, cwd=tmp_path, env=os.environ | bare, timeout=300)

    assert done.returncode == 0, done.stderr
    assert [output for output in outputs if not (tmp_path / output).exists()] == []


def test_a_killed_worker(tmp_path):
    render = Render(tmp_path)
    render.wait_for_drawing()
    render.workers()[0].kill()
    render.assert_clean_failure("killed")


def test_a_disk_that_takes_no_more(tmp_path):
    import resource

    def limit_file_size():
        resource.setrlimit(resource.RLIMIT_FSIZE, (200_000, 200_000))

    Render(tmp_path, preexec_fn=limit_file_size).assert_clean_failure("space")


def test_two_renders_share_a_directory_with_spaces_and_hangul(tmp_path):
    folder = tmp_path / "경사 하강법 1"
    folder.mkdir()
    command = [*GDVID, "render", "parabola", *QUICK, "--no-cache", "--jobs", "1"]
    renders = [subprocess.Popen(command, cwd=folder) for _ in range(2)]
    assert [render.wait() for render in renders] == [0, 0]
    written = sorted(path.name for path in (folder / "media").iterdir())
    assert written == ["parabola.mp4", "parabola.srt", "parabola.vtt"]
    assert len(frame_digests(folder / "media" / "parabola.mp4")) > 100


@pytest.mark.parametrize(
    ("table", "output"), [("table.md", "./table.md"), ("table.srt", "table.mp4")]
)
def test_the_input_is_never_overwritten(tmp_path, table, output):
    (tmp_path / table).write_text("x,y\n1,2\n2,5\n3,5\n")
    done = gdvid("render", "tangent", *QUICK, "--data", table, "-o", output, cwd=tmp_path)
    assert done.returncode == 2
    assert "input" in done.stderr
    assert (tmp_path / table).read_text() == "x,y\n1,2\n2,5\n3,5\n"
