"""A big table, and the few rows of it that a step looks at."""

import numpy as np

from gdmath import THREE_POINTS, Indices, LineFit, Trace
from gdvid.stage.drawing.shape import Layer
from gdvid.stage.element import Slot
from gdvid.stage.marks import Arrows, Dots, Segments
from gdvid.stage.motion import Motion, at_once, in_turn, staggered, steady, together
from gdvid.stage.panels.fit_plot import MOST_RESIDUALS, FitPlot, points_of
from gdvid.stage.stepping import step_at
from gdvid.stage.tags import corner_label

# Later steps pass too quickly for their batches to be anything but flicker.
SHOWN_BATCHES = 20
SCAN_WIDTH = 0.05


class BatchPlot(FitPlot):
    dimmed = 0.85

    def __init__(self, slot: Slot, trace: Trace[LineFit]) -> None:
        super().__init__(slot, trace)
        self.scan = Segments(self, [], "loss", width=3, layer=Layer.GHOST)
        self.pulls = Arrows(self, [], "loss", width=4.5)
        self.members = Dots(self, [], "data", radius=max(self.radius, 8))
        self.batch = np.empty((0, 2))
        by_x = self.points[np.argsort(self.points[:, 0])]
        some = by_x[np.linspace(0, len(by_x) - 1, 5).astype(int)[1:-1]]
        self.handful = Dots(
            self, points_of(THREE_POINTS) if self.data.synthetic else some, "data", radius=14
        )

    def multiply(self) -> Motion:
        waves = staggered(*(wave.appear(0.6) for wave in self.waves), lag=0.3)
        return together(waves, self.handful.vanish(1), self.note.appear())

    def visit_all(self) -> Motion:
        """A band of residuals crosses the whole table, and is counted."""
        shares, count = self.x.share(self.points[:, 0]), corner_label(self, "", "loss")
        stems = self.residuals_at(self.params, self.points)
        self.words_on_it.append(count)

        def update(share: float) -> None:
            near = np.abs(shares - share) < SCAN_WIDTH * (4 if self.few else 1)
            self.scan.set(stems[near][:MOST_RESIDUALS] if 0 < share < 1 else []).show(0.7)
            seen = round((shares <= share).mean() * self.data.rows)
            count.set(self.say("sgd.label.measured", count=seen)).show()

        return Motion(update, 2.2, steady)

    def take(self, batch: Indices | None) -> None:
        assert batch is not None
        rows = batch[:MOST_RESIDUALS]
        self.batch = np.column_stack([self.data.x[rows, 0], self.data.y[rows]])
        self.members.set(self.batch)
        self.pulls.set(self.residuals_at(self.params, self.batch))

    def pick(self, batch: Indices | None) -> Motion:
        dim = together(
            *(wave.fade_to(0.3, 0.3) for wave in self.waves), self.put_back(), self.clear_words()
        )
        return in_turn(dim, at_once(lambda: self.take(batch)), self.members.pop(0.5))

    def pull(self) -> Motion:
        return self.pulls.grow(0.7)

    def put_back(self) -> Motion:
        return together(self.members.vanish(), self.pulls.vanish())

    def follow(self, taken: float) -> None:
        super().follow(taken)
        self.pulls.set(self.residuals_at(self.params, self.batch))

    def follow_batches(self, taken: float) -> None:
        super().follow(taken)
        opacity = float(np.clip((SHOWN_BATCHES - taken) / 4, 0, 1))
        if opacity:
            self.take(step_at(self.trace, taken).batch)
        self.members.show(opacity)
        self.pulls.show(opacity)

    def restore(self) -> Motion:
        return together(self.put_back(), *(wave.appear() for wave in self.waves))
