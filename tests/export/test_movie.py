import json
from fractions import Fraction

import av
import numpy as np
import pytest
from commands import QUICK, decoded, frame_digests, succeeds
from PIL import Image

from gdvid.records.clips import Clip
from gdvid.rendering.encoder import Encoder

SCENE = ["tangent", "--lr", "0.15", "--pace", "4"]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("movie")
    succeeds("render", *SCENE, "-o", "a.mp4", "-o", "a.png", cwd=folder)
    return folder


@pytest.fixture(scope="module")
def storyboard():
    return json.loads(succeeds("storyboard", *SCENE, "--json"))


def test_the_default_is_1080p60_h264_in_srgb_with_faststart(folder):
    with av.open(folder / "a.mp4") as movie:
        video = movie.streams.video[0]
        codec = video.codec_context
        assert (codec.name, codec.pix_fmt) == ("h264", "yuv420p")
        assert (codec.width, codec.height, video.average_rate) == (1920, 1080, 60)
        assert (codec.colorspace, codec.color_primaries, codec.color_range) == (1, 1, 1)
        assert codec.color_trc == 13  # sRGB
        times = [packet.pts * video.time_base for packet in movie.demux(video) if packet.size]
    assert times == [Fraction(number, 60) for number in range(len(times))]
    content = (folder / "a.mp4").read_bytes()
    assert content.index(b"moov") < content.index(b"mdat")


def test_it_lasts_as_long_as_the_storyboard_and_rests_exactly_still(folder, storyboard):
    frames = frame_digests(folder / "a.mp4")
    assert len(frames) == round(60 * storyboard["seconds"])
    for beat in storyboard["beats"]:
        end = round(60 * beat["end"])
        assert len(set(frames[end - 8 : end])) == 1
    assert len(set(frames)) > len(frames) / 4


def test_the_last_frame_is_the_painted_one_and_the_verdict_shows_the_result(folder, storyboard):
    with av.open(folder / "a.mp4") as movie:
        movie.seek(movie.duration)
        *_, last = movie.decode(video=0)
    shown = last.to_ndarray(format="rgb24").astype(float)
    painted = np.asarray(Image.open(folder / "a.png").convert("RGB"), float)

    luma_error = (shown - painted) @ [0.2126, 0.7152, 0.0722]
    assert 10 * np.log10(255**2 / np.mean(luma_error**2)) > 40
    # Read as BT.601, this pink would be off by about 9 levels.
    is_line = (painted == (0xB4, 0x2E, 0x7C)).all(axis=-1)
    assert np.median(shown[is_line], axis=0) == pytest.approx((0xB4, 0x2E, 0x7C), abs=5)
    result = json.loads(succeeds("trace", *SCENE[:3], "--json"))["result"][0]
    assert f"{result:.3f}" in storyboard["beats"][-2]["texts"]


def test_one_job_and_two_paint_the_same_frames_and_scenes_become_chapters(tmp_path):
    for jobs in (1, 2):
        succeeds(
            "render",
            "surface",
            "sgd",
            *QUICK,
            "--no-cache",
            "--jobs",
            jobs,
            "-o",
            tmp_path / f"{jobs}.mp4",
        )
    assert frame_digests(tmp_path / "1.mp4") == frame_digests(tmp_path / "2.mp4")
    with av.open(tmp_path / "1.mp4") as movie:
        titles = [chapter["metadata"]["title"] for chapter in movie.chapters()]
    assert [title.split()[0] for title in titles] == ["Two", "When"]


def test_held_frames_of_any_length_leave_the_others_as_they_were(tmp_path):
    encoder, random = Encoder((64, 48), 30), np.random.default_rng(0)
    packets = []
    for number in range(40):
        encoder.y[number : number + 8] = random.integers(16, 235, (8, 64))
        packets.append(encoder.encode(keyframe=number % 25 == 0))
    (tmp_path / "plain.h264").write_bytes(b"".join(packets))
    stream = Clip(tuple(packets), encoder.held).holding({n + 1: n for n in range(40)}).stream()
    (tmp_path / "held.h264").write_bytes(b"".join(packet for packet, _ in stream))

    plain = list(decoded(tmp_path / "plain.h264"))
    expected = [frame for number, frame in enumerate(plain) for _ in range(number + 1)]
    assert np.array_equal(list(decoded(tmp_path / "held.h264")), expected)
