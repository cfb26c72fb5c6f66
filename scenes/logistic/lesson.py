from gdmath import LogisticFit, Trace
from gdvid.planning.windows import window_of
from gdvid.script.facts import RunFacts, worked_steps
from gdvid.script.vocabulary import short_name
from gdvid.stage.ground.land import Land
from gdvid.stage.ground.marks import LossReading, Roller
from gdvid.stage.ground.view import Ground
from gdvid.stage.lesson import Lesson
from gdvid.stage.motion import in_turn
from gdvid.stage.stepping import whole_run

from .boundary import BoundaryPlot
from .plan import LogisticStudy
from .squiggle import SquigglePlot
from .surprise import SurprisePlot


class Logistic(Lesson[LogisticStudy]):
    """A squiggle in place of the line and surprise in place of squares, but the same steps."""

    name = "logistic"

    def construct(self) -> None:
        self.plot = SquigglePlot(self.focus.anywhere, self.trace)
        self.costs = SurprisePlot(self.focus.anywhere, self.plot)
        self.stage.values |= {**self.plot.names, "limit": self.trace.limits.max_steps}
        self.bend_the_line()
        self.measure_surprise()
        if self.facts.standardized and self.plot.by_score:
            self.footnote("logistic.standardized")
        if len(self.trace.parameters) == 2:
            self.roll_down_the_bowl()
        elif len(self.trace.parameters) == 3:
            self.swing_the_boundary(self.trace)
        else:
            with self.beat("logistic.forward", about=(self.plot, self.costs)):
                self.play(
                    self.fast_forward(self.plot.follow, self.costs.follow, seconds=5),
                    self.costs.clear_words(),
                )
        with self.verdict():
            self.play(self.plot.conclude())
        if self.facts.converged and (even := self.plot.even_odds):
            with self.result("logistic.even", about=self.plot, beside=(), even=even):
                self.play(self.plot.read_off(even.value))
        if self.study.two_inputs:
            self.swing_the_boundary(self.study.two_inputs)

    def bend_the_line(self) -> None:
        plot = self.plot
        self.prepare(plot.dots.pop(), plot.name_the_classes())
        self.remark("logistic.data", plot, about=plot)
        if plot.by_score:
            self.remark("logistic.score_several")
        with self.beat("logistic.score", plot):
            self.play(plot.draw_straight())
            self.play(plot.impossible.appear())
        with self.result("logistic.squiggle"):
            self.play(plot.bend())
        with self.beat("logistic.knobs"):
            self.play(plot.wiggle(0))
            self.play(plot.wiggle(1))

    def measure_surprise(self) -> None:
        plot, costs = self.plot, self.costs
        best, worst = costs.best_row, costs.worst_row
        with self.beat("logistic.spoil"):
            self.play(plot.spoil())
        if costs.costs_differ:
            self.ask("logistic.which", suspects := costs.suspects())
            self.prepare(in_turn(suspects.settle(), suspects.vanish(0.6)))
        with self.beat("logistic.worst", plot.dot(worst), percent=costs.percent(worst)):
            self.play(plot.pick(worst, costs.percent(worst)))
        with self.beat("logistic.surprise", about=(plot, costs)):
            self.play(in_turn(costs.curve.grow(1.6), costs.mark(worst)))
        with self.beat("logistic.cost", plot.dot(best), percent=costs.percent(best)):
            self.play(in_turn(plot.pick(best, costs.percent(best)), costs.mark(best)))
        with self.beat("logistic.square", about=costs):
            self.play(costs.draw_a_square())
        with self.beat("logistic.natural_log"):
            self.play(costs.climb_by_halves())
            self.play(costs.name_the_curve())
        with self.result("logistic.mean", about=(plot, costs)):
            self.play(costs.show_everyone())

    def roll_down_the_bowl(self) -> None:
        plot = self.plot
        # Squeezed heights would make the ground look steep where the steps are small.
        window = window_of([self.trace])._replace(is_linear=True)
        ground = Ground(self.focus.main, Land(self.stage, [self.trace], window))
        roller, swing = Roller(ground, self.trace), ground.swing(35, 2.5)
        self.prepare(roller.ball.pop(0))
        with self.result("logistic.bowl", about=ground, beside=plot):
            self.play(swing)
        worked, reading = worked_steps(self.trace), LossReading(ground, self.trace)
        followers = roller.follow, plot.follow, reading.follow
        with self.beat("logistic.step", about=(plot, ground)):
            self.play(in_turn(*(self.hop(step, *followers, seconds=0.9) for step in worked)))
        with self.beat("logistic.forward", about=(plot, ground)):
            self.play(self.fast_forward(*followers, first=len(worked), seconds=4))

    def swing_the_boundary(self, run: Trace[LogisticFit]) -> None:
        self.stage.values["second"] = short_name(run.problem.data.x_names[1])
        plane, is_main = BoundaryPlot(self.focus.anywhere, run), run is self.trace
        self.prepare(self.header.counter.vanish())
        with self.beat("logistic.plane", about=plane, beside=self.costs if is_main else ()):
            self.play(plane.name_the_classes())
            self.play(plane.draw_the_boundary())
        followers = (
            (plane.follow, self.costs.follow, self.counter()) if is_main else (plane.follow,)
        )
        with self.result("logistic.swing", RunFacts(run)):
            self.play(whole_run(run, *followers, seconds=5))
