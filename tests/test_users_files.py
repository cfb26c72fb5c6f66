"""gdvid replaces or deletes a file that was not named only if it is just as gdvid wrote it."""

import os
import stat
import sys
from pathlib import Path

import pytest
from commands import QUICK, succeeds

import gdvid
from gdvid.errors import InputError
from gdvid.export.delivery import Delivery, check_writable

posix = pytest.mark.skipif(sys.platform == "win32", reason="POSIX links and modes")


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))
    (tmp_path / "home").mkdir()
    monkeypatch.chdir(tmp_path / "home")
    return Path()


@pytest.fixture
def deliver(home, tmp_path):
    def deliver(output, text, *others):
        """As an exporter does: the output with others beside it, or a folder of them."""
        delivery = Delivery(tmp_path)
        stand_in = delivery.stand_in(Path(output))
        stand_in.write_text(text) if Path(output).suffix else stand_in.mkdir()
        for name in others:
            ((stand_in if stand_in.is_dir() else stand_in.parent) / name).write_text(text)
        return delivery.finish()

    return deliver


def contents(folder):
    return {file.name: file.read_text() for file in folder.iterdir()}


def test_untouched_subtitles_are_replaced_and_edited_ones_kept(home, deliver):
    deliver("a.mp4", "one", "a.srt", "a.vtt")
    Path("a.srt").write_text("mine")

    kept = deliver("a.mp4", "two", "a.srt", "a.vtt").kept

    assert contents(home) == {"a.mp4": "two", "a.srt": "mine", "a.new.srt": "two", "a.vtt": "two"}
    assert kept == {Path("a.srt"): Path("a.new.srt")}

    Path("a.new.srt").write_text("mine too")
    deliver("a.mp4", "three", "a.srt")

    assert [contents(home)[f"a.{n}.srt"] for n in ("new", "new2")] == ["mine too", "three"]


def test_only_untouched_stills_are_deleted(home, deliver):
    deliver("album", "old", "001-a.png", "002-b.png", "003-c.png", "004-d.png")
    Path("album/002-b.png").write_text("drawn on")
    Path("album/003-c.png").rename("album/003-my favourite.png")

    deliver("album", "new", "001-a.png")

    left = {"001-a.png": "new", "002-b.png": "drawn on", "003-my favourite.png": "old"}
    assert contents(home / "album") == left


def test_a_page_does_not_take_the_users_video(home, deliver):
    Path("a.video.mp4").write_text("mine")

    with pytest.raises(InputError, match=r"a\.video\.mp4"):
        deliver("a.html", "page", "a.video.mp4")

    assert contents(home) == {"a.video.mp4": "mine"}


@posix
def test_a_link_is_written_through_and_the_mode_is_kept(home, deliver):
    Path("site").mkdir()
    Path("site/v.mp4").touch(0o640)
    Path("a.mp4").symlink_to("site/v.mp4")

    deliver("a.mp4", "film")

    assert Path("a.mp4").is_symlink()
    assert contents(home / "site") == {"v.mp4": "film"}
    assert stat.S_IMODE(Path("a.mp4").stat().st_mode) == 0o640


@posix
def test_what_cannot_be_replaced_is_refused_by_name(home, monkeypatch):
    os.mkfifo("pipe.mp4")
    Path("loop.mp4").symlink_to("loop.mp4")
    Path("open.pptx").touch()

    def locked(*_):
        raise PermissionError(13, "in use")

    monkeypatch.setattr(Path, "open", locked)
    for name, cause in {"pipe.mp4": "pipe", "loop.mp4": "link", "open.pptx": "open in"}.items():
        with pytest.raises(InputError, match=f"'{name}' is .*{cause}"):
            check_writable(Path(name), [])


def test_stills_can_go_into_the_current_folder(home):
    result = gdvid.render("parabola", output=".", quality="l", pace=4)

    assert len(list(home.glob("*.png"))) == len(result.timeline.cues)


def test_a_rebuilt_course_keeps_an_edit_and_says_so(home):
    Path("c.toml").write_text('[[video]]\nscenes="parabola"\noutput="a.mp4"\nquality="l"\npace=4')
    succeeds("build", "c.toml")
    Path("a.srt").write_text("mine")

    assert "Kept 'a.srt'" in succeeds("build", "c.toml")
    assert "Up to date" in succeeds("build", "c.toml")
    assert "Kept 'a.srt'" in succeeds("render", "parabola", *QUICK, "-o", "a.mp4")
    assert Path("a.srt").read_text() == "mine"


def test_two_videos_cannot_share_subtitles(home):
    video = '[[video]]\nscenes="{}"\noutput="week1.{}"\n'
    Path("c.toml").write_text(video.format("parabola", "mp4") + video.format("recipe", "webm"))

    with pytest.raises(InputError, match=r"video 2: .*week1\.srt"):
        gdvid.build("c.toml")
