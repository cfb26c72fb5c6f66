import json
import os
import subprocess
import sys

import pytest
from commands import QUICK, gdvid, succeeds

from gdvid.settings.catalogue import LECTURE


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "cars.csv").write_text("weight,mpg,=age\n2,30,1\n3,22,7\nNA,20,3\n4,17,4\n5,9,9\n")
    return tmp_path


@pytest.mark.parametrize(
    ("arguments", "mentions"),
    [
        ("render sgd --data none.csv", ["none.csv"]),
        ("render sgd --data cars.csv --x wieght --y mpg", ["wieght", "weight", "mpg", "age"]),
        ("render sgd --lr -1", ["--lr", "-1"]),
        ("render tangnet", ["tangnet", "'tangent'"]),
        ("trace sgd --lr nan", ["--lr", "nan"]),
        ("trace tangent --batch-size 4", ["--batch-size", "tangent"]),
        ("trace tangent --start 1,2", ["--start", "intercept"]),
        ("trace tangent --x weight", ["--data"]),
        ("trace tangent --theme dark", ["--theme"]),
        ("trace tangent --data cars.csv --x 1 --x 3 --y 2", ["one --x"]),
        ("trace tangent --max-steps 999999999", ["limit"]),
        ("render sgd -o sgd.mp5", ["sgd.mp5", ".mp4"]),
        ("render sgd -o cars.csv/sgd.mp4", ["Cannot write"]),
        ("render sgd --lang kr", ["kr"]),
        ("render sgd --lrr 1", ["--lr"]),
    ],
)
def test_bad_input_gets_one_line_and_exit_2(folder, arguments, mentions):
    done = gdvid(*arguments.split(), cwd=folder)
    assert (done.returncode, done.stdout) == (2, "")
    assert len(done.stderr.splitlines()) == 1
    assert [word for word in mentions if word not in done.stderr] == []
    assert os.listdir(folder) == ["cars.csv"]  # noqa: PTH208


def test_list_has_every_scene_in_lecture_order():
    listed = json.loads(succeeds("list", "--json"))
    assert [scene["name"] for scene in listed] == [*LECTURE, "replay"]
    assert all(scene["summary"] for scene in listed)


def test_a_small_step_far_from_the_optimum_is_stopped_early():
    assert "stopped_early" in succeeds("trace", "surface", "--lr", "0.001", "--min-step", "0.001")


def test_a_diverging_run_is_rendered_with_a_warning_and_the_stable_limit(tmp_path):
    done = gdvid("render", "surface", "--lr", "0.1", *QUICK, cwd=tmp_path)
    assert done.returncode == 0
    assert "diverged" in done.stderr
    assert "0.061" in done.stdout
    assert "0.061" in (tmp_path / "media" / "surface.srt").read_text(encoding="utf-8")


def test_trace_reads_standard_input_and_counts_dropped_rows(folder):
    table = (folder / "cars.csv").read_text()
    run = json.loads(
        succeeds("trace", "surface", "--data", "-", "--x", "1", "--y", "MPG", "--json", input=table)
    )
    assert (run["rows"], run["rows_dropped"], run["outcome"]) == (4, 1, "converged")
    assert run["result"] == pytest.approx([43.3, -6.8], rel=1e-3)


def test_a_column_name_cannot_become_a_spreadsheet_formula(folder):
    arguments = ["--data", "cars.csv", "--x", "weight", "--x", "=age", "--y", "mpg", "--csv"]
    heading = succeeds("trace", "models", *arguments, cwd=folder).splitlines()[0]
    assert "'=age" in heading.split(",")


def test_the_command_itself_never_imports_manim(tmp_path):
    code = (
        "import sys, gdvid; gdvid.trace('sgd');"
        "gdvid.render('parabola', quality='l', pace=4); sys.exit('manim' in sys.modules)"
    )
    (tmp_path / "unguarded.py").write_text(code)
    # A Manim user's own files must make no difference.
    (tmp_path / "scenes.py").write_text("raise SystemExit('the wrong scenes')")
    (tmp_path / "manim.cfg").write_text("[CLI]\nrenderer = opengl\nframe_rate = 7\n")
    assert subprocess.run([sys.executable, "unguarded.py"], cwd=tmp_path).returncode == 0
    assert (tmp_path / "media" / "parabola.mp4").stat().st_size > 10_000


@pytest.mark.parametrize(
    ("words", "offered"),
    [
        ("gdvid render ta", "tangent"),
        ("gdvid render sgd --min", "--min-step"),
        ("gdvid trace sgd --loss h", "huber"),
    ],
)
def test_the_shell_completes_scenes_options_and_choices(words, offered):
    completing = {"COMP_WORDS": words, "COMP_CWORD": str(len(words.split()) - 1)}
    environment = {**os.environ, **completing, "_GDVID_COMPLETE": "bash_complete"}
    assert f"plain,{offered}" in succeeds(env=environment).splitlines()
