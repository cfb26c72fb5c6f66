from gdvid.planning.slopes import SlopeStudy
from gdvid.stage.cards import FormulaCard, SumCard
from gdvid.stage.derivations import LIMIT
from gdvid.stage.layouts import MAIN_AND_SIDE_OVER_CARD
from gdvid.stage.lesson import Lesson
from gdvid.stage.panels.secants import QuotientTable, SecantCurve, SlopePlot, SlopeReadOut


class Derivative(Lesson[SlopeStudy]):
    """A secant shrinks to the tangent, whose slope is the derivative: zero at the bottom."""

    name = "derivative"

    def construct(self) -> None:
        main, side, strip = self.slots(MAIN_AND_SIDE_OVER_CARD)
        curve, table = SecantCurve(main, self.study), QuotientTable(side, self.study)
        card, limit = SumCard(strip), FormulaCard(strip, LIMIT)
        slopes, numbers = SlopePlot(side, curve), SlopeReadOut(strip, curve)

        self.centre_on(main)
        with self.beat("derivative.question", start=numbers.values[0].string):
            self.play(curve.show_all())
        with self.beat("derivative.secant"):
            self.play(curve.show_secant())
        with self.beat("derivative.quotient"):
            self.play(curve.show_legs())
            self.play(self.make_room())
            self.play(card.work_out(table.sums[0]), table.appear())
            self.play(table.enter(0))
        with self.beat("derivative.shrink"):
            for row, secant in list(enumerate(self.study.secants))[1:]:
                self.play(curve.shrink_to(secant.run), card.clear())
                self.play(card.work_out(table.sums[row]).lasting(1.2))
                self.play(table.enter(row))

        with self.result("derivative.tangent", gradient=table.limit.string):
            self.play(curve.become_tangent())
            self.play(table.show_limit())
        with self.result("derivative.limit"):
            self.play(card.vanish())
            self.play(limit.appear(), limit.formula.grow_from())

        with self.beat("derivative.sweep"):
            self.play(curve.clear_secants(), table.vanish(), limit.vanish())
            self.play(slopes.appear(), numbers.appear())
            self.play(curve.roll_to(curve.left_end, slopes.point_at, numbers.watch, seconds=1))
            self.play(curve.roll_to(curve.right_end, slopes.draw_to, numbers.watch, seconds=5))
        with self.result("derivative.bottom"):
            self.play(curve.roll_to(curve.bottom[0], slopes.point_at, numbers.watch, seconds=2.5))
