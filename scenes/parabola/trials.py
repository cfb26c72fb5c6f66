"""The loss curve, found by trying one intercept after another."""

import numpy as np

from gdmath import Trace, Vector, round_down
from gdvid.stage.drawing.shape import Layer
from gdvid.stage.element import Slot
from gdvid.stage.marks import Dots
from gdvid.stage.motion import Motion, Update, at_once, easing, in_turn, steady, together
from gdvid.stage.panels.fit_plot import FitPlot
from gdvid.stage.panels.loss_curve import LossCurve
from gdvid.stage.panels.read_outs import LineReadOut
from gdvid.stage.stepping import along
from gdvid.stage.tags import Tag, fly
from gdvid.stage.text import Text

FINE_TRIES = 100
TRIES_FOR_TWO_PARAMETERS = FINE_TRIES**2


class TriedLine:
    """A line and its read-out, which move as one."""

    def __init__(self, fit: FitPlot, numbers: LineReadOut) -> None:
        self.fit, self.numbers = fit, numbers

    def set_params(self, params: Vector) -> None:
        self.fit.set_params(params)
        self.numbers.set_params(params)

    def set_intercept(self, intercept: float) -> None:
        self.set_params(np.array([intercept]))

    def move_to(self, params: Vector, seconds: float = 1.0) -> Motion:
        return easing(lambda: self.fit.params, params, self.set_params, seconds)

    def follow(self, taken: float) -> None:
        self.set_params(along(self.fit.trace.path, taken))


class Trials(LossCurve):
    def __init__(self, slot: Slot, trace: Trace) -> None:
        super().__init__(slot, trace)
        start, spacing = trace.path[0, 0], round_down(self.x.span / 9)
        onward = 1 if start <= self.bottom[0] else -1
        values = start + onward * spacing * np.arange(30)
        values[np.abs(values) < 1e-9 * spacing] = 0
        self.tries = self.on_curve(values[(values >= self.x.low) & (values <= self.x.high)])
        self.numbers = range(len(self.tries))
        self.dots = [Dots(self, [point], "loss", radius=12) for point in self.tries]
        self.fine = Dots(self, [], "loss", radius=5, layer=Layer.LINE).show()
        self.fine_tries = self.on_curve(self.x.samples(FINE_TRIES))

    def params(self, number: int) -> np.ndarray:
        return self.tries[number, :1]

    def land(self, number: int, source: Text) -> Motion:
        """The loss flies across, and becomes a point above its intercept."""
        point = self.tries[number]
        rise = at_once(lambda: self.drop.set([(point[0], self.y.low), point]))
        flight = fly(source, tuple(self.to_screen(point)), 1.1)
        return in_turn(rise, together(self.drop.grow(), flight), self.dots[number].pop())

    def tag_bottom(self) -> Tag:
        return Tag(self, self.say("tag.lowest"), self.bottom, side=(0, -1))

    def try_everything(self, *followers: Update) -> Motion:
        """Each follower is told the intercept being tried."""

        def update(share: float) -> None:
            tried = self.fine_tries[: max(round(share * FINE_TRIES), 1)]
            self.fine.set(tried)
            for follower in followers:
                follower(tried[-1, 0])

        clear = together(*(dot.vanish() for dot in self.dots), self.curve.ghost())
        return in_turn(clear, Motion(update, 4, steady))

    def put_away_tries(self) -> Motion:
        return together(self.fine.vanish(), self.curve.appear(), self.ball.pop())
