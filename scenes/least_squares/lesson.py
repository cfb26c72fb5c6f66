from types import SimpleNamespace

from gdvid.stage.cards import SumCard
from gdvid.stage.layouts import MATRIX_AND_PLOT, PAIR_OVER_CARDS, PLOT_AND_MATRICES
from gdvid.stage.lesson import Lesson
from gdvid.stage.motion import together
from gdvid.stage.panels.contour_map import ContourMap, Track
from gdvid.stage.panels.example_squiggle import ExampleSquiggle
from gdvid.stage.panels.fit_plot import FitPlot

from .closed_form import Answer, MatrixAlgebra, MatrixLoss, jump
from .growing_matrix import GrowingMatrix
from .matrices import DataMatrices, FlippedMatrices
from .normal_matrices import NormalMatrices
from .plan import LeastSquaresStudy


class LeastSquares(Lesson[LeastSquaresStudy]):
    """A formula gives the best line at once. Descent is for when it is too big, or missing."""

    name = "least-squares"

    def construct(self) -> None:
        self.solve_by_formula()
        self.compare_with_descent()
        self.ask_why()

    def solve_by_formula(self) -> None:
        left, upper, middle, lower = self.slots(PLOT_AND_MATRICES)
        best = self.trace.problem.best
        fit = FitPlot(left, self.trace, also_lines=[best])
        data, normal = DataMatrices(upper, middle, fit), NormalMatrices(lower, self.study.normal)
        card, flipped = MatrixLoss(lower, data), FlippedMatrices(upper, data)
        algebra = MatrixAlgebra(middle, data, normal)

        with self.beat("least-squares.fill"):
            self.play(fit.show_data(), data.appear())
            self.play(data.take_rows())
        with self.beat("least-squares.predict"):
            self.play(data.complete())
            self.play(data.tint_first_row(), card.appear(), fit.show_line())
        with self.beat("least-squares.loss"):
            self.play(card.loss.appear(), fit.show_residuals())
        with self.beat("least-squares.level"):
            self.play(data.vanish(), card.vanish())
            self.play(flipped.appear(), algebra.appear(), normal.appear())
            self.play(flipped.flip())
            self.play(flipped.pair_up(), algebra.work_out_entry(), normal.show_sum_of_x())
            self.wait(1)
            self.play(normal.show_other_sums())
        with self.result("least-squares.solve", normal):
            self.play(algebra.solve())
            self.play(normal.solve())
            self.play(fit.move_to(best, 1.2))

    def compare_with_descent(self) -> None:
        self.new_shot()
        left, right, *cards = self.slots(PAIR_OVER_CARDS)
        fit, contours = FitPlot(left, self.trace), ContourMap(right, self.trace)
        track = Track(contours, self.trace)
        formula = Answer(cards[0], self.trace, "formula", "ink").exact()
        descent = Answer(cards[1], self.trace, "descent", "step")
        descent.follow(0)

        if self.trace.problem.standardized:
            with self.beat("standardized"):
                self.play(fit.show_all())
        with self.beat("least-squares.race"):
            self.play(
                together() if fit.visibility else fit.show_all(),
                contours.appear(),
                track.ball.pop(),
            )
            self.play(jump(contours, self.trace), formula.appear(), descent.appear())
            self.play(self.fast_forward(fit.follow, track.follow, descent.follow, seconds=3.5))
        answers = SimpleNamespace(reads_the_same=descent.reads_as(formula))
        with self.result_or_verdict("least-squares.compare", answers):
            self.play(fit.conclude())

    def ask_why(self) -> None:
        self.new_shot()
        left, under_left, right = self.slots(MATRIX_AND_PLOT)
        matrix = GrowingMatrix(left, SumCard(under_left))
        squiggle = ExampleSquiggle(right, self.study.squiggle)

        self.centre_on(left, under_left)
        with self.beat("least-squares.size"):
            self.play(matrix.grow())
        with self.beat("least-squares.no_formula"):
            self.play(self.make_room())
            self.play(squiggle.show_all())
            self.play(squiggle.settle())
