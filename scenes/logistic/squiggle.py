"""Two classes at heights 0 and 1, and the squiggle that gives each dot its chance."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from gdmath import LogisticFit, Outcome, Trace, Vector
from gdmath.losses import sigmoid
from gdvid.numbers import Number, resolving
from gdvid.script.vocabulary import short_name
from gdvid.stage.axes import Axis, Ticks
from gdvid.stage.drawing.geometry import Array
from gdvid.stage.drawing.shape import Layer
from gdvid.stage.element import Slot
from gdvid.stage.marks import Areas, Curve, Dots
from gdvid.stage.motion import Motion, at_once, easing, in_turn, together
from gdvid.stage.panels.fit_plot import dot_radius, draw_best
from gdvid.stage.panels.names import sample_note
from gdvid.stage.plot import Plot
from gdvid.stage.stepping import along
from gdvid.stage.tags import ABOVE, AFTER, BEFORE, BELOW, Tag

MOST_DOTS = 150
# Room above 1 and below 0, where a straight line goes and no chance can.
MARGIN = 0.3
# From a bar's middle line to its corners, as shares of the x axis.
BAR = 0.012 * np.array([(-1, 0), (-1, 0), (1, 0), (1, 0)])


class DotFacts(NamedTuple):
    is_one: bool


class ChanceAxis(Axis):
    def ticks(self, most: int) -> Ticks:
        return [(0, "0"), (0.5, "0.5"), (1, "1")]


def class_names(fit: LogisticFit) -> dict[str, str]:
    zero, one = map(short_name, fit.data.classes or ("0", "1"))
    return {"zero": zero, "one": one}


class SquigglePlot(Plot):
    """Against x. With several columns it is against the score, and the dots move."""

    def __init__(self, slot: Slot, trace: Trace[LogisticFit]) -> None:
        self.trace, self.fit, say = trace, trace.problem, slot.parent.stage.say
        data, self.names = self.fit.data, class_names(trace.problem)
        self.sample = data.sample(MOST_DOTS)
        self.design = self.fit.design(self.sample.x)
        # The least-squares line through the 0s and 1s, as the squiggle with its middle and slope.
        straight = np.linalg.lstsq(self.design, self.sample.y - 0.5)[0]
        self.bent = 4 * straight
        self.by_score = data.x.shape[1] > 1
        if self.by_score:
            ends = [
                self.bent,
                *trace.path[[0] if trace.outcome is not Outcome.CONVERGED else [0, -1]],
            ]
            x = Axis.over(
                np.append(np.array(ends) @ self.design.T, [-4, 4]), say("logistic.label.score")
            )
        else:
            x = Axis.over(self.sample.x[:, 0], data.x_names[0], 0.12, dates=data.x_is_date)
        # A ring round the leftmost dot must stay clear of the tick labels.
        x = replace(x, low=x.low - 0.03 * x.span)
        super().__init__(
            slot, x, ChanceAxis(-MARGIN, 1 + MARGIN, say("label.probability", **self.names))
        )

        self.xs, few = x.samples(160), self.sample.rows <= 60
        self.radius = dot_radius(self.sample.rows) + 2
        self.dots = Dots(self, [], "data", radius=self.radius, strength=1 if few else 0.6)
        self.line = Curve(self, [], "model", width=7, layer=Layer.LINE)
        self.ring = Dots(self, [], "ink", radius=19, ring=True)
        left, right = x.low, x.high
        beyond = [
            [(left, a), (right, a), (right, b), (left, b)]
            for a, b in ((1, 1 + MARGIN), (0, -MARGIN))
        ]
        self.impossible = Areas(self, beyond, "loss", strength=0.1, layer=Layer.RULING)
        sample_note(self, data, self.sample.rows).show()
        self.set_params(self.bent)

    @property
    def source(self) -> str:
        plain = "digits" if [*self.names.values()] == ["0", "1"] else "table"
        return "synthetic" if self.fit.data.synthetic else plain

    def _scores_across(self, params: Vector) -> Array:
        return self.xs if self.by_score else self.fit.design(self.xs[:, None]) @ params

    @property
    def line_strays(self) -> bool:
        """Whether the straight line is seen to leave the range of a chance."""
        return bool(np.abs(self._scores_across(self.bent)).max() > 2.2)

    def curve_at(self, params: Vector) -> Array:
        return np.column_stack([self.xs, sigmoid(self._scores_across(params))])

    def set_params(self, params: Vector) -> None:
        self.params, scores = params, self.design @ params
        across = scores if self.by_score else self.sample.x[:, 0]
        self.dots.set(np.column_stack([across, self.sample.y]))
        self.line.set(self.curve_at(params))

    def follow(self, taken: float) -> None:
        self.set_params(along(self.trace.path, taken))

    def name_the_classes(self) -> Motion:
        tags = []
        for height, name in enumerate(self.names.values()):
            across = self.dots.points[self.sample.y == height, 0]
            point = (float(np.median(across)) if len(across) else self.x.low), height
            tags.append(Tag(self, name, point, "data", side=ABOVE if height else BELOW))
        return together(*(tag.appear() for tag in tags if self.source != "digits"))

    def draw_straight(self) -> Motion:
        line = np.column_stack([self.xs, 0.5 + self._scores_across(self.bent) / 4])
        return in_turn(at_once(lambda: self.line.set(line)), self.line.grow(1.4))

    def bend(self) -> Motion:
        return in_turn(self.line.glide(self.curve_at(self.bent), 2.2), self.impossible.vanish())

    def wiggle(self, index: int) -> Motion:
        """One parameter goes up and down, and comes back."""
        swing = np.eye(len(self.bent))[index] * (2 if index == 0 else 0.9 * self.bent[index])
        return Motion(
            lambda share: self.set_params(self.bent + swing * np.sin(2 * np.pi * share)), 2.2
        )

    @property
    def even_odds(self) -> Number | None:
        """The x at which the run's last squiggle gives a half, if that is among the dots."""
        intercept, slope = self.trace.result[:2]
        x = self.sample.x[:, 0]
        if (
            self.by_score
            or self.fit.data.x_is_date
            or not slope
            or not x.min() < -intercept / slope < x.max()
        ):
            return None
        return resolving(-intercept / slope, 10 * self.x.span)

    def read_off(self, x: float) -> Motion:
        guide = Curve(
            self, [(self.x.low, 0.5), (x, 0.5), (x, self.y.low)], "model", width=3, dash=10
        )
        return in_turn(guide.grow(1.2), Dots(self, [(x, 0.5)], "model").pop())

    def spoil(self) -> Motion:
        """To the run's start."""
        moving = easing(lambda: self.params, self.trace.path[0], self.set_params, 1.6)
        return together(self.clear_words(), moving)

    def dot(self, row: int) -> DotFacts:
        return DotFacts(is_one=bool(self.sample.y[row]))

    def pick(self, row: int, percent: Number) -> Motion:
        """The squiggle parts a bar in two. The share of the dot's own class stands out."""
        across, height = self.dots.points[row]
        cut = float(sigmoid(self.design[row] @ self.params))
        side = AFTER if self.x.share(across) < 0.5 else BEFORE
        shares = {height: (percent, "model"), 1 - height: (100 - percent.shown, "muted")}
        going, motions = together(self.ring.vanish(0.1), self.clear_words()), []
        for label, (share, role) in shares.items():
            ends = np.array([(across, 1 - label), (across, cut)])
            bar = Areas(
                self,
                [ends[[0, 1, 1, 0]] + BAR * self.x.span],
                role,
                strength=0.9 if role == "model" else 0.3,
            )
            name = [*self.names.values()][int(label)]
            words = self.say("logistic.label.share", name=name, percent=str(share))
            self.words_on_it.append(bar)
            motions += [
                bar.appear(0.4),
                Tag(self, words, ends.mean(axis=0), role, side=side).appear(0.3),
            ]
        placing = at_once(lambda: self.ring.set([(across, height)]))
        return in_turn(going, placing, self.ring.pop(), *motions)

    def conclude(self) -> Motion:
        """Where the run fell short of a best squiggle that can be drawn, draw that too."""
        best = self.fit.optimum
        if best is None or self.by_score or self.trace.outcome is Outcome.CONVERGED:
            return together()
        curve = self.curve_at(best)
        return draw_best(self, curve, curve[len(curve) // 2])
