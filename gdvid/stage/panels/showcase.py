"""The opening pictures: a line, a squiggle and a cloud, each beside its falling loss."""

import numpy as np

from gdmath import Embedding, Fit, Trace
from gdvid.stage.element import Slot
from gdvid.stage.geometry import Array
from gdvid.stage.layouts import ONE, Cell, Layout, across, down
from gdvid.stage.marks import Curve, Dots, Segments
from gdvid.stage.motion import Motion, in_turn, staggered, together
from gdvid.stage.outlines import rounded_outline
from gdvid.stage.panels.falling_loss import FallingLoss
from gdvid.stage.panels.fit_plot import FitPlot
from gdvid.stage.panels.squiggle import SquigglePlot
from gdvid.stage.plot import Space
from gdvid.stage.shape import Layer
from gdvid.stage.stepping import along, stepping

PICTURE_AND_LOSS = Layout(across(Cell(2), ONE), down(Cell(2), ONE))
THREE_WITH_LOSSES = Layout(across(*[down(Cell(1.8), ONE)] * 3), down(*[across(Cell(1.4), ONE)] * 3))
CLUSTER_ROLES = "data", "gradient", "step"
GHOSTS = 7


class CloudView(Space):
    """An embedding, on equal scales and with no axes. The view widens as the points spread."""

    def __init__(self, slot: Slot, trace: Trace) -> None:
        super().__init__(slot)
        assert isinstance(trace.problem, Embedding)
        self.area = self.box
        self.shape(Layer.CARD, fill="card").draw(rounded_outline(self.box, 16))
        positions = trace.problem.positions(trace.path)
        low, high = positions.min(axis=1, keepdims=True), positions.max(axis=1, keepdims=True)
        room = self.box.padded(-0.07 * self.box.height)
        scales = ((room.width, room.height) / (high - low)).min(axis=2, keepdims=True)
        self.frames = (positions - (low + high) / 2) * scales
        self.members = [trace.problem.data.y == label for label in range(len(CLUSTER_ROLES))]
        radius = min(self.box.width, self.box.height) / 70
        self.clusters = [Dots(self, [], role, radius=radius) for role in CLUSTER_ROLES]
        self.tails = [
            Segments(self, [], role, width=radius, strength=0.2).show() for role in CLUSTER_ROLES
        ]
        self.follow(0)

    def to_screen(self, points: Array) -> Array:
        return points + np.array(self.box.centre)

    def show_all(self) -> Motion:
        return in_turn(self.appear(), staggered(*(dots.pop(0.7) for dots in self.clusters)))

    def follow(self, taken: float) -> None:
        moves = np.stack([along(self.frames, max(taken - 1, 0)), along(self.frames, taken)], 1)
        for dots, tails, members in zip(self.clusters, self.tails, self.members, strict=True):
            dots.set(moves[members, 1])
            tails.set(moves[members] if taken else [])


class Exhibit:
    """A picture of a run and the plot of its loss, which move as one."""

    def __init__(
        self,
        view: type[FitPlot | SquigglePlot | CloudView],
        trace: Trace,
        main: Slot,
        side: Slot,
        *,
        small: bool = False,
    ) -> None:
        say = main.parent.stage.say
        names = say("intro.label.steps"), say("intro.label.loss" + "_short" * small)
        self.trace, self.picture = trace, view(main, trace)
        self.loss = FallingLoss(side, trace, names, percent=True)
        self.ghosts = [] if isinstance(self.picture, CloudView) else _ghosts(self.picture)
        self.is_synthetic = isinstance(trace.problem, Fit) and trace.problem.data.synthetic

    def show_all(self) -> Motion:
        return together(self.picture.show_all(), self.loss.appear())

    def settle(self, seconds: float = 5) -> Motion:
        followers = self.picture.follow, self.loss.follow, self._leave_ghosts
        return stepping(0, len(self.trace.steps), *followers, seconds=seconds)

    def _leave_ghosts(self, taken: float) -> None:
        for step, ghost in enumerate(self.ghosts):
            ghost.show(taken > step)


def _ghosts(plot: FitPlot | SquigglePlot) -> list[Curve]:
    """Faint copies of the first guesses."""
    guesses = plot.trace.path[:GHOSTS]
    return [Curve(plot, plot.curve_at(each), "model", width=3, strength=0.22) for each in guesses]
