"""A folder with a PNG of each beat's last frame."""

import shutil
from pathlib import Path

from gdvid.workers.job import RenderJob


def write(job: RenderJob, path: Path) -> None:
    path.mkdir()
    cues = job.timeline.cues
    for number, (cue, still) in enumerate(zip(cues, job.stills, strict=True), 1):
        shutil.copyfile(still, path / f"{number:03}-{cue.beat.key}.png")
