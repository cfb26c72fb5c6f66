"""A raw line made ready for the soundtrack: no silence around it, and the standard loudness."""

from collections.abc import Iterator
from fractions import Fraction

import av
import numpy as np
from numpy.typing import NDArray

Sound = NDArray[np.float32]

TARGET_LUFS = -16.0
# 2.5 dB under full scale, which leaves room for the overshoot of AAC.
CEILING = 0.75
SILENT_BELOW = 1e-4
BLOCK_SECONDS = 0.005
LEAD_SECONDS, TAIL_SECONDS = 0.005, 0.08
# The voice is whatever is this strong beside the loudest block, and clear of the room's noise.
QUIETEST_VOICE, LOUDEST_NOISE = 0.02, 0.1
# A low voice comes in sharp pulses. Spreading each over a few milliseconds lowers its peak and
# leaves its spectrum alone, so the limiter has less to do.
PHASE_ROTATIONS = 3
# Limiting takes a little loudness away, which the next pass gives back.
LEVELLING_PASSES = 3


def mastered(sound: Sound, rate: int, new_rate: int) -> bytes:
    """16-bit samples at the new rate. Silence is left as it is, as a pause."""
    peak = np.abs(sound).max(initial=0)
    if peak < SILENT_BELOW:
        return np.zeros(len(sound) * new_rate // rate, "<i2").tobytes()
    sound = _filtered(sound / peak, rate, "aresample", str(new_rate))
    for _ in range(PHASE_ROTATIONS):
        sound = _filtered(sound, new_rate, "allpass", "frequency=400")
    sound = _levelled(_trimmed(sound, new_rate), new_rate)
    return np.round(sound * np.iinfo(np.int16).max).astype("<i2").tobytes()


def _trimmed(sound: Sound, rate: int) -> Sound:
    block = round(BLOCK_SECONDS * rate)
    blocks = np.pad(sound, (0, block - len(sound) % block)).reshape(-1, block)
    strength = np.sqrt(np.mean(blocks**2, axis=1))
    above_noise = 3 * np.percentile(strength, 5)
    loudest = strength.max()
    threshold = np.clip(above_noise, QUIETEST_VOICE * loudest, LOUDEST_NOISE * loudest)
    first, last = np.flatnonzero(strength >= threshold)[[0, -1]] * block
    start = max(first - round(LEAD_SECONDS * rate), 0)
    kept = sound[start : last + block + round(TAIL_SECONDS * rate)]
    # A cut that is not faded clicks.
    from_edge = np.minimum(np.arange(len(kept)), np.arange(len(kept))[::-1])
    return (kept * np.minimum(from_edge / block, 1)).astype(np.float32)


def _levelled(sound: Sound, rate: int) -> Sound:
    gain, levelled = 1.0, sound
    for _ in range(LEVELLING_PASSES):
        gain *= 10 ** ((TARGET_LUFS - _loudness(levelled, rate)) / 20)
        limiter = f"limit={CEILING}:level=false:latency=true"
        levelled = _filtered(sound * np.float32(gain), rate, "alimiter", limiter)
    return levelled


def _loudness(sound: Sound, rate: int) -> float:
    # The meter needs 0.4 s, so a short sound is repeated.
    enough = np.resize(sound, max(len(sound), rate))
    frames = _through(enough, rate, "ebur128", "metadata=1")
    readings = [frame.metadata.get("lavfi.r128.I") for frame in frames]
    return float(next(filter(None, reversed(readings))))


def _filtered(sound: Sound, rate: int, name: str, settings: str) -> Sound:
    pieces = [frame.to_ndarray()[0] for frame in _through(sound, rate, name, settings)]
    return np.concatenate(pieces, dtype=np.float32)


def _through(sound: Sound, rate: int, name: str, settings: str) -> Iterator[av.AudioFrame]:
    """What one of FFmpeg's filters makes of the sound."""
    graph = av.filter.Graph()
    source = graph.add_abuffer(
        sample_rate=rate, format="flt", layout="mono", time_base=Fraction(1, rate)
    )
    graph.link_nodes(source, graph.add(name, settings), graph.add("abuffersink")).configure()
    frame = av.AudioFrame.from_ndarray(sound[None], format="flt", layout="mono")
    frame.sample_rate, frame.pts = rate, 0
    graph.push(frame)
    graph.push(None)
    while True:
        try:
            filtered = graph.pull()
        except EOFError:
            return
        assert isinstance(filtered, av.AudioFrame)
        yield filtered
