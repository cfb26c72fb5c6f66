"""The loss over two parameters as a contour map, and a run's track across it."""

import numpy as np

from gdmath import LinearFit, Trace
from gdvid.records.theme import blend
from gdvid.stage.axes import Axis
from gdvid.stage.balls import Trail
from gdvid.stage.drawing.geometry import Array
from gdvid.stage.drawing.shape import Layer
from gdvid.stage.element import Slot
from gdvid.stage.marks import Areas, Cross, Curve
from gdvid.stage.motion import Motion, steady
from gdvid.stage.panels import needs
from gdvid.stage.panels.names import parameter_axis_name
from gdvid.stage.plot import Plot, Space
from gdvid.stage.stepping import trail
from gdvid.stage.tags import Tag
from gdvid.stage.text import Size
from gdvid.stage.valley import Valley, worth_showing

MAP_BANDS = 8


def shade(space: Space, rings: Array) -> list[Areas]:
    """Rings from the rim inwards, each laid over the last. The near wall thus hides nothing."""
    theme = space.stage.look.theme
    heights = np.linspace(1, 0, len(rings)) ** 1.4
    return [
        Areas(
            space,
            [ring],
            blend(theme.rgb("valley"), theme.rgb("ridge"), height),
            strength=1,
            layer=Layer.SURFACE,
        )
        for ring, height in zip(rings, heights, strict=True)
    ]


def one_line(lines: Array) -> Array:
    """Several polylines as one that NaNs break."""
    gaps = np.full((len(lines), 1, lines.shape[-1]), np.nan)
    return np.concatenate([lines, gaps], axis=1).reshape(-1, lines.shape[-1])


def padded_range(values: Array, margin: float = 0.05) -> tuple[float, float]:
    span = float(np.ptp(values))
    return float(values.min()) - margin * span, float(values.max()) + margin * span


class CrossEdge(Cross):
    def __init__(self, space: Space, point: Array) -> None:
        super().__init__(space, point)
        self.figure = self.shape(Layer.POINT, stroke="paper", width=11)


class Track(Trail):
    """A run's path on a plot of its two parameters, with a ball at its head."""

    def __init__(self, plot: Space, trace: Trace, role: str = "step", width: float = 5) -> None:
        needs.TWO_PARAMETERS.check(self, trace)
        super().__init__(plot, role, width=width, radius=11)
        self.plot, self.trace, self.role = plot, trace, role
        self.ball.set(trace.path[:1]).hide()

    def follow(self, taken: float) -> None:
        self.set(trail(self.trace.path, taken))
        self.ball.show()

    def replay_from(self, first: int, seconds: float = 3) -> Motion:
        """Only the steps from there on, at an even pace."""
        path = self.trace.path[first:]

        def update(share: float) -> None:
            so_far = path[: 1 + round(share * (len(path) - 1))]
            self.line.set(so_far)
            self.ball.set(so_far[-1:]).show()

        return Motion(update, seconds, steady)

    def tag(self, key: str, step: int) -> Tag:
        point = self.trace.path[min(step, len(self.trace.path) - 1)]
        return Tag(self.plot, self.plot.say(key), point, self.role, size=Size.LABEL)


class ContourMap(Plot):
    """The bowl from above. It takes in the run, or else the points `around`."""

    def __init__(self, slot: Slot, trace: Trace[LinearFit], around: Array | None = None) -> None:
        needs.BOWL.check(self, trace)
        problem, stage = trace.problem, slot.parent.stage
        self.valley = Valley(problem, worth_showing(trace) if around is None else around)
        x, y = (
            Axis(*padded_range(self.valley.rim[:, i], 0.03), parameter_axis_name(stage, problem, i))
            for i in (0, 1)
        )
        super().__init__(slot, x, y, equal_scales=problem.standardized)
        rings = self.valley.rings(np.linspace(1, 0, MAP_BANDS + 1)[:-1])[..., :2]
        for band in shade(self, rings):
            band.show()
        Curve(self, one_line(rings), "loss", width=1.6, strength=0.4, layer=Layer.GRID).show()
        self.best = Cross(self, self.valley.bottom).show()

    def raise_cross(self) -> None:
        """Edged in the paper colour, over the tracks so far: a noisy run would bury it."""
        self.best.hide()
        CrossEdge(self, self.valley.bottom).show()
        self.best = Cross(self, self.valley.bottom).show()
