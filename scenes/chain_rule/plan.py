"""The start that `derivative` has, and one dot through which a nudge is followed."""

from dataclasses import dataclass

import numpy as np

from gdmath import Vector, round_down
from gdvid.planning import SceneRequest, plan
from gdvid.planning.lines import FIRST_GUESS_OPTIONS, first_guess
from gdvid.planning.slopes import SlopeStudy, slope_study

# Of the residual: small enough that the square's own bend hardly shows.
NUDGE = 0.01


@dataclass(frozen=True)
class Chain:
    """A parameter, a dot's residual and its square, and how far one nudge moves each."""

    values: Vector
    changes: Vector

    @classmethod
    def of(cls, value: float, lever: float, residual: float, unit: float) -> "Chain":
        """The prediction moves `lever` times as far as the parameter."""
        nudge = round_down(NUDGE * unit / (abs(lever) or 1))
        fall = -lever * nudge
        changes = nudge, fall, fall * (2 * residual + fall)
        return cls(np.array([value, residual, residual**2]), np.array(changes))

    @property
    def ratios(self) -> list[float]:
        return [float(b / a) if a else 0.0 for a, b in (self.changes[:2], self.changes[1:])]


@dataclass(frozen=True)
class ChainStudy(SlopeStudy):
    def chains(self, dot: Vector) -> tuple[Chain, Chain]:
        """From the intercept, and from the slope."""
        fit, start = self.trace.problem, self.trace.path[0]
        residual = float(dot[1] - fit.predict(start, dot[:1])[0])
        residual *= abs(residual) > 1e-9 * fit.y_spread
        unit = abs(residual) or fit.y_spread
        return Chain.of(start[0], 1, residual, unit), Chain.of(fit.slope, dot[0], residual, unit)


@plan(*FIRST_GUESS_OPTIONS)
def chain_rule(request: SceneRequest) -> ChainStudy:
    return ChainStudy(**vars(slope_study(first_guess(request))))
