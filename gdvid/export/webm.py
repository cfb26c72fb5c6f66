"""WebM: VP9 and Opus. The workers encode a beat each, and the beats are joined by copying.

A held picture is stored once a second, since VP9 charges for a still frame as for a moving one.
"""

import heapq
from collections.abc import Iterator, Sequence
from fractions import Fraction
from pathlib import Path
from typing import Any

import av
from av.container import OutputContainer
from av.video.frame import PictureType

from gdvid.clips import Clip
from gdvid.export import footage
from gdvid.export.movie import mark_chapters
from gdvid.export.subtitles import write_beside
from gdvid.production import Production
from gdvid.timeline import Cue

VP9 = {
    "deadline": "realtime",
    "cpu-used": "8",
    "lag-in-frames": "0",
    # Tiles are for threads, and each worker has one.
    "tile-columns": "0",
    "tune-content": "screen",
    "static-thresh": "100",
    "crf": "30",
    "b": "0",
    "colorspace": "bt709",
    "color_primaries": "bt709",
    "color_trc": "bt709",
    "color_range": "tv",
}
KEYFRAME_SECONDS = 6
OPUS_RATE, OPUS_BITS_A_SECOND = 48_000, 48_000


def write(production: Production, path: Path) -> None:
    timeline = production.timeline
    parts = footage.convert(production, encode_beat, ".webm", production.size)
    with av.open(path, "w", format="webm", options={"cues_to_front": "1"}) as movie:
        with av.open(parts[0]) as first:
            video = movie.add_stream_from_template(first.streams.video[0], opaque=True)
        sound = _narration(production.soundtrack, movie) if production.soundtrack else iter(())
        mark_chapters(movie, timeline)
        for packet in heapq.merge(sound, _packets(parts, video), key=_time_of):
            movie.mux_one(packet)
    write_beside(timeline, path)


def encode_beat(cue: Cue, clip_file: Path, path: Path, size: tuple[int, int]) -> None:
    """Its frames keep their times in the whole video."""
    clip = Clip.load(clip_file)
    moving = (number for number, packet in enumerate(clip.packets[: cue.frames]) if packet)
    numbers = sorted({*moving, *range(0, cue.frames, cue.fps), cue.frames - 1})
    with av.open(path, "w", format="webm") as part:
        video = part.add_stream("libvpx-vp9", rate=cue.fps, options=VP9)
        assert isinstance(video, av.VideoStream)
        codec = video.codec_context
        (codec.width, codec.height), codec.pix_fmt = size, "yuv420p"
        codec.thread_count, codec.gop_size = 1, KEYFRAME_SECONDS * cue.fps
        for number, picture in zip(numbers, footage.pictures(clip, numbers), strict=True):
            picture.pts, picture.time_base = cue.first + number, Fraction(1, cue.fps)
            picture.pict_type = PictureType.NONE
            part.mux(video.encode(picture))
        part.mux(video.encode(None))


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
