"""The slope of the loss at the first guess: from shrinking secants, and from the chain rule."""

from dataclasses import dataclass

from gdmath import InterceptFit, Trace, round_down
from gdvid.planning import Study

SHRINKING = (0.1, 0.01, 0.001)
# With fewer, the last secant and the tangent would read alike.
SLOPE_DIGITS = 4
# Within these shares of y's spread, a start looks as if it were at the bottom, or is there.
NEAR_BOTTOM, AT_BOTTOM = 1e-3, 1e-9


@dataclass(frozen=True)
class Secant:
    run: float
    rise: float

    @property
    def slope(self) -> float:
        return self.rise / self.run


@dataclass(frozen=True)
class SlopeStudy(Study[InterceptFit]):
    """`gradient` is the tangent's slope at the start, and `reach` sets the secants' runs."""

    gradient: float
    reach: float

    @property
    def runs_right(self) -> bool:
        return self.reach > 0

    @property
    def secants(self) -> list[Secant]:
        first = self.trace.steps[0]
        runs = [self.reach * share for share in SHRINKING]
        losses = self.trace.problem.losses([first.params + run for run in runs])
        return [
            Secant(run, float(loss) - first.loss) for run, loss in zip(runs, losses, strict=True)
        ]


def slope_study(trace: Trace[InterceptFit]) -> SlopeStudy:
    fit, first = trace.problem, trace.steps[0]
    gap = float(fit.best[0] - first.params[0])
    gradient = float(first.gradient[0]) if abs(gap) > AT_BOTTOM * fit.y_spread else 0.0
    if abs(gap) <= NEAR_BOTTOM * fit.y_spread:
        return SlopeStudy(trace, gradient, round_down(fit.y_spread))
    # Well short of twice the gap, where the secant would be level.
    reach = round_down(1.5 * abs(gap))
    return SlopeStudy(trace, gradient, reach if gap > 0 else -reach)
