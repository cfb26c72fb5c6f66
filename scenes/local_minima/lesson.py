from gdvid.stage.cards import SumCard
from gdvid.stage.layouts import SINGLE_OVER_CARDS
from gdvid.stage.lesson import Lesson
from gdvid.stage.motion import staggered
from gdvid.stage.panels.function_card import FunctionCard

from .plan import LocalMinimaStudy
from .terrain import Descent, Terrain, descend_together
from .terrain_cards import Findings, Whereabouts, step_sum


class LocalMinima(Lesson[LocalMinimaStudy]):
    """Descent feels only the ground beneath it, so where it ends depends on where it starts."""

    name = "local-minima"

    def construct(self) -> None:
        study = self.study
        main, left, right = self.slots(SINGLE_OVER_CARDS)
        terrain, sums = Terrain(main, study), SumCard(right)
        function = FunctionCard(left, self.trace)
        first, second = Descent(terrain, self.trace, "step"), Descent(terrain, study.second, "data")
        scattered = [Descent(terrain, run, "data", 11) for run in study.scattered]
        here, there = (Whereabouts(right, terrain, ball.run) for ball in (first, second))
        findings = Findings(right, terrain)

        with self.beat("local-minima.curve", name=self.trace.parameters[0]):
            self.play(function.appear(), terrain.show_all())

        tangent, draw_tangent = terrain.show_tangent(self.trace)
        with self.beat("local-minima.step", **terrain.numbers(self.trace)):
            self.play(first.drop())
            self.play(draw_tangent)
            self.count_step(1)
            self.play(sums.work_out(step_sum(self.trace)))
            self.play(tangent.vanish(), self.hop(self.trace.steps[0], first.follow))
        with self.result("function.end", **terrain.numbers(self.trace)):
            here.follow(1)
            self.play(sums.vanish())
            self.play(here.appear(0.3))
            self.play(
                self.fast_forward(first.follow_with_footprints, here.follow, first=1, seconds=3)
            )
            self.play(terrain.label_end(self.trace))

        with self.result("local-minima.second", **terrain.numbers(study.second)):
            self.play(self.header.counter.vanish(), here.vanish())
            self.play(second.drop(), there.appear())
            self.play(second.descend(there.follow))
            self.play(terrain.label_end(study.second))
        if self.earns("local-minima.lowest"):
            with self.result("local-minima.lowest"):
                self.play(terrain.label_lowest())

        with self.beat("local-minima.random", count=len(scattered)):
            self.play(first.vanish(), second.vanish(), there.vanish())
            self.play(staggered(*(ball.drop() for ball in scattered)), findings.appear())
            self.play(descend_together(scattered))
        counts, count_arrivals = terrain.count_arrivals()
        with self.result("local-minima.luck", valleys=len(study.tallies)):
            self.play(count_arrivals, *(value.appear() for value in findings.results))

        if study.stuck:
            stuck = Descent(terrain, study.stuck, "step")
            _, draw_level = terrain.show_tangent(study.stuck)
            with self.result("local-minima.hilltop"):
                leaving = (each.vanish() for each in (*counts, findings))
                self.play(*leaving, *(ball.vanish() for ball in scattered))
                self.play(stuck.drop())
                self.play(draw_level)
                self.play(sums.work_out(step_sum(study.stuck, level=True)))
                self.play(terrain.label_flat(study.stuck))
