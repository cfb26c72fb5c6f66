"""The clauses, each at its cue point, as one AAC track."""

from collections.abc import Sequence
from pathlib import Path

import av
import numpy as np

from gdvid.records.timeline import Timeline

BITS_A_SAMPLE = 3
# A quarter of the default coder's time.
AAC_OPTIONS = {"aac_coder": "fast"}


def write_soundtrack(
    timeline: Timeline, speech: Sequence[Sequence[bytes]], rate: int, path: Path
) -> None:
    """An M4A as long as the timeline. Its edit list takes out the encoder's delay."""
    with av.open(path, "w", format="mp4") as file:
        track = file.add_stream("aac", rate, AAC_OPTIONS, layout="mono")
        track.codec_context.bit_rate = BITS_A_SAMPLE * rate
        for cue, sounds in zip(timeline.cues, speech, strict=True):
            first, end = round(cue.start * rate), round(cue.end * rate)
            samples = np.zeros(end - first, "<i2")
            for clause, sound in zip(cue.beat.clauses, sounds, strict=True):
                voice = np.frombuffer(sound, "<i2")
                start = round(cue.placed(clause.frame) / cue.fps * rate) - first
                samples[start : start + len(voice)] = voice
            frame = av.AudioFrame.from_ndarray(samples[None], format="s16", layout="mono")
            frame.sample_rate, frame.pts = rate, first
            file.mux(track.encode(frame))
        file.mux(track.encode(None))
