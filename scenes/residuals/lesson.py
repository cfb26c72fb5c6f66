from types import SimpleNamespace

from gdmath import InterceptFit
from gdvid.records.scene_spec import Study
from gdvid.stage.cards import SumCard
from gdvid.stage.layouts import MAIN_AND_SIDE_OVER_CARD
from gdvid.stage.lesson import Lesson
from gdvid.stage.motion import at_once, in_turn
from gdvid.stage.panels.residual_sheet import ResidualPlot, ResidualTable, Working
from gdvid.stage.tags import fly


class Residuals(Lesson[Study[InterceptFit]]):
    """How wrong a line is: measure each miss, square it, and add them up."""

    name = "residuals"

    def construct(self) -> None:
        main, side, strip = self.slots(MAIN_AND_SIDE_OVER_CARD)
        plot, card = ResidualPlot(main, self.trace), SumCard(strip)
        guess, best = self.trace.path[0], plot.near_best
        working, better = Working.of(plot, guess), Working.of(plot, best)
        table = ResidualTable(side, plot, working)

        self.centre_on(main)
        with self.beat("residuals.data"):
            self.play(plot.show_data())
        with self.beat("residuals.line"):
            self.play(plot.show_line())
            self.play(plot.name_line())

        def measure(row: int) -> None:
            self.play(plot.measure(row))
            self.play(card.work_out(working.residuals[row]), table.appear())
            self.play(fly(card.result, table.cells[row][1]), table.cells[row][0].appear())

        with self.beat("residuals.first"):
            self.play(self.make_room())
            measure(0)
        with self.beat("residuals.next", plot):
            self.play(plot.name.vanish())
            for row in range(1, len(working.residuals)):
                measure(row)
        if table.others:
            with self.beat("residuals.others", plot):
                self.play(plot.put_away_rings(), plot.show_residuals(), table.cells[-1][0].appear())

        with self.result("residuals.cancel"):
            self.play(plot.put_away_rings(), table.vanish(), card.clear())
            self.play(plot.swing_wrong())
            self.play(card.work_out(plot.cancelling()))

        with self.beat("residuals.square"):
            self.play(plot.swing_to(guess, 0), card.clear())
            self.play(table.appear(), plot.dim_others())
            for row, equation in enumerate(working.squares):
                self.play(
                    plot.squares[row].grow(), card.work_out(equation, {0: table.cells[row][1]})
                )
                self.play(fly(card.result, table.cells[row][2], 0.6))
            self.play(table.show_others())

        with self.result("residuals.ssr", ssr=working.total.result.text):
            squares = {row: cells[2] for row, cells in enumerate(table.cells)}
            self.play(card.work_out(working.total, squares))

        scores = SimpleNamespace(improves=better.beats(working))
        with self.result("residuals.score", scores, ssr=better.total.result.text):
            self.play(
                plot.swing_to(best, 0, 2), plot.restore_others(), table.vanish(), card.clear()
            )
            self.play(
                in_turn(at_once(lambda: table.write(better)), table.appear()),
                card.work_out(better.total),
            )

        with self.result("residuals.mse", mse=better.mean.result.text):
            self.play(card.work_out(better.mean))
