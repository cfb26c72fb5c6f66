"""The sums that score a line, with digits that agree throughout."""

from dataclasses import dataclass

import numpy as np

from gdmath import Vector
from gdvid.equations import EQUALS, OVER, PLUS, Equation, Term, settle
from gdvid.numbers import MINUS
from gdvid.stage.panels.residual_sheet import ResidualPlot


@dataclass(frozen=True)
class Working:
    residuals: list[Equation]
    squares: list[Equation]
    total: Equation
    mean: Equation

    @classmethod
    def of(cls, plot: ResidualPlot, params: Vector) -> "Working":
        fit, count = plot.fit, len(plot.worked)
        residuals, squares = [], []
        for (_, predicted), (_, observed) in plot.residuals_at(params, plot.worked).tolist():
            gap = observed - predicted if abs(observed - predicted) > 1e-12 * abs(observed) else 0.0
            real, guessed = (
                Term("label.observed", observed, "data"),
                Term("label.predicted", predicted, "model"),
            )
            residuals.append(
                Equation.of(real, MINUS, guessed, EQUALS, Term("label.residual", gap, "loss"))
            )
            root = Term("label.residual", gap, "loss", squared=True)
            squares.append(Equation.of(root, EQUALS, Term("label.square", gap**2, "loss")))

        addends = [square.result for square in squares]
        rest = float(np.sum(fit.residuals(params) ** 2)) - sum(term.value for term in addends)
        if fit.rows > count:
            addends.append(Term("label.other_squares", max(rest, 0.0), "loss"))
        ssr = Term("loss.ssr", sum(term.value for term in addends), "loss")
        total = Equation((*addends, ssr), (*[PLUS] * (len(addends) - 1), EQUALS))
        mse = Term("loss.mse", ssr.value / fit.rows, "loss")
        mean = Equation.of(ssr, OVER, Term("label.rows", fit.rows, "data"), EQUALS, mse)
        settled = settle(*residuals, *squares, total, mean)
        return cls(settled[:count], settled[count:-2], *settled[-2:])
