from gdmath import InterceptFit
from gdvid.records.scene_spec import Study
from gdvid.stage.lesson import Lesson
from gdvid.stage.motion import in_turn
from gdvid.stage.panels.residual_sheet import ResidualPlot

from .many_tries import ManyTries
from .trials import Trials


class Parabola(Lesson[Study[InterceptFit]]):
    """Every intercept has a loss, and together they make a curve that is too costly to see."""

    name = "parabola"

    def construct(self) -> None:
        mirrored = 2 * self.trace.problem.best - self.trace.path[0]
        fit = ResidualPlot(self.focus.anywhere, self.trace, also_lines=[mirrored])
        curve = Trials(self.focus.anywhere, fit)
        self.plot_each_try(fit, curve)
        self.count_the_cost(fit, curve)

    def plot_each_try(self, fit: ResidualPlot, curve: Trials) -> None:
        start, loss = curve.tries[0]
        self.prepare(fit.show_all(), fit.show_squares())
        self.footnote("note.held_slope")
        with self.beat("parabola.setup", about=fit, intercept=start, value=loss):
            self.play(in_turn(curve.slide_line(curve.lowest), curve.slide_line(0)))
        with self.beat("parabola.first", about=(fit, curve)):
            self.play(curve.stack(0))
            self.play(in_turn(curve.top_off(0), curve.label(0)))
        if curve.lowest:
            with self.beat("parabola.again"):
                self.play(curve.try_slowly(1))
                self.play(curve.try_quickly(range(2, curve.lowest + 1)))

        rest = curve.try_quickly(range(curve.lowest + 1, len(curve.tries)))
        self.prepare(curve.clear_words())
        self.ask("parabola.beyond", choices := curve.choices())
        with self.reveal("parabola.faster"):
            self.play(rest)
            self.play(choices.settle())
        self.prepare(choices.vanish(), curve.curve.grow(1))
        with self.beat("parabola.curve", about=curve):
            self.play(curve.find_the_bottom())

    def count_the_cost(self, fit: ResidualPlot, curve: Trials) -> None:
        tries = len(curve.tries)
        self.stage.values |= {"tries": tries, "squared": tries**2, "cubed": tries**3}
        grid = ManyTries(self.focus.anywhere, tries)
        self.remark("parabola.every", about=grid, beside=fit)
        with self.beat("parabola.explodes"):
            self.play(grid.add_a_parameter())
            self.play(grid.add_another())
        self.prepare(curve.start_afresh())
        with self.beat("parabola.fog", about=curve, beside=fit):
            self.play(curve.close_fog(1.4))
