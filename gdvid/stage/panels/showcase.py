"""The opening pictures: a line, a squiggle and a cloud, each beside its falling loss."""

from typing import Any

import numpy as np

from gdmath import Embedding, Fit, Trace
from gdvid.stage.element import Slot
from gdvid.stage.marks import Curve, Segments
from gdvid.stage.motion import Motion, in_turn, staggered, together
from gdvid.stage.panels import needs
from gdvid.stage.panels.falling_loss import FallingLoss
from gdvid.stage.panels.fit_plot import FitPlot
from gdvid.stage.panels.point_cloud import SHADES, PointCloud
from gdvid.stage.panels.squiggle import SquigglePlot
from gdvid.stage.stepping import along, whole_run
from gdvid.stage.tags import Tag
from gdvid.stage.text import Size

GHOSTS = 7


class CloudView(PointCloud):
    """An embedding whose dots trail their last step."""

    def __init__(self, slot: Slot, trace: Trace[Embedding]) -> None:
        needs.EMBEDDING.check(self, trace)
        box = slot.box
        radius = min(box.width, box.height) / 70
        super().__init__(slot, box, [radius] * len(SHADES), 0.07 * box.height)
        self.frames = self.framed(trace.problem.positions(trace.path))
        self.members = [trace.problem.data.y == label for label in range(len(SHADES))]
        self.tails = [
            Segments(self, [], role, width=radius, strength=0.2).show() for role in SHADES
        ]
        self.follow(0)

    def show_all(self) -> Motion:
        return in_turn(self.appear(), staggered(*(dots.pop(0.7) for dots in self.dots)))

    def follow(self, taken: float) -> None:
        moves = np.stack([along(self.frames, max(taken - 1, 0)), along(self.frames, taken)], 1)
        for dots, tails, members in zip(self.dots, self.tails, self.members, strict=True):
            dots.set(moves[members, 1])
            tails.set(moves[members] if taken else [])


class Exhibit:
    """A picture of a run and the plot of its loss, which move as one."""

    def __init__(
        self,
        view: type[FitPlot | SquigglePlot | CloudView],
        trace: Trace[Any],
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

    def show_all(self) -> Motion:
        return together(self.picture.show_all(), self.loss.appear())

    def settle(self, seconds: float = 4.5) -> Motion:
        followers = self.picture.follow, self.loss.follow, self._leave_ghosts
        return whole_run(self.trace, *followers, seconds=seconds)

    def _leave_ghosts(self, taken: float) -> None:
        for step, ghost in enumerate(self.ghosts):
            ghost.show(taken > step)


def _ghosts(plot: FitPlot | SquigglePlot) -> list[Curve]:
    """Faint copies of the first guesses."""
    guesses = plot.trace.path[:GHOSTS]
    return [Curve(plot, plot.curve_at(each), "model", width=3, strength=0.22) for each in guesses]


class ExampleSquiggle(FitPlot):
    """The built-in logistic example, whose points are named as synthetic."""

    def __init__(self, slot: Slot, trace: Trace[Fit]) -> None:
        super().__init__(slot, trace)
        corner = self.x.low, self.y.low + 0.75 * self.y.span
        words = self.say("label.synthetic")
        self.source = Tag(self, words, corner, "muted", size=Size.SMALLEST)

    def show_all(self) -> Motion:
        return in_turn(self.show_data(), self.show_line(), self.source.appear(0.2))

    def settle(self, seconds: float = 3) -> Motion:
        return whole_run(self.trace, self.follow, seconds=seconds)
