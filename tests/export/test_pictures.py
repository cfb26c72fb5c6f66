"""WebM, GIF and PNG show what the MP4 shows, when it shows it."""

from bisect import bisect_right
from dataclasses import replace
from itertools import accumulate

import av
import numpy as np
import pytest
from PIL import Image, ImageSequence

from gdvid.export import gif, webm
from gdvid.planning.planner import default_spec
from gdvid.records.scene_spec import Quality
from gdvid.records.theme import LIGHT
from gdvid.records.timeline import Timeline
from gdvid.speech.soundtrack import write_soundtrack
from gdvid.workers.job import Narration, RenderJob
from gdvid.workers.pool import worker_pool


def decoded(path):
    with av.open(path) as movie:
        return list(movie.decode(video=0))


def rgb(picture):
    is_video = isinstance(picture, av.VideoFrame)
    return picture.to_ndarray(format="rgb24") if is_video else np.asarray(picture.convert("RGB"))


def wrong_share(first, second):
    """The share of pixels that plainly differ."""
    return (np.abs(first.astype(int) - second).max(axis=2) > 64).mean()


def delays_of(path):
    with Image.open(path) as animation:
        return [frame.info["duration"] for frame in ImageSequence.Iterator(animation)]


@pytest.fixture(scope="module")
def folder(every_format):
    return every_format.path.parent


@pytest.fixture(scope="module")
def mp4(folder):
    return decoded(folder / "a.mp4")


def test_the_webm_shows_the_mp4s_picture_at_every_moment(every_format, folder, mp4):
    frames = decoded(folder / "b.webm")
    numbers = [round(frame.time * every_format.timeline.fps) for frame in frames]

    assert numbers[0] == 0 and numbers[-1] == len(mp4) - 1
    assert len(frames) < len(mp4)
    for number, wanted in enumerate(mp4):
        shown = frames[bisect_right(numbers, number) - 1]
        assert np.abs(shown.to_ndarray().astype(np.int16) - wanted.to_ndarray()).max() < 90


def test_the_webm_has_its_length_colour_tags_chapters_and_subtitles(every_format, folder):
    timeline = every_format.timeline
    with av.open(folder / "b.webm") as movie:
        codec = movie.streams.video[0].codec_context
        assert movie.duration / av.time_base == pytest.approx(timeline.seconds, abs=0.01)
        # 1 is BT.709.
        assert (codec.colorspace, codec.color_primaries, codec.color_trc) == (1, 1, 13)
        titles = [chapter["metadata"]["title"] for chapter in movie.chapters()]
    assert titles == [board.title for board in timeline.boards]
    assert (folder / "b.vtt").read_bytes() == (folder / "a.vtt").read_bytes()


def test_the_gif_shows_the_mp4s_picture_at_every_moment(every_format, folder, mp4):
    fps, delays = every_format.timeline.fps, delays_of(folder / "a.gif")
    numbers = [round(start * fps / 1000) for start in accumulate([0, *delays])]

    assert numbers[-1] == len(mp4)
    with Image.open(folder / "a.gif") as animation:
        assert animation.info["loop"] == 0
        for number in range(0, len(mp4), 3):
            animation.seek(bisect_right(numbers, number) - 1)
            assert wrong_share(rgb(animation), rgb(mp4[number])) < 0.0005


def test_the_gif_keeps_the_themes_colours_exactly(folder):
    with Image.open(folder / "a.gif") as animation:
        animation.seek(animation.n_frames - 1)
        counts = {colour: n for n, colour in animation.convert("RGB").getcolors()}
    for role in "paper", "ink", "loss", "step":
        assert counts[tuple(bytes.fromhex(LIGHT.colours[role][1:]))] > 100


def test_an_upright_video_makes_an_upright_gif(long_run_on_a_phone):
    with Image.open(long_run_on_a_phone.path.with_suffix(".gif")) as animation:
        assert animation.size == (480, 854)


@pytest.fixture(scope="module")
def narrated(every_format, tmp_path_factory):
    """A tiny video at 60 frames a second, whose clauses are stretched to fit a beep each."""
    folder, rate = tmp_path_factory.mktemp("narrated"), 22050
    spec = replace(default_spec("residuals"), quality=Quality(90, 60))
    spec = replace(spec, look=replace(spec.look, pace=4))
    beep = (16000 * np.sin(np.arange(rate // 4) / 8)).astype("<i2").tobytes()

    def beeping(silent, *_):
        clauses = [cue.beat.clauses for cue in silent.cues]
        timeline = Timeline.of(silent.boards, 60, [[1.51] * len(each) for each in clauses])
        beeps = [[beep if clause.text else b"" for clause in each] for each in clauses]
        write_soundtrack(timeline, beeps, rate, folder / "sound.m4a")
        return Narration(timeline, folder / "sound.m4a")

    with worker_pool(1) as workers:
        job = RenderJob([spec], workers, narrator=beeping)
        webm.write(job, folder / "a.webm")
        gif.write(job, folder / "a.gif")
    return folder, job.timeline


def test_each_clause_of_a_narrated_webm_starts_at_its_cue_point(narrated):
    folder, timeline = narrated
    with av.open(folder / "a.webm") as movie:
        frames = list(movie.decode(audio=0))
    sound = np.concatenate([frame.to_ndarray()[0] for frame in frames])
    loud = frames[0].time + np.flatnonzero(np.abs(sound) > 0.2) / frames[0].sample_rate
    onsets = loud[np.diff(loud, prepend=-9) > 1]

    assert onsets == pytest.approx(
        [each.start for cue in timeline.cues for each in cue.passages], abs=0.015
    )
    assert decoded(folder / "a.webm")[-1].time == pytest.approx(timeline.seconds, abs=0.02)


def test_a_gif_of_a_fast_video_keeps_time_with_delays_that_browsers_honour(narrated):
    folder, timeline = narrated
    delays = delays_of(folder / "a.gif")

    assert sum(delays) / 1000 == pytest.approx(timeline.seconds, abs=0.01)
    assert min(delays) >= 20


def test_each_still_is_its_beats_last_frame_and_the_png_is_the_last(every_format, folder, mp4):
    files = sorted((folder / "stills").iterdir())

    for cue, file in zip(every_format.timeline.cues, files, strict=True):
        assert cue.beat.key in file.name
        with Image.open(file) as still:
            assert wrong_share(rgb(still), rgb(mp4[cue.first + cue.frames - 1])) < 0.002
    with Image.open(folder / "a.png") as poster, Image.open(files[-1]) as last:
        assert np.array_equal(poster, last)
