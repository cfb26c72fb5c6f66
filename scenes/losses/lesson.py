from gdvid.numbers import exactly
from gdvid.script.claims import verdict
from gdvid.stage.lesson import Lesson
from gdvid.stage.motion import in_turn

from .plan import ABSOLUTE, HUBER, SQUARED, LossesStudy, LossFacts
from .pulls import CostCurves, Tug, drag


class Losses(Lesson[LossesStudy]):
    """The loss decides how hard an outlier pulls. The steps are taken in the same way."""

    name = "losses"

    def construct(self) -> None:
        study = self.study
        self.tug = Tug(self.focus.anywhere, study)
        self.costs = CostCurves(self.focus.anywhere, self.tug)
        self.stage.values |= {
            "table_rows": study.table_rows,
            "threshold": exactly(study.threshold),
            "limit": study.slowest.limits.max_steps,
        }
        self.pull_with_squares()
        for loss in (ABSOLUTE, HUBER):
            self.cap_the_pull(loss)
        self.descend_all_three()

    def pull_with_squares(self) -> None:
        tug, costs = self.tug, self.costs
        if self.study.is_sample:
            self.footnote("losses.note.sample")
        self.prepare(tug.close_in(), tug.show_data(), tug.fit_with(SQUARED))
        with self.beat("losses.pull", about=tug):
            self.play(tug.arrows.grow(1.2))
        self.prepare(tug.marker.pop(), tug.zoom_home(0.8))
        with self.beat("losses.steepness", about=(tug, costs)):
            self.play(tug.square.grow(), costs.draw(SQUARED))
        with self.result("losses.drag"):
            self.play(drag(tug, costs))

    def cap_the_pull(self, loss: str) -> None:
        tug, costs = self.tug, self.costs
        facts = LossFacts(loss, self.study.response(loss))
        self.prepare(in_turn(drag(tug, costs, back=True), tug.fit_with(loss)))
        self.footnote("losses.note.alike")
        with self.beat("losses.robust", facts):
            self.play(costs.draw(loss))
            self.play(tug.arrows.grow())
        if loss == ABSOLUTE:
            self.ask("losses.which", fates := tug.fates(loss))
            self.prepare(in_turn(fates.settle(), fates.vanish(0.6)))
        with self.reveal("losses.response", facts):
            self.play(drag(tug, costs))

    def descend_all_three(self) -> None:
        if self.study.absolute_rate_decays:
            self.footnote("losses.note.decay")
        with self.result("losses.race", about=self.tug, beside=self.costs):
            self.play(self.tug.race(), self.costs.tangent.vanish())
        for loss, run in self.study.unfinished.items():
            key, values = verdict(run)
            outcome, name = self.say(key, **values), self.say(f"losses.name.{loss}")
            self.sum_up("losses.unfinished", name=name, outcome=outcome)
        self.sum_up("losses.moral")
