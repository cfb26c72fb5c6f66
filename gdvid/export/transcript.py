"""The timed script in Markdown, with the name to record each beat under."""

import re
from collections.abc import Iterator
from pathlib import Path

from gdvid.records.timeline import Timeline
from gdvid.speech.recordings import recording_names
from gdvid.workers.job import RenderJob

# An underscore within a word, as in a column's name, is not markup.
MARKUP = re.compile(r"[\\`*\[\]<>|&~$#]|(?<![^\W_])_|_(?![^\W_])")


def write(job: RenderJob, path: Path) -> None:
    path.write_text("\n".join(_lines(job.timeline)) + "\n", encoding="utf-8")


def _lines(timeline: Timeline) -> Iterator[str]:
    yield "# Script"
    yield ""
    yield "Record each line under its file name, in one folder. Then render with the same options"
    yield "and `--voice FOLDER`: each beat stretches to fit its recording."
    for cue, name in zip(timeline.cues, recording_names(timeline.cues), strict=True):
        if cue.index == 0:
            yield f"\n## {_plain(timeline.boards[cue.part].title)}\n"
            yield "| Start | Seconds | File | Line |\n|---|---|---|---|"
        minutes, tenths = divmod(round(cue.start * 10), 600)
        times = f"{minutes}:{tenths / 10:04.1f} | {cue.end - cue.start:.1f}"
        yield f"| {times} | `{name}.wav` | {_plain(cue.beat.caption)} |"


def _plain(text: str) -> str:
    return MARKUP.sub(r"\\\g<0>", " ".join(text.split()))
