"""The sums that score a line, with digits that agree throughout."""

from dataclasses import dataclass

import numpy as np

from gdmath import Vector
from gdvid.equations import EQUALS, PLUS, TIMES, Equation, Term, settle
from gdvid.numbers import MINUS
from gdvid.stage.panels.residual_sheet import ResidualPlot


@dataclass(frozen=True)
class Working:
    # Of the first worked dot.
    prediction: Equation
    residuals: list[Equation]
    squares: list[Equation]
    total: Equation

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
        settled = settle(*residuals, *squares, total)
        line = (
            Term("label.intercept", float(params[0]), "model"),
            PLUS,
            Term("label.slope", fit.slope, "model"),
        )
        x = Term("label.x", float(plot.worked[0, 0]), "data")
        (prediction,) = settle(Equation.of(*line, TIMES, x, EQUALS, settled[0].terms[1]))
        return cls(prediction, settled[:count], settled[count:-1], settled[-1])
