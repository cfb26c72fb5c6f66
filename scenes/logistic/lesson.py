from gdmath import LogisticFit
from gdvid.records.scene_spec import Study
from gdvid.stage.cards import SumCard
from gdvid.stage.layouts import PAIR_OVER_CARD, PAIR_OVER_CARDS, SINGLE_OVER_CARD
from gdvid.stage.lesson import Lesson
from gdvid.stage.panels.squiggle import CostPlot, SquigglePlot
from gdvid.stage.panels.step_sums import UpdateSums

from .squiggle_cards import (
    Coefficients,
    cost_read_out,
    mean_cost,
    squiggle_formula,
)


class Logistic(Lesson[Study[LogisticFit]]):
    """A squiggle in place of the line and log loss in place of squares, but the same steps."""

    name = "logistic"

    def construct(self) -> None:
        self.bend_the_line()
        self.fit_the_squiggle()

    def bend_the_line(self) -> None:
        main, strip = self.slots(SINGLE_OVER_CARD)
        plot, formula = SquigglePlot(main, self.trace), squiggle_formula(strip, explained=True)
        self.stage.values |= {"zero": plot.zero, "one": plot.one}

        self.centre_on(main)
        with self.beat("logistic.data", plot):
            self.play(plot.show_answers())
        with self.beat("logistic.score"):
            self.play(plot.show_score())
        with self.beat("logistic.squiggle"):
            self.play(self.make_room())
            self.play(plot.bend(), formula.appear())

    def fit_the_squiggle(self) -> None:
        self.new_shot()
        left, right, first_card, second_card = self.slots(PAIR_OVER_CARDS)
        plot = SquigglePlot(left, self.trace)
        costs, formula = CostPlot(right, plot), squiggle_formula(first_card)
        numbers, average = cost_read_out(second_card), SumCard(second_card)
        sums = UpdateSums(first_card, second_card, self.trace)
        values = Coefficients(self.slots(PAIR_OVER_CARD)[-1], self.trace)

        best, worst = costs.best_row, costs.worst_row
        self.centre_on(left, first_card)
        with self.beat("logistic.cost", plot.dot(best), percent=costs.percent(best)):
            self.play(plot.fade_in(), formula.appear())
            self.play(plot.pick(best))
        with self.beat("logistic.natural_log"):
            self.play(self.make_room())
            self.play(costs.show_curve())
            self.play(costs.visit(best))
            self.play(numbers.set(*costs.numbers(best)).appear())
        with self.beat("logistic.worst", plot.dot(worst), percent=costs.percent(worst)):
            self.play(plot.pick(worst), numbers.vanish())
            self.play(costs.visit(worst, after=best))
            self.play(numbers.set(*costs.numbers(worst)).appear())
        with self.beat("logistic.mean"):
            self.play(numbers.vanish())
            self.play(costs.show_everyone(), average.work_out(mean_cost(self.trace)))

        self.mention_standardizing("logistic.standardized")
        first = self.trace.steps[0]
        with self.beat("logistic.step"):
            self.play(formula.vanish(), average.vanish())
            self.count_step(1)
            self.play(sums.work_out(first))
            self.play(self.hop(first, plot.follow, costs.follow))
        if self.trace.steps[1:]:
            with self.beat("logistic.forward", costs, limit=self.trace.limits.max_steps):
                self.play(sums.vanish())
                self.play(values.appear(0.3))
                self.play(
                    self.fast_forward(plot.follow, costs.follow, values.follow, first=1, seconds=6)
                )
        with self.verdict():
            self.play(sums.vanish())
            self.play(values.appear(), plot.conclude())
