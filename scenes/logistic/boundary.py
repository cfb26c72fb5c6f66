"""Two inputs and two classes: the plane of both, shaded by chance, with the boundary across it."""

import numpy as np

from gdmath import LogisticFit, Trace
from gdvid.records.theme import blend
from gdvid.stage.axes import Axis
from gdvid.stage.drawing.geometry import Array
from gdvid.stage.drawing.shape import Layer
from gdvid.stage.element import Slot
from gdvid.stage.marks import Areas, Curve, Dots
from gdvid.stage.motion import Motion, together
from gdvid.stage.panels.fit_plot import dot_radius
from gdvid.stage.panels.names import sample_note
from gdvid.stage.plot import Plot
from gdvid.stage.stepping import along
from gdvid.stage.tags import Tag

from .squiggle import class_names

MOST_DOTS = 400
# The shading deepens at each of these scores, on either side of the boundary.
SCORES = 0, 1, 2.2, 4
ROLES = "run5", "data"
# In widths of the plot: far enough to cover it from anywhere in it.
FAR = 3


class BoundaryPlot(Plot):
    def __init__(self, slot: Slot, trace: Trace[LogisticFit]) -> None:
        self.trace, self.fit, data = trace, trace.problem, trace.problem.data
        self.sample = sample = data.sample(MOST_DOTS)
        x = Axis.over(sample.x[:, 0], data.x_names[0], dates=data.x_is_date)
        super().__init__(slot, x, Axis.over(sample.x[:, 1], data.x_names[1]))
        rgb = self.stage.look.theme.rgb
        self.shades = {
            (side, score): Areas(
                self,
                [],
                blend(rgb("paper"), rgb(role), 0.05 * depth),
                strength=1,
                layer=Layer.SURFACE,
            )
            for depth, score in enumerate(SCORES, 1)
            for side, role in zip((-1, 1), ROLES, strict=True)
        }
        for shade in self.shades.values():
            shade.figure.is_backdrop = True
        radius = dot_radius(sample.rows) + 2
        # One class is hollow, so that colour is not all that tells them apart.
        for label, role in enumerate(ROLES):
            Dots(
                self,
                sample.x[sample.y == label],
                role,
                radius=radius - 2 * (not label),
                ring=not label,
            ).show()
        self.line = Curve(self, [], "model", width=7, layer=Layer.LINE)
        sample_note(self, data, sample.rows).show()
        self.follow(0)

    def follow(self, taken: float) -> None:
        size = np.array([self.x.span, self.y.span])
        middle = np.array([self.x.low, self.y.low]) + size / 2
        probes = self.fit.design(np.vstack([middle, middle + np.diag(size)]))
        here, *beside = probes @ along(self.trace.path, taken)
        rise = np.array(beside) - here
        steepness = float(np.hypot(*rise)) or 1e-300
        uphill = rise / steepness if rise.any() else np.array([1.0, 0])
        across = FAR * uphill[::-1] * (1, -1)

        def edge(score: float) -> Array:
            distance = np.clip(float(score - here) / steepness, -FAR, FAR)
            return middle + (distance * uphill + np.array([across, -across])) * size

        self.line.set(edge(0))
        for (side, score), shade in self.shades.items():
            near = edge(side * score)
            shade.set([np.vstack([near, near[::-1] + 2 * FAR * side * uphill * size])])

    def name_the_classes(self) -> Motion:
        members = (self.sample.x[self.sample.y == label] for label in (0, 1))
        named = zip(class_names(self.fit).values(), members, ROLES, strict=True)
        return together(
            *(Tag(self, name, x.mean(axis=0), role).appear() for name, x, role in named if len(x))
        )

    def draw_the_boundary(self) -> Motion:
        return together(self.line.grow(), *(shade.appear(0.8) for shade in self.shades.values()))
