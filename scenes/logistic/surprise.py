"""What a dot costs: minus the log of the chance that its true class was given."""

import numpy as np

from gdmath import Vector
from gdvid.numbers import Number, show
from gdvid.stage.axes import Axis
from gdvid.stage.drawing.geometry import Array
from gdvid.stage.drawing.shape import Layer
from gdvid.stage.element import Slot
from gdvid.stage.marks import Arrow, Curve, Dots
from gdvid.stage.motion import Motion, in_turn, together
from gdvid.stage.panels.names import coloured
from gdvid.stage.plot import Plot
from gdvid.stage.questions import Spots
from gdvid.stage.stepping import along
from gdvid.stage.tags import ABOVE, AFTER, Tag

from .squiggle import SquigglePlot

COST_RANGE = 3, 12
HALVINGS = 3


class SurprisePlot(Plot):
    def __init__(self, slot: Slot, squiggle: SquigglePlot) -> None:
        self.squiggle, self.trace, say = squiggle, squiggle.trace, slot.parent.stage.say
        self.first = self._points(self.trace.path[0])
        order = np.argsort(self.first[:, 1])
        self.best_row, self.middle_row, self.worst_row = order[[0, len(order) // 3, -1]].tolist()
        top = float(np.clip(1.3 * self.first[:, 1].max(), *COST_RANGE))
        x = Axis(-0.03, 1.03, say("logistic.label.own_probability"))
        super().__init__(
            slot, x, Axis(-0.04 * top, top, coloured(say("logistic.label.cost_axis"), "loss"))
        )

        costs = np.linspace(0, top, 120)
        self.curve = Curve(self, np.column_stack([np.exp(-costs), costs]), "loss")
        self.dots = Dots(self, self.first, "data", radius=squiggle.radius)
        self.mean = Curve(self, [], "loss", width=3, dash=10, layer=Layer.GHOST)
        self.follow(0)

    def _points(self, params: Vector) -> Array:
        squiggle = self.squiggle
        costs = squiggle.fit.loss.values(squiggle.design @ params, squiggle.sample.y)
        return np.column_stack([np.exp(-costs), costs])

    def percent(self, row: int) -> Number:
        """With digits enough that a near certainty does not read as 100."""
        tries = [Number(100 * float(self.first[row, 0]), digits) for digits in range(2, 8)]
        return next((each for each in tries if each.shown < 100), tries[0])

    @property
    def costs_differ(self) -> bool:
        least, middle, most = self.first[[self.best_row, self.middle_row, self.worst_row], 1]
        return bool(most > 1.3 * middle and middle > least)

    def suspects(self) -> Spots:
        """Three dots of the squiggle's plot, each lettered just outside its class."""
        points = self.squiggle.dots.points[[self.worst_row, self.middle_row, self.best_row]]
        return Spots(self.squiggle, points + np.outer(points[:, 1] - 0.5, (0, 0.3)), 0)

    def mark(self, row: int) -> Motion:
        """Where that dot stands on the curve."""
        point = self.first[row]
        dot = Dots(self, [point], "data", radius=13)
        tag = Tag(
            self, self.say("logistic.label.dot", percent=self.percent(row), cost=point[1]), point
        )
        self.words_on_it.append(dot)
        return in_turn(dot.pop(), tag.appear(0.3))

    def draw_a_square(self) -> Motion:
        """What a squared residual would charge."""
        chances = np.linspace(1, 0, 40)
        curve = Curve(self, np.column_stack([chances, (1 - chances) ** 2]), "muted", dash=14)
        self.words_on_it.append(curve)
        tag = Tag(self, self.say("logistic.label.square"), (0.1, 0.81), "muted", side=ABOVE)
        return in_turn(curve.grow(1.2), tag.appear(0.3))

    def climb_by_halves(self) -> Motion:
        """Stairs, each of which halves the chance."""
        motions = [self.clear_words()]
        for halvings in range(HALVINGS):
            chance, cost = 0.5**halvings, halvings * np.log(2)
            corner, top = (chance / 2, cost), (chance / 2, cost + np.log(2))
            tread = Curve(self, [(chance, cost), corner], "model", width=4, dash=8)
            riser = Arrow(self, [corner, top], "loss")
            tag = Tag(self, f"+{show(np.log(2))}", np.add(top, corner) / 2, "loss", side=AFTER)
            self.words_on_it += [tread, riser]
            motions += [tread.grow(0.35), riser.grow(0.35), tag.appear(0.15)]
        return in_turn(*motions)

    def name_the_curve(self) -> Motion:
        return Tag(self, self.say("logistic.label.log"), (0.1, -np.log(0.1)), "loss").appear()

    def show_everyone(self) -> Motion:
        level = self.trace.steps[0].loss
        tag = Tag(
            self, self.say("logistic.label.mean", value=level), (0.7, level), "loss", side=ABOVE
        )
        opening = together(
            self.clear_words(),
            self.dots.pop(0.9),
            self.squiggle.ring.vanish(),
            self.squiggle.clear_words(),
        )
        return in_turn(opening, self.mean.grow(), tag.appear(0.3))

    def follow(self, taken: float) -> None:
        self.dots.set(self._points(along(self.trace.path, taken)))
        self.mean.set(self.level_at(float(along(self.trace.path_losses, taken))))
