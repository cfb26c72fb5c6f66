"""WebM: VP9 and Opus. The workers encode a beat each, and the beats are joined by copying."""

import heapq
from collections.abc import Iterator, Sequence
from fractions import Fraction
from pathlib import Path
from typing import Any

import av
from av.container import OutputContainer

from gdvid.export.movie import mark_chapters
from gdvid.export.subtitles import write_beside
from gdvid.workers.job import RenderJob
from gdvid.workers.tasks import film_in_vp9

OPUS_RATE, OPUS_BITS_A_SECOND = 48_000, 48_000


def write(job: RenderJob, path: Path) -> None:
    timeline = job.timeline
    parts = job.draw(film_in_vp9, timeline.cues, ".webm")
    with av.open(path, "w", format="webm", options={"cues_to_front": "1"}) as movie:
        with av.open(parts[0]) as first:
            video = movie.add_stream_from_template(first.streams.video[0], opaque=True)
        sound = _narration(job.soundtrack, movie) if job.soundtrack else iter(())
        mark_chapters(movie, timeline)
        for packet in heapq.merge(sound, _packets(parts, video), key=_time_of):
            movie.mux_one(packet)
    write_beside(timeline, path)


def _packets(parts: Sequence[Path], video: av.VideoStream) -> Iterator["av.Packet[Any]"]:
    for file in parts:
        with av.open(file) as part:
            for packet in part.demux(video=0):
                if packet.size:
                    packet.stream = video
                    yield packet


def _narration(soundtrack: Path, movie: OutputContainer) -> Iterator["av.Packet[Any]"]:
    audio = movie.add_stream("libopus", rate=OPUS_RATE, layout="mono")
    audio.codec_context.bit_rate = OPUS_BITS_A_SECOND

    def packets() -> Iterator["av.Packet[Any]"]:
        with av.open(soundtrack) as source:
            for frame in source.decode(audio=0):
                yield from audio.encode(frame)
        yield from audio.encode(None)

    return packets()


def _time_of(packet: "av.Packet[Any]") -> Fraction:
    assert packet.pts is not None and packet.time_base
    return packet.pts * packet.time_base
