"""Numbers as a viewer reads them: few digits, a real minus sign, never a false zero."""

import math
from dataclasses import dataclass
from decimal import Decimal
from numbers import Real

MINUS = "−"
SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
USUAL_DIGITS = 3
HAND_DIGITS = 5
MOST_DIGITS = 14
PLAIN_EXPONENTS = range(-4, 9)
# Below ten million, no digit before the point is rounded away.
WHOLE_EXPONENTS = range(7)
# Four-digit values stay ungrouped, so that a year never reads "1,990".
GROUPED_FROM = 10_000


@dataclass(frozen=True)
class Number:
    """A value and the significant digits to show of it."""

    value: float
    digits: int = USUAL_DIGITS

    @property
    def shown(self) -> Decimal:
        """The rounded value. Its exponent is the place of the last digit on screen."""
        if self.value == 0:
            return Decimal(0)
        exponent = exponent_of(self.value)
        digits = max(self.digits, exponent + 1) if exponent in WHOLE_EXPONENTS else self.digits
        rounded = Decimal(f"{self.value:.{digits - 1}e}")
        exact = math.isclose(rounded, self.value, rel_tol=1e-14)
        return rounded.normalize() if exact else rounded

    @property
    def is_exact(self) -> bool:
        """Whether nothing that a viewer could work out is rounded away."""
        return math.isclose(self.shown, self.value, rel_tol=1e-9)

    def __str__(self) -> str:
        if not math.isfinite(self.value):
            return "–" if math.isnan(self.value) else str(self.value).replace("inf", "∞")
        shown = self.shown
        is_short = shown.adjusted() < 0 and int(shown.as_tuple().exponent) >= -6
        return written(shown, scientific=not (is_short or shown.adjusted() in PLAIN_EXPONENTS))


def exponent_of(value: float) -> int:
    """The power of ten of the first digit."""
    return math.floor(math.log10(abs(value))) if value else 0


def written(value: Decimal, *, scientific: bool) -> str:
    if scientific and value:
        mantissa, power = f"{value:e}".split("e")
        text = f"{mantissa}×10{str(int(power)).translate(SUPERSCRIPTS)}"
    else:
        text = f"{value:,f}" if abs(value) >= GROUPED_FROM else f"{value:f}"
    return text.replace("-", MINUS)


def show(value: float | Number) -> str:
    """An int is a count and is shown whole; any other number gets the usual digits."""
    if isinstance(value, int):
        return f"{value:,}".replace("-", MINUS)
    return str(value if isinstance(value, Number) else Number(float(value)))


def is_unrounded(number: Number) -> bool:
    return math.isclose(number.shown, number.value, rel_tol=1e-13)


def as_text(value: object) -> str:
    """What fills a placeholder: a number as it is shown, and anything else as it is."""
    return show(value) if isinstance(value, Real) else str(value)  # type: ignore[arg-type]


def resolving(value: float, scale: float) -> Number:
    """The value with enough digits to show a change of about a hundredth of `scale`."""
    if not (math.isfinite(value) and math.isfinite(scale) and value and scale):
        return Number(float(value))
    extra = max(exponent_of(value) - exponent_of(scale), 0)
    return Number(float(value), min(USUAL_DIGITS + extra, MOST_DIGITS))


def exactly(value: float) -> Number:
    """A setting, such as a learning rate, with all the digits that it was given."""
    typed = Decimal(f"{value:.12g}").normalize()
    digits = len(typed.as_tuple().digits)
    return Number(float(typed), digits) if digits < 10 else Number(float(value))


def as_typed(value: float, scale: float) -> Number:
    """A table's cell as it was typed, unless that is long."""
    typed, rounded = exactly(value), resolving(value, scale)
    return typed if typed.value == value and typed.digits <= rounded.digits + 2 else rounded


def rounded_down(value: float, digits: int = 2) -> Number:
    """An upper limit, cut short so that anything below the shown number is below the true one."""
    unit = 10.0 ** (exponent_of(value) - digits + 1)
    return exactly(math.floor(value / unit + 1e-9) * unit)


def by_hand(value: float) -> Number:
    """Exact where that is short, as a student working an exercise would have it."""
    if not math.isfinite(value):
        return Number(float(value))
    exact = exactly(value)
    return exact if USUAL_DIGITS < exact.digits <= HAND_DIGITS else Number(float(value))
