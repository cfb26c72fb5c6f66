"""Residuals worked by hand: on the plot, in a table and as sums."""

from dataclasses import dataclass, replace

import numpy as np

from gdmath import InterceptFit, Trace, Vector, round_within
from gdvid.equations import EQUALS, OVER, PLUS, Equation, Term, settle
from gdvid.numbers import MINUS, as_typed
from gdvid.stage.cards import Table
from gdvid.stage.drawing.geometry import Array
from gdvid.stage.drawing.shape import Layer
from gdvid.stage.element import Slot
from gdvid.stage.marks import Areas, Dots, Segments
from gdvid.stage.motion import Motion, Update, in_turn, together
from gdvid.stage.panels import needs
from gdvid.stage.panels.fit_plot import FitPlot

WORKED_ROWS = 3
DIMMED = 0.25


class ResidualPlot(FitPlot):
    """A few rows stand out, and their residuals can grow into squares."""

    # A change of slope about the mean of x.
    tilt = 0.0
    fit: InterceptFit

    def __init__(self, slot: Slot, trace: Trace[InterceptFit]) -> None:
        needs.HELD_SLOPE.check(self, trace)
        self.middle = float(trace.problem.data.x.mean())
        self.worked = np.empty((0, 2))
        self.stems: list[Segments] = []
        self.squares: list[Areas] = []
        super().__init__(slot, trace)
        in_order = self.points[np.argsort(self.points[:, 0], kind="stable")]
        spread = np.linspace(0.12, 0.88, WORKED_ROWS) * len(in_order)
        self.worked = in_order if len(in_order) <= WORKED_ROWS else in_order[spread.astype(int)]
        self.marks_of_rows = [
            Dots(self, [p], "data", radius=max(self.radius, 10)) for p in self.worked
        ]
        self.rings = [self.ring([point]) for point in self.worked]
        for ring in self.rings:
            ring.radius = max(ring.radius, 16)
        for _ in self.worked:
            self.stems.append(Segments(self, [], "loss", width=4.5, dash=9, layer=Layer.GHOST))
            self.squares.append(Areas(self, [], "loss", strength=0.2))
        self.set_params(self.params)

    def predict(self, params: Vector, x: Array) -> Array:
        return super().predict(params, x) + self.tilt * (x - self.middle)

    def set_params(self, params: Vector) -> None:  # type: ignore[override]
        super().set_params(params)
        stems = self.residuals_at(self.params, self.worked)
        aspect = (self.area.height / self.y.span) / (self.area.width / self.x.span)
        for stem, square, (foot, head) in zip(self.stems, self.squares, stems, strict=False):
            # Square on screen, and on the side where there is room.
            side = aspect * abs(head[1] - foot[1])
            side *= -1 if head[0] + aspect * abs(self._first_residual(head)) > self.x.high else 1
            stem.set([(foot, head)])
            square.set([(foot, head, head + np.array([side, 0]), foot + np.array([side, 0]))])

    def _first_residual(self, point: Array) -> float:
        return float(point[1] - self.fit.predict(self.trace.path[0], point[:1])[0])

    @property
    def has_dot_above(self) -> bool:
        """Among the rows that are measured after the first."""
        return any(self._first_residual(point) > 0 for point in self.worked[1:])

    @property
    def has_dot_below(self) -> bool:
        return any(self._first_residual(point) < 0 for point in self.worked[1:])

    def measure(self, row: int) -> Motion:
        earlier = together(*(ring.vanish() for ring in self.rings[:row]))
        picked = together(earlier, self.rings[row].pop(), self.marks_of_rows[row].appear())
        return in_turn(picked, self.stems[row].grow())

    def dim_others(self, opacity: float = DIMMED) -> Motion:
        """In a crowd, the worked rows show only if the other dots and residuals fade."""
        others = [] if self.few else [*self.waves, self.residuals]
        return together(*(mark.fade_to(opacity) for mark in others))

    def restore_others(self) -> Motion:
        return self.dim_others(1)

    def put_away_rings(self) -> Motion:
        return together(*(ring.vanish() for ring in self.rings))

    @property
    def wrong_tilt(self) -> float:
        """Makes the line lean against the data."""
        natural = self.fit.y_spread / (float(self.points[:, 0].std()) or 1.0)
        return -self.fit.slope - np.copysign(0.6 * natural, self.fit.slope)

    def swing_to(self, params: Vector, tilt: float, seconds: float = 1.5) -> Motion:
        def prepare() -> Update:
            start, before = self.params, self.tilt

            def update(share: float) -> None:
                self.tilt = before + share * (tilt - before)
                self.set_params(start + share * (params - start))

            return update

        return Motion.starting(prepare, seconds)

    def swing_wrong(self) -> Motion:
        return self.swing_to(self.fit.best, self.wrong_tilt)

    @property
    def near_best(self) -> Vector:
        """The best intercept, rounded so that its sums are short."""
        return np.array([round_within(self.fit.best[0], self.fit.y_spread / 50)])

    def cancelling(self) -> Equation:
        """The residuals above and below the wrongly tilted line through the middle of the data."""
        data, best = self.fit.data, self.fit.best
        residuals = self.fit.residuals(best) - self.wrong_tilt * (data.x[:, 0] - self.middle)
        # They cancel exactly; summing each side apart would only add rounding.
        half = float(np.abs(residuals).sum()) / 2
        above, below = Term("label.above", half, "loss"), Term("label.below", -half, "loss")
        return settle(Equation.of(above, PLUS, below, EQUALS, Term("label.total", 0.0, "ink")))[0]


@dataclass(frozen=True)
class Working:
    """The sums for one line, with digits that agree throughout."""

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
            left = (
                Term("label.observed", observed, "data"),
                MINUS,
                Term("label.predicted", predicted, "model"),
            )
            residuals.append(Equation.of(*left, EQUALS, Term("label.residual", gap, "loss")))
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

    def beats(self, other: "Working") -> bool:
        return self.total.result.number.shown < other.total.result.number.shown


class ResidualTable(Table):
    def __init__(self, slot: Slot, plot: ResidualPlot, working: Working) -> None:
        say = slot.parent.stage.say
        self.others = plot.fit.rows - len(plot.worked)
        first = say("label.point") if plot.data.x_is_date else plot.data.x_names[0]
        columns = [(first, "data"), (say("label.residual"), "loss"), (say("label.square"), "loss")]
        super().__init__(slot, columns, len(plot.worked) + bool(self.others), first=0.9)
        for number, (cells, x) in enumerate(zip(self.cells, plot.worked[:, 0], strict=False), 1):
            cells[0].set(str(number if plot.data.x_is_date else as_typed(x, plot.x.span)))
        if self.others:
            self.cells[-1][0].set(say("label.others", count=self.others))
            # This row has no residual, so its long total may take that place too.
            total = self.cells[-1][2]
            total.set(style=replace(total.style, width=1.8 * total.style.width))
        self.write(working)

    def write(self, working: Working) -> None:
        for cells, residual in zip(self.cells, working.residuals, strict=False):
            cells[1].set(residual.result.text)
        for cells, square in zip(self.cells, working.total.terms[:-1], strict=False):
            cells[2].set(square.text)

    def show_others(self) -> Motion:
        rest = self.cells[-1] if self.others else []
        return together(*(cell.appear() for cell in rest))
