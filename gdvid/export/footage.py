"""The clips as pictures again, for the GIF."""

from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate
from pathlib import Path
from typing import Any

import av

from gdvid.records.clips import Clip
from gdvid.workers.job import RenderJob
from gdvid.workers.schedule import cost


def pictures(clip: Clip, numbers: Sequence[int]) -> Iterator[av.VideoFrame]:
    """The picture at each of those rising frame numbers. While it holds, it is the same object."""
    moving = Clip(tuple(filter(None, clip.packets)), clip.held)
    packets = moving.stream()
    needed = list(accumulate(packet is not None for packet in clip.packets))
    decoder = av.CodecContext.create("h264", "r")
    decoder.thread_count = 1
    decoded = 0
    for number in numbers:
        while decoded < needed[min(number, len(needed) - 1)]:
            (picture,) = decoder.decode(av.Packet(next(packets)[0]))
            decoded += 1
        yield picture


def convert(job: RenderJob, task: Callable[..., None], suffix: str, *settings: Any) -> list[Path]:
    """A file for each cue, which a worker writes in `task(cue, clip file, file, *settings)`."""
    cues, workers = job.timeline.cues, job.workers
    files = [job.scratch / f"{cue.part}-{cue.index}{suffix}" for cue in cues]
    beats = zip(cues, job.clips, files, strict=True)
    # The longest go first, so that the workers end together.
    ordered = sorted(beats, key=lambda beat: -cost(beat[0]))
    tasks = {workers.call(task, *beat, *settings): cost(beat[0]) for beat in ordered}

    def watch() -> None:
        job.progress(sum(tasks[t] for t in tasks if t.done()) / sum(tasks.values()))

    workers.gather(list(tasks), watch)
    return files
