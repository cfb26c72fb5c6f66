"""The ball on a contour map, with the way that it has come."""

import numpy as np

from gdmath import Step, Trace
from gdvid.stage.balls import TheBall
from gdvid.stage.drawing.shape import Layer
from gdvid.stage.marks import Arrow, Curve, Dots
from gdvid.stage.motion import Motion, at_once, in_turn, together
from gdvid.stage.panels.step_sums import updates
from gdvid.stage.plot import Plot
from gdvid.stage.stepping import along, trail
from gdvid.stage.sums import Sum, is_readable

# Only so many steps are drawn boldly, or a noisy run would scribble over its map.
RECENT = 8


class Walker:
    def __init__(self, plot: Plot, trace: Trace) -> None:
        self.plot, self.trace = plot, trace
        self.past = Curve(plot, [], "step", width=3.5, strength=0.7, layer=Layer.GHOST).show()
        self.recent = Curve(plot, [], "step", width=5, layer=Layer.LINE).show()
        self.footprints = Dots(plot, [], "step", radius=6.5, layer=Layer.LINE).show()
        self.arrow = Arrow(plot, [], "step", width=10)
        self.ball = TheBall(plot, trace.path[:1])

    def follow(self, taken: float) -> None:
        path, first = self.trace.path, max(int(taken) - RECENT, 0)
        landed = path[first : int(taken) + 1]
        so_far = trail(path, taken)
        self.past.set(so_far)
        self.recent.set(np.vstack([landed, along(path, taken)]))
        self.footprints.set(landed)
        self.ball.travel(so_far)

    def work_out(self, step: Step) -> Motion:
        """The step's sums, unless they need too many digits, and its arrow."""
        ends = np.array([step.params, step.new_params])
        equations = updates(self.trace, step)
        worked = Sum(self.plot, *equations, point=step.params, avoid=[ends])
        sums = worked.work_out(0.55) if all(map(is_readable, equations)) else together()
        return in_turn(sums, self.aim(step))

    def aim(self, step: Step, seconds: float = 0.5) -> Motion:
        ends = [step.params, step.new_params]
        return in_turn(at_once(lambda: self.arrow.set(ends)), self.arrow.grow(seconds))
