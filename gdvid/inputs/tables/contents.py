"""What each column of a grid holds: numbers, dates or labels."""

import re
import unicodedata
from collections.abc import Sequence
from typing import Literal

from gdvid.errors import InputError
from gdvid.inputs.quoting import quoted
from gdvid.inputs.tables.classes import first_labels
from gdvid.inputs.tables.endings import without_remarks
from gdvid.inputs.tables.grid import Column, Grid, as_mask, has_text, pieces
from gdvid.inputs.tables.periods import read_periods
from gdvid.inputs.tables.reading import Reading
from gdvid.inputs.tables.rows import filled
from gdvid.inputs.tables.spelling import is_date, is_number

Kind = Literal["number", "row number", "date", "text", "empty"]

ROW_NAMES = ("", "#", "rownames", "row.names", "Unnamed: 0")


class Contents:
    def __init__(self, grid: Grid, reading: Reading) -> None:
        self.source, self.reading = grid.source, reading
        kept = _within_margins(grid)
        self.grid = grid = without_remarks(grid)
        header = grid.header or [""] * len(grid.columns)
        self._has_row_names = grid.header is not None and header[kept[0]].strip() in ROW_NAMES
        names = [_clean(header[i]) or f"Column {n + 1}" for n, i in enumerate(kept)]
        self.columns = [
            Column(name, grid.columns[i], grid, i in grid.native, reading.codes)
            for name, i in zip(names, kept, strict=True)
        ]
        self._kinds: dict[int, Kind] = {}

    def cells(self) -> list[list[str]]:
        rows = zip(*(column.cells.to_pylist() for column in self.columns), strict=True)
        return [list(row) for row in rows if filled(row)]

    def of_kind(self, kind: Kind) -> list[int]:
        return [index for index in range(len(self.columns)) if self.kind(index) == kind]

    def kind(self, index: int) -> Kind:
        if index not in self._kinds:
            self._kinds[index] = self._judge(index)
        return self._kinds[index]

    def _judge(self, index: int) -> Kind:
        """By majority, so that a stray word gets a message instead of hiding its column."""
        sample = self.columns[index].sample()
        if not sample:
            return "empty"
        if 2 * sum(map(is_number, sample)) < len(sample):
            return "date" if 2 * sum(map(is_date, sample)) >= len(sample) else "text"
        counts_rows = index == 0 and self._has_row_names and all(map(str.isdecimal, sample))
        return "row number" if counts_rows else "number"

    def has_two_classes(self, index: int) -> bool:
        kind, column = self.kind(index), self.columns[index]
        if kind not in ("text", "number") or len(labels := first_labels(column, 3)) != 2:
            return False
        digits = {re.sub("[.,]0*$", "", label) for label in labels}
        return kind == "text" or digits == {"0", "1"}

    def has_periods(self, index: int) -> bool:
        is_text = self.kind(index) == "text"
        return is_text and read_periods(self.columns[index], numbered=False) is not None

    def why_not_numbers(self, indices: Sequence[int]) -> str:
        """A sentence that shows why a column is not one of numbers, preferring a near miss."""
        texts = [self.columns[index] for index in indices if self.kind(index) == "text"]
        if empty := [self.columns[i].name for i in indices if self.kind(i) == "empty"]:
            return f" Column {quoted(empty[0])} has no values."
        if not texts:
            return ""
        column = max(texts, key=lambda c: sum(bool(re.match(r"\W*\d", s)) for s in c.sample()))
        word = next(cell for cell in column.sample() if not is_number(cell))
        return f" Column {quoted(column.name)} holds {quoted(word)} ({column.place_of(word)})."


def _clean(name: str) -> str:
    """A name wrapped over lines, or with Hangul decomposed as macOS does, in its usual form."""
    return unicodedata.normalize("NFC", re.sub(r"\s*[\r\n]\s*", " ", name.strip()))


def _within_margins(grid: Grid) -> range:
    """The columns, less those at either side that have neither a name nor a cell."""

    def is_blank(index: int) -> bool:
        return not any(as_mask(has_text(c)).any() for _, c in pieces(grid.columns[index], first=64))

    def is_margin(index: int) -> bool:
        return not (grid.header and grid.header[index].strip()) and is_blank(index)

    if all(map(is_blank, range(len(grid.columns)))):
        state = "has a header but no rows" if grid.header else "is empty"
        raise InputError(f"{grid.source} {state}. Give a table with at least two rows of numbers.")
    indices = range(len(grid.columns))
    first = next(i for i in indices if not is_margin(i))
    last = next(i for i in reversed(indices) if not is_margin(i))
    return range(first, last + 1)
