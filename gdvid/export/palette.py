"""A palette fitted to some pixels, with the theme's colours exact. Flat art needs no dithering."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from gdvid.records.theme import Theme

# A pixel is RGBA in a little-endian word.
Pixels = NDArray[np.uint32]
# Colours are told apart by the top six bits of each channel.
CELLS = 1 << 18
# Video coding leaves a flat colour up to this many levels out, which would show as blotches.
CODING_NOISE = 6


def cells_of(pixels: Pixels) -> Pixels:
    return np.asarray(pixels >> 2 & 0x3F | pixels >> 4 & 0xFC0 | pixels >> 6 & 0x3F000, np.uint32)


class Palette:
    def __init__(self, counts: NDArray[np.int64], theme: Theme, size: int) -> None:
        """`counts` has the number of pixels in each cell."""
        cells = np.flatnonzero(counts)
        centres = _centres(cells)
        exact = np.round([np.multiply(255, theme.rgb(r)) for r in theme.colours]).astype(np.uint8)
        # By their true counts, the backgrounds would leave no colours for the edges of letters.
        sample = np.repeat(centres, np.sqrt(counts[cells]).astype(int), axis=0)
        fitted = Image.fromarray(sample[None]).quantize(size - len(exact)).getpalette() or []
        self.colours = np.concatenate([exact, np.array(fitted, np.uint8).reshape(-1, 3)])

        colours = self.colours.astype(np.float32)
        distances = (colours**2).sum(axis=1) - 2 * centres.astype(np.float32) @ colours.T
        nearest_exact = distances[:, : len(exact)].argmin(axis=1)
        is_flat = np.abs(centres - colours[nearest_exact]).max(axis=1) <= CODING_NOISE
        self._index_of_cell = np.zeros(CELLS, np.uint8)
        self._index_of_cell[cells] = np.where(is_flat, nearest_exact, distances.argmin(axis=1))

    def indices(self, cells: Pixels) -> NDArray[np.uint8]:
        return self._index_of_cell[cells]


def _centres(cells: NDArray[np.intp]) -> NDArray[np.uint8]:
    return ((cells[:, None] >> (0, 6, 12) & 0x3F) * 4 + 2).astype(np.uint8)
