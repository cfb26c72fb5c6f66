"""GIF: a palette for each beat, and in each frame only the pixels that changed.

The workers encode a beat each. A held picture is one frame with a long delay.
"""

import math
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
from av.video.reformatter import VideoReformatter
from numpy.typing import NDArray
from PIL import GifImagePlugin, Image

from gdvid.export import footage
from gdvid.export.palette import CELLS, Palette, Pixels, cells_of
from gdvid.records.clips import Clip
from gdvid.records.scene_spec import Quality
from gdvid.records.theme import Theme
from gdvid.records.timeline import Cue
from gdvid.workers.job import RenderJob

LARGEST = Quality(short_side=540, fps=20)
# The index after the palette's colours, which means "as before".
UNCHANGED = 255
TRAILER = b";"
KEEP_FRAME = 1


class Change(NamedTuple):
    """From frame `number` of a beat on, the pixels at `places` have the colours of `cells`."""

    number: int
    places: NDArray[np.int32]
    cells: Pixels


def write(job: RenderJob, path: Path) -> None:
    size = min(job.size, LARGEST.pixels(job.look))
    parts = footage.convert(job, encode_beat, ".gif", size, job.look.theme)
    header, _ = GifImagePlugin.getheader(Image.new("P", size), info={"loop": 0})
    with path.open("wb") as file:
        file.writelines(header)
        file.writelines(part.read_bytes() for part in parts)
        file.write(TRAILER)


def encode_beat(cue: Cue, clip_file: Path, path: Path, size: tuple[int, int], theme: Theme) -> None:
    """The beat's frames, with no header."""
    changes = list(_changes(Clip.load(clip_file).holding(cue.holds), cue, size))
    counts = sum(np.bincount(change.cells, minlength=CELLS) for change in changes)
    palette = Palette(np.asarray(counts), theme, UNCHANGED)
    colours = palette.colours.tobytes().ljust(3 * (UNCHANGED + 1), b"\0")
    patches = list(_patches(changes, palette, size))
    # Delays are whole centiseconds. Rounding the times instead keeps errors from adding up.
    numbers = [*(number for number, _, _ in patches), cue.frames]
    delays = 10 * np.diff([round(100 * (cue.first + number) / cue.fps) for number in numbers])
    with path.open("wb") as file:
        for (_, corner, patch), delay in zip(patches, delays, strict=True):
            patch.putpalette(colours)
            file.writelines(
                GifImagePlugin.getdata(
                    patch,
                    corner,
                    duration=delay,
                    transparency=UNCHANGED,
                    disposal=KEEP_FRAME,
                    include_color_table=True,
                )
            )


def _changes(clip: Clip, cue: Cue, size: tuple[int, int]) -> Iterator[Change]:
    stride = math.ceil(cue.fps / LARGEST.fps)
    # No frame is left with less than a stride: browsers stretch a very short delay to 0.1 s.
    numbers = range(0, max(cue.frames - stride, 0) + 1, stride)
    scaler, last_picture = VideoReformatter(), None
    # Transparent, so that the whole of the first frame is a change.
    before = np.zeros(size[0] * size[1], "<u4")
    for number, picture in zip(numbers, footage.pictures(clip, numbers), strict=True):
        if picture is not last_picture:
            scaled = scaler.reformat(picture, *size, "rgba", interpolation="BICUBIC", threads=1)
            pixels = scaled.to_ndarray().ravel().view("<u4")
            places = np.flatnonzero(pixels != before)
            yield Change(number, places.astype(np.int32), cells_of(pixels[places]))
            last_picture, before = picture, pixels


def _patches(
    changes: list[Change], palette: Palette, size: tuple[int, int]
) -> Iterator[tuple[int, tuple[int, int], Image.Image]]:
    """(frame number, top left corner, picture) for each change that the palette can show."""
    width, height = size
    shown = np.full(width * height, UNCHANGED, np.uint8)
    for number, places, cells in changes:
        indices = palette.indices(cells)
        differs = indices != shown[places]
        if differs.any():
            places, indices = places[differs], indices[differs]
            shown[places] = indices
            rows, columns = np.divmod(places, width)
            left, top = int(columns.min()), int(rows.min())
            patch = np.full((rows.max() + 1 - top, columns.max() + 1 - left), UNCHANGED, np.uint8)
            patch[rows - top, columns - left] = indices
            yield number, (left, top), Image.fromarray(patch)
