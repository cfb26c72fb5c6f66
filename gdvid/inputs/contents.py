"""What each column of a grid holds: numbers, dates or labels."""

import re
import unicodedata
from dataclasses import replace
from typing import Literal

from gdvid.errors import InputError
from gdvid.inputs.classes import first_labels, read_classes
from gdvid.inputs.dates import read_dates
from gdvid.inputs.footers import without_footer
from gdvid.inputs.grid import Column, Floats, Grid, Mask, as_mask, has_text, pieces
from gdvid.inputs.layout import filled
from gdvid.inputs.numerals import read_numbers
from gdvid.inputs.quoting import quoted
from gdvid.inputs.spelling import is_date, is_number

Kind = Literal["number", "row number", "date", "text", "empty"]

ROW_NUMBER_NAMES = ("", "#", "rownames", "row.names", "Unnamed: 0")


class Contents:
    def __init__(self, grid: Grid) -> None:
        self.source = grid.source
        grid, footer_notes = without_footer(_without_margins(grid))
        self._grid = grid
        header = grid.header or [""] * len(grid.columns)
        self.columns = [
            Column(_clean(name) or f"Column {index + 1}", cells, grid)
            for index, (name, cells) in enumerate(zip(header, grid.columns, strict=True))
        ]
        titles = [f"Skipped {grid.titles} line(s) of text above the table."] * (grid.titles > 0)
        self.notes = (*titles, *footer_notes)
        self._kinds: dict[int, Kind] = {}
        self._values: dict[int, Floats] = {}

    def cells(self) -> list[list[str]]:
        rows = zip(*(column.to_pylist() for column in self._grid.columns), strict=True)
        return [list(row) for row in rows if filled(row)]

    def count_data_rows(self, among: Mask) -> int:
        return int(among.sum() - self._grid.are_empty(among).sum()) if among.any() else 0

    def kind(self, index: int) -> Kind:
        if index not in self._kinds:
            self._kinds[index] = self._judge(index)
        return self._kinds[index]

    def _judge(self, index: int) -> Kind:
        """By majority, so that a stray word gets a message instead of hiding its column."""
        sample, header = self.columns[index].sample(), self._grid.header
        if not sample:
            return "empty"
        if 2 * sum(map(is_number, sample)) < len(sample):
            return "date" if 2 * sum(map(is_date, sample)) >= len(sample) else "text"
        unnamed = index == 0 and header is not None and header[0].strip() in ROW_NUMBER_NAMES
        return "row number" if unnamed and all(map(str.isdecimal, sample)) else "number"

    def values(self, index: int) -> Floats:
        """Numbers or days, NaN where missing."""
        if index not in self._values:
            column = self.columns[index]
            if self.kind(index) == "date":
                self._values[index] = read_dates(column)
            else:
                others = (c for i, c in enumerate(self.columns) if self.kind(i) == "number")
                self._values[index] = read_numbers(column, others)
        return self._values[index]

    def classes(self, index: int) -> tuple[Floats, tuple[str, str]]:
        return read_classes(self.columns[index])

    def has_two_classes(self, index: int) -> bool:
        kind, column = self.kind(index), self.columns[index]
        if kind not in ("text", "number") or len(labels := first_labels(column)) != 2:
            return False
        digits = {re.sub("[.,]0*$", "", label) for label in labels}
        return kind == "text" or digits == {"0", "1"}

    def first_word(self, indices: list[int]) -> str:
        """A sentence that shows why a column does not count as numbers, preferring a near miss."""
        texts = [self.columns[index] for index in indices if self.kind(index) == "text"]
        if not texts:
            return ""
        column = max(texts, key=lambda c: sum(bool(re.match(r"\W*\d", s)) for s in c.sample()))
        word = next(cell for cell in column.sample() if not is_number(cell))
        return f" Column {quoted(column.name)} holds {quoted(word)} ({column.place_of(word)})."


def _clean(name: str) -> str:
    """A name wrapped over lines, or with Hangul decomposed as macOS does, in its usual form."""
    return unicodedata.normalize("NFC", re.sub(r"\s*[\r\n]\s*", " ", name.strip()))


def _without_margins(grid: Grid) -> Grid:
    """Without the columns at either side that have neither a name nor a cell."""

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
    header = grid.header and grid.header[first : last + 1]
    return replace(grid, header=header, columns=grid.columns[first : last + 1])
