"""The loss curve, on which one rate after another is tried."""

import numpy as np

from gdmath import Trace
from gdvid.numbers import Number, exactly
from gdvid.stage.drawing.shape import Layer
from gdvid.stage.element import Slot
from gdvid.stage.marks import Curve, Dots
from gdvid.stage.motion import Motion, at_once, in_turn, together
from gdvid.stage.panels.fit_plot import FitPlot
from gdvid.stage.panels.loss_curve import BOUNCE, LossCurve
from gdvid.stage.questions import Spots
from gdvid.stage.stepping import along, stepping

from .plan import RacerFacts

# In distances from the start to the bottom: room for a few overshoots that grow.
REACH = 1.55


def numbers_of(run: Trace) -> dict[str, object]:
    gap = Number(abs(float(run.problem.best[0] - run.path[-1, 0])), 2)
    return {"rate": exactly(run.learning_rate), "steps": RacerFacts(run).steps_needed, "gap": gap}


class TrialRuns(LossCurve):
    def __init__(self, slot: Slot, fit: FitPlot) -> None:
        problem = fit.trace.problem
        best, reach = float(problem.best[0]), REACH * problem.journey(fit.trace.path[0])
        super().__init__(slot, fit.trace, (best - reach, best + reach))
        self.hops.show()
        self.fit, self.first, self.start = fit, fit.trace.steps[0], self.landings[0]
        self.landing = Dots(self, [], "step", radius=17, ring=True)
        self.reach = Curve(self, [], "step", width=4, layer=Layer.GHOST)

    def follow_both(self, taken: float) -> None:
        self.follow(taken)
        self.fit.set_params(along(self.trace.path, taken))
        steps = self.trace.steps
        self.tangent.set(self.tangent_of(steps[min(int(taken), len(steps) - 1)])).show()

    def line_up(self, run: Trace) -> Motion:
        """The ball goes back to the start."""
        marks = self.ball, self.hops, self.footprints, self.drop
        going = together(*(mark.vanish(0.2) for mark in (*marks, self.tangent)), self.clear_words())
        coming = together(*(mark.appear(0.3) for mark in marks), self.fit.move_to(run.path[0], 0.3))
        return in_turn(going, at_once(lambda: self.take_up(run), lambda: self.hops.set([])), coming)

    def run(self, run: Trace, first: int = 0, seconds: float = 2.6) -> Motion:
        last = max(RacerFacts(run).steps_needed, first)
        return stepping(first, last, self.follow_both, seconds=min(seconds, 0.7 * (last - first)))

    def show_the_first_slope(self) -> Motion:
        return in_turn(
            self.show_tangent(self.first).lasting(0.3), self.tag_tangent(self.first).appear(0.2)
        )

    def landing_spots(self, run: Trace) -> Spots:
        """Where the first step lands, the bottom, and part of the way up the far side."""
        start, best = run.path[0, 0], self.bottom[0]
        return Spots(
            self, self.on_curve([run.path[1, 0], best, best + 0.7 * (best - start)]), answer=0
        )

    def aim(self, rate: float) -> None:
        """Where the first step would land at that rate."""
        landing = self.on_curve(self.start[0] - rate * self.first.gradient[0])
        flight = [
            self.hopping(np.array([self.start, landing]), s, BOUNCE) for s in np.linspace(0, 1, 30)
        ]
        self.reach.set(flight).show()
        self.landing.set([landing]).show()
        self.fit.set_intercept(landing[0])

    def draw_the_level(self) -> Motion:
        return Curve(self, self.level_at(self.start[1]), "muted", width=2.5, dash=10).grow(0.6)
