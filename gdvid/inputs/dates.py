"""A column of text as dates, in days since 1970-01-01."""

from contextlib import suppress

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from gdvid.inputs.grid import Cells, Column, Floats, as_floats, as_mask, pieces, tidy
from gdvid.inputs.spelling import DATE_PATTERNS, MONTHS

NOT_A_DATE = "is not a date. Write it as 2024-12-31, or leave the cell empty to drop that row."
FIRST_SHORT_YEAR = 69  # as in POSIX: 69 is 1969 and 68 is 2068


def read_dates(column: Column) -> Floats:
    """NaN where a date is missing. One order of day and month must fit the whole column."""
    readings = np.empty((2, len(column.cells)))  # day first, month first
    present = np.empty(len(column.cells), dtype=np.bool_)
    for start, cells in pieces(column.cells):
        cells = tidy(cells)
        rows = slice(start, start + len(cells))
        readings[:, rows], present[rows] = _both_readings(cells), as_mask(cells.is_valid())
    wrong = np.isnan(readings) & present
    best = int(wrong.sum(axis=1).argmin())
    if wrong[best].any():
        raise column.refuse(int(wrong[best].argmax()), NOT_A_DATE)
    differ = (readings[0] != readings[1]) & present
    if not wrong.any() and differ.any():
        raise column.refuse(
            int(differ.argmax()),
            "is ambiguous: day or month first? Write the dates as 2024-12-31.",
        )
    return np.array(readings[best])


def _both_readings(cells: Cells) -> Floats:
    with suppress(pa.ArrowInvalid):  # ISO 8601 needs no pattern
        cells[:8].cast(pa.timestamp("us"))
        micros = cells.cast(pa.timestamp("us")).cast(pa.int64()).cast(pa.float64(), safe=False)
        return as_floats(micros) / 86_400e6
    coded = cells.dictionary_encode(null_encoding="encode")  # dates often repeat
    distinct = coded.dictionary
    days = np.full((2, len(distinct)), np.nan)
    for pattern in DATE_PATTERNS:
        rows = as_mask(pc.match_substring_regex(distinct, pattern))
        if rows.any():
            parts = pc.extract_regex(distinct.filter(rows), pattern)
            days[:, rows] = _days({field.name: parts.field(field.name) for field in parts.type})
    return np.take(days, np.asarray(coded.indices), axis=1)


def _number(part: Cells) -> Floats:
    """An optional part that is absent counts as zero."""
    return as_floats(pc.utf8_lpad(part, 1, "0"))


def _days(parts: dict[str, Cells]) -> Floats:
    year = _number(parts["year"])
    year = np.where(year < 100, 1900 + year + 100 * (year < FIRST_SHORT_YEAR), year)
    if "first" in parts:
        day = np.array([_number(parts["first"]), _number(parts["next"])])
        month = day[::-1]
    else:
        day = _number(parts["day"]) if "day" in parts else np.ones_like(year)
        if "month" in parts:
            month = _number(parts["month"])
        else:
            month = 1 + as_floats(
                pc.index_in(pc.ascii_lower(parts["month_name"]), pa.array(MONTHS))
            )
    months = ((year - 1970) * 12 + month - 1).astype(np.int64).astype("datetime64[M]")
    first, following = (m.astype("datetime64[D]").astype(np.int64) for m in (months, months + 1))
    exists = (month >= 1) & (month <= 12) & (day >= 1) & (day <= following - first)
    return np.where(exists, first + day - 1 + _time_of_day(parts), np.nan)


def _time_of_day(parts: dict[str, Cells]) -> Floats:
    """As a fraction of a day, in UTC where a zone is given."""
    hour, minute, second = (_number(parts[name]) for name in ("hour", "minute", "second"))
    exists = (hour <= 24) & (minute < 60) & (second < 61)
    half = pc.ascii_lower(parts["half"])
    afternoon = as_mask(pc.equal(half, "pm"))
    hour = np.where(as_mask(pc.equal(half, "")), hour, hour % 12 + 12 * afternoon)
    zone = 60 * _number(parts["zone_hour"]) + _number(parts["zone_minute"])
    zone = np.where(as_mask(pc.equal(parts["zone_sign"], "-")), -zone, zone)
    return np.where(exists, (3600 * hour + 60 * (minute - zone) + second) / 86_400, np.nan)
