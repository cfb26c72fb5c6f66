"""Rows that sum up other rows, known by their arithmetic.

A real row can equal a sum by chance, as 3 follows 1 and 2. So each match is weighed by the odds
against chance, and a label only shifts those odds: "Total" is also the name of a company.
"""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gdvid.inputs.tables.grid import Floats, Mask

SURE, DOUBTFUL = 1_000, 30
END_ROWS = 8
LONGEST_GROUP = 2_000
MOST_DECIMALS = 9
# Rounded parts add up to within this share of their total.
NEAR = 0.02
STATISTICS: dict[str, Callable[..., Any]] = {
    "sum": np.sum,
    "mean": np.mean,
    "count": np.size,
    "median": np.median,
    "minimum": np.min,
    "maximum": np.max,
    "standard deviation": partial(np.std, ddof=1),
    "variance": partial(np.var, ddof=1),
    "standard error": lambda parts: np.std(parts, ddof=1) / math.sqrt(len(parts)),
    "range": np.ptp,
}


@dataclass(frozen=True)
class Label:
    """What the cells that are not numbers say of a row."""

    statistic: str | None = None  # the one that its words name
    is_lone: bool = False  # no other row has those words
    is_odd: bool = False  # a gap where other rows have a name, or words where they have a number
    is_unusable: bool = False  # its words stand where other rows have a number
    is_partial: bool = True  # for all that its words say, it may cover only a group


@dataclass(frozen=True)
class Summary:
    statistic: str
    is_exact: bool = True
    is_sure: bool = True


def find_summaries(
    numbers: Floats, worded: Mask, label_of: Callable[[int], Label]
) -> dict[int, Summary]:
    """By row, of the rows above it or of those below. `worded` rows name some statistic."""
    found: dict[int, Summary] = {}
    rows = np.flatnonzero(~np.isnan(numbers).all(axis=1))
    for _ in ("downwards", "upwards"):
        scan = _Scan(numbers[rows], worded[rows], lambda at, r=rows: label_of(int(r[at])))  # type: ignore[misc]
        for at, summary in scan.summaries():
            if summary.is_sure or int(rows[at]) not in found:
                found[int(rows[at])] = summary
        rows = rows[scan.is_data][::-1]
    return found | _footer(found, np.sort(rows), label_of)


def _footer(
    found: dict[int, Summary], data: NDArray[np.intp], label_of: Callable[[int], Label]
) -> dict[int, Summary]:
    """A few rows below the whole table's summary, such as "of which", are no data either."""
    sure = [row for row, summary in found.items() if summary.is_sure and summary.is_exact]
    if not sure:
        return {}
    above, below = data[data < min(sure)], data[data > min(sure)]
    kinds = [found[row].statistic for row in sure]
    is_of_a_group = len(set(kinds)) < len(kinds) or label_of(min(sure)).is_partial
    if is_of_a_group or len(above) <= 2 * len(below) or len(below) > END_ROWS:
        return {}
    return {int(row): Summary("footer", is_exact=False) for row in below}


def could_be_sum(column: Floats, row: int) -> bool:
    return bool(_is_near(np.nansum(column) - column[row], column[row]))


def _is_near(sums: Floats, values: Floats) -> Mask:
    return np.abs(sums - values) < NEAR * np.abs(values)


class _Scan:
    """Walks down the rows. A summary covers the rows of data since the top, or since a break."""

    def __init__(self, numbers: Floats, worded: Mask, label_of: Callable[[int], Label]) -> None:
        self._numbers, self._worded, self._label_of = numbers, worded, label_of
        self.is_data = np.ones(len(numbers), dtype=np.bool_)
        # The sum of the rows above each row, and how much of that came from summaries.
        self._above = np.nancumsum(numbers, axis=0) - np.nan_to_num(numbers)
        self._summed = np.zeros(numbers.shape[1])
        self._breaks, self._above_breaks = [0], [self._summed]

    def summaries(self) -> Iterator[tuple[int, Summary]]:
        while self._breaks[-1] < len(self._numbers):
            for row in self._candidates():
                if summary := self._judge(row):
                    yield row, summary
                if is_summary := bool(summary and summary.is_sure):
                    self.is_data[row] = False
                    self._summed = self._summed + np.nan_to_num(self._numbers[row])
                if is_summary or self._worded[row]:
                    self._breaks.append(row + 1)
                    through = self._above[row] + np.nan_to_num(self._numbers[row])
                    self._above_breaks.append(through - self._summed)
                    break
            else:
                return

    def _candidates(self) -> Iterator[int]:
        start, rows = self._breaks[-1], len(self._numbers)
        group = slice(start, start + LONGEST_GROUP)
        sums = self._above[group] - self._summed - self._above_breaks[-1]
        likely = _is_near(sums, self._numbers[group]).any(axis=1) | self._worded[group]
        likely[0] = True
        later = start + np.flatnonzero(self._worded[start:])[:1]
        last = range(max(start, rows - END_ROWS), rows)
        return iter(sorted({*(start + np.flatnonzero(likely)).tolist(), *later.tolist(), *last}))

    def _groups(self, row: int, is_last: bool) -> Iterator[Floats]:
        """The runs of rows that the row could sum up."""
        sums = self._above[row] - self._summed - np.array(self._above_breaks)
        near = np.flatnonzero(_is_near(sums, self._numbers[row]).any(axis=1))
        starts = [self._breaks[index] for index in near[:END_ROWS]]
        if self._worded[row] or is_last:
            starts += [next((s for s in reversed(self._breaks) if s < row), 0), *[0] * is_last]
        if self._worded[row] and len(self._numbers) < LONGEST_GROUP:  # as in a ranked table
            yield np.delete(self._numbers, row, axis=0)[np.delete(self.is_data, row)]
        for start in dict.fromkeys(starts):
            yield self._numbers[start:row][self.is_data[start:row]]

    def _judge(self, row: int) -> Summary | None:
        values, is_end = self._numbers[row], row == len(self._numbers) - 1
        follows_summary = row > 0 and not self.is_data[row - 1]
        is_last = row >= len(self._numbers) - END_ROWS
        if not (groups := [group for group in self._groups(row, is_last) if len(group)]):
            return None
        label = self._label_of(row)
        kinds = {"sum", *["mean"] * is_last, *filter(None, [label.statistic])}
        kinds = set(STATISTICS) if is_last and follows_summary else kinds
        odds, kind = max(
            (_odds(kind, group, values, label, is_end or (is_last and follows_summary)), kind)
            for group in groups
            for kind in kinds
        )
        if odds >= SURE:
            return Summary(kind)
        if label.statistic and label.is_lone:
            # The total of a list that shows only its largest members adds up to nothing.
            sums = np.nansum(groups[-1], axis=0)
            is_whole = label.statistic == "sum" and ((values >= sums) & (sums > 0)).mean() > 0.5
            is_sure = label.is_unusable or bool(is_whole and is_end and len(groups[-1]) > 2)
            return Summary(label.statistic, is_exact=False, is_sure=is_sure)
        return Summary(kind, is_sure=False) if odds >= DOUBTFUL and kind == "sum" else None


