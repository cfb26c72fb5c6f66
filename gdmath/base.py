"""What every module shares: the array type, the one error, and checks of plain numbers."""

import math
from numbers import Integral, Real
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

Vector: TypeAlias = NDArray[np.float64]
Indices: TypeAlias = NDArray[np.intp]

EPSILON = float(np.finfo(np.float64).eps)


class FitError(ValueError):
    """Bad input. The message is one line that says why, and what to do."""


def frozen_array(values: ArrayLike, what: str) -> Vector:
    """A read-only float64 view of `values`; a table of millions of rows is not copied."""
    try:
        array = np.asarray(values, dtype=np.float64).view()
    except (TypeError, ValueError, OverflowError):
        raise FitError(f"{what} must hold only numbers, in rows of equal length") from None
    array.flags.writeable = False
    return array


def check_number(value: object, what: str, *, zero_allowed: bool = False) -> None:
    is_finite = isinstance(value, Real) and math.isfinite(value)
    if not is_finite or not (float(value) > 0 or (zero_allowed and value == 0)):  # type: ignore[arg-type]
        wanted = "zero or a positive number" if zero_allowed else "a positive number"
        raise FitError(f"{what} must be {wanted}, not {value}")


def check_count(value: object, what: str, *, least: int = 1, most: int | None = None) -> None:
    if not isinstance(value, Integral) or int(value) < least:
        raise FitError(f"{what} must be a whole number, {least} or more, not {value}")
    if most is not None and int(value) > most:
        raise FitError(f"{what} is {int(value):,}, past the limit of {most:,}; use a smaller one")


def seeded(seed: int) -> np.random.Generator:
    check_count(seed, "the seed", least=0)
    return np.random.default_rng(seed)
