from gdvid.stage.lesson import Lesson
from gdvid.stage.motion import at_once, in_turn
from gdvid.stage.panels.example_squiggle import ExampleSquiggle
from gdvid.stage.panels.fit_plot import FitPlot

from .growing_matrix import GrowingMatrix
from .level_lines import LevelLines
from .matrices import Matrices
from .plan import LeastSquaresStudy


class LeastSquares(Lesson[LeastSquaresStudy]):
    """Two level lines cross at the best fit. Descent is for when that is too big, or missing."""

    name = "least-squares"

    def construct(self) -> None:
        self.fit = FitPlot(self.focus.anywhere, self.trace)
        self.map = LevelLines(self.focus.anywhere, self.study)
        self.cross_the_lines()
        self.write_it_short()
        self.ask_why_descend()

    def cross_the_lines(self) -> None:
        fit, lines = self.fit, self.map
        self.prepare(fit.show_all())
        with self.beat("least-squares.bottom", about=lines, beside=fit):
            self.play(lines.fade_the_rings(0))
        for index, beat in enumerate(("least-squares.by_intercept", "least-squares.by_slope")):
            with self.beat(beat):
                self.play(in_turn(lines.trace_out(index, fit.set_params), lines.name(index)))
        self.prepare(lines.ball.vanish())
        self.ask("least-squares.where", places := lines.places())
        with self.reveal("least-squares.crossing"):
            answer = places.settle(), places.vanish(0.5), lines.ball.appear(0.2)
            self.play(in_turn(*answer, lines.roll_to_the_crossing(fit.set_params)))

    def write_it_short(self) -> None:
        board = Matrices(self.focus.main, self.study.normal, self.trace.problem.rows)
        if self.facts.standardized:
            self.footnote("standardized")
        self.footnote("least-squares.note.symbols")
        with self.result("least-squares.predict", about=board, beside=self.fit):
            self.play(board.equations[0].appear(1))
        with self.result("least-squares.second"):
            self.play(board.equations[1].appear(1))
        with self.result("least-squares.level"):
            self.play(board.short.grow_from(*board.equations, seconds=2))
        self.footnote("least-squares.note.transpose")
        with self.result("least-squares.fill"):
            self.play(board.stack_the_table())
            self.play(board.name_the_blocks())
        if board.is_rounded:
            self.footnote("least-squares.note.rounded")
        with self.result("least-squares.solve"):
            self.play(board.solved.appear(1))

    def ask_why_descend(self) -> None:
        fit, lines = self.fit, self.map
        self.prepare(
            at_once(lambda: lines.walker.follow(0), lambda: fit.follow(0)),
            lines.clear_the_way().lasting(0),
        )
        with self.beat("least-squares.race", about=lines, beside=fit):
            self.play(self.fast_forward(lines.walker.follow, fit.follow, seconds=3.5))
        with self.result_or_verdict("least-squares.compare"):
            pass
        matrix = GrowingMatrix(self.focus.anywhere)
        with self.result("least-squares.size", about=matrix, beside=()):
            self.play(matrix.grow())
        squiggle = ExampleSquiggle(self.focus.anywhere, self.study.squiggle)
        self.prepare(squiggle.show_all())
        with self.result("least-squares.no_formula", about=squiggle, beside=()):
            self.play(squiggle.settle())
