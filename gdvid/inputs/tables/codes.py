"""Numbers that stand for a missing value, such as -999."""

import re

import numpy as np

from gdvid.inputs.tables.grid import Column, Floats, Mask
from gdvid.inputs.tables.spelling import is_number

ALL_NINES = re.compile(r"-?99+(?:\.9+)?")
# A code lies this many times the range of the real values away from them.
FAR_OUT, VERY_FAR_OUT = 2, 8
FEWEST_LEVELS = 5
HIGHEST_CODE = -50  # of those that appear once and are not nines


def coded_as_missing(values: Floats, codes: tuple[str, ...]) -> Mask:
    plain = (code.replace("−", "-").replace(",", ".") for code in codes if is_number(code))
    return np.isin(values, [float(code) for code in plain if re.fullmatch(r"[-+.\de]+", code)])


def refuse_unnamed_code(column: Column, values: Floats) -> None:
    """Only the user knows whether such a number is real, and a wrong guess ruins the fit."""
    for extreme in (np.fmin.reduce(values), np.fmax.reduce(values)):
        if _looks_like_code(float(extreme), values):
            raise column.refuse(
                int(np.argmax(values == extreme)),
                f"may be a code for a missing value. Give --missing {extreme:.12g} to drop such "
                "rows, or --missing none if it is a real value.",
            )


def _looks_like_code(extreme: float, values: Floats) -> bool:
    is_nines = ALL_NINES.fullmatch(f"{extreme:.12g}") is not None
    if not is_nines and extreme >= 0:
        return False
    if not is_nines and np.count_nonzero(values < 0) > np.count_nonzero(values == extreme):
        return False
    times, others = int((values == extreme).sum()), values[(values != extreme) & ~np.isnan(values)]
    if len(others) < 2:
        return False
    gap, is_only_negative = np.abs(others - extreme).min(), extreme < 0 <= others.min()
    if is_nines:
        # A single 99 is more often a lecturer's outlier.
        is_far_out = gap > FAR_OUT * np.ptp(others) > 0 and (extreme != 99 or times > 1)
        return bool(is_far_out or is_only_negative)
    if is_only_negative and extreme < HIGHEST_CODE and gap > VERY_FAR_OUT * np.ptp(others) > 0:
        return True
    is_repeated = is_only_negative and times > 1 and extreme.is_integer()
    if not is_repeated or len(levels := np.unique(others)) < FEWEST_LEVELS:
        return False
    return bool(gap > 4 * np.median(np.diff(levels)))
