"""A fit's parameters, written with digits enough to give back the model that is drawn."""

import numpy as np
from numpy.polynomial.polynomial import polyval, polyvander

from gdmath import Fit, PolynomialFit, Trace, Vector
from gdvid.numbers import USUAL_DIGITS, Number

from .plan import round_middle

# A cell holds no more. A polynomial that needs more is written about the middle of x.
MOST_DIGITS = 7
# How far the written model may stray from the drawn one, in standard deviations of y.
TOLERANCE = 0.01
CHECKED_ROWS = 200
NOISE = 1e-11


class WrittenParameters:
    """In the user's units. With a `centre`, they multiply the powers of x − centre."""

    def __init__(self, trace: Trace[Fit]) -> None:
        self.fit, self.centre = trace.problem, 0.0
        x = self.fit.data.x
        self.x = np.vstack([self.fit.data.sample(CHECKED_ROWS).x, x[x.argmin(0)], x[x.argmax(0)]])
        self.resting = [trace.path[0], trace.path[-1]]
        if self.fit.optimum is not None:
            self.resting.append(self.fit.optimum)
        digits = self._digits_needed()
        if digits is None and isinstance(self.fit, PolynomialFit):
            self.centre = round_middle(self.fit.data)
            self.nodes = np.linspace(x.min(), x.max(), 4 * len(trace.parameters))
            reach = np.abs(self.nodes - self.centre).max()
            powers = polyvander((self.nodes - self.centre) / reach, self.fit.degree)
            self.solver = np.linalg.pinv(powers)
            self.scales = reach ** np.arange(len(trace.parameters))
            digits = self._digits_needed()
        self.digits = digits or MOST_DIGITS

    def texts(self, params: Vector) -> list[str]:
        return [str(Number(float(value), self.digits)) for value in self._values(params)]

    @np.errstate(all="ignore")
    def _values(self, params: Vector) -> Vector:
        if not self.centre:
            return self.fit.to_user(params)
        # Read off the curve, since shifting the plain coefficients would cancel their digits.
        parts = self.solver @ self.fit.predict(params, self.nodes)
        return np.where(np.abs(parts) < NOISE * np.abs(parts).max(), 0, parts / self.scales)

    def _digits_needed(self) -> int | None:
        for digits in range(USUAL_DIGITS, MOST_DIGITS + 1):
            if all(self._suffice(digits, params) for params in self.resting):
                return digits
        return None

    @np.errstate(all="ignore")
    def _suffice(self, digits: int, params: Vector) -> bool:
        values, drawn = self._values(params), self.fit.predict(params, self.x)
        if not (np.isfinite(values).all() and np.isfinite(drawn).all()):
            return True
        rounded = np.array([float(Number(float(value), digits).shown) for value in values])
        if isinstance(self.fit, PolynomialFit):
            written = polyval(self.x[:, 0] - self.centre, rounded)
        else:
            written = self.fit.predict(self.fit.from_user(rounded), self.x)
        # A model that has run away is far off the plot, and is judged by its own size.
        scale = max(self.fit.y_spread, float(np.abs(drawn - self.fit.data.y[0]).max()) / 10)
        return bool(np.abs(written - drawn).max() <= TOLERANCE * scale)
