"""An axis: its range, and a few round ticks whose labels are distinct."""

import math
from dataclasses import dataclass, replace
from decimal import Decimal

import numpy as np
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike

from gdvid.numbers import GROUPED_FROM, SUPERSCRIPTS, exponent_of, written
from gdvid.script import Words
from gdvid.stage.drawing.geometry import Array

Ticks = list[tuple[float, str]]


@dataclass(frozen=True)
class Axis:
    low: float
    high: float
    name: Words | str = ""
    log: bool = False
    # Values are days since 1970.
    dates: bool = False
    whole: bool = False

    @classmethod
    def over(
        cls, values: ArrayLike, name: Words | str = "", margin: float = 0.06, *, dates: bool = False
    ) -> "Axis":
        """Fits the values, and starts at zero when that costs little room."""
        finite = np.asarray(values, float)[np.isfinite(values)]
        low, high = float(finite.min()), float(finite.max())
        span = high - low if high - low > 1e-13 * abs(high) else abs(high) or 1.0
        start = 0.0 if 0 <= low < 0.25 * span else low - margin * span
        return cls(start, high + margin * span, name, dates=dates)

    @property
    def span(self) -> float:
        return self.high - self.low

    def samples(self, count: int = 100) -> Array:
        return (np.geomspace if self.log else np.linspace)(self.low, self.high, count)

    def share(self, values: Array) -> Array:
        """0 at the low end, 1 at the high end."""
        with np.errstate(all="ignore"):
            if self.log:
                positive = np.maximum(values, 1e-300)
                return np.log(positive / self.low) / math.log(self.high / self.low)
            return (values - self.low) / self.span

    def spanning(self, span: float) -> "Axis":
        """About the same middle."""
        middle = (self.low + self.high) / 2
        return replace(self, low=middle - span / 2, high=middle + span / 2)

    def ticks(self, most: int) -> Ticks:
        if self.dates:
            ticks = self._date_ticks(most)
        elif self.log:
            ticks = self._power_ticks(most)
        else:
            ticks = self._round_ticks(most)
        slack = 1e-9 * self.span * (not self.log)
        return [tick for tick in ticks if self.low - slack <= tick[0] <= self.high + slack]

    def _round_ticks(self, most: int) -> Ticks:
        # The locator takes a tiny range for an empty one, so it gets the range in units near 1.
        power = 0 if self.whole else exponent_of(self.span) - 2
        locator = MaxNLocator(most, steps=[1, 2, 5, 10], integer=self.whole)
        units = locator.tick_values(self.low / 10.0**power, self.high / 10.0**power)
        values = [Decimal(round(unit)).scaleb(power).normalize() for unit in units]
        largest = max(abs(self.low), abs(self.high))
        scientific = not 1e-4 <= largest < 1e9
        if 1e6 <= largest < 1e9 and self.span >= 1e6:
            return [
                (float(v), written(v.scaleb(-6).normalize(), scientific=False) + "M" * bool(v))
                for v in values
            ]
        if largest >= GROUPED_FROM and not scientific:
            return [(float(value), f"{value:,f}".replace("-", "−")) for value in values]
        return [(float(value), written(value, scientific=scientific)) for value in values]

    def _power_ticks(self, most: int) -> Ticks:
        first, last = math.ceil(math.log10(self.low)), math.floor(math.log10(self.high))
        if last - first < 1:
            return self._round_ticks(min(most, 4))
        stride = math.ceil((last - first + 1) / most)
        powers = [power for power in range(first, last + 1) if power % stride == 0]
        plain = first >= -4 and last <= 4
        return [
            (10.0**p, f"{Decimal(10) ** p:,f}" if plain else f"10{str(p).translate(SUPERSCRIPTS)}")
            for p in powers
        ]

    def _date_ticks(self, most: int) -> Ticks:
        from matplotlib.dates import AutoDateLocator, num2date

        locator = AutoDateLocator(minticks=2, maxticks=max(most, 5))
        days = locator.tick_values(num2date(self.low), num2date(self.high))
        moments = [num2date(day) for day in days]
        # Numeric ISO forms read the same in every language.
        if all(day == round(day) for day in days):
            form = "%Y-%m" if all(moment.day == 1 for moment in moments) else "%Y-%m-%d"
            form = "%Y" if all((m.month, m.day) == (1, 1) for m in moments) else form
        else:
            form = "%m-%d %H:%M" if self.span > 1 else "%H:%M" if self.span > 0.01 else "%H:%M:%S"
        ticks = [
            (float(day), f"{moment:{form}}") for day, moment in zip(days, moments, strict=True)
        ]
        return ticks[:: math.ceil(len(ticks) / (most + 1))]


class BareAxis(Axis):
    """One whose numbers would say nothing."""

    def ticks(self, most: int) -> Ticks:
        return []
