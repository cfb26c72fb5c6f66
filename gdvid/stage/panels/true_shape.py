"""Contour maps on equal scales, where a valley has its true shape."""

import numpy as np

from gdmath import Trace
from gdvid.plans.scaling import ScalingStudy
from gdvid.stage.element import Slot
from gdvid.stage.geometry import Array
from gdvid.stage.marks import Cross, Curve, Dots
from gdvid.stage.motion import Motion, in_turn, together
from gdvid.stage.panels.contour_map import Track, one_line, shade
from gdvid.stage.panels.names import parameter_axis_name
from gdvid.stage.plot import EqualPlot, ScreenSpace
from gdvid.stage.shape import Layer
from gdvid.stage.tags import Tag
from gdvid.stage.text import Size

# In distances from the start to the bottom, from the rim inwards.
RADII = np.linspace(1.2, 0, 7)[:-1]
MOST_FOOTPRINTS = 12


class ValleyMap(EqualPlot):
    def __init__(self, slot: Slot, run: Trace, rings: Array, around: Array) -> None:
        problem, stage = run.problem, slot.parent.stage
        assert problem.optimum is not None
        super().__init__(slot, around, [parameter_axis_name(stage, problem, i) for i in (0, 1)])
        self.run, self.bands = run, shade(self, rings)
        self.rings = Curve(self, one_line(rings), "loss", width=2, strength=0.8).show()
        self.best = Cross(self, problem.optimum).show()
        self.track = Track(self, run, width=4)
        self.footprints = Dots(self, [], "step", radius=5.5, layer=Layer.LINE).show()

    def fill(self) -> Motion:
        return together(*(band.appear() for band in self.bands), self.track.ball.pop())

    def follow(self, taken: float) -> None:
        self.track.follow(taken)
        self.footprints.set(self.run.path[: min(int(taken), MOST_FOOTPRINTS) + 1])

    def name_places(self) -> Motion:
        places = ("tag.start", self.run.path[0], "step"), ("tag.best", self.best.points, "ink")
        tags = [Tag(self, self.say(key), at, role, size=Size.LABEL) for key, at, role in places]
        return in_turn(*(tag.appear() for tag in tags))


class TwoValleys:
    """The raw valley and the standardized one, in one place. Their rings hold the same lines."""

    def __init__(self, slot: Slot, study: ScalingStudy) -> None:
        fit, start = study.fit, study.trace.path[0]
        assert fit.optimum is not None
        radius = 1.0 if fit.is_solved(start) else float(np.linalg.norm(start - fit.optimum))
        turn = np.linspace(0, 2 * np.pi, 97)
        circle = np.column_stack([np.cos(turn), np.sin(turn)])
        circles = fit.optimum + radius * RADII[:, None, None] * circle
        ovals = fit.to_user(circles)
        # All of a narrow valley would leave the run too small to see.
        in_view = ovals[0 if study.shape in ("round", "oval") else -1]
        journey = np.vstack([study.raw.path[:MOST_FOOTPRINTS], study.raw.path[-1:], in_view])
        self.raw = ValleyMap(slot, study.raw, ovals, journey)
        self.round = ValleyMap(slot, study.trace, circles, circles[0])

    def reshape(self) -> Motion:
        """Each ring moves from where it was on the raw map to its place on the round one."""
        raw, new = self.raw, self.round
        shared = new.area._replace(left=max(raw.area.left, new.area.left))
        view = ScreenSpace(Slot(new.parent, shared))
        rings = Curve(view, raw.to_screen(raw.rings.points), "loss", width=2.5, strength=0.8).show()
        best = Cross(view, raw.to_screen(raw.best.points)).show()
        return in_turn(
            together(view.appear(), raw.vanish(0.5)),
            together(
                rings.glide(new.to_screen(new.rings.points), 3),
                best.glide(new.to_screen(new.best.points), 3),
            ),
            together(new.appear(), new.fill(), view.vanish(0.5)),
        )
