from gdmath import Outcome
from gdvid.brief import Study
from gdvid.stage.layouts import PAIR_OVER_CARDS
from gdvid.stage.lesson import Lesson
from gdvid.stage.panels.fit_plot import FitPlot
from gdvid.stage.panels.loss_curve import LossCurve
from gdvid.stage.panels.step_sums import StepSums
from gdvid.stage.tags import Tag
from gdvid.traits import character, downhill, steepness, worked_steps


class Tangent(Lesson[Study]):
    """The tangent flattens, and the steps shrink, as the intercept nears the bottom."""

    name = "tangent"

    def construct(self) -> None:
        left, right, *cards = self.slots(PAIR_OVER_CARDS)
        fit, curve = FitPlot(left, self.trace), LossCurve(right, self.trace)
        sums = StepSums(cards[0], cards[1], self.trace)
        first, *others = worked = worked_steps(self.trace)

        with self.beat("tangent.setup", start=first.params[0]):
            self.play(fit.show_all())
        with self.beat("tangent.curve"):
            self.play(curve.show_all())

        with self.beat(f"tangent.downhill_{downhill(first)}", gradient=first.gradient[0]):
            self.play(curve.show_tangent(first))
            slope = Tag(curve, self.say("tag.tangent", value=first.gradient[0]), curve.landings[0], "gradient")
            self.play(slope.appear())
        plain = self.trace.optimizer.name == "plain"
        with self.beat("tangent.size" if plain else f"tangent.size_{self.trace.optimizer.name}"):
            self.count_step(1)
            self.play(sums.work_out_size(first))
            self.play(curve.show_step(first))
        with self.result("tangent.move", **sums.numbers(first)):
            self.play(sums.work_out_move(first))
            self.play(slope.vanish(), fit.leave_ghost(first.params))
            self.play(self.take_steps(curve.follow, fit.follow, last=1, seconds=1.5))

        for before, step in zip(worked, others, strict=False):
            change = steepness(before, step) if plain else "other"
            with self.beat(f"tangent.again_{change}", gradient=step.gradient[0], **sums.numbers(step)):
                self.play(curve.leave_ghosts(before), sums.clear())
                self.count_step(step.index + 1)
                self.play(curve.show_tangent(step))
                self.play(sums.work_out_size(step))
                self.play(curve.show_step(step), sums.work_out_move(step))
                self.play(fit.leave_ghost(step.params))
                hop = self.take_steps(curve.follow, fit.follow, first=step.index, last=step.index + 1, seconds=1.2)
                self.play(hop)

        if len(worked) < len(self.trace.steps):
            with self.beat(f"tangent.forward_{character(self.trace)}"):
                self.play(curve.leave_ghosts(worked[-1]))
                followers = curve.follow_with_tangent, fit.follow, sums.follow
                self.play(self.take_steps(*followers, first=len(worked)))

        with self.verdict():
            self.play(curve.mark_minimum())
            if self.trace.outcome is not Outcome.CONVERGED:
                self.play(fit.show_best())
            self.play(fit.name_line())
