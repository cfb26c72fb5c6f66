from gdmath import InterceptFit
from gdvid.records.scene_spec import Study
from gdvid.script.facts import StepFacts, worked_steps
from gdvid.stage.layouts import PAIR_OVER_CARDS
from gdvid.stage.lesson import Lesson
from gdvid.stage.panels.fit_plot import FitPlot
from gdvid.stage.panels.loss_curve import LossCurve
from gdvid.stage.panels.step_sums import StepSums


class Tangent(Lesson[Study[InterceptFit]]):
    """The tangent flattens, and the steps shrink, as the intercept nears the bottom."""

    name = "tangent"

    def construct(self) -> None:
        left, right, *cards = self.slots(PAIR_OVER_CARDS)
        fit, curve = FitPlot(left, self.trace), LossCurve(right, self.trace)
        sums = StepSums(cards[0], cards[1], self.trace)
        first, *others = worked = worked_steps(self.trace)

        self.centre_on(left)
        with self.beat("tangent.setup", start=first.params[0]):
            self.play(fit.show_all())
        with self.beat("tangent.curve"):
            self.play(self.make_room())
            self.play(curve.show_all())

        with self.beat("tangent.downhill", gradient=first.gradient[0]):
            self.play(curve.show_tangent(first))
            slope = curve.tag_tangent(first)
            self.play(slope.appear())
        with self.beat("tangent.size"):
            self.count_step(1)
            self.play(sums.work_out_size(first))
            self.play(curve.show_step(first))
        with self.result("tangent.move", **sums.numbers(first)):
            self.play(sums.work_out_move(first))
            self.play(slope.vanish(), fit.leave_ghost(first.params))
            self.play(self.hop(first, curve.follow, fit.follow))

        for before, step in zip(worked, others, strict=False):
            facts, numbers = StepFacts(before, step), sums.numbers(step)
            with self.beat("tangent.again", facts, gradient=step.gradient[0], **numbers):
                self.play(curve.leave_ghosts(before), sums.clear())
                self.begin_step(step)
                self.play(curve.show_tangent(step))
                self.play(sums.work_out_size(step).lasting(1.1))
                self.play(curve.show_step(step), sums.work_out_move(step).lasting(1.5))
                self.play(fit.leave_ghost(step.params), self.hop(step, curve.follow, fit.follow))

        if len(worked) < len(self.trace.steps):
            with self.beat("tangent.forward"):
                self.play(curve.leave_ghosts(worked[-1]))
                followers = curve.follow_with_tangent, fit.follow, sums.follow
                self.play(self.fast_forward(*followers, first=len(worked)))

        with self.verdict():
            self.play(curve.mark_minimum(), fit.conclude())
