"""The loss over two parameters as a contour map, and a run's track across it."""

import numpy as np

from gdmath import LinearFit, Problem, Trace
from gdvid.records.theme import band_colour
from gdvid.stage.axes import Axis
from gdvid.stage.balls import Trail
from gdvid.stage.drawing.geometry import Array
from gdvid.stage.drawing.outlines import NOTHING, Outline
from gdvid.stage.drawing.shape import Layer
from gdvid.stage.element import Slot
from gdvid.stage.marks import Areas, Cross, Curve, Mark
from gdvid.stage.motion import Motion, at_once, in_turn, together
from gdvid.stage.panels import needs
from gdvid.stage.panels.names import coloured, parameter_axis_name
from gdvid.stage.plot import Plot, Range, Space
from gdvid.stage.stepping import trail
from gdvid.stage.tags import Tag
from gdvid.stage.text import Size
from gdvid.stage.valley import RAYS, Valley, worth_showing

MAP_BANDS = 7
# Within the last band, for a camera that closes in on the bottom.
INNER_RINGS = 0.5 ** np.arange(1, 5)
SMALLEST_RING = 110
CLOSE_RINGS = np.arange(7, -6, -1)


@np.errstate(all="ignore")
def way_down(problem: Problem, start: Array, gradient: Array, journey: float) -> Array:
    """An arrow against the gradient: a part of the journey, that ends while the ground falls."""
    if not gradient.any():
        return np.zeros(2)
    ways = -gradient / np.hypot(*gradient) * journey * np.geomspace(1e-6, 1, 120)[:, None]
    falls = np.diff(problem.losses(start + ways)[40:], append=np.inf) <= 0
    way = 0.85 * ways[40 + falls.argmin()]
    return way * min(0.35 * journey / (np.hypot(*way) or 1), 1)


def padded_range(values: Array, margin: float = 0.05) -> tuple[float, float]:
    span = float(np.ptp(values))
    return float(values.min()) - margin * span, float(values.max()) + margin * span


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

    def tag(self, key: str, step: int) -> Tag:
        point = self.trace.path[min(step, len(self.trace.path) - 1)]
        return Tag(self.plot, self.plot.say(key), point, self.role, size=Size.LABEL)


class Ring(Curve):
    """It is left out while it is too small to tell from its neighbours."""

    def outline(self, screen: Array) -> Outline:
        return super().outline(screen) if np.ptp(screen, axis=0).max() > SMALLEST_RING else NOTHING


class ContourMap(Plot):
    """The bowl from above. It takes in the run, or else the points `around`."""

    kind = "map"

    def __init__(
        self,
        slot: Slot,
        trace: Trace[LinearFit],
        around: Array | None = None,
        *,
        equal_scales: bool = False,
    ) -> None:
        needs.BOWL.check(self, trace)
        problem, stage = trace.problem, slot.parent.stage
        self.valley = valley = Valley(problem, worth_showing(trace) if around is None else around)
        x, y = (
            Axis(
                *padded_range(valley.rim[:, i], 0.03),
                coloured(parameter_axis_name(stage, problem, i), "model"),
            )
            for i in (0, 1)
        )
        super().__init__(slot, x, y, equal_scales=equal_scales or problem.standardized)
        # One ring runs through the start, so that a step can be seen to leave it squarely.
        start = valley.reach_of(trace.path[0])
        spacing = start / max(round(start * MAP_BANDS), 1) if 0.1 < start <= 1 else 1 / MAP_BANDS
        reaches = spacing * np.arange(int(1 / spacing + 1e-9), 0, -1)
        rings = valley.rings([*reaches, *(spacing * INNER_RINGS)])[..., :2]
        self.far = self._draw(rings[: len(reaches)], rings)
        for mark in self.far:
            mark.show()
        self.near: list[Mark] = []
        self.problem, self.start = problem, trace.path[0]
        self.best = Cross(self, valley.bottom).show()

    def _draw(self, bands: Array, rings: Array) -> list[Mark]:
        lines = (
            Ring(self, ring, "loss", width=2, strength=0.4, layer=Layer.GRID) for ring in rings
        )
        colours = (band_colour(self.stage.look.theme, s) for s in np.linspace(1, 0, len(bands)))
        # From the rim inwards, each is laid over the last.
        marks: list[Mark] = [
            Areas(self, [band], colour, strength=1, layer=Layer.SURFACE)
            for band, colour in zip(bands, colours, strict=True)
        ]
        marks += lines
        for mark in marks:
            mark.figure.is_backdrop = True
        return marks

    def downhill(self, gradient: Array) -> Array:
        return way_down(
            self.problem, self.start, gradient, np.hypot(*(self.start - self.valley.bottom))
        )

    def close_in(self, view: tuple[Range, Range], fall: Array) -> Motion:
        """On the start, with rings fine enough to show how the ground falls along an arrow."""
        valley = Valley(self.problem, self.start[None], headroom=9, rays=3 * RAYS)
        level, lower = (valley.reach_of(self.start + way) for way in (0 * fall, fall))
        reaches = level + (level - lower) / 2 * np.sign(CLOSE_RINGS) * np.abs(CLOSE_RINGS) ** 1.5
        rings = valley.rings([1, *reaches[(reaches > 0) & (reaches < 1)]])[..., :2]
        self.near = self._draw(rings, rings)
        lines = (mark for mark in self.far if isinstance(mark, Ring))
        finer = together(*(mark.appear() for mark in self.near), *(line.vanish() for line in lines))
        return in_turn(
            self.zoom(*view, seconds=1.1),
            finer.lasting(0.4),
            at_once(*(mark.hide for mark in self.far)),
        )

    def draw_back(self) -> Motion:
        """To the rings of the whole map."""
        return in_turn(
            at_once(*(mark.show for mark in self.far)),
            together(*(mark.vanish() for mark in self.near)),
        )
