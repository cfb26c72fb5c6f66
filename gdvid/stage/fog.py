"""Fog over a loss curve: only the ground near the ball can be seen."""

import numpy as np

from gdvid.records.theme import blend
from gdvid.stage.drawing.geometry import Array, Box, clip_line
from gdvid.stage.drawing.outlines import NOTHING, Discs, Lines, rounded_outline
from gdvid.stage.drawing.shape import Layer
from gdvid.stage.element import Element

RADIUS = 210
# The light's edge is soft because it is several rings, one inside another. They are opaque, since
# each faint coat of paint would lose a little colour to rounding.
RINGS, EDGE = np.linspace(1, 0.64, 8), np.linspace(0.98, 0.66, 5)
GROUND_TINT = 0.11
# Each new shade repaints the whole frame.
SHADES = 20
TURN = np.linspace(0, np.pi, 25)


class Fog(Element):
    def __init__(self, plot: Element, line_width: float) -> None:
        super().__init__(plot)
        self.thickness, self.reach = 0.0, float(RADIUS)
        self.veil = self.shape(Layer.FOG, fill="grid")
        self.veil.draw(rounded_outline(self.stage.frame.padded(8), 0))
        self.rings = [
            [self.shape(Layer.FOG, fill="paper") for _ in ("air", "ground")] for _ in RINGS
        ]
        self.edge = [self.shape(Layer.CURVE, stroke="loss", width=line_width) for _ in EDGE]

    def thicken(self, thickness: float) -> None:
        self.thickness = thickness
        paper, grid, loss = map(self.stage.look.theme.rgb, ("paper", "grid", "loss"))
        fog = blend(paper, grid, round(thickness * SHADES) / SHADES)
        self.veil.refill(fog)
        for number, (air, ground) in enumerate(self.rings, 1):
            lit = blend(fog, paper, number / len(RINGS))
            air.refill(lit)
            ground.refill(blend(lit, loss, GROUND_TINT * thickness * number / len(RINGS)))
        for number, shape in enumerate(self.edge):
            shape.strength = thickness / (len(EDGE) - number)
            shape.dim_to(shape.shown)
        self.show(thickness > 0)

    def light(self, centre: Array, curve: Array, area: Box) -> None:
        """Round that point, on that curve, both on screen. Thinner fog lets it reach farther."""
        if not area.padded(1).holds(centre):
            for shape in self.shapes[1:]:
                shape.draw(NOTHING)
            return
        curve = curve[~np.isnan(curve[:, 0])]
        radius = self.reach * min(area.height / 650, 1) * (1.8 - 0.8 * self.thickness)
        for (air, ground), reach in zip(self.rings, radius * RINGS, strict=True):
            air.draw(Discs(centre[None], reach))
            across, half = centre[0] - reach * np.cos(TURN), reach * np.sin(TURN)
            ground_at = np.nan_to_num(np.interp(across, *curve.T), nan=np.inf)
            top = np.clip(ground_at, centre[1] - half, centre[1] + half)
            polygon = np.array([[across, across[::-1]], [top, centre[1] + half]]).reshape(2, -1).T
            ground.draw(Lines([polygon], closed=True))

        across = centre[0] + radius * np.linspace(-1, 1, 241)
        near = np.column_stack([across, np.interp(across, *curve.T)])
        distances = np.hypot(*(near - centre).T)
        for shape, share in zip(self.edge, EDGE, strict=True):
            lit = near[distances < share * radius]
            shape.draw(
                Lines(clip_line(np.vstack([lit[: -1 : len(lit) // 16 + 1], lit[-1:]]), area))
            )
