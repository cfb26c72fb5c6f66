"""The loss over intercept and slope, as a 3D bowl."""

from collections.abc import Callable

import numpy as np

from gdmath import LinearFit, Outcome, Trace
from gdvid.stage.axes import Axis
from gdvid.stage.drawing.geometry import Array
from gdvid.stage.drawing.shape import Layer
from gdvid.stage.element import Element, Note, Slot
from gdvid.stage.marks import Areas, Arrow, Cross, Curve, Dots
from gdvid.stage.motion import Motion, easing, in_turn, staggered, together
from gdvid.stage.panels import needs
from gdvid.stage.panels.contour_map import padded_range, shade
from gdvid.stage.panels.names import coloured
from gdvid.stage.stepping import trail
from gdvid.stage.valley import Valley, worth_showing
from gdvid.stage.view3d import ABOVE, FRONT, Pose, View3D

BOWL_BANDS = 48
CONTOURS = np.linspace(0, 1, 7)[1:]
SLICES = 17
# Far enough round to see a slice along the slope from its side.
THREE_QUARTERS = Pose(25, 37)


class Bowl(View3D):
    def __init__(self, slot: Slot, trace: Trace[LinearFit]) -> None:
        needs.BOWL.check(self, trace)
        # A run that climbs has already raised the rim well above the start.
        headroom = (
            1.1 if trace.outcome is Outcome.DIVERGED and len(worth_showing(trace)) > 3 else 2.2
        )
        self.trace, self.valley = trace, Valley(trace.problem, worth_showing(trace), headroom)
        valley, say = self.valley, slot.parent.stage.say
        x = Axis(*padded_range(valley.rim[:, 0], 0.02), coloured(say("axis.intercept"), "model"))
        y = Axis(*padded_range(valley.rim[:, 1], 0.02), coloured(say("axis.slope"), "model"))
        floor = valley.least - 0.22 * (valley.top - valley.least)
        rings = valley.rings(CONTOURS)
        super().__init__(
            slot,
            x,
            y,
            Axis(floor, valley.top, coloured(say("label.loss"), "loss")),
            FRONT,
            rings[-1],
        )
        Note(self, say("label.standardized_units")).show(trace.problem.standardized)

        self.shadow = [
            Curve(self, self._on_floor(ring), "ridge", width=2, strength=0.6, layer=Layer.CARD)
            for ring in rings
        ]
        self.shadow_trail = Curve(self, [], "step", width=4, strength=0.4, layer=Layer.CARD)
        bands = valley.rings(np.linspace(1, 0, BOWL_BANDS + 1)[:-1])
        self.bands = shade(self, bands)
        # Stands in for the bands while the floor behind them has to show.
        self.glass = Areas(self, bands, "ridge", strength=0.2, layer=Layer.RULING)
        self.contours = [
            Curve(self, ring, "loss", width=1.6, strength=0.45, layer=Layer.GRID)
            for ring in rings[:-1]
        ]
        self.contours.append(Curve(self, rings[-1], "loss", width=3.5, layer=Layer.GRID))

        start = trace.path[0]
        self.slices = [
            Curve(self, valley.slice(index, start[1 - index]), "loss", width=5) for index in (0, 1)
        ]
        self.cuts: list[Element] = []
        self.tangents: list[Curve] = []
        self.landings = np.column_stack([trace.path, trace.path_losses])
        self.drop = Curve(self, [], "ink", width=2.5, dash=4, layer=Layer.GHOST)
        self.trail = Curve(self, [], "step", width=6, layer=Layer.LINE).show()
        self.exit = Arrow(self, [], "step", width=9).show()
        # The ball has the bowl's colour, and in a dark theme only a rim of ink sets it apart.
        self.ball = Dots(self, [], "loss", radius=17)
        self.ball.figure = self.ball.shape(Layer.POINT, fill="loss", halo="ink", width=8)
        self.put_ball(self.landings[0])

    def _on_floor(self, points: Array) -> Array:
        return np.concatenate(
            [points[..., :2], np.full_like(points[..., :1], self.low[2])], axis=-1
        )

    def put_ball(self, point: Array) -> None:
        self.ball.set([point])
        self.drop.set([point, self._on_floor(point)])

    def show_parabola(self) -> Motion:
        return in_turn(self.appear(), together(self.slices[0].grow(1.2), self.ball.pop()))

    def turn_aside(self) -> Motion:
        return self.turn_to(THREE_QUARTERS, 1.4)

    def sweep_out(self) -> Motion:
        """The parabola for each slope in turn, and then the surface that they make."""
        slopes = self.valley.rim[:, 1]
        held = np.linspace(slopes.min(), slopes.max(), SLICES + 2)[1:-1]
        held = held[np.argsort(np.abs(held - self.trace.path[0, 1]))]
        ribs = [Curve(self, self.valley.slice(0, slope), "loss", width=2.5) for slope in held]
        self.ribs = ribs
        return staggered(*(rib.grow(0.5) for rib in ribs), lag=0.13)

    def _pour(self, share: float) -> None:
        for number, band in enumerate(reversed(self.bands)):
            band.show(number < share * len(self.bands))

    def fill(self) -> Motion:
        """From the bottom up, as if it were being poured."""

        def update(share: float) -> None:
            self._pour(share)
            for reach, contour in zip(CONTOURS, self.contours, strict=True):
                contour.show(reach <= share)

        settle = [mark.appear() for mark in (*self.shadow, self.shadow_trail, self.drop)]
        clear = [mark.vanish(0.6) for mark in (*self.ribs, self.slices[0])]
        return in_turn(Motion(update, 1.4), together(*settle, *clear))

    def roll_to(self, params: Array, *followers: Callable[[Array], object]) -> Motion:
        """The followers are told the parameters under the ball."""

        def put(at: Array) -> None:
            self.put_ball(self.valley.lifted(at))
            for follower in followers:
                follower(at)

        return easing(lambda: self.ball.points[0, :2], params, put, 1.2)

    def tour(self) -> list[Array]:
        """Two other lines to visit, a bad one and a better one, and the way back."""
        bad, better = self.valley.rings([0.95, 0.3])[..., :2]
        return [bad[len(bad) // 5], better[0], self.trace.path[0]]

    def show_tangent(self, index: int) -> Motion:
        """The slice along one parameter, standing on the floor, and its tangent at the start."""
        run = np.zeros(3)
        run[[index, 2]] = 1, self.trace.steps[0].gradient[index]
        run *= 0.3 / np.linalg.norm(run / (self.high - self.low))
        ends = [self._cut(self.landings[0], self.landings[0] + side * run) for side in (-1, 1)]
        tangent = Curve(self, ends, "gradient", width=7, layer=Layer.LINE)
        earlier = [mark.vanish(0.4) for mark in (*self.slices[:index], *self.tangents, *self.cuts)]
        self.tangents.append(tangent)
        slicing = in_turn(self.slices[index].grow(0.9), self._stand_on_floor(index))
        return in_turn(together(*earlier) if index else self._drain(), slicing, tangent.grow())

    def _drain(self) -> Motion:
        draining = Motion(lambda share: self._pour(1 - share), 0.4)
        return in_turn(draining, self.glass.appear(0), self.contours[-1].fade_to(0.45, 0))

    def _stand_on_floor(self, index: int) -> Motion:
        """A wall under the slice, on a line that crosses the floor beside the parameter's axis."""
        curve = self.slices[index].points
        wall = np.vstack([curve, self._on_floor(curve[::-1])])
        foot = self._on_floor(self.landings[[0, 0]])
        foot[:, index] = self.low[index], self.high[index]
        self.cuts = [
            Areas(self, [wall], "loss", strength=0.22, layer=Layer.CLOUD),
            Curve(self, foot, "model", width=4, layer=Layer.CLOUD),
        ]
        return together(*(mark.appear(0.3) for mark in self.cuts))

    def refill(self) -> Motion:
        going = (mark.vanish() for mark in (*self.slices, *self.tangents, *self.cuts))
        filling = together(Motion(self._pour, 0.4), *going, self.clear_words())
        return in_turn(self.glass.vanish(0), self.contours[-1].appear(0), filling)

    def _cut(self, inside: Array, other: Array) -> Array:
        """As far towards `other` as the space goes."""
        with np.errstate(all="ignore"):
            shares = (np.where(other > inside, self.high, self.low) - inside) / (other - inside)
        cut: Array = inside + np.nanmin(np.append(np.abs(shares), 1)) * (other - inside)
        return cut

    def follow(self, taken: float) -> None:
        """A path that leaves the space ends there, in an arrow."""
        path = trail(self.landings, taken)
        outside = np.flatnonzero(~((path >= self.low) & (path <= self.high)).all(axis=1))
        if len(outside):
            last = path[max(outside[0] - 1, 0)]
            level_with_rim = np.append(path[outside[0], :2], self.high[2])
            path = np.vstack([path[: outside[0]], self._cut(last, level_with_rim)])
            self.exit.set([last, path[-1]])
            self.ball.set([])
            self.drop.set([])
        else:
            self.put_ball(path[-1])
        self.trail.set(path[:-1] if len(outside) else path)
        self.shadow_trail.set(self._on_floor(path))

    def mark_minimum(self) -> Motion:
        return Cross(self, self.valley.lifted(self.valley.bottom)).grow(0.4)

    def look_across(self) -> Motion:
        """Back from above, with the path's shadow on the floor again."""
        shadows = (mark.appear() for mark in (*self.shadow, self.shadow_trail, self.drop))
        return together(self.turn_aside(), *shadows)

    def look_down(self) -> Motion:
        fading = [mark.vanish() for mark in (*self.shadow, self.shadow_trail, self.drop)]
        return together(self.turn_to(ABOVE, 1.4), *fading)
