"""A column of text as dates, in days since 1970-01-01."""

import re
from contextlib import suppress

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from gdvid.inputs.quoting import quoted
from gdvid.inputs.tables.grid import Cells, Column, Floats, Mask, as_floats, as_mask, pieces
from gdvid.inputs.tables.spelling import DATE_PATTERNS, MONTHS

NOT_A_DATE = "is not a date. Write it as 2024-12-31, or name it with --missing to drop such rows."
FIRST_SHORT_YEAR = 69  # as in POSIX: 69 is 1969 and 68 is 2068


def read_dates(column: Column, are_data: Mask) -> tuple[Floats, tuple[str, ...]]:
    """NaN where a date is missing, and a note if the century had to be supplied."""
    days = _read(column, are_data, FIRST_SHORT_YEAR)
    if any(re.search("[0-9]{4}", cell) for cell in column.sample()) or np.isnan(days).all():
        return days, ()
    # The years go round a clock of 100, and the longest stretch without any is outside the table.
    years = np.unique(_years(days) % 100)
    first = int(years[np.argmax((years - np.roll(years, 1)) % 100)])
    if years[0] < FIRST_SHORT_YEAR <= years[-1]:
        days = _read(column, are_data, first)
    span = "{} to {}".format(*np.sort(_years(days))[[0, -1]])
    return days, (f"Read the two-digit years in column {quoted(column.name)} as {span}.",)


def _years(days: Floats) -> np.ndarray:
    dates = days[~np.isnan(days)].astype(np.int64).astype("datetime64[D]")
    return 1970 + dates.astype("datetime64[Y]").astype(np.int64)


def _read(column: Column, are_data: Mask, first_short_year: int) -> Floats:
    """One order of day and month must fit the whole column."""
    readings = np.empty((2, len(column.cells)))  # day first, month first
    present = are_data.copy()
    for start, cells in pieces(column.cells):
        cells = column.tidy(cells)
        rows = slice(start, start + len(cells))
        readings[:, rows] = _both_readings(cells, first_short_year)
        present[rows] &= as_mask(cells.is_valid())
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


def extracted(cells: Cells, pattern: str) -> dict[str, Cells]:
    parts = pc.extract_regex(cells, pattern)
    return {field.name: parts.field(field.name) for field in parts.type}


def _both_readings(cells: Cells, first_short_year: int) -> Floats:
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
            days[:, rows] = days_of(extracted(distinct.filter(rows), pattern), first_short_year)
    return np.take(days, np.asarray(coded.indices), axis=1)


def _number(part: Cells) -> Floats:
    """An optional part that is absent counts as zero."""
    return as_floats(pc.utf8_lpad(part, 1, "0"))


def days_of(parts: dict[str, Cells], first_short_year: int = FIRST_SHORT_YEAR) -> Floats:
    year = _number(parts["year"])
    year = np.where(year < 100, 1900 + year + 100 * (year < first_short_year), year)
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
    time = _time_of_day(parts) if "hour" in parts else 0
    return np.where(exists, first + day - 1 + time, np.nan)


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
