"""Weeks, months, quarters and seasons, in the forms that agencies write them."""

import re
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from gdvid.inputs.quoting import quoted
from gdvid.inputs.tables.dates import days_of, extracted
from gdvid.inputs.tables.grid import Column, Floats, Mask, as_floats, as_mask
from gdvid.inputs.tables.spelling import MONTH_NAME, MONTHS, QUARTER_PATTERNS

_YEAR, _MONTH = "(?P<year>(?:18|19|20)[0-9]{2})", "(?P<month>0[1-9]|1[0-2])"
_WEEK = "(?P<week>0[1-9]|[1-4][0-9]|5[0-3])"
Parts = dict[str, pa.Array]


class Form(NamedTuple):
    pattern: str
    is_numeric: bool = False  # it could be a plain number, so every cell must fit
    proof: str = ""  # a pattern that some cell must fit too
    name: str = ""  # and one that the column's name must


FORMS = (
    Form(f"^{_YEAR}[-/–](?:19|20)?(?P<next_year>[0-9]{{2}})$"),
    Form(f"^{_YEAR}(?P<next_year>[0-9]{{2}})$", True),
    Form(f"(?i)^{_YEAR}-?W{_WEEK}$"),
    Form(f"^{_YEAR}[-.]?{_WEEK}$", True, name="(?i)week|wk|woche|주차"),
    *map(Form, QUARTER_PATTERNS),
    Form(f"(?i)^{MONTH_NAME}[.]?$"),
    Form(r"^(?P<month>[1-9]|1[0-2])월$"),
    Form(f"(?i)^{MONTH_NAME}-(?P<year>[0-9]{{2}})$"),
    Form(f"^{_YEAR}[.] (?P<month>0?[1-9]|1[0-2])[.]?$"),
    Form(f"^{_YEAR}{_MONTH}$", True),
    Form(f"^{_YEAR}{_MONTH}(?P<day>0[1-9]|[12][0-9]|3[01])$", True),
    # A spreadsheet drops October's 0.
    Form(f"^{_YEAR}[.](?P<hundredths>0[1-9]|1[0-2]?)$", True, "[.]0"),
    Form(f"^{_YEAR}[.](?P<month>[1-9]|1[0-2])$", True, "[.]1[12]"),
    Form(f"^(?P<month>0?[1-9]|1[0-2])[.]{_YEAR}$", True, "^(0|1[0-2])"),
    Form(f"^{_YEAR}[.]?(?P<quarter>[1-4])$", True, "4$"),
)
TIME_NAME = re.compile("(?i)date|time|period|month|quarter|week|wk|yy|시점|날짜|월|분기|주차")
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
    for form in FORMS:
        is_admitted = (numbered or not form.is_numeric) and re.search(form.name, column.name)
        if not is_admitted or 2 * sum(bool(re.match(form.pattern, c)) for c in sample) <= len(
            sample
        ):
            continue
        cells = column.tidy(column.cells.combine_chunks())
        fits = as_mask(pc.match_substring_regex(cells, form.pattern))
        parts = extracted(cells.filter(fits), form.pattern)
        if not _are_sound(parts) or (form.is_numeric and not _is_proven(cells, fits, form.proof)):
            continue
        # Lengths of 2000.01 to 2000.09 mm fit a form too.
        is_one_year = form.is_numeric and "day" not in parts and len(parts["year"].unique()) == 1
        if is_one_year and not TIME_NAME.search(column.name):
            continue
        values = np.full(len(cells), np.nan)
        first = cells[int(fits.argmax())].as_py()
        values[fits], are_days, meaning = _counted(parts)
        name = column.name
        if parts.keys() & {"quarter", "week"}:
            name += f" ({cells[int(np.nanargmin(values))].as_py()} = 0)"
        note = f"Read {quoted(first)} in column {quoted(column.name)} as {meaning}."
        note += " --no-dates reads it as a number." * form.is_numeric
        return Periods(values, are_days, name, note)
    return None


def _are_sound(parts: Parts) -> bool:
    """2005-06 is a season only if every cell is one. Oct-23 is a month only if months go by."""
    if "next_year" in parts:
        years = as_floats(parts["year"])
        return bool(((years + 1) % 100 == as_floats(parts["next_year"])).all() and np.ptp(years))
    if {"month_name", "year"} <= parts.keys():
        return len(parts["month_name"][:FEWEST_PERIODS].unique()) == FEWEST_PERIODS
    return True


def _is_proven(cells: pa.Array, fits: Mask, proof: str) -> bool:
    misfits = cells.filter(~fits).drop_null()
    return (
        not pc.match_substring_regex(misfits, "^[-0-9.]+$").true_count
        and len(cells.filter(fits).unique()) >= FEWEST_PERIODS
        and pc.match_substring_regex(cells, proof).true_count > 0
    )


def _counted(parts: Parts) -> tuple[Floats, bool, str]:
    if "next_year" in parts:
        return as_floats(parts["year"]), False, "the year in which it starts"
    if "week" in parts:
        # ISO week 1 holds 4 January. Day 0 is a Thursday, so weeks from Monday start at -3.
        years = (as_floats(parts["year"]).astype(np.int64) - 1970).astype("datetime64[Y]")
        weeks = (years.astype("datetime64[D]").astype(np.int64) + 6) // 7 + as_floats(parts["week"])
        return weeks - weeks.min(), False, "a week, so a slope is per week"
    if "quarter" in parts:
        quarters = 4 * as_floats(parts["year"]) + as_floats(parts["quarter"])
        return quarters - quarters.min(), False, "a quarter, so a slope is per quarter"
    if "year" in parts:
        if "hundredths" in parts:
            parts["month"] = pc.utf8_rpad(parts["hundredths"], 2, "0")
        days = days_of(parts)
        return days, True, f"{np.datetime64(int(days[0]), 'D')}, so a slope is per day"
    if "month" in parts:
        months = as_floats(parts["month"])
    else:
        months = 1 + as_floats(pc.index_in(pc.ascii_lower(parts["month_name"]), pa.array(MONTHS)))
    if (np.diff(months) % 12 == 1).all():  # a year that runs from July to June
        months = months[0] + np.arange(len(months))
    return months, False, f"month {months[0]:g}, so a slope is per month"
