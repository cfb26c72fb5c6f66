from gdvid.numbers import exactly
from gdvid.script.claims import verdict
from gdvid.stage.lesson import Lesson
from gdvid.stage.motion import in_turn

from .plan import ABSOLUTE, HUBER, SQUARED, LossesStudy, LossFacts
from .pulls import ROLES, CostCurves, Tug, drag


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
        self.cap_the_pull()
        self.round_the_tip()
        self.descend_all_three()

    def pull_with_squares(self) -> None:
        tug, costs = self.tug, self.costs
        if self.study.is_sample:
            self.footnote("losses.note.sample")
        self.prepare(tug.close_in(), tug.show_data(), tug.fit_with(SQUARED), tug.squares.grow())
        with self.beat("losses.pull", about=tug):
            self.play(tug.squares.vanish(0.8), tug.arrows.grow(1.2))
            self.play(tug.stack_the_pulls())
        self.prepare(tug.marker.pop(), tug.zoom_home(0.8))
        with self.beat("losses.steepness", about=(tug, costs)):
            self.play(tug.square.grow(), costs.draw(SQUARED))
            self.play(costs.mark_the_dot())
        with self.result("losses.drag"):
            self.play(drag(tug, costs))

    def cap_the_pull(self) -> None:
        tug, costs = self.tug, self.costs
        self.prepare(in_turn(drag(tug, costs, back=True), tug.fit_with(ABSOLUTE)))
        self.footnote("losses.note.alike")
        with self.beat("losses.mae"):
            self.play(in_turn(costs.draw(ABSOLUTE), costs.mark_the_dot()))
            self.play(tug.arrows.grow())
        self.ask("losses.which", fates := tug.fates(ABSOLUTE))
        self.prepare(in_turn(fates.settle(), fates.vanish(0.6)))
        self.drag_again(ABSOLUTE)

    def round_the_tip(self) -> None:
        tug, costs = self.tug, self.costs
        self.prepare(in_turn(costs.close_in_on_the_tip(), costs.name(ABSOLUTE)))
        with self.beat("losses.tip", about=costs, beside=()):
            self.play(costs.dot.pulse())
            self.play(costs.rock(ABSOLUTE))
        self.footnote("losses.note.threshold")
        with self.beat("losses.huber"):
            self.play(costs.draw(HUBER))
            self.play(costs.rock(HUBER))
        self.prepare(tug.fit_with(HUBER).lasting(0), tug.arrows.grow(0), costs.zoom_home(0.9))
        self.prepare(
            costs.curves[SQUARED].fade_to(0.35), costs.mark_the_dot(), *map(costs.name, ROLES)
        )
        self.drag_again(HUBER)

    def drag_again(self, loss: str) -> None:
        facts = LossFacts(loss, self.study.response(loss))
        with self.reveal("losses.response", facts, about=(self.tug, self.costs)):
            self.play(drag(self.tug, self.costs))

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
