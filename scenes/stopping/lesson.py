from gdmath import Trace
from gdvid.numbers import exactly
from gdvid.stage.lesson import Lesson
from gdvid.stage.motion import in_turn, together
from gdvid.stage.panels.fit_plot import FitPlot

from .measured_steps import MeasuredSteps
from .plan import StoppingStudy


class Stopping(Lesson[StoppingStudy]):
    """Descent stops at a tiny step or at the step limit, and neither proves that it arrived."""

    name = "stopping"

    def construct(self) -> None:
        limits = self.trace.limits
        self.stage.values |= {"minimum": exactly(limits.min_step), "limit": limits.max_steps}
        fit = FitPlot(self.focus.anywhere, self.trace)
        self.curve = curve = MeasuredSteps(self.focus.anywhere, self.focus.nook, fit)
        self.prepare(
            in_turn(
                together(fit.show_all(), curve.show_all(), curve.bars.appear()),
                curve.close_fog(0.6),
            )
        )
        walk = curve.chase(0, curve.measure, seconds=3)
        if self.stands_alone:
            with self.beat("stopping.forward", about=curve, beside=fit):
                self.play(walk)
        else:
            self.prepare(walk)

        if self.earns("stopping.arrives"):
            with self.beat("stopping.minimum", about=curve, beside=fit):
                self.play(curve.lay_the_ruler())
            self.remark("stopping.arrives")
        else:
            self.remark("stopping.minimum", about=curve, beside=fit)
            with self.verdict():
                self.play(curve.survey())
        if self.study.endless:
            self.run_again(self.study.endless, "stopping.endless")
            self.remark("stopping.limit")
        else:
            self.remark("stopping.limit_only")
        if self.study.timid:
            self.stop_too_soon(self.study.timid)

    def stop_too_soon(self, run: Trace) -> None:
        if run.limits.min_step != self.trace.limits.min_step:
            self.footnote("note.minimum", min_step=exactly(run.limits.min_step))
        self.run_again(run, "stopping.timid")
        self.ask("stopping.there", choices := self.curve.choices(run), steps=len(run.steps))
        with self.reveal("stopping.too_soon", steps=len(run.steps)):
            self.play(choices.settle())
            self.play(self.curve.show_shortfall())

    def run_again(self, run: Trace, beat: str) -> None:
        self.prepare(self.curve.line_up(run), self.curve.close_fog(0.6, 0.7 if run.zigzags else 1))
        settings = {"rate": exactly(run.learning_rate), "minimum": exactly(run.limits.min_step)}
        with self.beat(beat, run, **settings):
            self.play(self.curve.play_through(run))
