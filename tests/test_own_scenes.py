"""A user's scene is the same kind of thing as a built-in one."""

import re
from pathlib import Path

import numpy as np
import pytest
from commands import QUICK, succeeds
from rehearsing import board_of
from scipy.optimize import minimize

import gdvid

ROOT = Path(__file__).parents[1]
EXAMPLES = ROOT / "examples"
COLUMNS = {"a": [1, 2, 3, 4], "b": [3.1, 4.9, 7.2, 8.8]}
MANUAL = (ROOT / "docs" / "writing-a-scene.md").read_text(encoding="utf-8")
PLAN = re.findall(r"```python\n(.*?)```", MANUAL, re.DOTALL)[1]
LESSON = """
from gdvid.stage.ground.land import Land
from gdvid.stage.layouts import SINGLE
from gdvid.stage.lesson import Lesson
from gdvid.stage.panels.contour_map import Track
from gdvid.stage.props.relief import Relief
from .plan import Race


class Mine(Lesson[Race]):
    def construct(self):
        (slot,) = self.slots(SINGLE)
        ground = Relief(slot, Land(self.stage, [self.trace, self.study.rival]))
        with self.beat("Momentum takes {n} steps.", n=len(self.study.rival.steps)):
            self.play(ground.appear(), self.fast_forward(Track(ground, self.trace).follow))
"""
NO_RUN = """
from gdvid.stage.lesson import Lesson


class Hello(Lesson):
    def construct(self):
        self.remark("Hello.")
"""


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "my race").mkdir()
    (tmp_path / "my race" / "plan.py").write_text(PLAN)
    (tmp_path / "my race" / "lesson.py").write_text(LESSON)
    return tmp_path / "my race"


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def test_a_users_own_scene_takes_the_options_of_the_scene_it_runs_like():
    board = board_of(str(EXAMPLES / "my_scene.py"), data=COLUMNS, lr=0.05)
    assert board.title == "One run, seen two ways"
    assert board.beats[0].caption == "We fit a line to 4 points."
    assert "0.05" in board.beats[2].caption


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("fit.show_all()", "fit.show_al()", r"mine.py, line 18: AttributeError.*show_al"),
        ("(Lesson):", "(Lesson)", r"mine.py, line 8: SyntaxError"),
        ("{rows}", "{row}", r"line 17: .*'rows'"),
        ('"surface"', '"surfase"', "'surface'"),
        ("with self.verdict():", "if True:", r"line 27: .*inside"),
    ],
)
def test_a_mistake_in_a_users_scene_is_told_by_its_line(tmp_path, old, new, message):
    (tmp_path / "mine.py").write_text((EXAMPLES / "my_scene.py").read_text().replace(old, new))
    with pytest.raises(gdvid.InputError, match=message):
        board_of(str(tmp_path / "mine.py"))


def test_a_folder_brings_its_own_plan_and_obeys_the_options(folder):
    said = succeeds("render", "my race", "--lr", "0.05", *QUICK, "-o", "a.html", cwd=folder.parent)

    run = gdvid.trace(folder / "lesson.py", lr=0.05)
    assert run.path[1] == pytest.approx([-2 + 0.05 * 6, 1 - 0.05 * 10])
    assert run.result == pytest.approx([1, 0], abs=1e-3)
    assert "converged" in said


def test_an_edit_of_the_plan_is_seen_by_the_same_python(folder):
    assert gdvid.trace(folder).path[0].tolist() == [-2, 1]
    edit(folder / "plan.py", "start=[-2, 1]", "start=[-3, 1.5]")

    assert gdvid.trace(folder).path[0].tolist() == [-3, 1.5]


def test_a_course_finds_a_folder_beside_it(folder):
    course = folder.parent / "course.toml"
    course.write_text('[[video]]\nscenes = "my race"\noutput = "a.md"\n')

    gdvid.build(course)

    assert "Momentum takes" in (folder.parent / "a.md").read_text(encoding="utf-8")


def test_a_scene_with_no_run_gets_no_verdict(tmp_path):
    (tmp_path / "hello.py").write_text(NO_RUN)

    said = succeeds("render", "hello.py", *QUICK, "-o", "a.html", cwd=tmp_path)

    assert len(said.splitlines()) == 1
    with pytest.raises(gdvid.InputError, match="--lr has no effect"):
        gdvid.render(tmp_path / "hello.py", lr=0.1, output=tmp_path / "a.md")
    with pytest.raises(gdvid.InputError, match="has no run"):
        gdvid.trace(tmp_path / "hello.py")


@pytest.mark.parametrize(
    ("file", "old", "new", "message"),
    [
        ("plan.py", "5 * b**2", "5 * c", r"plan.py, line 14: NameError"),
        ("plan.py", "@plan(*DESCENT)", "", "0 functions marked @plan"),
        ("plan.py", "@plan(*DESCENT)", "@plan", "with brackets"),
        ("plan.py", "*DESCENT", '"rate"', "no option 'rate'"),
        ("plan.py", "return Race(main, ", "return dict(", r"gave a dict. Return Study"),
        ("lesson.py", "SINGLE)", "SINGLE)\n        self.study.other", "lesson.py, line 13"),
        (
            "lesson.py",
            "props.relief import Relief",
            "panels.fit_plot import FitPlot as Relief",
            "line 13: FitPlot takes a run, such as self.trace, not a Land",
        ),
    ],
)
def test_a_mistake_in_a_folder_is_told_by_its_file_and_line(folder, file, old, new, message):
    edit(folder / file, old, new)

    with pytest.raises(gdvid.InputError, match=message):
        board_of(str(folder))


@pytest.mark.parametrize(
    ("like", "message"),
    [
        ('"tangent"', 'ContourMap shows the bowl .* InterceptFit with 1 .* runs_like = "surface"'),
        ('"optimizers"', "FitPlot shows a fit to one x column, and this is a run of Landscape"),
        ("None", "This scene has no run"),
    ],
)
def test_a_panel_that_does_not_suit_the_run_says_what_would(tmp_path, like, message):
    source = (EXAMPLES / "my_scene.py").read_text().replace('"surface"', like)
    (tmp_path / "mine.py").write_text(source)

    with pytest.raises(gdvid.InputError, match=f"mine.py, line 14: {message}"):
        board_of(str(tmp_path / "mine.py"))


def test_the_depot_finds_the_geometric_median_even_from_a_towns_crease():
    towns = np.array([(0.5, 0.8), (0.3, 3.3), (2.3, 4.3), (3, 0.4), (11, 3.8)])
    best = minimize(lambda spot: np.hypot(*(towns - spot).T).sum(), [3, 3], tol=1e-9).x

    for start in (None, towns[0]):
        run = gdvid.trace(EXAMPLES / "depot", start=start, max_steps=1000)
        assert run.outcome == "converged"
        assert run.result == pytest.approx(best, abs=3e-3)
    assert gdvid.trace(EXAMPLES / "depot", start=towns[0], lr=1e-6).outcome != "converged"
    assert board_of(str(EXAMPLES / "depot")).beats
