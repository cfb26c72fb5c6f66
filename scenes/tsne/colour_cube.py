"""The swatches where their three numbers put them: in a cube, which no flat page holds."""

import itertools

import numpy as np

from gdvid.stage.drawing.shape import Layer
from gdvid.stage.marks import Arrow, Segments
from gdvid.stage.motion import Motion, together
from gdvid.stage.projection import Pose, Projection
from gdvid.stage.tags import BEFORE, BELOW, Tag
from gdvid.stage.view3d import CORNERS

from .swatches import Swatches

EDGES = np.array(
    [pair for pair in itertools.combinations(CORNERS, 2) if np.ptp(pair, axis=0).sum() == 1]
)
FIRST, LAST = Pose(58, 26), Pose(22, 20)
NAMES = "red", "green", "blue"


class ColourCube:
    def __init__(self, dots: Swatches) -> None:
        self.dots = dots
        self.edges = Segments(dots, [], "muted", width=2.5, strength=0.6, layer=Layer.GHOST).show()
        self._view_from(FIRST)

    def _view_from(self, pose: Pose) -> None:
        box = self.dots.box
        side = min(box.width - 260, box.height - 60)
        room = box.padded((1.1 * side - box.width) / 2, (side - box.height) / 2)
        self.projection = Projection.fitted(pose, CORNERS, 2, room)
        self.edges.set(self.projection.to_screen(EDGES))
        self.dots.put(self.projection.to_screen(self.dots.study.embedding.data.x), 0.8)

    def turn(self) -> Motion:
        return Motion(lambda share: self._view_from(FIRST.towards(LAST, share)), 2.6)

    def name_the_edges(self) -> Motion:
        corner, *tips = self.projection.to_screen(np.vstack([np.zeros(3), np.eye(3)]))
        tags = []
        for name, tip, side in zip(NAMES, tips, (BELOW, (1, -1), BEFORE), strict=True):
            arrow = Arrow(self.dots, [corner, tip], "ink", width=5)
            words = self.dots.say(f"tsne.label.{name}")
            tags += [arrow.grow(0.5), Tag(self.dots, words, tip, side=side).appear()]
            self.dots.words_on_it.append(arrow)
        self.dots.words_on_it.append(self.edges)
        return together(*tags)
