import os
from pathlib import Path

import pytest
from commands import frame_digests

import gdvid
from gdvid.cache.store import Store, cache_directory
from gdvid.inputs.courses import read_course
from gdvid.workers import tasks
from gdvid.workers.pool import WorkerPool

COURSE = """
[defaults]
data = "table.csv"
quality = "l"
pace = 4
lr = 0.2

[[video]]
title = "Week 1"
scenes = ["parabola", "tangent"]
output = "out/one.mp4"
wording.tangent.move = "Hop from {old}."

[[video]]
scenes = "residuals"
data = "other.csv"
output = "out/two.mp4"
"""


@pytest.fixture
def course(tmp_path, monkeypatch):
    monkeypatch.setenv("GDVID_CACHE", str(tmp_path / "cache"))
    for name in ("table.csv", "other.csv"):
        (tmp_path / name).write_text("a,b\n1,2\n2,5\n3,5\n4,9\n")
    (tmp_path / "course.toml").write_text(COURSE)
    return tmp_path / "course.toml"


@pytest.fixture
def scenes_drawn(course, monkeypatch):
    """Builds the course, and returns the scenes that workers were asked to film."""
    drawn, submit = set(), WorkerPool.submit

    def spy(self, task, spec, *args, **kwargs):
        if task is tasks.film:
            drawn.add(spec.scene)
        return submit(self, task, spec, *args, **kwargs)

    def build(**options):
        drawn.clear()
        gdvid.build(course, **options)
        return drawn

    monkeypatch.setattr(WorkerPool, "submit", spy)
    return build


def edit(path, old, new):
    path.write_text(path.read_text().replace(old, new))


def test_only_what_changed_is_drawn_again(course, scenes_drawn):
    video = course.parent / "out" / "one.mp4"
    assert scenes_drawn() == {"parabola", "tangent", "residuals"}
    subtitles = video.with_suffix(".srt").read_text(encoding="utf-8")
    assert "Week 1" in subtitles
    assert "Hop from −" in subtitles
    assert gdvid.build(course) == []

    edit(course, "Hop from", "Leap from")
    assert scenes_drawn() == {"tangent"}
    edit(course.parent / "table.csv", "4,9", "4,8")
    assert scenes_drawn() == {"parabola", "tangent"}

    video.unlink()
    assert scenes_drawn() == set()
    cached = frame_digests(video)
    video.unlink()
    for entry in (cache_directory() / "scenes").iterdir():
        entry.write_bytes(entry.read_bytes()[:-9] + b"damaged!.")
    assert scenes_drawn() == {"parabola", "tangent"}
    assert scenes_drawn(no_cache=True) == {"parabola", "tangent", "residuals"}
    assert frame_digests(video) == cached


@pytest.mark.parametrize(
    ("old", "new", "mentions"),
    [
        ("lr = 0.2", "learning_rate = 0.2", ["[defaults]", "learning_rate", "'lr'"]),
        ("lr = 0.2", "lr = -2", ["[defaults]", "lr", "-2"]),
        ("lr = 0.2", "batch-size = 2", ["no video uses", "batch"]),
        ('scenes = "res', 'scene = "res', ["video 2", "'scene'", "'scenes'"]),
        ('"residuals"', '"residual"', ["video 2", "'residuals'"]),
        ("tangent.move", "tangent.mvoe", ["video 1", "'tangent.move'"]),
        ("tangent.move", "sgd.step", ["video 1", "sgd"]),
        ("{old}", "{olde}", ["video 1", "olde", "'old'"]),
        ("{old}", "[it|modle]", ["video 1", "'model'"]),
        ("Hop from", "Hop and hop " * 40, ["video 1", "too long"]),
        ("out/two", "out/one", ["video 2", "one.mp4"]),
        ("other.csv", "missing.csv", ["video 2", "missing.csv"]),
        ("[defaults]", "[default]", ["'defaults'"]),
        ("[defaults]", "format = 2\n[defaults]", ["format 2", "Upgrade"]),
        ("pace = 4", "pace = ", ["line 5"]),
    ],
)
def test_a_mistake_is_named_before_anything_renders(course, old, new, mentions):
    edit(course, old, new)
    with pytest.raises(gdvid.InputError) as refusal:
        gdvid.build(course)
    assert [word for word in mentions if word not in str(refusal.value)] == []
    assert not (course.parent / "out").exists()


def test_a_bom_and_windows_line_ends_read_the_same(course):
    plain = read_course(course)
    course.write_bytes(b"\xef\xbb\xbf" + COURSE.replace("\n", "\r\n").encode())
    assert read_course(course) == plain


def test_paths_in_the_example_are_relative_to_it():
    examples = Path(__file__).parents[1] / "examples"
    assert {order.options.data for order in read_course(examples / "course.toml")} == {
        examples / "study.csv"
    }


def test_the_cache_drops_what_was_used_longest_ago():
    store = Store("trial", most_bytes=450)
    for age, key in enumerate("abc"):
        store.put(key, b"0" * 100)
        os.utime(store.folder / key, (1000 - age, 1000 - age))
    store.get("c")

    store.put("d", b"0" * 100)

    assert [key for key in "abcd" if store.get(key)] == ["a", "c", "d"]
