from gdmath import Step
from gdvid.numbers import exactly
from gdvid.script.facts import StepFacts, worked_steps
from gdvid.stage.lesson import Lesson
from gdvid.stage.motion import Motion, in_turn, together
from gdvid.stage.panels.fit_plot import FitPlot
from gdvid.stage.panels.function_card import FunctionCard
from gdvid.stage.panels.step_bars import StepBars

from .foggy_curve import FoggyCurve
from .plan import TangentStudy


class Tangent(Lesson[TangentStudy]):
    """The ground flattens, and the steps shrink, as the ball nears the bottom."""

    name = "tangent"

    def construct(self) -> None:
        view, anywhere = self.study.view, self.focus.anywhere
        self.fit = (
            FunctionCard(self.focus.aside, self.trace) if view else FitPlot(anywhere, self.trace)
        )
        self.curve = FoggyCurve(anywhere, self.trace, *((view.span, view.heights) if view else ()))
        self.bars = StepBars(self.focus.nook, self.trace)
        first, *others = worked = worked_steps(self.trace)

        self.meet_the_ground(first)
        self.take_the_first_step(first)
        for before, step in zip(worked, others, strict=False):
            self.prepare(self.curve.move_on(before))
            is_yours = step.index == 2 and self.curve.offers_a_choice(step)
            if is_yours and self.earns("tangent.your_turn", StepFacts(before, step)):
                self.let_the_viewer_step(before, step)
            else:
                self.step_again(before, step)
        self.walk_to_the_end(worked[-1])

    def take(self, step: Step) -> Motion:
        hop = self.hop(step, self.curve.follow, self.fit.follow, self.bars.follow, seconds=1.2)
        return together(hop, self.bars.appear())

    def meet_the_ground(self, first: Step) -> None:
        fit, curve = self.fit, self.curve
        self.prepare(fit.show_all())
        if self.facts.is_function:
            self.prepare(curve.show_all())
            with self.beat(
                "tangent.function", about=curve, beside=fit, start=exactly(first.params[0])
            ):
                self.play(curve.ball.pulse())
        elif self.stands_alone:
            self.footnote("note.held_slope")
            self.remark("tangent.setup", about=fit, start=first.params[0])
            self.prepare(curve.show_all())
            with self.beat("tangent.curve", about=curve):
                self.play(curve.ball.pulse())
        else:
            self.prepare(curve.show_all())

        with self.beat("tangent.fog", about=curve.ball, beside=fit):
            self.play(curve.close_fog())
            self.play(curve.feel(first))
        with self.beat("tangent.downhill", about=curve.ball, **curve.numbers(first)):
            self.play(curve.point_downhill(first))

    def take_the_first_step(self, step: Step) -> None:
        fit, curve, numbers = self.fit, self.curve, self.curve.numbers(step)
        if self.study.raw and self.earns("tangent.raw"):
            with self.beat("tangent.raw", about=curve, length=numbers["gradient"].lstrip("−")):
                self.play(curve.leap(self.study.raw, fit.set_params))
            self.prepare(curve.come_back(fit.set_params))
        self.prepare(curve.close_in(step))
        with self.beat("tangent.size", about=curve.ball):
            self.begin_step(step)
            self.play(curve.size_up(step))
        with self.beat("tangent.move", about=curve.ball, **numbers):
            self.begin_step(step)
            self.play(curve.subtract(step))
            self.play(self.take(step))

    def step_again(self, before: Step, step: Step) -> None:
        curve = self.curve
        self.prepare(in_turn(curve.close_in(step), curve.feel(step)))
        with self.beat(
            "tangent.again", StepFacts(before, step), about=curve.ball, **curve.numbers(step)
        ):
            self.begin_step(step)
            self.play(curve.size_up(step, 0.4))
            self.play(curve.subtract(step, 0.4))
            self.play(self.take(step))

    def let_the_viewer_step(self, before: Step, step: Step) -> None:
        curve, spots = self.curve, self.curve.landing_spots(step)
        facts, numbers = StepFacts(before, step), curve.numbers(step)
        self.prepare(in_turn(curve.frame_guesses(step), curve.feel(step)))
        self.ask("tangent.your_turn", spots, facts, about=curve, **numbers)
        self.prepare(spots.settle())
        with self.beat("tangent.your_step", facts, about=curve.ball):
            self.begin_step(step)
            sizing = curve.size_up(step, 0.4)
            moving = curve.subtract(step, 0.6) if self.facts.is_function else together()
            self.play(in_turn(sizing, moving, self.take(step)))

    def walk_to_the_end(self, last: Step) -> None:
        fit, curve, taken = self.fit, self.curve, last.index + 1
        if taken < len(self.trace.steps):
            self.prepare(curve.move_on(last))
            with self.beat("tangent.forward", about=curve):
                self.play(
                    curve.chase(
                        taken, fit.follow, self.bars.follow, self.counter(taken), seconds=3.3
                    )
                )
        with self.verdict(about=curve):
            self.play(
                together(in_turn(curve.survey(), curve.name_the_end()), fit.compare_with_best())
            )
        if self.earns("tangent.moral"):
            self.prepare(curve.clear_words(), curve.retrace())
            self.remark("tangent.moral", about=curve)
