"""A run held against the two stopping rules: the minimum step size and the step limit."""

import numpy as np

from gdmath import Outcome, Trace
from gdvid.numbers import exactly
from gdvid.stage.drawing.shape import Layer
from gdvid.stage.element import Slot
from gdvid.stage.marks import Arrow, Segments
from gdvid.stage.motion import Motion, at_once, in_turn, steady, together
from gdvid.stage.panels.fit_plot import FitPlot
from gdvid.stage.panels.step_bars import StepBars
from gdvid.stage.panels.worked_curve import WorkedCurve
from gdvid.stage.questions import Choices
from gdvid.stage.stepping import along, stepping
from gdvid.stage.tags import ABOVE, BELOW, Tag

NARROW_LIGHT, CHORDS = 95, 2


class MeasuredSteps(WorkedCurve):
    def __init__(self, slot: Slot, nook: Slot, fit: FitPlot) -> None:
        super().__init__(slot, fit.trace)
        self.fit = fit
        self.bars = StepBars(nook, fit.trace)
        self.chords = Segments(self, [], "step", width=4, strength=0.8, layer=Layer.GHOST)

    def measure(self, taken: float) -> None:
        self.bars.follow(taken)
        self.fit.set_params(along(self.trace.path, taken))

    def _follow_and_measure(self, taken: float) -> None:
        self.follow(taken)
        self.measure(taken)
        made = np.arange(max(int(taken) - CHORDS, 0), int(taken))
        self.chords.set(self.landings[np.column_stack([made, made + 1])]).show(self.trace.zigzags)

    def lay_the_ruler(self) -> Motion:
        """The camera closes in on the last step, and a bar as long as the minimum goes under it."""
        step, minimum = self.trace.steps[-1], self.trace.limits.min_step
        start = self.landings[step.index]
        end = start + np.array([minimum * (-1 if step.size[0] > 0 else 1), 0])
        across, up = self.close_up([start, end, self.landings[-1]], 0.4)
        gap = np.array([0, 0.07 * (up[1] - up[0])])
        lowered = np.array([start, end]) - 1.8 * gap
        stops = lowered[:, None] + np.outer([-1, 1], (0, 0.025 * (up[1] - up[0])))
        bar = Segments(self, [lowered, *stops], "ink", width=5)
        words = self.say("stopping.label.ruler", minimum=exactly(minimum))
        tag = Tag(self, words, lowered.mean(axis=0), side=BELOW)
        self.words_on_it.append(bar)
        return in_turn(
            together(
                self.zoom(across, up, 1),
                self.tangent.vanish(),
                self.arrow.glide(self.arrow_of(step) - gap),
            ),
            bar.grow(0.5),
            tag.appear(0.3),
        )

    def line_up(self, run: Trace) -> Motion:
        marks = self.ball, self.drop
        going = (
            mark.vanish()
            for mark in (*marks, self.footprints, self.chords, self.arrow, self.tangent, self.cross)
        )
        home = self.zoom_home(0.9) if self.wanted != self.home else together()
        fresh = at_once(
            lambda: self.take_up(run),
            lambda: self.bars.take_up(run),
            lambda: self.measure(0),
            self._narrow_the_light,
        )
        coming = together(*(mark.appear(0.3) for mark in marks))
        return in_turn(together(*going, self.clear_words()), fresh, home, coming)

    def _narrow_the_light(self) -> None:
        """Or it would show how far off the bottom is."""
        self.fog.reach = NARROW_LIGHT
        self.put_ball(self.landings[0])

    def play_through(self, run: Trace) -> Motion:
        """Hops for a run whose steps can be seen; an even pace for one that creeps."""
        steps = len(run.steps)
        if run.zigzags:
            return stepping(0, steps, self._follow_and_measure, seconds=min(steps, 3))
        return Motion(
            lambda share: self._follow_and_measure(round(share * steps)), min(steps, 2.5), steady
        )

    def choices(self, run: Trace) -> Choices:
        labels = [self.say(key) for key in ("stopping.label.yes", "stopping.label.no")]
        middle = self.x.low + 0.6 * self.x.span, self.y.low + 0.5 * self.y.span
        return Choices(self, labels, middle, answer=int(run.outcome is not Outcome.CONVERGED))

    def show_shortfall(self) -> Motion:
        """The fog lifts, and an arrow runs from where the run stopped to where it should have."""
        (end, height), best = self.landings[-1], self.bottom[0]
        arrow = Arrow(self, [(end, height), (best, height)], "model", width=6)
        tag = Tag(
            self,
            self.say("stopping.label.short", gap=abs(best - end)),
            (best, height),
            "model",
            side=ABOVE,
        )
        last = self.trace.steps[-1]
        return in_turn(
            self.survey(), together(arrow.grow(0.5), self.show_tangent(last)), tag.appear(0.3)
        )
