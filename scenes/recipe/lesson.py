from gdvid.script.facts import worked_steps
from gdvid.stage.layouts import LIST_AND_PICTURES, PAIR
from gdvid.stage.lesson import Lesson
from gdvid.stage.panels.contour_map import ContourMap, Track
from gdvid.stage.panels.fit_plot import FitPlot
from gdvid.stage.panels.read_outs import gradient_formula
from gdvid.stage.panels.secants import SlopeReadOut, SweptCurve
from gdvid.stage.panels.showcase import ExampleSquiggle
from gdvid.stage.panels.step_sums import StepSums
from gdvid.stage.stepping import whole_run

from .plan import RecipeStudy
from .recipe_list import Credit, RecipeList


class Recipe(Lesson[RecipeStudy]):
    """The whole method in six steps, each with its picture; then the credit."""

    name = "recipe"

    def construct(self) -> None:
        self.follow_the_steps()
        self.recall_other_fits()
        self.give_credit()

    def follow_the_steps(self) -> None:
        side, left, right, *cards = self.slots(LIST_AND_PICTURES)
        curve, sums = SweptCurve(right, self.trace), StepSums(cards[0], cards[1], self.trace)
        steps, fit = RecipeList(side), FitPlot(left, self.trace, also_lines=[curve.bottom[:1]])
        formula, numbers = gradient_formula(cards[0], self.trace), SlopeReadOut(cards[1], curve)
        first, *others = worked = worked_steps(self.trace, 2)

        def slide_line(intercept: float, _: float) -> None:
            fit.set_params([intercept])

        with self.beat("recipe.gradient"):
            curve.roll(curve.left_end, slide_line)
            self.play(steps.write(), fit.show_all(), curve.show_all())
            self.play(formula.appear(), curve.tangent.grow())
            self.play(curve.roll_to(curve.right_end, slide_line, seconds=3.5))
        with self.beat("recipe.pick"):
            self.play(steps.turn_to("pick"), curve.tangent.vanish())
            self.play(curve.roll_to(curve.left_end, slide_line, seconds=1))
            self.play(curve.roll_to(first.params[0], slide_line, seconds=1.2))
            numbers.values[1].hide()
            self.play(numbers.appear())
        with self.beat("recipe.plug_in", gradient=numbers.values[1].string):
            self.play(steps.turn_to("plug_in"))
            self.play(curve.show_tangent(first))
            self.play(numbers.values[1].appear())
        with self.beat("recipe.size"):
            self.count_step(1)
            self.play(steps.turn_to("size"), formula.vanish())
            self.play(sums.work_out_size(first))
            self.play(curve.show_step(first), numbers.vanish())
        with self.beat("recipe.move"):
            self.play(steps.turn_to("move"))
            self.play(sums.work_out_move(first))
            self.play(self.hop(first, curve.follow, fit.follow))

        with self.beat("recipe.repeat"):
            self.play(steps.turn_to("repeat"), steps.close_loop())
            for step in others:
                self.play(curve.leave_ghosts(first), sums.clear())
                self.begin_step(step)
                self.play(steps.turn_to("plug_in"), curve.show_tangent(step))
                self.play(
                    steps.turn_to("size"),
                    sums.work_out_size(step).lasting(1),
                    curve.show_step(step),
                )
                self.play(steps.turn_to("move"), sums.work_out_move(step).lasting(1))
                self.play(self.hop(step, curve.follow, fit.follow, seconds=0.8))
            if len(worked) < len(self.trace.steps):
                followers = curve.follow_with_tangent, fit.follow, sums.follow
                onwards = self.fast_forward(*followers, first=len(worked), seconds=3)
                self.play(steps.turn_to("repeat"), onwards)
            self.play(curve.mark_minimum())
        if not self.facts.converged:
            with self.verdict():
                pass

    def recall_other_fits(self) -> None:
        self.new_shot()
        run = self.study.two_parameters
        left, right = self.slots(PAIR)
        contours, squiggle = ContourMap(left, run), ExampleSquiggle(right, self.study.squiggle)
        track = Track(contours, run)
        with self.beat("recipe.anywhere"):
            self.play(contours.appear(), track.ball.pop(), squiggle.show_all())
            self.play(whole_run(run, track.follow, seconds=3), squiggle.settle())

    def give_credit(self) -> None:
        self.new_shot()
        run = self.study.two_parameters
        left, right = self.slots(PAIR)
        fit, credit = FitPlot(left, run), Credit(right)
        with self.result("recipe.farewell"):
            self.play(fit.show_all(), credit.write())
            self.play(whole_run(run, fit.follow, seconds=3))
