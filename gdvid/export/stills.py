"""A folder with a PNG of each beat's last frame."""

import shutil
from pathlib import Path

from gdvid.production import Production


def write(production: Production, path: Path) -> None:
    path.mkdir()
    cues = production.timeline.cues
    for number, (cue, still) in enumerate(zip(cues, production.stills, strict=True), 1):
        shutil.copyfile(still, path / f"{number:03}-{cue.beat.key}.png")
