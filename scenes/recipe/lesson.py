from gdvid.stage.lesson import Lesson
from gdvid.stage.motion import in_turn, together
from gdvid.stage.panels.fit_plot import FitPlot
from gdvid.stage.panels.new_case import NewCase
from gdvid.stage.stepping import whole_run

from .plan import RecipeStudy
from .quiz import Quiz
from .recipe_list import Farewell, RecipeList


class Recipe(Lesson[RecipeStudy]):
    """The whole method in six steps, three questions on it, and the answer that it was all for."""

    name = "recipe"

    def construct(self) -> None:
        mirrored = 2 * self.trace.problem.best - self.trace.path[0]
        fit = FitPlot(self.focus.anywhere, self.trace, also_lines=[mirrored])
        curve = Quiz(self.focus.anywhere, self.trace)
        self.follow_the_steps(fit, curve)
        self.quiz(fit, curve)
        self.answer_the_new_case()

    def follow_the_steps(self, fit: FitPlot, curve: Quiz) -> None:
        steps, first = RecipeList(self.focus.nook), self.trace.steps[0]
        self.prepare(fit.show_all(), curve.show_all(), steps.turn_to("gradient"))
        with self.beat("recipe.gradient", about=curve, beside=fit):
            self.play(curve.recall_the_formula(), curve.feel_everywhere(fit.set_intercept))
        self.prepare(steps.turn_to("pick"), curve.tangent.vanish(), curve.clear_words())
        with self.beat("recipe.pick"):
            self.play(curve.roll_to(first.params[0], fit.set_intercept, 1), curve.close_fog(1))
        self.prepare(steps.turn_to("plug_in"), curve.close_in(first))
        with self.beat("recipe.plug_in", about=curve.ball, **curve.numbers(first)):
            self.play(curve.feel(first))
        self.prepare(steps.turn_to("size"))
        with self.beat("recipe.size", about=curve.ball):
            self.play(curve.size_up(first, 0.35))
        self.prepare(steps.turn_to("move"))
        with self.beat("recipe.move", about=curve.ball):
            self.play(
                in_turn(
                    curve.subtract(first, 0.35),
                    self.hop(first, curve.follow, fit.follow, seconds=1),
                )
            )
        self.prepare(
            in_turn(steps.turn_to("repeat"), steps.close_loop()),
            curve.clear_words(),
            curve.drop.vanish(),
        )
        with self.beat("recipe.repeat", about=curve):
            onwards = self.fast_forward(curve.follow_with_tangent, fit.follow, first=1, seconds=2.2)
            self.play(in_turn(onwards, curve.survey()))
        if not self.facts.converged:
            with self.verdict():
                pass

    def quiz(self, fit: FitPlot, curve: Quiz) -> None:
        if self.earns("recipe.which_way", curve):
            self.prepare(curve.stand_on_the_right(fit.set_intercept))
            self.ask("recipe.which_way", sides := curve.sides(), curve)
            self.prepare(sides.settle(), curve.step_from_the_right())
            self.remark("recipe.against")
        if self.earns("recipe.which_step", curve):
            self.prepare(curve.show_two_spots())
            self.ask("recipe.which_step", spots := curve.spots(), curve)
            self.prepare(spots.settle(), curve.step_from_both())
            self.remark("recipe.steeper")
        if self.study.remedies:
            wild, lower, higher = self.study.remedies
            self.prepare(in_turn(curve.wipe(), curve.run(wild, fit.set_intercept)))
            self.ask("recipe.which_rate", remedies := curve.remedies(lower, higher))
            self.prepare(in_turn(remedies.settle(), curve.run(lower, fit.set_intercept)))
            self.remark("recipe.lower")

    def answer_the_new_case(self) -> None:
        self.new_shot()
        run = self.study.two_parameters
        fit = FitPlot(self.focus.anywhere, run)
        case = NewCase(fit)
        self.prepare(fit.show_all())
        with self.beat("recipe.anywhere", about=fit):
            self.play(whole_run(run, fit.follow, seconds=2.2))
        self.prepare(fit.residuals.vanish(), case.arrive())
        with self.result("recipe.answer", new_x=case.name, new_y=case.answer_of(run.path[-1])):
            self.play(together(case.mark.vanish(), case.read_off(run.path[-1])))
        self.sum_up("recipe.farewell", about=Farewell(self.focus.main), beside=fit)
