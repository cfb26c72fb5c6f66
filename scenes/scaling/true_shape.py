"""A valley in its true shape, on equal scales; stretched, to see inside; and standardized."""

import numpy as np

from gdmath import Trace
from gdvid.script import Words
from gdvid.stage.axes import Axis
from gdvid.stage.drawing.geometry import Array
from gdvid.stage.drawing.shape import Layer
from gdvid.stage.element import Slot
from gdvid.stage.marks import Cross, Curve, Dots
from gdvid.stage.motion import Motion, in_turn, together
from gdvid.stage.panels.contour_map import Track, one_line, shade
from gdvid.stage.panels.names import parameter_axis_name
from gdvid.stage.plot import EqualPlot, Plot, ScreenSpace, Space
from gdvid.stage.tags import ABOVE, BELOW, Tag
from gdvid.stage.text import Size

from .close_up import CloseUp
from .plan import ScalingStudy

# In distances from the start to the bottom, from the rim inwards.
RADII = np.linspace(1.2, 0, 7)[:-1]
MOST_FOOTPRINTS = 12
# A valley whose extent along one axis is this many times the other's is worth stretching.
LOPSIDED = 3


def _axis_names(slot: Slot, run: Trace) -> list[Words | str]:
    return [parameter_axis_name(slot.parent.stage, run.problem, index) for index in (0, 1)]


class ValleyMap:
    def __init__(self, plot: Space, run: Trace, rings: Array) -> None:
        self.plot, self.run, self.bands = plot, run, shade(plot, rings)
        # On the grid's layer, the rings do not drive a tag away from its mark.
        self.rings = Curve(plot, one_line(rings), "loss", width=2, strength=0.8, layer=Layer.GRID)
        self.rings.show()
        self.best = Cross(plot, run.problem.best).show()
        self.track = Track(plot, run, width=4)
        self.footprints = Dots(plot, [], "step", radius=5.5, layer=Layer.LINE).show()
        self.close_up: ValleyMap | None = None

    def draw(self) -> Motion:
        return together(self.plot.appear(), self.rings.grow(1.5), self.fill())

    def fill(self) -> Motion:
        return together(*(band.appear() for band in self.bands), self.track.ball.pop())

    def follow(self, taken: float) -> None:
        self.track.follow(taken)
        if self.close_up:
            self.close_up.follow(taken)
        else:
            self.footprints.set(self.run.path[: min(int(taken), MOST_FOOTPRINTS) + 1])

    def look_closer(self) -> Motion:
        if not self.close_up:
            return together()
        return together(self.close_up.plot.appear(), self.close_up.fill())

    def name_places(self) -> Motion:
        """Each on its far side from the other, which leaves the way between them clear."""
        plot, start, best = self.plot, self.run.path[0], self.best.points
        sides = (ABOVE, BELOW) if start[1] > best[1] else (BELOW, ABOVE)
        if self.close_up:
            # The close-up takes the room above the valley.
            away = 1 if self.close_up.plot.area.centre[0] < plot.area.centre[0] else -1
            sides = (away, 1), (away, 1)
        places = ("tag.start", start, "step"), ("tag.best", best, "ink")
        start_tag, best_tag = [
            Tag(plot, plot.say(key), at, role, side=side, size=Size.LABEL)
            for (key, at, role), side in zip(places, sides, strict=True)
        ]
        # A leader would read as a fifth arm of the cross, or as part of a long path.
        return together(
            start_tag.point_out() if self.close_up else start_tag.appear(), best_tag.appear()
        )

    def turn_into(self, other: "ValleyMap", seconds: float) -> Motion:
        """Each ring moves from where it is on this map to its place on the other."""
        old, new = self.plot, other.plot
        shared = new.area._replace(left=max(old.area.left, new.area.left))
        view = ScreenSpace(Slot(new.parent, shared))
        rings = Curve(view, old.to_screen(self.rings.points), "loss", width=2.5, strength=0.8)
        best = Cross(view, old.to_screen(self.best.points))
        rings.show()
        best.show()
        return in_turn(
            together(view.appear(), old.vanish(0.5)),
            together(
                rings.glide(new.to_screen(other.rings.points), seconds),
                best.glide(new.to_screen(other.best.points), seconds),
            ),
            together(new.appear(), other.fill(), view.vanish(0.5)),
        )


class Valleys:
    """The maps that take turns in one place. Their rings hold the same lines."""

    def __init__(self, slot: Slot, study: ScalingStudy) -> None:
        fit, start = study.fit, study.trace.path[0]
        radius = 1.0 if fit.is_solved(start) else float(np.linalg.norm(start - fit.best))
        turn = np.linspace(0, 2 * np.pi, 97)
        circle = np.column_stack([np.cos(turn), np.sin(turn)])
        circles = fit.best + radius * RADII[:, None, None] * circle
        ovals, names = fit.to_user(circles), _axis_names(slot, study.raw)
        round_plot = EqualPlot(slot, circles[0], _axis_names(slot, study.trace))
        self.round = ValleyMap(round_plot, study.trace, circles)
        self.true = ValleyMap(EqualPlot(slot, ovals[0], names), study.raw, ovals)

        # The raw run is shown on `raw`: the true map, unless it has a `thin` axis to stretch.
        self.raw = self.true
        self.thin: str | None = None
        extents = np.ptp(ovals[0], axis=0)
        if study.shape in ("narrow", "hairline") and extents.max() > LOPSIDED * extents.min():
            x, y = map(Axis.over, ovals[0].T, names)
            self.raw = ValleyMap(Plot(slot, x, y), study.raw, ovals)
            self.thin = ("intercept", "slope")[int(extents.argmin())]
            if lens := CloseUp.if_needed(self.raw.plot, study.raw.path, ovals[0]):
                self.raw.close_up = ValleyMap(lens, study.raw, ovals)
