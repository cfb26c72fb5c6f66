"""PNG: the final frame."""

import shutil
from pathlib import Path

from gdvid.workers.job import RenderJob
from gdvid.workers.tasks import photograph


def write(job: RenderJob, path: Path) -> None:
    (still,) = job.draw(photograph, job.timeline.cues[-1:], ".png")
    shutil.copyfile(still, path)
