from gdmath import Trace
from gdvid.numbers import Number, exactly
from gdvid.stage.lesson import Lesson
from gdvid.stage.motion import in_turn
from gdvid.stage.panels.fit_plot import FitPlot
from gdvid.stage.stepping import stepping

from .loss_chart import LossChart
from .plan import RacerFacts, RateStudy
from .rate_dial import RateDial
from .trial_runs import TrialRuns, numbers_of


class LearningRate(Lesson[RateStudy]):
    """Too small a rate crawls and too large a one explodes; the choice is yours."""

    name = "learning-rate"

    def construct(self) -> None:
        fit = FitPlot(self.focus.anywhere, self.trace, also_lines=[self.study.to_far_side.path[1]])
        self.curve = TrialRuns(self.focus.anywhere, fit)
        self.dial = RateDial(self.focus.nook, self.study.limit, Number(self.study.limit))
        *tame, wild = self.study.racers.values()

        self.prepare(fit.show_all(), self.curve.show_all(), self.dial.appear())
        self.dial.turn_to(exactly(self.trace.learning_rate)).finish()
        self.introduce("learning-rate.choice", about=self.curve, beside=fit)
        for run in tame:
            self.try_out(run)
        self.go_too_far(wild)
        self.find_the_limit()
        self.race()

    def turn_to(self, run: Trace) -> None:
        self.prepare(self.curve.line_up(run), self.dial.turn_to(exactly(run.learning_rate)))

    def try_out(self, run: Trace) -> None:
        self.turn_to(run)
        with self.beat("learning-rate.racer", RacerFacts(run), **numbers_of(run)):
            self.play(self.curve.run(run))

    def go_too_far(self, run: Trace) -> None:
        curve, spots = self.curve, self.curve.landing_spots(run)
        self.turn_to(run)
        self.prepare(curve.show_the_first_slope())
        self.ask("learning-rate.where", spots, **numbers_of(run))
        self.prepare(in_turn(spots.settle(), stepping(0, 1, curve.follow_both, seconds=1.4)))
        with self.beat("learning-rate.racer", RacerFacts(run), **numbers_of(run)):
            self.play(curve.clear_words())
            self.play(curve.run(run, first=1, seconds=3))

    def find_the_limit(self) -> None:
        curve, dial, study = self.curve, self.dial, self.study
        half, limit = (Number(run.learning_rate) for run in (study.to_bottom, study.to_far_side))
        self.prepare(curve.line_up(self.trace), dial.turn_to(Number(0)))
        with self.beat("learning-rate.bottom", half, rate=half):
            self.play(dial.turn_to(half, curve.aim, seconds=2))
        with self.reveal("learning-rate.limit", limit, rate=limit):
            self.play(dial.turn_to(limit, curve.aim, seconds=2))
            self.play(curve.draw_the_level(), dial.danger.appear())
        if study.chosen:
            with self.reveal("learning-rate.ours"):
                self.play(dial.turn_to(exactly(self.trace.learning_rate), curve.aim, seconds=1.5))

    def race(self) -> None:
        chart = LossChart(self.focus.anywhere, self.study)
        self.prepare(self.dial.vanish(), self.curve.fit.move_to(self.trace.problem.best, 0.5))
        with self.beat("learning-rate.race", about=chart, beside=self.curve.fit):
            self.play(chart.race())
            self.play(chart.single_out_the_fastest())
