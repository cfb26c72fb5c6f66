"""What lies on the ground, and is hidden where the ground stands before it."""

import numpy as np
from numpy.typing import ArrayLike

from gdmath import Trace
from gdvid.stage.balls import TheBall
from gdvid.stage.drawing.geometry import Array, first_part
from gdvid.stage.drawing.outlines import NOTHING, Discs, Lines, Outline
from gdvid.stage.drawing.shape import Layer
from gdvid.stage.ground.view import Ground
from gdvid.stage.marks import Arrow, Curve, Dots
from gdvid.stage.motion import Motion, together
from gdvid.stage.stepping import along, trail
from gdvid.stage.tags import Plated
from gdvid.stage.text import Size, Style

# A step leaves a mark if it crosses this share of the window, and is among the first so many.
SHORTEST_STRIDE, FOOTPRINTS = 0.014, 150


class Draped(Curve):
    """A line of (n, 2) parameters that follows the ground, with an edge of paper."""

    def __init__(self, ground: Ground, points: ArrayLike, role: str, *, width: float = 6) -> None:
        self.ground = ground
        super().__init__(ground, points, role, width=width, layer=Layer.LINE)
        self.edge = self.shape(Layer.GHOST, stroke="paper", width=width + 4, strength=0.85)

    def outline(self, screen: Array) -> Outline:
        return Lines(
            first_part(self.ground.sight.seen(self.ground.draped(self.points)), self.grown)
        )

    def refresh(self) -> None:
        super().refresh()
        self.edge.draw(self.figure.outline or NOTHING)


class Pebbles(Dots):
    """Dots at (n, 2) parameters. One that goes behind a ridge dwindles away."""

    space: Ground

    def outline(self, screen: Array) -> Outline:
        ground = self.space
        margins = ground.sight.margins(ground.terrain.lifted(ground.shares(self.points)))
        radii = np.minimum(self.radius + 2 * margins, self.radius) * self.grown
        return Discs(screen[radii > 1], radii[radii > 1])


class Boulder(Pebbles, TheBall):
    """The ball, on the ground."""


class Roller:
    """A run on the ground: its path so far, and a ball. It ends in an arrow at the edge."""

    def __init__(self, ground: Ground, run: Trace, role: str = "step", width: float = 6) -> None:
        self.ground, self.run = ground, run
        self.line = Draped(ground, [], role, width=width).show()
        self.exit = Arrow(ground, [], role, width=10).show()
        self.footprints = Pebbles(
            ground, np.empty((0, 2)), role, radius=6.5, layer=Layer.LINE
        ).show()
        strides = np.diff(ground.shares(run.path[: FOOTPRINTS + 1]).clip(0, 1), axis=0)
        self.marked = np.flatnonzero(np.hypot(*strides.T) > SHORTEST_STRIDE)
        self.ball = Boulder(ground, run.path[:1], "loss" if role == "step" else role)

    def follow(self, taken: float, tail: int = 0) -> None:
        """With a `tail`, only so many of the last steps stay drawn."""
        taken = min(taken, len(self.run.steps))
        first = max(int(taken) - tail, 0) if tail else 0
        ground, path = (
            self.ground,
            trail(self.run.path[first : int(taken) + 2] if tail else self.run.path, taken - first),
        )
        self.line.set(path)
        self.footprints.set(
            self.run.path[self.marked[(first <= self.marked) & (self.marked <= taken)]]
        )
        self.ball.set(path[-1:])
        way_out = np.empty((0, 2))
        if not ground.holds(path[-1]) and len(shown := ground.draped(path)) > 1:
            last = shown[~np.isnan(shown[:, 0])][-12:]
            if (ground.sight.margins(last) > 0).all():
                way_out = ground.low[:2] + last[[0, -1], :2] * (ground.high - ground.low)[:2]
        self.exit.set(way_out)

    def fade_to(self, opacity: float) -> Motion:
        return together(
            *(mark.fade_to(opacity) for mark in (self.line, self.footprints, self.exit, self.ball))
        )


class LossReading(Plated):
    """The loss under a ball, written over it."""

    def __init__(self, ground: Ground, run: Trace) -> None:
        super().__init__(ground, "", (0, 0), Style("loss", Size.BODY, True))
        self.ground, self.run = ground, run
        ground.words_on_it.append(self)

    def read(self, place: Array, loss: float) -> None:
        width = self.set(self.stage.say("tag.loss", value=loss)).box.width
        room = self.ground.area.padded(-width / 2 - 14, -30)
        self.set(at=tuple(np.clip(self.ground.to_screen(place) - (0, 56), room[:2], room[2:])))
        self.show(self.ground.holds(place) and bool(np.isfinite(loss)))

    def follow(self, taken: float) -> None:
        self.read(along(self.run.path, taken), float(self.run.path_losses[int(taken)]))
