"""Logistic regression: the squiggle among its two classes, and what each point costs."""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from gdmath import LogisticFit, Outcome, Trace, Vector
from gdmath.losses import sigmoid
from gdvid.numbers import MOST_DIGITS, USUAL_DIGITS, Number, show
from gdvid.script.vocabulary import short_name
from gdvid.stage.axes import Axis
from gdvid.stage.drawing.geometry import Array
from gdvid.stage.drawing.shape import Layer
from gdvid.stage.element import Element, Slot
from gdvid.stage.marks import Curve, Dots, Segments
from gdvid.stage.motion import Motion, at_once, in_turn, together
from gdvid.stage.panels import needs
from gdvid.stage.panels.fit_plot import dot_radius, draw_best
from gdvid.stage.panels.names import sample_note
from gdvid.stage.plot import Plot
from gdvid.stage.stepping import along
from gdvid.stage.tags import Plated, corner_label
from gdvid.stage.text import LEFT, Size, Style

MOST_DOTS = 150
# Room above 1 and below 0, for the names of the classes.
MARGIN = 0.19
COST_RANGE = 3, 12


class DotFacts(NamedTuple):
    is_one: bool


class SquigglePlot(Plot):
    """Probability against x. With several columns it is against the score, and the dots move."""

    def __init__(self, slot: Slot, trace: Trace[LogisticFit]) -> None:
        needs.TWO_CLASSES.check(self, trace)
        self.trace, self.fit, say = trace, trace.problem, slot.parent.stage.say
        data = self.fit.data
        self.sample = data.sample(MOST_DOTS)
        self.design = self.fit.design(self.sample.x)
        self.zero, self.one = map(short_name, data.classes or ("0", "1"))
        plain = "digits" if (self.zero, self.one) == ("0", "1") else "table"
        self.source = "synthetic" if data.synthetic else plain
        self.by_score = data.x.shape[1] > 1
        if self.by_score:
            ends = trace.path[[0] if trace.outcome is Outcome.DIVERGED else [0, -1]]
            x = Axis.over(np.append(ends @ self.design.T, [-4, 4]), say("logistic.label.score"))
        else:
            x = Axis.over(self.sample.x[:, 0], data.x_names[0], dates=data.x_is_date)
        # A ring round the leftmost dot must stay clear of the tick labels.
        x = replace(x, low=x.low - 0.03 * x.span)
        y = Axis(-MARGIN, 1 + MARGIN, say("label.probability", one=self.one))
        super().__init__(slot, x, y)
        self.y_name = self.rulers.y_name

        self.xs = x.samples(160)
        few = self.sample.rows <= 60
        self.radius = dot_radius(self.sample.rows)
        self.dots = Dots(self, [], "data", radius=self.radius, strength=1 if few else 0.6)
        self.stems = Segments(
            self, [], "loss", width=2, strength=0.5 if few else 0.3, layer=Layer.GHOST
        )
        self.line = Curve(self, [], "model", width=7, layer=Layer.LINE)
        self.ring = Dots(self, [], "ink", radius=self.radius + 7, ring=True)
        self.names = self._class_names()
        self.follow(0)

    def _class_names(self) -> Element:
        names = Element(self)
        for name, height in ((self.one, 1 + 0.65 * MARGIN), (self.zero, -0.55 * MARGIN)):
            level = float(self.to_screen(np.array([self.x.low, height]))[1])
            style = Style("data", Size.LABEL, True, LEFT, 0.3 * self.area.width, shorten=True)
            Plated(names, name, (self.area.left + 18, level), style).show(self.source != "digits")
        sample_note(names, self.fit.data, self.sample.rows).show()
        return names

    def _scores_across(self, params: Vector) -> Array:
        return self.xs if self.by_score else self.fit.design(self.xs[:, None]) @ params

    def curve_at(self, params: Vector) -> Array:
        return np.column_stack([self.xs, sigmoid(self._scores_across(params))])

    def follow(self, taken: float) -> None:
        self.params = along(self.trace.path, taken)
        scores = self.design @ self.params
        across = scores if self.by_score else self.sample.x[:, 0]
        self.dots.set(np.column_stack([across, self.sample.y]))
        self.stems.set(np.stack([np.column_stack([across, sigmoid(scores)]), self.dots.points], 1))
        self.line.set(self.curve_at(self.params))

    def show_data(self) -> Motion:
        return in_turn(self.appear(), together(self.dots.pop(0.8), self.names.appear()))

    def show_answers(self) -> Motion:
        """The data alone. Heights are not probabilities until the line is bent."""
        self.y_name.set(self.say("logistic.label.answer"))
        return self.show_data()

    def show_all(self) -> Motion:
        return in_turn(self.show_data(), together(self.line.grow(0.9), self.stems.grow()))

    def fade_in(self) -> Motion:
        """The whole picture at once, for a viewer who has seen it drawn."""
        for part in (self.dots, self.names, self.line, self.stems):
            part.show()
        return self.appear()

    def show_score(self) -> Motion:
        """The straight line that the squiggle is bent from."""
        self.line.set(np.column_stack([self.xs, self._scores_across(self.params)]))
        name = self.y_name.change(self.say("logistic.label.answer_and_score"))
        return together(name, self.line.grow(1.4))

    def bend(self) -> Motion:
        named = together(self.y_name.change(self.y.name), self.stems.grow())
        return in_turn(self.line.glide(self.curve_at(self.params), 2.5), named)

    def dot(self, row: int) -> DotFacts:
        return DotFacts(is_one=bool(self.sample.y[row]))

    def pick(self, row: int) -> Motion:
        place = at_once(lambda: self.ring.set(self.dots.points[[row]]))
        return in_turn(self.ring.vanish(0.2), place, self.ring.pop())

    def conclude(self) -> Motion:
        """Where the run fell short of a best squiggle that can be drawn, draw that too."""
        best = self.fit.optimum
        if best is None or self.by_score or self.trace.outcome is Outcome.CONVERGED:
            return together()
        curve = self.curve_at(best)
        return draw_best(self, curve, curve[len(curve) // 2])


class CostPlot(Plot):
    """−ln(p), with a dot for each point at the probability that its own class is given."""

    def __init__(self, slot: Slot, squiggle: SquigglePlot) -> None:
        self.squiggle, self.trace, say = squiggle, squiggle.trace, slot.parent.stage.say
        self.first = self._points(self.trace.path[0])
        order = np.argsort(self.first[:, 1])
        self.best_row, self.worst_row = int(order[0]), int(order[-1])
        top = float(np.clip(1.25 * self.first[:, 1].max(), *COST_RANGE))
        x = Axis(-0.03, 1.03, say("logistic.label.own_probability"))
        super().__init__(slot, x, Axis(-0.04 * top, top, say("logistic.label.cost_axis")))

        costs = np.linspace(top, 0, 120)
        self.curve = Curve(self, np.column_stack([np.exp(-costs), costs]), "loss")
        self.dots = Dots(self, self.first, "data", radius=squiggle.radius)
        self.ball = Dots(self, [], "data", radius=12)
        self.ring = Dots(self, [], "ink", radius=19, ring=True)
        self.mean = Curve(self, [], "loss", width=3, dash=10, layer=Layer.GHOST)
        self.value = corner_label(self, "", "loss")
        self.follow(0)

    def _points(self, params: Vector) -> Array:
        squiggle = self.squiggle
        costs = squiggle.fit.loss.values(squiggle.design @ params, squiggle.sample.y)
        return np.column_stack([np.exp(-costs), costs])

    @property
    def falls(self) -> bool:
        """The log loss ends visibly lower, and is never again as high as at first."""
        losses = self.trace.path_losses
        return bool(losses[-1] < 0.95 * losses[1] and losses.argmax() == 0)

    def numbers(self, row: int) -> tuple[str, str]:
        """The probability has digits enough that minus its logarithm rounds to the cost shown."""
        probability, cost = map(float, self.first[row])
        tries = (Number(probability, digits) for digits in range(USUAL_DIGITS, MOST_DIGITS))
        enough = (p for p in tries if p.shown and show(-math.log(p.shown)) == show(cost))
        return str(next(enough, Number(probability))), show(cost)

    def percent(self, row: int) -> Number:
        """With digits enough that a near certainty does not read as 100."""
        tries = [Number(100 * float(self.first[row, 0]), digits) for digits in range(2, 8)]
        return next((each for each in tries if each.shown < 100), tries[0])

    def show_curve(self) -> Motion:
        return together(self.appear(), self.curve.grow(1.2))

    def visit(self, row: int, after: int | None = None) -> Motion:
        """The ball comes to that point's place, along the curve from the place of `after`."""
        start, end = self.first[row if after is None else after, 0], self.first[row, 0]

        def update(share: float) -> None:
            probability = max(start + share * (end - start), 1e-300)
            for mark in (self.ball, self.ring):
                mark.set([(probability, -np.log(probability))]).show()

        return Motion(update, 0.4 if after is None else 2.2)

    def show_everyone(self) -> Motion:
        rings = self.ball.vanish(), self.ring.vanish(), self.squiggle.ring.vanish()
        average = together(self.mean.grow(1), self.value.appear())
        return in_turn(together(self.dots.pop(0.9), *rings), average)

    def follow(self, taken: float) -> None:
        self.dots.set(self._points(along(self.trace.path, taken)))
        level = float(along(self.trace.path_losses, taken))
        self.mean.set(self.level_at(level))
        self.value.set(self.say("logistic.label.mean", value=self.trace.path_losses[int(taken)]))
