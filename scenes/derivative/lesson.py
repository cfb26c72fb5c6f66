from gdvid.planning.slopes import SlopeStudy
from gdvid.stage.lesson import Lesson
from gdvid.stage.motion import in_turn, together

from .close_look import CloseLook, Findings
from .short_cut import NudgedLine


class Derivative(Lesson[SlopeStudy]):
    """Close up, the curve is straight. Its slope there is the derivative: zero at the bottom."""

    name = "derivative"

    def construct(self) -> None:
        fit, table = (
            NudgedLine(self.focus.anywhere, self.study),
            Findings(self.focus.aside, self.study),
        )
        curve = CloseLook(self.focus.anywhere, self.study)
        self.prepare(in_turn(together(fit.show_all(), curve.show_all()), curve.close_fog(0.6)))
        self.introduce("derivative.question", about=curve.ball, beside=fit, start=curve.start[0])
        with self.beat("derivative.zoom", about=curve, beside=fit):
            self.play(curve.close_in(self.study.secants[0], 1.8))
        self.measure(curve, table)
        self.take_the_short_cut(curve, fit)
        self.find_the_level_spot(curve, fit)

    def measure(self, curve: CloseLook, table: Findings) -> None:
        first, *finer = self.study.secants
        with self.beat("derivative.quotient", about=curve, beside=table):
            for leg in curve.pace_out(first):
                self.play(leg)
            self.play(in_turn(curve.divide(first, 0.5), table.enter(0)))
        with self.beat("derivative.shrink"):
            for row, secant in enumerate(finer, 1):
                closer = curve.close_in(secant, 1), in_turn(*curve.pace_out(secant)).lasting(0.6)
                self.play(in_turn(*closer, curve.divide(secant, 0.3), table.enter(row)))

        with self.beat("derivative.tangent", gradient=table.limit.string):
            self.play(table.enter(-1))
            self.play(curve.draw_back())
        self.footnote("derivative.note.symbols")
        with self.result("derivative.limit"):
            for part in curve.write_limit():
                self.play(part)

    def take_the_short_cut(self, curve: CloseLook, fit: NudgedLine) -> None:
        with self.result("derivative.strips", about=fit, beside=curve):
            self.play(fit.bring_back_the_squares())
            self.play(fit.nudge())
        with self.result("derivative.short_cut", factor=fit.factor):
            self.play(fit.name_the_residuals())
            self.play(fit.add_up_the_residuals())
        self.prepare(fit.put_away_the_squares())

    def find_the_level_spot(self, curve: CloseLook, fit: NudgedLine) -> None:
        self.ask("derivative.where", choices := curve.choices(), about=curve, beside=fit)
        self.prepare(choices.vanish())
        with self.beat("derivative.sweep"):
            self.play(curve.roll_to(curve.far_side, fit.set_intercept, 3))
        with self.reveal("derivative.bottom"):
            self.play(curve.roll_to(curve.bottom[0], fit.set_intercept, 1.1))
