import html
import re
from itertools import pairwise

import av
import pytest
import srt as srt_reader
from hypothesis import given
from hypothesis import strategies as st

from gdvid.export.subtitles import split, srt, vtt, write_beside
from gdvid.records.storyboard import Beat, Clause, Storyboard
from gdvid.records.timeline import Timeline

LONG = (
    "Subtract the step size from the old intercept. "
    "The ball hops to 0.570, and the line moves with it."
)
KOREAN = "접선의 기울기에 우리가 정한 학습률을 곱하면 한 걸음의 크기가 나옵니다. " * 3
MARKUP = r"<b>a</b> &amp; --> {\an8} \N"


def timeline_of(*captions, seconds=10):
    beats = tuple(
        Beat("key", caption, 30 * seconds, 0, (), (), clauses=(Clause(caption, 0),))
        for caption in captions
    )
    return Timeline.of([Storyboard("scene", "Title", beats)], 30)


@given(st.lists(st.text("ab가<&-.,", min_size=1, max_size=60), max_size=25))
def test_any_caption_is_kept_whole_in_two_lines_of_42(words):
    cues = [cue.content.split("\n") for cue in srt_reader.parse(srt(timeline_of(" ".join(words))))]

    assert all(len(lines) <= 2 and max(map(len, lines)) <= 42 for lines in cues)
    shown = "".join(line for lines in cues for line in lines)
    assert re.sub("[ \u2060]", "", shown) == "".join(words)


def test_a_long_caption_breaks_at_its_punctuation():
    first, second = split(LONG)

    assert first[-1].endswith("old intercept.")
    assert second == ("The ball hops to 0.570,", "and the line moves with it.")


def test_korean_breaks_between_words():
    lines = [line for subtitle in split(KOREAN) for line in subtitle]

    assert len(lines) > 2
    assert " ".join(lines) == KOREAN.strip()


def test_the_parts_of_a_caption_share_its_beat_by_length():
    cues = list(srt_reader.parse(srt(timeline_of("Short.", LONG, seconds=3600))))

    assert all(before.end == after.start for before, after in pairwise(cues))
    assert [cue.end.total_seconds() for cue in cues] == pytest.approx(
        [3600, 3600 + 3600 * 46 / (46 + 51), 7200], abs=0.001
    )


def test_ffmpeg_reads_the_same_times_from_both_files(tmp_path):
    write_beside(timeline_of("One.", "", MARKUP), tmp_path / "week.1.mp4")

    for name in ("week.1.srt", "week.1.vtt"):
        with av.open(tmp_path / name) as file:
            times = [(packet.pts, packet.duration) for packet in file.demux() if packet.size]
        assert times == [(0, 10_000), (20_000, 10_000)]


def test_markup_stays_text_in_vtt():
    text = vtt(timeline_of(MARKUP)).splitlines()[3]

    assert not re.search("<|-->", text)
    assert html.unescape(text) == MARKUP


def test_markup_stays_text_in_srt():
    (cue,) = srt_reader.parse(srt(timeline_of(MARKUP)))

    assert not re.search(r"</?b|&amp|-->|\{|\\N", cue.content)
    assert cue.content.replace("\u2060", "") == r"<b>a</b> &amp; --> ｛\an8｝ \N"


def test_each_clause_comes_at_its_cue_point_which_waits_for_the_voice():
    beat = Beat("key", "One. Two.", 90, 0, (), (), clauses=(Clause("One.", 15), Clause("Two.", 45)))
    timeline = Timeline.of([Storyboard("scene", "Title", (beat,))], 30, [[1.7, 0.5]])

    times = [
        (each.start.total_seconds(), each.end.total_seconds())
        for each in srt_reader.parse(srt(timeline))
    ]

    assert times == [(0.5, 2.5), (2.5, 4)]
