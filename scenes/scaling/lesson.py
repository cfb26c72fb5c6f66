from gdmath.rounding import significant
from gdvid.numbers import exactly
from gdvid.stage.layouts import PAIR_OVER_CARDS
from gdvid.stage.lesson import Lesson
from gdvid.stage.stepping import whole_run

from .plan import ScalingStudy
from .standardizing import RunCard, SharedFitPlot, Standardizing
from .true_shape import Valleys


class Scaling(Lesson[ScalingStudy]):
    """Raw columns make a narrow valley, in which descent crawls; standardized, it is round."""

    name = "scaling"

    def construct(self) -> None:
        study, raw = self.study, self.study.raw
        left, right, *cards = self.slots(PAIR_OVER_CARDS)
        fit, valleys = SharedFitPlot(left, study), Valleys(right, study)
        before = RunCard(cards[0], raw, "scaling.label.raw_steps")
        after = RunCard(cards[1], self.trace, "scaling.label.scaled_steps")
        sums = Standardizing(fit, cards[0], cards[1], study)
        self.stage.values |= {"raw_steps": before.steps, "steps": after.steps}
        self.stage.values["min_step"] = exactly(raw.limits.min_step)

        self.centre_on(left)
        with self.beat("scaling.data", measure=self.say(f"scaling.measure.{study.fit.loss_name}")):
            self.play(fit.show_data())
            self.play(fit.show_line())
        with self.beat("scaling.valley", stretch=significant(study.stretch, 2)):
            self.play(self.make_room())
            self.play(valleys.true.draw())
            self.play(valleys.true.name_places())
        if valleys.thin:
            with self.beat("scaling.stretch", valleys):
                self.play(valleys.true.turn_into(valleys.raw, 1.2))
                self.play(valleys.raw.name_places())
        with self.beat("scaling.raw", rate=before.rate, limit=before.limit):
            self.play(before.appear(), valleys.raw.look_closer())
            self.play(whole_run(raw, valleys.raw.follow, fit.follow, before.follow, seconds=5))
        with self.result("scaling.raw_end", percent=study.raw_percent):
            self.play(fit.compare_with_best())

        with self.beat("scaling.standardize"):
            self.play(before.vanish(), fit.clear_lines())
            self.play(sums.subtract_mean())
            self.play(sums.divide_by_spread())
        with self.beat("scaling.round"):
            self.play(valleys.raw.turn_into(valleys.round, 2.5))
        with self.beat("scaling.descend"):
            self.play(sums.vanish(), fit.start_again())
            self.play(before.appear(), after.appear())
            followers = valleys.round.follow, fit.follow_standardized, after.follow
            self.play(self.fast_forward(*followers, last=after.steps, seconds=4))
        with self.result_or_verdict("scaling.payoff"):
            self.play(fit.name_line())
