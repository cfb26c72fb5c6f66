"""A contour map of any function of two variables, around the runs that cross it."""

from collections.abc import Sequence
from itertools import pairwise
from typing import cast

import numpy as np
from contourpy import contour_generator

from gdmath import Outcome, Trace
from gdvid.planning.functions import has_settled
from gdvid.records.theme import blend
from gdvid.stage.axes import Axis
from gdvid.stage.drawing.geometry import Array
from gdvid.stage.drawing.outlines import Lines
from gdvid.stage.drawing.shape import Layer
from gdvid.stage.element import Slot
from gdvid.stage.marks import Cross
from gdvid.stage.panels import needs
from gdvid.stage.plot import Plot

GRID = 141
# The share of the map that lies below each contour. Squares space a bowl's rings evenly.
SHARES_BELOW = np.linspace(0, 1, 11) ** 2


class Relief(Plot):
    def __init__(self, slot: Slot, runs: Sequence[Trace]) -> None:
        for run in runs:
            needs.TWO_PARAMETERS.check(self, run)
        problem = runs[0].problem
        low, high = _window(runs)
        super().__init__(slot, *map(Axis, low.tolist(), high.tolist(), problem.parameters))
        points = np.stack(np.meshgrid(self.x.samples(GRID), self.y.samples(GRID)), axis=-1)
        heights = problem.losses(points)
        self._draw_contours(self.to_screen(points), np.where(abs(heights) < 1e300, heights, np.nan))
        ends = [run.path[-1] for run in runs if run.outcome is Outcome.CONVERGED]
        self.minima = [Cross(self, end).show() for end in ends]

    def _draw_contours(self, screen: Array, heights: Array) -> None:
        """Where the formula has no value, the map stays blank."""
        if np.isnan(heights).all():
            return
        levels = np.unique(np.nanquantile(heights, SHARES_BELOW))
        contours = contour_generator(
            screen[..., 0],
            screen[..., 1],
            np.ma.masked_invalid(heights),
            line_type="Separate",
            fill_type="OuterOffset",
        )
        rgb = self.stage.look.theme.rgb
        for number, (lower, upper) in enumerate(pairwise([-np.inf, *levels[1:]])):
            polygons, offsets = cast(tuple[list[Array], list[Array]], contours.filled(lower, upper))
            # A hole runs the other way round, so it is left unfilled.
            rings = [
                ring
                for polygon, starts in zip(polygons, offsets, strict=True)
                for ring in np.split(polygon, starts[1:-1].astype(int))
            ]
            colour = blend(rgb("valley"), rgb("ridge"), 0.7 * (number / len(levels)) ** 1.3)
            self.shape(Layer.SURFACE, fill=colour).draw(Lines(rings, closed=True))
        lines = [line for level in levels[1:-1] for line in contours.lines(level)]
        figure = self.shape(Layer.GRID, stroke="loss", width=1.6, strength=0.35)
        figure.draw(Lines(cast(list[Array], lines)))


def _window(runs: Sequence[Trace]) -> tuple[Array, Array]:
    """The corners of a view that holds the start and every resting place, but no runaway."""
    start = runs[0].path[0]
    ends = np.array([start, *(run.path[-1] for run in runs if has_settled(run))])
    size = max(float(np.abs(start).max()), 1.0)
    journey = float(np.abs(ends - start).max())
    reach = 1.6 * journey if journey > 1e-3 * size else 2 * size
    points = np.concatenate([run.path for run in runs])
    points = points[np.abs(points - start).max(axis=1) <= reach]
    low, high = points.min(axis=0), points.max(axis=0)
    spans = high - low if (high - low).max() > 1e-3 * size else np.full(2, size)
    half = 0.66 * np.maximum(spans, 0.4 * spans.max())
    return (low + high) / 2 - half, (low + high) / 2 + half
