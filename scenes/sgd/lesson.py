from gdvid.numbers import show
from gdvid.script.facts import worked_steps
from gdvid.stage.cards import SumCard
from gdvid.stage.layouts import PAIR, PAIR_OVER_CARD, PAIR_OVER_CARDS, SINGLE_OVER_CARD
from gdvid.stage.lesson import Lesson
from gdvid.stage.panels.contour_map import ContourMap, Track
from gdvid.stage.panels.fit_plot import FitPlot
from gdvid.stage.panels.read_outs import LineReadOut
from gdvid.stage.panels.step_sums import UpdateSums
from gdvid.stage.stepping import whole_run

from .batches import (
    GOAL_PERCENT,
    NOISY_WIDTH,
    BatchPlot,
    VisitsRace,
    close_up,
    tally_of_visits,
)
from .plan import SgdStudy


class Sgd(Lesson[SgdStudy]):
    """A small random batch points nearly the same way as the whole table, for far less work."""

    name = "sgd"

    def construct(self) -> None:
        self.stage.values["batch"] = self.trace.batch_size
        self.step_by_batches()
        if not self.facts.diverged:
            self.count_the_work()
            if self.earns("sgd.decay"):
                self.calm_the_end()
            self.conclude()

    def step_by_batches(self) -> None:
        left, right, *cards = self.slots(PAIR_OVER_CARDS)
        data, contours = BatchPlot(left, self.trace), ContourMap(right, self.trace)
        tally = tally_of_visits(cards[0])
        noisy = Track(contours, self.trace, width=NOISY_WIDTH)
        smooth = Track(contours, self.study.full, "ink", 3)
        contours.raise_cross()
        sums = UpdateSums(cards[0], cards[1], self.trace)
        first, *others = worked = worked_steps(self.trace)

        self.centre_on(left, cards[0])
        with self.beat("sgd.many"):
            self.play(data.multiply(tally))
        self.mention_standardizing()
        with self.beat("sgd.map"):
            self.play(self.make_room())
            self.play(data.show_line(), contours.appear())
            self.play(noisy.ball.pop())
        with self.beat("sgd.visit"):
            self.play(data.visit_all(tally))

        with self.beat("sgd.batch"):
            self.play(data.pick(first), tally.values[1].change(show(self.trace.batch_size or 0)))
        with self.result("sgd.step"):
            self.count_step(1)
            self.play(tally.vanish())
            self.play(sums.work_out(first))
            self.play(self.hop(first, data.follow, noisy.follow))
        if others:
            with self.beat("sgd.again"):
                for step in others:
                    self.begin_step(step)
                    self.play(data.pick(step), sums.work_out(step).lasting(1.8))
                    self.play(self.hop(step, data.follow, noisy.follow, seconds=1))
        if len(worked) < len(self.trace.steps):
            with self.beat("sgd.forward"):
                followers = data.follow_batches, noisy.follow, sums.follow
                self.play(self.fast_forward(*followers, first=len(worked)))

        if self.facts.diverged:
            with self.verdict():
                self.play(data.restore(), data.conclude())
            return
        with self.result("sgd.smooth", self.study.full):
            full_run = whole_run(self.study.full, smooth.follow, seconds=3)
            self.play(data.restore(), sums.vanish(), full_run)
            self.play(smooth.tag("tag.every_point", 1).appear())
            self.play(noisy.tag("tag.mini_batches", 20).appear())

    def count_the_work(self) -> None:
        self.new_shot()
        main, strip = self.slots(SINGLE_OVER_CARD)
        race, card = VisitsRace(main, self.study), SumCard(strip)
        with self.beat("sgd.race"):
            self.play(race.appear())
            self.play(race.run())
            self.play(race.name_runs())
        if saving := race.saving():
            with self.result("sgd.saving", percent=GOAL_PERCENT, times=saving.result.text):
                self.play(race.mark_finishes())
                self.play(card.work_out(saving))

    def calm_the_end(self) -> None:
        self.new_shot()
        study = self.study
        left, right = self.slots(PAIR)
        self.centre_on(left)
        with self.beat("sgd.constant"):
            self.play(close_up(left, study, study.constant, "tag.constant_rate"))
        with self.result("sgd.decay"):
            self.play(self.make_room())
            self.play(close_up(right, study, study.decaying, "tag.decaying_rate"))

    def conclude(self) -> None:
        self.new_shot()
        left, right, strip = self.slots(PAIR_OVER_CARD)
        fit, contours = FitPlot(left, self.trace), ContourMap(right, self.trace)
        noisy = Track(contours, self.trace, width=NOISY_WIDTH)
        numbers = LineReadOut(strip, self.trace, user_units=True)
        contours.raise_cross()
        with self.verdict():
            self.play(fit.show_data(), fit.line.appear(), contours.appear(), numbers.appear())
            self.play(self.fast_forward(fit.follow, noisy.follow, numbers.follow, seconds=1.5))
            self.play(fit.conclude())
