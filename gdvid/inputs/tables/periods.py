"""Months and quarters in the forms that agencies write them, which are not plain dates."""

import re
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from gdvid.inputs.quoting import quoted
from gdvid.inputs.tables.dates import days_of, extracted
from gdvid.inputs.tables.grid import Column, Floats, as_floats, as_mask
from gdvid.inputs.tables.spelling import MONTH_NAME, MONTHS, QUARTER_PATTERNS

_YEAR, _MONTH = "(?P<year>(?:18|19|20)[0-9]{2})", "(?P<month>0[1-9]|1[0-2])"
# Each form must fit every cell. Its second pattern must fit some, to rule out a plain number.
NUMBERED_FORMS = (
    (f"^{_YEAR}{_MONTH}$", ""),
    (f"^{_YEAR}{_MONTH}(?P<day>0[1-9]|[12][0-9]|3[01])$", ""),
    (f"^{_YEAR}[.](?P<hundredths>0[1-9]|1[0-2]?)$", "[.]0"),  # a spreadsheet drops October's 0
    (f"^{_YEAR}[.](?P<month>[1-9]|1[0-2])$", "[.]1[12]"),
    (f"^{_YEAR}[.](?P<quarter>[1-4])$", "[.]4"),
)
WORDED_FORMS = (
    *((pattern, "") for pattern in QUARTER_PATTERNS),
    (f"(?i)^{MONTH_NAME}[.]?$", ""),
    (r"^(?P<month>[1-9]|1[0-2])월$", ""),
)
FEWEST_PERIODS = 3


@dataclass(frozen=True)
class Periods:
    values: Floats
    are_days: bool
    name: str
    note: str


def read_periods(column: Column, *, numbered: bool) -> Periods | None:
    """`numbered` admits the forms that could also be numbers."""
    sample = column.sample()
    for pattern, proof in (*WORDED_FORMS, *(NUMBERED_FORMS if numbered else ())):
        if not sample or 2 * sum(bool(re.match(pattern, c)) for c in sample) <= len(sample):
            continue
        cells = column.tidy(column.cells.combine_chunks())
        fits = as_mask(pc.match_substring_regex(cells, pattern))
        if (pattern, proof) in NUMBERED_FORMS and not _is_proven(cells, fits, proof):
            continue
        values = np.full(len(cells), np.nan)
        parts = extracted(cells.filter(fits), pattern)
        first = cells[int(fits.argmax())].as_py()
        values[fits], are_days, meaning = _counted(parts)
        name = column.name
        if "quarter" in parts:
            name += f" ({cells[int(np.nanargmin(values))].as_py()} = 0)"
        note = f"Read {quoted(first)} in column {quoted(column.name)} as {meaning}."
        note += " --no-dates reads it as a number." * ((pattern, proof) in NUMBERED_FORMS)
        return Periods(values, are_days, name, note)
    return None


def _is_proven(cells: pa.Array, fits: np.ndarray, proof: str) -> bool:
    misfits = cells.filter(~fits).drop_null()
    return (
        not pc.match_substring_regex(misfits, "^[-0-9.]+$").true_count
        and len(cells.filter(fits).unique()) >= FEWEST_PERIODS
        and pc.match_substring_regex(cells, proof).true_count > 0
    )


def _counted(parts: dict[str, pa.Array]) -> tuple[Floats, bool, str]:
    if "quarter" in parts:
        quarters = 4 * as_floats(parts["year"]) + as_floats(parts["quarter"])
        return quarters - quarters.min(), False, "a quarter, so a slope is per quarter"
    if "year" in parts:
        if "hundredths" in parts:
            parts["month"] = pc.utf8_rpad(parts["hundredths"], 2, "0")
        return days_of(parts), True, "a date, so a slope is per day"
    if "month" in parts:
        months = as_floats(parts["month"])
    else:
        months = 1 + as_floats(pc.index_in(pc.ascii_lower(parts["month_name"]), pa.array(MONTHS)))
    if (np.diff(months) % 12 == 1).all():  # a year that runs from July to June
        months = months[0] + np.arange(len(months))
    return months, False, f"month {months[0]:g}, so a slope is per month"
