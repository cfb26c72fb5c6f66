"""Round numbers, for settings that a viewer will read."""

import math


def round_down(value: float) -> float:
    """The largest of 1, 2, 5, 10, 20... (or 0.5, 0.2...) that is at most `value`."""
    # Going through text gives 0.1 rather than 0.1000000001, and forgives 0.0999999999.
    mantissa, exponent = f"{value:.9e}".split("e")
    digit = max(digit for digit in (1, 2, 5) if digit <= float(mantissa))
    return float(f"{digit}e{exponent}")


def round_up(value: float) -> float:
    """The smallest of 1, 2, 5, 10, 20... that is at least `value`."""
    below = round_down(value)
    return below if below >= value else round_down(2.5 * below)


def round_within(value: float, tolerance: float) -> float:
    """`value` to the last decimal place that is no coarser than `tolerance`."""
    return round(float(value), -math.floor(math.log10(tolerance))) + 0.0


def significant(value: float, digits: int) -> float:
    return float(f"{value:.{digits - 1}e}") + 0.0
