"""A folder with a PNG of each beat's last frame.

Each carries its own file name inside it. That is how a later render tells a still of its own from
a user's picture, or from a still that the user renamed in order to keep it.
"""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from PIL import Image
from PIL.PngImagePlugin import putchunk

from gdvid.production import Production

MARK = "gdvid still"
# The signature and the IHDR chunk.
PNG_HEADER_BYTES = 33


def write(production: Production, path: Path) -> None:
    path.mkdir()
    cues = production.timeline.cues
    for number, (cue, still) in enumerate(zip(cues, production.stills, strict=True), 1):
        name, png = f"{number:03}-{cue.beat.key}.png", still.read_bytes()
        with (path / name).open("wb") as file:
            file.write(png[:PNG_HEADER_BYTES])
            putchunk(file, b"tEXt", f"{MARK}\0{name}".encode("latin-1", "replace"))
            file.write(png[PNG_HEADER_BYTES:])


def remove_stale(folder: Path, written: Iterable[Path]) -> None:
    """Delete the stills that earlier renders left in the folder, and nothing else."""
    fresh = {file.resolve() for file in written}
    for file in folder.glob("[0-9]*-*.png"):
        if file.resolve() not in fresh and _is_own(file):
            file.unlink()


def _is_own(file: Path) -> bool:
    with suppress(OSError, Image.DecompressionBombError), Image.open(file) as picture:
        return picture.info.get(MARK) == file.name
    return False
