"""A jumble of points that sort themselves into groups."""

import numpy as np

from gdmath import Embedding, Trace
from gdvid.stage.element import Slot
from gdvid.stage.marks import Segments
from gdvid.stage.motion import Motion, in_turn, staggered
from gdvid.stage.stepping import along

from .point_cloud import SHADES, PointCloud


class CloudView(PointCloud):
    """An embedding whose dots trail their last step."""

    def __init__(self, slot: Slot, trace: Trace[Embedding]) -> None:
        box = slot.box
        radius = min(box.width, box.height) / 55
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
