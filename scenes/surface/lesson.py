from gdmath import LineFit
from gdvid.records.scene_spec import Study
from gdvid.script.facts import stable_limit, visible_steps
from gdvid.stage.layouts import MAIN_AND_SIDE_WITH_CARDS
from gdvid.stage.lesson import Lesson
from gdvid.stage.motion import in_turn, together
from gdvid.stage.panels.fit_plot import FitPlot
from gdvid.stage.panels.read_outs import GradientReadOut, LineReadOut, final_line, update_rule
from gdvid.stage.panels.step_sums import UpdateSums
from gdvid.stage.props.bowl import Bowl
from gdvid.stage.props.bowl_slice import BowlSlice


class Surface(Lesson[Study[LineFit]]):
    """With two parameters the parabola becomes a bowl, and the tangent's slope a gradient."""

    name = "surface"

    def construct(self) -> None:
        main, side, upper, lower = self.slots(MAIN_AND_SIDE_WITH_CARDS)
        bowl, fit = Bowl(main, self.trace), FitPlot(side, self.trace)
        numbers, gradient = LineReadOut(upper, self.trace), GradientReadOut(lower, self.trace)
        rules = update_rule(upper, self.trace, 0), update_rule(lower, self.trace, 1)
        sums = UpdateSums(upper, lower, self.trace)
        first, *others = worked = visible_steps(self.trace)

        if self.trace.problem.standardized:
            with self.beat("standardized"):
                self.play(fit.show_all())
        with self.beat("surface.parabola"):
            data = together() if fit.visibility else fit.show_all()
            self.play(bowl.show_parabola(), data, numbers.appear())
        with self.beat("surface.sweep"):
            self.play(bowl.turn_aside())
            self.play(bowl.sweep_out())
        with self.beat("surface.bowl"):
            self.play(bowl.fill())
            for params in bowl.tour():
                self.play(bowl.roll_to(params, fit.set_params, numbers.set_params))
                self.wait(0.5)

        flat = BowlSlice(side, bowl, 0), BowlSlice(side, bowl, 1)
        for index, beat in enumerate(("surface.along_intercept", "surface.along_slope")):
            with self.beat(beat, gradient=first.gradient[index]):
                self.play(bowl.show_tangent(index), flat[index].show_tangent((fit, *flat)[index]))
                self.play(gradient.appear(), gradient.values[index].appear())
        with self.result("surface.gradient"):
            self.play(bowl.show_downhill(first), in_turn(flat[1].vanish(), fit.appear()))

        with self.result("surface.rule"):
            self.play(numbers.vanish(), gradient.vanish())
            self.play(in_turn(*(rule.appear(0.7) for rule in rules)))
        with self.beat("surface.first_step", limit=stable_limit(self.trace)):
            self.play(bowl.refill(), *(rule.vanish() for rule in rules))
            self.count_step(1)
            self.play(sums.work_out(first))
            self.play(self.hop(first, bowl.follow, fit.follow))
        if others:
            with self.beat("surface.again"):
                for step in others:
                    self.begin_step(step)
                    self.play(sums.work_out(step).lasting(1.6))
                    self.play(self.hop(step, bowl.follow, fit.follow, seconds=1))
        if len(worked) < len(self.trace.steps):
            with self.beat("surface.forward"):
                followers = bowl.follow, fit.follow, numbers.follow, gradient.follow
                self.play(sums.vanish())
                self.play(
                    self.fast_forward(*followers, first=len(worked)),
                    numbers.appear(),
                    gradient.appear(),
                )

        with self.beat("surface.contours"):
            self.play(bowl.look_down())
            self.play(bowl.mark_minimum())
        with self.verdict():
            numbers.follow(len(self.trace.steps))
            self.play(sums.vanish(), gradient.vanish())
            self.play(
                numbers.appear(), final_line(lower, self.trace).appear(), fit.compare_with_best()
            )
