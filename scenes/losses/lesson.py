from gdvid.script.claims import verdict
from gdvid.stage.cards import SumCard
from gdvid.stage.layouts import PAIR_OVER_CARD
from gdvid.stage.lesson import Lesson
from gdvid.stage.panels.read_outs import update_rule

from .outlier import OutlierPlot, Standings, drag, race
from .penalty import PenaltyPlot
from .plan import ABSOLUTE, HUBER, SQUARED, LossesStudy, LossFacts


class Losses(Lesson[LossesStudy]):
    """The loss decides how hard an outlier pulls. The steps are taken in the same way."""

    name = "losses"

    def construct(self) -> None:
        study = self.study
        left, right, strip = self.slots(PAIR_OVER_CARD)
        plot, card = OutlierPlot(left, study), SumCard(strip)
        standings, rule = Standings(right, study), update_rule(strip, self.trace, 1)
        penalty = PenaltyPlot(right, card, study, SQUARED)

        with self.beat("losses.data", table_rows=study.table_rows):
            self.play(plot.show_data())
            self.play(plot.fit_with(SQUARED), penalty.show_all())
        with self.beat("losses.drag"):
            self.play(drag(plot.follow, penalty.follow))
            self.play(plot.name_before(SQUARED))

        for loss in (ABSOLUTE, HUBER):
            old, penalty = penalty, PenaltyPlot(right, card, study, loss)
            facts = LossFacts(loss, study.response(loss))
            with self.beat("losses.robust", facts, threshold=penalty.threshold):
                self.play(plot.put_back(old.follow), old.vanish(), card.vanish())
                self.play(plot.fit_with(loss), penalty.show_all())
            with self.beat("losses.response", facts):
                self.play(drag(plot.follow, penalty.follow))
                self.play(plot.name_before(loss))

        with self.result("losses.race", limit=study.slowest.limits.max_steps):
            self.play(plot.line_up(), penalty.vanish(), card.vanish())
            self.play(standings.appear(), rule.appear())
            self.play(race(study, plot, standings))
            self.play(plot.name_lines())

        for loss, run in study.unfinished.items():
            key, values = verdict(run)
            outcome, name = self.say(key, **values), self.say(f"losses.name.{loss}")
            self.sum_up("losses.unfinished", name=name, outcome=outcome)
