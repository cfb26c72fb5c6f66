from gdvid.numbers import Number, as_typed
from gdvid.planning.slopes import SLOPE_DIGITS
from gdvid.stage.derivations import loss_derivative, summed_chain
from gdvid.stage.lesson import Lesson
from gdvid.stage.motion import in_turn, together
from gdvid.stage.panels.board import Board

from .every_dot import EveryDot
from .number_lines import NumberLines
from .plan import Chain, ChainStudy
from .strips import Strips


class ChainRule(Lesson[ChainStudy]):
    """A nudge passes from the intercept to a residual to its square, and the ratios multiply."""

    name = "chain-rule"
    lead_looks_back = True

    def construct(self) -> None:
        self.fit = EveryDot(self.focus.anywhere, self.study)
        self.stage.values["gradient"] = Number(self.study.gradient, SLOPE_DIGITS)
        from_intercept, from_slope = self.study.chains(self.fit.dot)
        self.follow_a_nudge(from_intercept)
        self.add_up_the_dots()
        self.nudge_the_slope(from_slope)
        self.write_it_down()

    def follow_a_nudge(self, chain: Chain) -> None:
        fit, lines = self.fit, NumberLines(self.focus.main, chain, "intercept")
        self.prepare(together(fit.show_data(), fit.show_line()))
        with self.beat("chain-rule.dot", about=fit):
            self.play(fit.single_out())
        with self.beat("chain-rule.residual", about=lines, beside=fit):
            self.play(lines.lay_out())
        self.footnote("chain-rule.note.large")
        with self.beat("chain-rule.inside_intercept"):
            self.play(lines.nudge(0), fit.nudge())
            self.play(in_turn(lines.nudge(1), lines.name_ratio(0)))
        with self.result("chain-rule.outside", ratio=chain.ratios[1]):
            self.play(in_turn(lines.nudge(2), lines.name_ratio(1)))
        if chain.values[1]:
            with self.result("chain-rule.twice"):
                self.play((strips := Strips(self.focus.nook, chain)).peel())
            self.prepare(strips.vanish())
        if guesses := lines.guesses():
            self.ask("chain-rule.which", guesses)
            self.prepare(guesses.settle())
        with self.result("chain-rule.chain"):
            self.play(lines.multiply(guesses))
        self.footnote("chain-rule.note.symbols")
        with self.result("chain-rule.symbols"):
            self.play(in_turn(lines.take_the_limit(), lines.write_link(0), lines.write_link(1)))
            self.play(lines.write_the_rule())

    def add_up_the_dots(self) -> None:
        fit = self.fit
        self.prepare(fit.put_back())
        with self.beat("chain-rule.sum", about=fit, beside=()):
            self.play(fit.name_each_share())
            self.play(fit.add_up())
        if self.earns("chain-rule.data"):
            with self.beat("chain-rule.data"):
                self.play(fit.average())
        self.sum_up("chain-rule.lands")

    def nudge_the_slope(self, chain: Chain) -> None:
        fit, lines = self.fit, NumberLines(self.focus.main, chain, "slope")
        self.stage.values["lever"] = as_typed(fit.dot[0], fit.x.span)
        self.prepare(fit.take_in_the_pivot(), fit.rings[fit.chosen].appear())
        with self.result("chain-rule.lever"):
            self.play(fit.lever())
        self.prepare(lines.lay_out().lasting(0.6), fit.single_out().lasting(0))
        with self.beat("chain-rule.inside_slope", about=lines, beside=fit):
            self.play(lines.nudge(0))
            self.play(in_turn(lines.nudge(1), lines.name_ratio(0), lines.write_link(0)))
        with self.result("chain-rule.same_outside"):
            self.play(in_turn(lines.nudge(2), lines.name_ratio(1), lines.write_link(1)))
            self.play(lines.write_the_rule())

    def write_it_down(self) -> None:
        board, loss = Board(self.focus.main), self.facts.loss.replace("ssr", "mse")
        rows = {"intercept": board.row(0.04, 0.28), "slope": board.row(0.34, 0.58)}
        sums = [
            board.write(summed_chain(by), row, loss=self.say("loss.ssr"))
            for by, row in rows.items()
        ]
        with self.result("chain-rule.both", about=board, beside=self.fit):
            self.play(in_turn(*(line.appear(1.2) for line in sums)))
        halves = {
            "intercept": board.row(0.72, 0.96, 0, 0.46),
            "slope": board.row(0.72, 0.96, 0.54, 1),
        }
        name = self.say(f"loss.{loss}")
        means = [
            board.write(loss_derivative(loss, by), row, loss=name) for by, row in halves.items()
        ]
        with self.result("chain-rule.mean"):
            self.play(*(mean.grow_from(line) for mean, line in zip(means, sums, strict=True)))
