from gdmath import Trace
from gdvid.numbers import exactly
from gdvid.script.facts import worked_steps
from gdvid.stage.layouts import PAIR_OVER_CARDS
from gdvid.stage.lesson import Lesson

from .plan import StoppingStudy
from .stopping_rules import StoppingRules


class Stopping(Lesson[StoppingStudy]):
    """Descent stops at a tiny step or at the step limit, and neither proves that it arrived."""

    name = "stopping"

    def construct(self) -> None:
        limits = self.trace.limits
        self.stage.values |= {"minimum": exactly(limits.min_step), "limit": limits.max_steps}
        rules = self.watch_the_steps()
        if self.study.endless:
            self.reach_the_limit(self.study.endless)
        else:
            with self.result("stopping.limit_only"):
                self.play(rules.show_limit())
        if self.study.timid:
            self.stop_too_soon(self.study.timid)

    def watch_the_steps(self) -> StoppingRules:
        rules = StoppingRules(self.slots(PAIR_OVER_CARDS), self.trace)
        worked = worked_steps(self.trace)

        with self.beat("stopping.sizes"):
            self.play(rules.show_all())
            for step in worked:
                self.play(rules.curve.show_step(step).lasting(0.5))
                self.play(self.hop(step, rules.follow, seconds=1.2))
            self.play(rules.curve.arrow.vanish())
        with self.beat("stopping.minimum"):
            self.play(rules.show_minimum())
        if self.earns("stopping.arrives") and len(worked) < len(self.trace.steps):
            with self.result("stopping.arrives"):
                self.play(self.fast_forward(rules.follow, first=len(worked), seconds=4))
                self.play(rules.mark_end())
            return rules
        if len(worked) < len(self.trace.steps):
            with self.beat("stopping.forward"):
                self.play(self.fast_forward(rules.follow, first=len(worked)))
        with self.verdict():
            self.play(rules.mark_end())
        return rules

    def reach_the_limit(self, run: Trace) -> None:
        rules = self.run_again(run, "stopping.endless")
        with self.result("stopping.limit"):
            self.play(rules.show_limit())
            self.play(rules.mark_end())

    def stop_too_soon(self, run: Trace) -> None:
        rules = self.run_again(run, "stopping.timid")
        with self.result("stopping.too_soon", steps=len(run.steps)):
            self.play(rules.mark_end(), rules.show_limit())
            self.play(rules.show_shortfall())

    def run_again(self, run: Trace, beat: str) -> StoppingRules:
        self.new_shot()
        rules = StoppingRules(self.slots(PAIR_OVER_CARDS), run)
        minimum = exactly(run.limits.min_step)
        with self.beat(beat, run, rate=exactly(run.learning_rate), minimum=minimum):
            self.play(rules.show_all(), rules.show_minimum())
            self.play(rules.play_through())
        return rules
