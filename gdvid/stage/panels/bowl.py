"""The loss over intercept and slope, as a 3D bowl."""

import numpy as np
from numpy.typing import ArrayLike

from gdmath import Outcome, Step, Trace
from gdvid.stage.axes import Axis
from gdvid.stage.element import Element, Slot
from gdvid.stage.geometry import Array
from gdvid.stage.marks import Arrow, Cross, Curve, Dots
from gdvid.stage.motion import Motion, easing, in_turn, staggered, together
from gdvid.stage.panels.contour_map import padded_range, shade
from gdvid.stage.shape import Layer
from gdvid.stage.stepping import trail
from gdvid.stage.tags import Tag
from gdvid.stage.text import TOP_RIGHT, Size, Style, Text
from gdvid.stage.valley import Valley, worth_showing
from gdvid.stage.view3d import ABOVE, FRONT, View3D

BOWL_BANDS = 56
CONTOURS = np.linspace(0, 1, 7)[1:]
SLICES = 17


class Bowl(View3D):
    def __init__(self, slot: Slot, trace: Trace) -> None:
        # A run that climbs has already raised the rim well above the start.
        headroom = (
            1.1 if trace.outcome is Outcome.DIVERGED and len(worth_showing(trace)) > 3 else 2.2
        )
        self.trace, self.valley = trace, Valley(trace.problem, worth_showing(trace), headroom)
        valley, say = self.valley, slot.parent.stage.say
        x = Axis(*padded_range(valley.rim[:, 0]), say("axis.intercept"))
        y = Axis(*padded_range(valley.rim[:, 1]), say("axis.slope"))
        floor = valley.least - 0.22 * (valley.top - valley.least)
        super().__init__(slot, x, y, Axis(floor, valley.top, say("label.loss")), FRONT)
        if trace.problem.standardized:
            style = Style("muted", Size.SMALLEST, anchor=TOP_RIGHT)
            Text(self, say("label.standardized_units"), self.box.at(1, 0), style).show()

        rings = valley.rings(CONTOURS)
        self.shadow = [
            Curve(self, self._on_floor(ring), "ridge", width=2, strength=0.6, layer=Layer.CARD)
            for ring in rings
        ]
        self.shadow_trail = Curve(self, [], "step", width=4, strength=0.4, layer=Layer.CARD)
        self.bands = shade(self, valley.rings(np.linspace(1, 0, BOWL_BANDS + 1)[:-1]))
        self.contours = [
            Curve(self, ring, "loss", width=1.6, strength=0.45, layer=Layer.GRID)
            for ring in rings[:-1]
        ]
        self.contours.append(Curve(self, rings[-1], "loss", width=3.5, layer=Layer.GRID))

        start = trace.path[0]
        self.slices = [
            Curve(self, valley.slice(index, start[1 - index]), "loss", width=5) for index in (0, 1)
        ]
        self.tangents: list[Curve] = []
        self.pointers: list[Element] = []
        self.landings = np.column_stack([trace.path, trace.path_losses])
        self.drop = Curve(self, [], "ink", width=2.5, dash=4, layer=Layer.GHOST)
        self.trail = Curve(self, [], "step", width=6, layer=Layer.LINE).show()
        self.exit = Arrow(self, [], "step", width=9).show()
        self.ball = Dots(self, [], "loss", radius=14)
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

    def sweep_out(self) -> Motion:
        """The parabola for each slope in turn, and then the surface that they make."""
        slopes = self.valley.rim[:, 1]
        held = np.linspace(slopes.min(), slopes.max(), SLICES + 2)[1:-1]
        held = held[np.argsort(np.abs(held - self.trace.path[0, 1]))]
        ribs = [Curve(self, self.valley.slice(0, slope), "loss", width=2.5) for slope in held]
        self.ribs = ribs
        return staggered(*(rib.grow(0.5) for rib in ribs), lag=0.13)

    def fill(self) -> Motion:
        """From the bottom up, as if it were being poured."""

        def update(share: float) -> None:
            for number, band in enumerate(reversed(self.bands)):
                band.show(number < share * len(self.bands))
            for reach, contour in zip(CONTOURS, self.contours, strict=True):
                contour.show(reach <= share)

        settle = [mark.appear() for mark in (*self.shadow, self.shadow_trail, self.drop)]
        clear = [mark.vanish(0.6) for mark in (*self.ribs, self.slices[0])]
        return in_turn(Motion(update, 1.4), together(*settle, *clear))

    def roll_to(self, params: ArrayLike, seconds: float = 1.0) -> Motion:
        def put(at: Array) -> None:
            self.put_ball(self.valley.lifted(at))

        return easing(lambda: self.ball.points[0, :2], np.asarray(params, float), put, seconds)

    def tour(self) -> list[Array]:
        """Two other lines to visit, a bad one and a better one, and the way back."""
        bad, better = self.valley.rings([0.95, 0.3])[..., :2]
        return [bad[len(bad) // 5], better[0], self.trace.path[0]]

    def show_tangent(self, index: int) -> Motion:
        """The slice along one parameter, and its tangent at the start."""
        run = np.zeros(3)
        run[[index, 2]] = 1, self.trace.steps[0].gradient[index]
        run *= 0.26 / np.linalg.norm(run / (self.high - self.low))
        ends = [self._cut(self.landings[0], self.landings[0] + side * run) for side in (-1, 1)]
        self.tangents.append(Curve(self, ends, "gradient", width=7, layer=Layer.LINE))
        # The bowl and the earlier slice step back, so that this one stands out.
        earlier = [mark.ghost() for mark in (*self.slices[:index], *self.tangents[:index])]
        faint = together(*earlier, *(ring.fade_to(0.35) for ring in self.contours))
        return in_turn(faint, self.slices[index].grow(1.2), self.tangents[-1].grow())

    def show_downhill(self, step: Step) -> Motion:
        """Two arrows on the floor: the gradient, and the way against it."""
        tail, uphill = self._on_floor(self.landings[0]), np.append(step.gradient, 0)
        size = np.linalg.norm(uphill / (self.high - self.low))
        motions = [together(*(tangent.appear() for tangent in self.tangents))]
        for role, sign in (("gradient", 1), ("step", -1)) if size else ():
            tip = self._cut(tail, tail + sign * uphill * 0.22 / size)
            side = (0, 1) if role == "gradient" else (1, 0)
            arrow = Arrow(self, [tail, tip], role, width=9)
            name = Tag(self, self.say(f"tag.{role}"), tip, role, side=side, size=Size.LABEL)
            self.pointers += [arrow, name]
            motions.append(in_turn(arrow.grow(), name.appear()))
        return in_turn(*motions)

    def clear_slices(self) -> Motion:
        leaving = [mark.vanish() for mark in (*self.slices, *self.tangents, *self.pointers)]
        return together(*leaving, *(ring.appear() for ring in self.contours))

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

    def look_down(self) -> Motion:
        fading = [mark.vanish() for mark in (*self.shadow, self.shadow_trail, self.drop)]
        return together(self.turn_to(ABOVE, 3), *fading)
