"""The ground's pixels: colour by height, and light from one side."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from gdvid.records.theme import Theme, band_colour, blend
from gdvid.stage.drawing.geometry import Array, Box
from gdvid.stage.drawing.pictures import ColourSpace, Pixels, packed
from gdvid.stage.ground.sight import Sight, stretched
from gdvid.stage.ground.terrain import BASE, Terrain
from gdvid.stage.projection import Pose

# A paint is a tone (by height) and a light, which index the palette together.
TONES, LIGHTS = 256, 128
VOID = TONES - 1
ROWS_IN_MOTION, ROWS_AT_REST = 257, 769
WIDE_CUT = 0.1
DARKEST, BRIGHTEST = 0.6, 1.06
# Above the horizon, and round to the camera's left, in degrees.
SUN_HEIGHT, SUN_TURN = 48, 75


class Shading:
    def __init__(self, terrain: Terrain, theme: Theme, pose: Pose, height: float) -> None:
        """The sun stays where it suits the camera at that `pose`."""
        self.terrain, self.theme, self.pose, self.height = terrain, theme, pose, height
        self._paints: dict[tuple[int, int], NDArray[np.uint16]] = {}
        self._last_palette: tuple[object, Pixels] | None = None

    @cached_property
    def _light(self) -> Array:
        """From 0 to 1."""
        heights = self.terrain.heights
        # The block is two wide.
        across, up = (slope * self.height * len(heights) / 2 for slope in np.gradient(heights))
        turn, rise = np.radians([self.pose.azimuth + SUN_TURN, SUN_HEIGHT])
        facing = np.cos(rise) * (across * np.sin(turn) + up * np.cos(turn)) + np.sin(rise)
        return np.clip((facing / np.sqrt(1 + across**2 + up**2) + 0.35) / 1.35, 0, 1)

    def _paint_table(self, forward: int, rows: int) -> NDArray[np.uint16]:
        if (forward, rows) not in self._paints:
            grids = self.terrain.uncut, self._light
            heights, light = (stretched(grid if forward else grid.T, rows) for grid in grids)
            # The spike of a pole is too steep for a cut of another colour to have a clean edge.
            top = 1 if (self.terrain.uncut > 1).mean() > WIDE_CUT else np.inf
            tones = np.clip((heights - BASE) * ((VOID - 1) / (1 - BASE)) + 0.5, 0, VOID - 1)
            np.putmask(tones, (heights < BASE - 1e-5) | (heights > top + 1e-5), VOID)
            lights = (light * (LIGHTS - 1) + 0.5).astype(np.uint16)
            self._paints[forward, rows] = tones.astype(np.uint16) * LIGHTS + lights
        return self._paints[forward, rows]

    @cached_property
    def _colours(self) -> tuple[Array, Array]:
        """Of each paint: lit, and as on a map."""
        theme, levels = self.theme, self.terrain.levels
        heights = np.linspace(BASE, 1, VOID)
        ranks = np.interp(heights, [BASE, *levels, 1], np.linspace(0, 1, len(levels) + 2))
        valley, ridge, loss = map(theme.rgb, ("valley", "ridge", "loss"))
        stops = np.array([blend(valley, ridge, 0.1), ridge, blend(ridge, loss, 0.62)])
        tones = 0.5 * ranks + 0.5 * (heights - BASE) / (1 - BASE)
        ramp = np.column_stack([np.interp(tones, [0, 0.55, 1], each) for each in stops.T])
        light = np.linspace(DARKEST, BRIGHTEST, LIGHTS)[:, None]
        # Shadow leans to the colour of the heights, since plain grey would look dirty.
        shadow = 0.45 * np.array(loss) * min(theme.rgb("paper"))
        lit = np.empty((TONES, LIGHTS, 3))
        lit[:VOID] = ramp[:, None] * light + shadow * np.maximum(1 - light, 0)
        lit[VOID] = theme.rgb("card")
        bands = [band_colour(theme, n / len(levels)) for n in np.searchsorted(levels, heights)]
        return np.clip(lit, 0, 1), np.array([*bands, bands[-1]])[:, None]

    def _palette(self, colours: ColourSpace, flat: float) -> Pixels:
        if not self._last_palette or self._last_palette[0] != (colours, flat):
            lit, mapped = self._colours
            self._last_palette = (colours, flat), packed(lit + flat * (mapped - lit), colours)
        return self._last_palette[1]

    def pixels(
        self,
        sight: Sight,
        flat: float,
        is_moving: bool,
        box: Box,
        size: tuple[int, int],
        colours: ColourSpace,
    ) -> Pixels:
        """That box of the stage. `flat` runs from 0, for lit ground, to 1 for a map's bands."""
        (width, height), rows = size, ROWS_IN_MOTION if is_moving else ROWS_AT_REST
        samples, horizon = sight.walk(box.left + (np.arange(width) + 0.5) * box.width / width, rows)
        # In pixels from the bottom.
        tops = np.clip((horizon + box.bottom) * np.float32(height / box.height), 0, height)
        counts = np.ediff1d(tops.astype(np.intp), to_begin=0).reshape(tops.shape)
        counts[:, 0] = tops[:, 0]
        # The farthest colour runs on to the top, and the outline trims it.
        counts[np.arange(width), horizon.argmax(axis=1)] += height - tops[:, -1].astype(np.intp)
        paints = self._paint_table(sight.forward, rows).take(samples)
        filled = np.repeat(self._palette(colours, flat).take(paints), counts.ravel())
        _soften_ridges(filled.reshape(width, height), tops)
        return np.ascontiguousarray(filled.reshape(width, height).T[::-1])


def _soften_ridges(columns: Pixels, tops: NDArray[np.float32]) -> None:
    """Where ground comes back into view behind a ridge, the two share a pixel."""
    rises = tops[:, 1:] > tops[:, :-1]
    column, row = np.nonzero(rises[:, 1:] > rises[:, :-1])
    edge = tops[column, row + 1]
    is_ridge = (edge >= 1) & (edge < columns.shape[1])
    column, (share, pixel) = column[is_ridge], np.modf(edge[is_ridge, None])
    at = pixel[:, 0].astype(np.intp)
    near, far = (columns[column, at + k, None].view(np.uint8) for k in (-1, 0))
    columns[column, at] = (
        (share * near + (1 - share) * far + 0.5).astype(np.uint8).view(np.uint32)[:, 0]
    )
