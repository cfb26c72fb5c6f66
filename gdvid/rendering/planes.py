"""Painted pixels as the Y, U and V planes that video encoders take.

Blending is linear and so is BT.709, so the painter paints with Y, U and V in place of green, blue
and red. Converting a tile is then only a matter of unpacking it.
"""

from collections.abc import Iterable
from functools import lru_cache

import av
import numpy as np
from numpy.typing import NDArray

from gdvid.records.theme import Rgb
from gdvid.stage.drawing.geometry import Box

RED_WEIGHT, BLUE_WEIGHT = 0.2126, 0.0722
BOTH_CHROMAS = np.uint32(0x00FF00FF)


@lru_cache(maxsize=256)
def as_vyu(rgb: Rgb) -> Rgb:
    """Limited-range BT.709, snapped to the 8-bit values that Cairo will store."""
    red, green, blue = rgb
    luma = RED_WEIGHT * red + (1 - RED_WEIGHT - BLUE_WEIGHT) * green + BLUE_WEIGHT * blue
    u, v = (blue - luma) / (1 - BLUE_WEIGHT), (red - luma) / (1 - RED_WEIGHT)
    return round(128 + 112 * v) / 255, round(16 + 219 * luma) / 255, round(128 + 112 * u) / 255


class Planes:
    """Mid-grey at first. `frame` shares their memory."""

    def __init__(self, size: tuple[int, int]) -> None:
        width, height = size
        planes = np.full((height * 3 // 2, width), 128, np.uint8)
        self.y = planes[:height]
        self.u, self.v = planes[height:].reshape(2, height // 2, width // 2)
        self.frame = av.VideoFrame.from_numpy_buffer(planes, format="yuv420p")

    def take(self, pixels: NDArray[np.uint32], boxes: Iterable[Box]) -> None:
        """Copy the repainted parts of a picture that was painted in `as_vyu` colours."""
        for box in boxes:
            left, top, right, bottom = map(int, box)
            tile = pixels[top:bottom, left:right]
            # Luma is each word's second byte. Narrowing words is thrice as fast as picking bytes.
            luma, in_bytes = self.y[top:bottom, left:right], tile.view(np.uint8)
            luma[:, :-1], luma[:, -1] = in_bytes[:, 1:-3].view(np.uint32), in_bytes[:, -3]
            # U and V are averaged together, each in its own half of the word.
            rows = tile[0::2] & BOTH_CHROMAS
            rows += tile[1::2] & BOTH_CHROMAS
            chroma = rows[:, 0::2] + rows[:, 1::2]
            chroma += np.uint32(0x00020002)
            chroma >>= 2
            quarter = np.s_[top // 2 : bottom // 2, left // 2 : right // 2]
            self.u[quarter] = chroma
            self.v[quarter] = chroma >> 16
