from gdvid.stage.lesson import Lesson
from gdvid.stage.motion import at_once, in_turn
from gdvid.stage.panels.example_squiggle import ExampleSquiggle

from .balance import Balance
from .growing_matrix import GrowingMatrix
from .level_lines import LevelLines
from .matrices import Matrices
from .plan import LeastSquaresStudy


class LeastSquares(Lesson[LeastSquaresStudy]):
    """Two level lines cross at the best fit. Descent is for when that is too big, or missing."""

    name = "least-squares"

    def construct(self) -> None:
        self.fit = Balance(self.focus.anywhere, self.trace)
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
            if self.facts.standardized:
                self.footnote("standardized")
            with self.beat(beat, about=(fit, lines)):
                self.play(in_turn(fit.weigh(index), lines.step_onto(index, fit.set_params)))
                self.play(in_turn(lines.trace_out(index, fit.set_params), lines.name(index)))
        self.prepare(lines.ball.vanish(), fit.weigh(None))
        self.ask("least-squares.where", places := lines.places())
        with self.reveal("least-squares.crossing"):
            answer = places.settle(), places.vanish(0.5), lines.ball.appear(0.2)
            self.play(in_turn(*answer, lines.roll_to_the_crossing(fit.set_params)))

    def write_it_short(self) -> None:
        board = Matrices(self.focus.main, self.study.normal, self.trace.problem.rows)
        for index, beat in enumerate(("least-squares.predict", "least-squares.second")):
            self.footnote(
                "standardized" if self.facts.standardized else "least-squares.note.symbols"
            )
            with self.result(beat, about=board, beside=self.map):
                self.play(board.list_the_dots(index))
                self.play(board.add_up(index))
            self.prepare(board.keep(index))
        if board.is_rounded:
            self.footnote("least-squares.note.rounded")
        with self.result("least-squares.solve"):
            self.play(board.solve(), self.map.ball.pulse())
        with self.beat("least-squares.level"):
            self.play(board.write_it_short())
        self.footnote("least-squares.note.transpose")
        with self.result("least-squares.fill"):
            self.play(board.name_the_blocks())
            self.play(board.write_the_formula())

    def ask_why_descend(self) -> None:
        fit, lines = self.fit, self.map
        self.prepare(
            at_once(lambda: lines.follow(0), lambda: fit.follow(0)),
            lines.clear_the_way().lasting(0),
        )
        with self.beat("least-squares.race", about=lines, beside=fit):
            self.play(self.fast_forward(lines.follow, fit.follow, seconds=3.5))
        with self.result_or_verdict("least-squares.compare"):
            if self.facts.converged:
                self.play(lines.name_the_end(self.study.normal.weights))
        matrix = GrowingMatrix(self.focus.anywhere)
        with self.result("least-squares.size", about=matrix, beside=()):
            self.play(matrix.grow())
        squiggle = ExampleSquiggle(self.focus.anywhere, self.study.squiggle)
        self.prepare(squiggle.show_all())
        with self.result("least-squares.no_formula", about=squiggle, beside=()):
            self.play(squiggle.settle())
