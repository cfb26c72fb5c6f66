"""Which rows of a table are totals, means and the like, and what the user is told of them."""

import re
from collections.abc import Mapping, Sequence

import numpy as np
import pyarrow.compute as pc

from gdvid.inputs.quoting import quoted
from gdvid.inputs.tables.grid import Column, Floats, Grid, Mask, as_mask
from gdvid.inputs.tables.spelling import is_missing, is_value
from gdvid.inputs.tables.summaries import END_ROWS, Label, Summary, could_be_sum, find_summaries

WORDS = {
    "sum": "(?:sub-?)?totals?|totale|totaal|sum|summe|somme|suma|(?:ins)?gesamt|all|overall|world"
    "|итого|всего|[합총소]?계|전체|전국|[合小総总][計计]",
    "mean": "mean|average|avg|mittelwert|durchschnitt|moyenne|media|promedio|среднее|평균|平均",
    "count": "count|n|anzahl|개수",
    "median": "median|중앙값",
    "minimum": "min|minimum|최소|최솟값",
    "maximum": "max|maximum|최대|최댓값",
    "standard error": "sem?|std[.]? err(?:or)?|standard error|표준오차",
    "standard deviation": "sd|std|stde?v|stddev|standard deviation|표준편차",
    "variance": "var|variance|분산",
    "range": "range|범위",
}
# Labels that are seldom anything else. "SD" is also South Dakota, and "Average" a rating.
PLAINLY_SUMS = re.compile(
    r"(?i)total|sum|gesamt|итого|всего|계|計|计|world|전국|전체|\w (average|mean)$"
)
# In a table of more cells than this, rows are searched only if one at an end looks like a total.
SMALL_TABLE = 200_000
MOST_NOTED = 4


def _pattern(words: str) -> str:
    """The words at the start or the end of a cell. Both Python and Arrow read this."""
    return rf"(?i)^\s*(?:{words})(?:$|[\s:(.,])|\s(?:{words})[\s:]*$"


class Totals:
    def __init__(self, grid: Grid, columns: Sequence[Column], are_text: Sequence[bool]) -> None:
        self._grid, self._columns, self._are_text = grid, columns, are_text

    def find(self, numbers: Mapping[int, Floats]) -> dict[int, Summary]:
        """`numbers` holds columns by index, with NaN for whatever is not a number."""
        if not numbers or not self._is_worth_searching(list(numbers.values())):
            return {}
        worded = np.zeros(self._grid.rows, dtype=np.bool_)
        for index, column in enumerate(self._columns):
            if index in numbers:
                worded |= _naming_a_statistic(column, np.isnan(numbers[index]))
            elif self._are_text[index] or index == 0:
                worded |= _naming_a_statistic(column, np.ones_like(worded))
        return find_summaries(np.column_stack(list(numbers.values())), worded, self._label)

    def notes(self, summaries: Mapping[int, Summary]) -> list[str]:
        left_out = sorted(row for row, summary in summaries.items() if summary.is_sure)
        kept = sorted(summaries.keys() - set(left_out))[:MOST_NOTED]
        notes = []
        if left_out:
            rows = [self._described(row, summaries[row]) for row in left_out[:MOST_NOTED]]
            more = f"; and {len(left_out) - len(rows):,} more" * (len(left_out) > len(rows))
            notes.append(f"Left out {'; '.join(rows)}{more}. --keep-totals keeps such rows.")
        for row in kept:
            described = self._described(row, summaries[row])
            notes.append(f"Kept as data {described}. Delete the row if it is not data.")
        return notes

    def _is_worth_searching(self, numbers: Sequence[Floats]) -> bool:
        rows = self._grid.rows
        if rows * len(numbers) <= SMALL_TABLE:
            return True
        labels = [self._label(row) for row in (0, *range(rows - END_ROWS, rows))]
        is_marked = any(label.statistic or label.is_odd for label in labels)
        return is_marked or any(could_be_sum(each, row) for each in numbers for row in (0, -1))

    def _words(self, row: int) -> dict[int, str]:
        cells = (column.cells[row].as_py().strip() for column in self._columns)
        return {i: cell for i, cell in enumerate(cells) if not (is_missing(cell) or is_value(cell))}

    def _label(self, row: int) -> Label:
        words = self._words(row)
        names = next((i for i, is_text in enumerate(self._are_text) if is_text), 0)
        is_nameless = not self._columns[names].cells[row].as_py().strip()
        is_odd = (is_nameless and not self._is_empty(row)) or (0 in words and not self._are_text[0])
        for index, text in words.items():
            for statistic, pattern in WORDS.items():
                if re.search(_pattern(pattern), text):
                    cells = self._columns[index].cells
                    alike = pc.sum(pc.equal(cells, cells[row])).as_py()
                    if 2 * alike > len(cells):  # a heading that every row repeats
                        break
                    is_unusable = not self._are_text[index]
                    is_plain = is_unusable or bool(PLAINLY_SUMS.search(text))
                    is_whole = re.fullmatch(f"(?i)(?!sub|[소小])(grand )?({pattern}):?", text)
                    return Label(
                        statistic, alike == 1 and is_plain, is_odd, is_unusable, not is_whole
                    )
        return Label(is_odd=is_odd)

    def _is_empty(self, row: int) -> bool:
        return not any(column.cells[row].as_py().strip() for column in self._columns)

    def _described(self, row: int, summary: Summary) -> str:
        place, words = self._grid.place(row), self._words(row)
        name = f"{quoted(next(iter(words.values())))} ({place})" if words else place
        if summary.is_exact:
            return f"{name}, the {summary.statistic} of other rows"
        if summary.statistic not in WORDS:
            return f"{name}, which stands below the table's summary"
        if summary.is_sure:
            return f"{name}, which is labelled as a {summary.statistic}"
        return f"{name}, which is not the {summary.statistic} of the other rows"


def _naming_a_statistic(column: Column, among: Mask) -> Mask:
    named = np.zeros_like(among)
    if among.any():
        cells = column.cells.filter(among)
        distinct = cells.unique()
        words = distinct.filter(
            pc.match_substring_regex(distinct, _pattern("|".join(WORDS.values())))
        )
        named[among] = as_mask(pc.is_in(cells, words))
    # A word on most rows marks none of them.
    return named if 2 * named.sum() <= len(named) else np.zeros_like(named)
