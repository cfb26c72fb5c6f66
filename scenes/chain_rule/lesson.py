from gdvid.numbers import Number
from gdvid.planning.slopes import SlopeStudy
from gdvid.stage.cards import SumCard
from gdvid.stage.layouts import PLOT_AND_SHEET, SUMS_AND_CURVE
from gdvid.stage.lesson import Lesson
from gdvid.stage.panels.loss_curve import LossCurve
from gdvid.stage.panels.read_outs import gradient_formula
from gdvid.stage.tags import fly

from .chain import NudgedPlot, PluggedIn
from .chain_sheet import ChainSheet


class ChainRule(Lesson[SlopeStudy]):
    """Outside times inside, added up over the data, is the tangent's slope."""

    name = "chain-rule"

    def construct(self) -> None:
        self.derive()
        self.put_data_in()

    def derive(self) -> None:
        left, strip, right = self.slots(PLOT_AND_SHEET)
        plot, card = NudgedPlot(left, self.trace), SumCard(strip)
        sheet = ChainSheet(right, self.trace.problem.loss_name)

        with self.beat("chain-rule.residual"):
            self.play(plot.show_data(), plot.show_line(), sheet.appear())
            self.play(plot.pick(), card.work_out(plot.residual_sum()))
            self.play(sheet.opening.name_letters())
        with self.beat("chain-rule.chain"):
            self.play(plot.show_square(), sheet.begin_chain())
            self.play(plot.keep_old_line(), card.vanish())
            self.play(plot.raise_intercept())
            self.play(plot.swing_back(), card.appear())
        with self.beat("chain-rule.outside"):
            self.play(sheet.point_at("outside"))
            self.play(sheet.square.gain_strips())
            self.play(sheet.work_out("outside"))
        with self.beat("chain-rule.inside_intercept"):
            self.play(sheet.point_at("inside_intercept"))
            self.play(plot.raise_intercept(), card.work_out(plot.intercept_sum()))
            self.play(sheet.work_out("inside_intercept"))
        with self.beat("chain-rule.inside_slope"):
            self.play(plot.swing_back(), card.clear(), sheet.point_at("inside_slope"))
            self.play(plot.raise_slope(), card.work_out(plot.slope_sum()))
            self.play(sheet.work_out("inside_slope"))

        with self.result("chain-rule.sum"):
            self.play(plot.swing_back(), card.work_out(plot.residual_sum()).lasting(0.7))
            self.play(plot.show_other_residuals(), sheet.add_up())
        with self.result("chain-rule.mean"):
            self.play(sheet.average())

    def put_data_in(self) -> None:
        self.new_shot()
        left, upper, lower, right, corner = self.slots(SUMS_AND_CURVE)
        plot, curve = NudgedPlot(left, self.trace), LossCurve(right, self.trace)
        rule = gradient_formula(corner, self.trace)
        adding, scaling = SumCard(upper), SumCard(lower)
        sums, first = PluggedIn.of(plot, self.study), self.trace.steps[0]
        slope = Number(self.study.gradient, sums.derivative.result.digits)

        with self.beat("chain-rule.data"):
            self.play(rule.appear(), plot.show_data(), plot.show_line())
            self.play(plot.measure_all(sums.total), curve.show_all())
            self.play(adding.work_out(sums.total))
        with self.result("chain-rule.lands", gradient=slope):
            self.play(scaling.work_out(sums.derivative, {1: adding.result}))
            self.play(curve.show_tangent(first))
            self.play(fly(scaling.result, curve.tag_tangent(first, slope).place()))