def _odds(kind: str, group: Floats, values: Floats, label: Label, is_end: bool) -> float:
    """How much likelier it is that the row is that statistic of the group than that it is data."""
    columns = [c for c in np.flatnonzero(~np.isnan(values)) if not np.isnan(group[:, c]).all()]
    parts = {c: group[~np.isnan(group[:, c]), c] for c in columns}
    matches = {c: odds for c in columns if (odds := _against_chance(kind, parts[c], values[c]))}
    is_named, is_full = label.statistic == kind, len(matches) == len(columns)
    if not matches or (not is_full and kind != "sum" and not is_named):
        return 0.0
    if is_full and is_named and (len(group) > 1 or kind == "sum"):
        return math.inf
    carries_on = [c for c in columns if _carries_on(parts[c], values[c])]
    matched = [c for c in matches if c not in carries_on]
    # Where y is about twice x, a match in y adds nothing to a match in x.
    shapes = np.nan_to_num(group[-END_ROWS:, matched])
    shapes /= np.maximum(np.linalg.norm(shapes, axis=0), 1e-300)
    rank = np.linalg.matrix_rank(shapes, NEAR) if matched else 0
    odds = math.prod(sorted(matches[c] for c in matched)[:rank])
    odds /= math.comb(len(columns), len(matches))
    if is_named or label.is_odd:
        return odds * (100 if is_named else 30)
    if kind != "sum" and label.statistic is None and len(columns) < 2:
        return 0.0
    return odds / (1 if is_end else 100) / (1 if is_full else 30) / (100 if carries_on else 1)


def _against_chance(kind: str, parts: Floats, value: float) -> float:
    """Zero if the value is not that statistic, even allowing for rounding."""
    if len(parts) < 2 and kind != "sum":
        return 0.0
    error = abs(float(STATISTICS[kind](parts)) - value)
    if error > NEAR * abs(value) + 1e-12:
        return 0.0
    some = np.append(parts[-LONGEST_GROUP:], value)
    unit = _last_digit(some)
    if error <= 1e-12 * np.abs(some).max():
        width = unit * (np.gcd.reduce(np.round(some / unit).astype(np.int64)) or 1)
    else:
        drift = _last_digit(some[:-1]) * math.sqrt(len(parts)) * (kind == "sum")
        slack = max(drift, _last_digit(some[-1:]) / 2)
        if error > slack or slack > NEAR * abs(value):
            return 0.0
        width = 2 * slack
    if np.count_nonzero(parts) < 2:
        return 1.0
    # A real row is seldom far larger than all the others.
    far_out = max(1.0, abs(value) / np.abs(parts).max()) ** min(len(parts) - 1, 3)
    return float((1 + np.ptp(some) / width) * far_out)


def _last_digit(values: Floats) -> float:
    """The size of the last decimal place that the values use."""
    largest = float(np.abs(values).max())
    places = (d for d in range(MOST_DECIMALS) if (np.round(values, d) == values).all())
    return max(10.0 ** -next(places, 300), 1e-12 * largest)


def _carries_on(parts: Floats, value: float) -> bool:
    """As 4 follows 2 and 3, or 8 follows 2 and 4."""
    if len(parts) < 2 or parts[-1] == parts[-2]:
        return False
    before, last = parts[-2:]
    return math.isclose(value - last, last - before) or math.isclose(value * before, last * last)
