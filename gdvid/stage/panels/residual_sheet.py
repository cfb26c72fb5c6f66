"""A line's residuals, and the squares that grow on them."""

from collections.abc import Sequence

import numpy as np

from gdmath import InterceptFit, Trace, Vector
from gdvid.stage.drawing.geometry import Array, Point
from gdvid.stage.drawing.outlines import Outline
from gdvid.stage.drawing.shape import Layer
from gdvid.stage.element import Slot
from gdvid.stage.marks import Areas, Dots, Segments
from gdvid.stage.motion import Motion, Update, in_turn, staggered, together
from gdvid.stage.panels import needs
from gdvid.stage.panels.fit_plot import FitPlot
from gdvid.stage.tags import AFTER, BEFORE

WORKED_ROWS = 3
DIMMED = 0.25
# Of the plot's width: from here on, a square lies to the left of its residual.
TURNING = 0.72


class Squares(Areas):
    """A square on each residual, (n, 2, 2), square on screen and on the side that has room."""

    def corners(self, stems: Array) -> Array:
        area, sides = self.space.area, np.abs(stems[:, 1, 1] - stems[:, 0, 1])
        # By the dot's place alone, or a square would flip as it grew.
        sides *= np.where(stems[:, 0, 0] > area.at(TURNING, 0)[0], -1, 1)
        across = np.column_stack([sides, np.zeros(len(sides))])[:, None]
        return np.concatenate([stems, stems[:, ::-1] + across], axis=1)

    def outline(self, screen: Array) -> Outline:
        corners = self.corners(screen)
        # Turned all the same way, or two that overlap would cut a hole in each other.
        (rise, run) = corners[:, 1, 1] - corners[:, 0, 1], corners[:, 3, 0] - corners[:, 0, 0]
        return super().outline(
            np.where((rise * run < 0)[:, None, None], corners[:, [0, 3, 2, 1]], corners)
        )


class ResidualPlot(FitPlot):
    """A few rows stand out, and their residuals can grow into squares."""

    # A change of slope about the mean of x.
    tilt = 0.0
    fit: InterceptFit

    def __init__(
        self, slot: Slot, trace: Trace[InterceptFit], *, also_lines: Sequence[Vector] = ()
    ) -> None:
        needs.HELD_SLOPE.check(self, trace)
        self.middle = float(trace.problem.data.x.mean())
        self.worked = np.empty((0, 2))
        self.stems: list[Segments] = []
        self.squares: list[Squares] = []
        super().__init__(slot, trace, also_lines=also_lines)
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
            self.squares.append(Squares(self, [], "loss", strength=0.22))
        self.rest = np.array(
            [p for p in self.measured if not (p == self.worked).all(axis=1).any()]
        ).reshape(-1, 2)
        self.squares.append(Squares(self, [], "loss", strength=0.22 if self.few else 0.08))
        self.set_params(self.params)

    def predict(self, params: Vector, x: Array) -> Array:
        return super().predict(params, x) + self.tilt * (x - self.middle)

    def set_params(self, params: Vector) -> None:  # type: ignore[override]
        super().set_params(params)
        stems = self.residuals_at(self.params, self.worked)
        for stem, square, ends in zip(self.stems, self.squares, stems, strict=False):
            stem.set([ends])
            square.set([ends])
        if self.squares:
            self.squares[-1].set(self.residuals_at(self.params, self.rest))

    def open_side(self, point: Array) -> Point:
        """For a label: the side of a residual that its square leaves free."""
        return AFTER if self.x.share(point[0]) > TURNING else BEFORE

    def show_squares(self, lag: float = 0.35) -> Motion:
        return staggered(*(squares.grow() for squares in self.squares), lag=lag)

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

    def swing_to(self, params: Vector, tilt: float, seconds: float = 1.5) -> Motion:
        def prepare() -> Update:
            start, before = self.params, self.tilt

            def update(share: float) -> None:
                self.tilt = before + share * (tilt - before)
                self.set_params(start + share * (params - start))

            return update

        return Motion.starting(prepare, seconds)
