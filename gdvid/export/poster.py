"""PNG: the final frame."""

import shutil
from pathlib import Path

from gdvid.production import Production


def write(production: Production, path: Path) -> None:
    (still,) = production.draw("stills:photograph", production.timeline.cues[-1:], ".png")
    shutil.copyfile(still, path)
