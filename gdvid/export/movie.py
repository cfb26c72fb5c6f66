"""MP4: the clips joined by copying, with chapters."""

from collections.abc import Sequence
from fractions import Fraction
from pathlib import Path

import av

from gdvid.clips import Clip
from gdvid.export.subtitles import write_beside
from gdvid.production import Production
from gdvid.timeline import Cue

MILLISECOND = Fraction(1, 1000)


def write(production: Production, path: Path) -> None:
    join(production, production.timeline.cues, path)
    write_beside(production.timeline, path)


def join(production: Production, cues: Sequence[Cue], path: Path) -> None:
    """A movie of these consecutive cues."""
    timeline = production.timeline
    clips = dict(zip(timeline.cues, production.clips, strict=True))
    with av.open(path, "w", format="mp4", options={"movflags": "+faststart"}) as movie:
        width, height = production.size
        frame_time = Fraction(1, timeline.fps)
        video = movie.add_mux_stream("h264", rate=timeline.fps, width=width, height=height)
        video.time_base = frame_time
        if len(cues) == len(timeline.cues) and len(timeline.boards) > 1:
            movie.set_chapters(
                [
                    {
                        "id": number,
                        "start": round(chapter.start / MILLISECOND),
                        "end": round(chapter.end / MILLISECOND),
                        "time_base": MILLISECOND,
                        "metadata": {"title": chapter.title},
                    }
                    for number, chapter in enumerate(timeline.chapters())
                ]
            )
        for cue in cues:
            frames = Clip.load(clips[cue]).stream(cue.frames)
            for number, (data, keyframe) in enumerate(frames, cue.first - cues[0].first):
                packet = av.Packet(data)
                packet.stream, packet.time_base, packet.is_keyframe = video, frame_time, keyframe
                packet.pts = packet.dts = number
                packet.duration = 1
                movie.mux_one(packet)
