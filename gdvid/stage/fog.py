"""Fog over a loss curve: only the ground near the ball can be seen."""

import numpy as np

from gdvid.stage.drawing.geometry import Array, Box, clip_line
from gdvid.stage.drawing.outlines import Discs, Lines, rounded_outline
from gdvid.stage.drawing.shape import Layer
from gdvid.stage.element import Element

RADIUS = 210
# The light's edge is soft because each part is several, one inside another.
GLOW, GROUND, EDGE = np.linspace(1, 0.62, 9), np.linspace(0.98, 0.66, 5), np.linspace(0.98, 0.62, 6)
ACROSS = -np.cos(np.linspace(0, np.pi, 25))


class Fog(Element):
    def __init__(self, plot: Element, line_width: float) -> None:
        super().__init__(plot)
        self.shape(Layer.FOG, fill="grid").draw(rounded_outline(self.stage.frame.padded(8), 0))
        self.glow = [
            self.shape(Layer.FOG, fill="paper", strength=1 / left)
            for left in range(len(GLOW), 0, -1)
        ]
        self.ground = [self.shape(Layer.FOG, fill="loss", strength=0.022) for _ in GROUND]
        self.edge = [
            self.shape(Layer.CURVE, stroke="loss", width=line_width, strength=1 / left)
            for left in range(len(EDGE), 0, -1)
        ]

    def light(self, centre: Array, curve: Array, area: Box) -> None:
        """Round that point, on that curve, both on screen. Thinner fog lets it reach farther."""
        radius = RADIUS * min(area.height / 650, 1) * (1 + 2 * (1 - self.opacity))
        is_lit = bool(area.padded(1).holds(centre))
        for shape, share in zip(self.glow, GLOW, strict=True):
            shape.draw(Discs(centre[None][:is_lit], share * radius))
        if not is_lit:
            for shape in (*self.ground, *self.edge):
                shape.draw(Lines([]))
            return

        for shape, share in zip(self.ground, GROUND, strict=True):
            across, half = (
                centre[0] + share * radius * ACROSS,
                share * radius * np.sqrt(1 - ACROSS**2),
            )
            top = np.clip(np.interp(across, *curve.T), centre[1] - half, centre[1] + half)
            polygon = np.column_stack([[*across, *across[::-1]], [*top, *(centre[1] + half)]])
            shape.draw(Lines([polygon], closed=True))
        across = centre[0] + radius * np.linspace(-1, 1, 241)
        near = np.column_stack([across, np.interp(across, *curve.T)])
        distances = np.hypot(*(near - centre).T)
        for shape, share in zip(self.edge, EDGE, strict=True):
            lit = near[distances < share * radius]
            kept = np.vstack([lit[: -1 : len(lit) // 16 + 1], lit[-1:]])
            shape.draw(Lines(clip_line(kept, area)))
