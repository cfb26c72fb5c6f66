"""MP4: the clips and the soundtrack joined by copying, with chapters."""

import heapq
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from fractions import Fraction
from pathlib import Path
from typing import Any

import av
from av.container import InputContainer, OutputContainer
from av.stream import Stream

from gdvid.export.subtitles import write_beside
from gdvid.records.clips import Clip
from gdvid.records.timeline import Cue, Timeline
from gdvid.workers.job import RenderJob

MILLISECOND = Fraction(1, 1000)
# Decoding an AAC packet needs the one before it.
AAC_PACKET_SAMPLES = 1024

# A packet, after the second at which it plays.
Timed = tuple[float, "av.Packet[Any]"]


def write(job: RenderJob, path: Path) -> None:
    join(job, job.timeline.cues, path)
    write_beside(job.timeline, path)


def join(job: RenderJob, cues: Sequence[Cue], path: Path) -> None:
    """A movie of these consecutive cues, with their part of the soundtrack."""
    timeline = job.timeline
    clips = dict(zip(timeline.cues, job.clips, strict=True))
    with ExitStack() as stack:
        movie = stack.enter_context(
            av.open(path, "w", format="mp4", options={"movflags": "+faststart"})
        )
        width, height = job.size
        video = movie.add_mux_stream("h264", rate=timeline.fps, width=width, height=height)
        video.time_base = Fraction(1, timeline.fps)
        tracks = [_pictures(cues, [clips[cue] for cue in cues], video)]
        if job.soundtrack:
            soundtrack = stack.enter_context(av.open(job.soundtrack))
            audio = movie.add_stream_from_template(soundtrack.streams.audio[0])
            tracks.append(_sound(cues, soundtrack, audio))
        if len(cues) == len(timeline.cues):
            mark_chapters(movie, timeline)
        for _, packet in heapq.merge(*tracks, key=lambda timed: timed[0]):
            movie.mux_one(packet)


def _pictures(cues: Sequence[Cue], clips: Sequence[Path], video: Stream) -> Iterator[Timed]:
    frame_time = Fraction(1, cues[0].fps)
    for cue, clip in zip(cues, clips, strict=True):
        frames = Clip.load(clip).holding(cue.holds).stream()
        for number, (data, keyframe) in enumerate(frames, cue.first - cues[0].first):
            packet: av.Packet[Stream] = av.Packet(data)
            packet.stream, packet.time_base, packet.is_keyframe = video, frame_time, keyframe
            packet.pts = packet.dts = number
            packet.duration = 1
            yield number / cue.fps, packet


def _sound(
    cues: Sequence[Cue], soundtrack: InputContainer, audio: av.AudioStream
) -> Iterator[Timed]:
    """What precedes the first cue gets negative times, which the MP4's edit list hides."""
    source = soundtrack.streams.audio[0]
    rate = source.codec_context.sample_rate
    first, end = round(cues[0].start * rate), round(cues[-1].end * rate)
    soundtrack.seek(first - AAC_PACKET_SAMPLES, stream=source)
    for packet in soundtrack.demux(source):
        # A packet that straddles the end holds only a pause and the start of the next line.
        if packet.pts is None or packet.pts + (packet.duration or 0) > end:
            return
        packet.stream = audio
        packet.pts = packet.dts = start = packet.pts - first
        yield start / rate, packet


def mark_chapters(movie: OutputContainer, timeline: Timeline) -> None:
    if len(timeline.boards) == 1:
        return
    movie.set_chapters(
        [
            {
                "id": number,
                "start": round(chapter.start / MILLISECOND),
                "end": round(chapter.end / MILLISECOND),
                "time_base": MILLISECOND,
                "metadata": {"title": chapter.title},
            }
            for number, chapter in enumerate(timeline.chapters(), 1)
        ]
    )
