"""The chosen columns as a dataset, with a note of whatever was left out or had to be judged."""

from collections.abc import Sequence
from contextlib import suppress

import numpy as np

from gdmath.dataset import Dataset
from gdvid.errors import InputError
from gdvid.inputs.quoting import listed, quoted
from gdvid.inputs.tables.classes import has_label, read_classes, read_levels
from gdvid.inputs.tables.codes import coded_as_missing, refuse_unnamed_code
from gdvid.inputs.tables.contents import Contents
from gdvid.inputs.tables.dates import NOT_A_DATE, read_dates
from gdvid.inputs.tables.grid import Floats, Mask, as_mask
from gdvid.inputs.tables.numerals import (
    Numbers,
    check_one_unit,
    decimal_mark,
    not_a_number,
    read_numbers,
    refuse_typed_thousands,
)
from gdvid.inputs.tables.periods import read_periods
from gdvid.inputs.tables.reading import DecimalMark
from gdvid.inputs.tables.totals import SMALL_TABLE, Totals

MOST_REPEATED_HEADERS = 10_000
MOST_WITNESSES = 16


class Selection:
    def __init__(self, contents: Contents, xs: Sequence[int], target: int) -> None:
        self._contents, self._xs, self._target = contents, xs, target
        self._chosen = [*xs, target]
        self._parsed: dict[int, tuple[Numbers, DecimalMark]] = {}
        self._names = {index: contents.columns[index].name for index in self._chosen}
        self.notes: list[str] = []
        self._x_is_date = False
        self._are_data = self._rows_of_data()

    def dataset(self, most_classes: int) -> Dataset:
        columns = self._contents.columns
        values = {index: self._values(index) for index in self._chosen}
        kept = self._are_data.copy()
        for index, column in values.items():
            kept &= has_label(columns[index]) if column is None else ~np.isnan(column)
        if not kept.any():
            raise InputError(
                f"{self._contents.source} has no row with a value in each of "
                f"{listed(list(self._names.values()))}. Choose other columns."
            )
        inputs = [pair for index in self._xs for pair in self._inputs(index, values[index], kept)]
        outputs, classes = values[self._target], None
        if outputs is None:
            outputs, classes = read_classes(columns[self._target], most_classes, kept)
        self._note_strange_ends(list(values.values()), kept)
        rows = slice(None) if kept.all() else kept
        x = [column[rows] for _, column in inputs]
        return Dataset(
            x[0][:, None] if len(x) == 1 else np.column_stack(x),
            outputs[rows],
            x_names=[name for name, _ in inputs],
            y_name=self._names[self._target],
            rows_dropped=self._count_dropped(self._are_data & ~kept),
            x_is_date=self._x_is_date,
            classes=classes,
        )

    def _rows_of_data(self) -> Mask:
        """All but the totals. In a small table other columns of numbers help to find them."""
        contents = self._contents
        are_data = np.ones(contents.grid.rows, dtype=np.bool_)
        self._pass_over_repeated_headers(are_data)
        if contents.reading.keep_totals:
            return are_data
        is_small = contents.grid.rows * len(contents.columns) <= SMALL_TABLE
        numbers = {}
        for position, index in enumerate(contents.of_kind("number")):
            if (is_small and position < MOST_WITNESSES) or index in self._chosen:
                with suppress(InputError):  # a chosen column will raise it again
                    numbers[index] = self._numbers(index)[0].values
        are_text = [contents.kind(index) == "text" for index in range(len(contents.columns))]
        totals = Totals(contents.grid, contents.columns, are_text)
        summaries = totals.find(numbers)
        are_data[[row for row, summary in summaries.items() if summary.is_sure]] = False
        self.notes += totals.notes(summaries)
        return are_data

    def _pass_over_repeated_headers(self, are_data: Mask) -> None:
        """As at a page break, or where files were joined."""
        columns, numeric = self._contents.columns, self._contents.of_kind("number")
        if self._target not in numeric:
            return
        wrong = np.flatnonzero(self._numbers(self._target)[0].wrong)[
            :MOST_REPEATED_HEADERS
        ].tolist()
        chosen = [columns[index] for index in self._chosen]
        if rows := [r for r in wrong if all(c.cells[r].as_py().strip() == c.name for c in chosen)]:
            are_data[rows] = False
            first = self._contents.grid.place(rows[0])
            self.notes.append(f"Skipped {len(rows):,} repeat(s) of the header, first on {first}.")

    def _numbers(self, index: int) -> tuple[Numbers, DecimalMark]:
        if index not in self._parsed:
            column, mark = self._contents.columns[index], self._mark(index)
            numbers = read_numbers(column, mark)
            if column.codes:
                numbers.values[coded_as_missing(numbers.values, column.codes)] = np.nan
            self._parsed[index] = numbers, mark
        return self._parsed[index]

    def _mark(self, index: int) -> DecimalMark:
        contents = self._contents
        if contents.columns[index].is_native:
            if index in self._chosen:
                refuse_typed_thousands(contents.columns[index])
            return "."
        if contents.reading.decimal:
            return contents.reading.decimal
        others = {i: contents.columns[i] for i in contents.of_kind("number") if i != index}
        chosen = [column for i, column in others.items() if i in self._chosen]
        mark, notes = decimal_mark(contents.columns[index], chosen, list(others.values()))
        self.notes += notes * (index in self._chosen)
        return mark

    def _values(self, index: int) -> Floats | None:
        """NaN where missing. None for a column of labels."""
        if index == self._xs[0] and (times := self._times(index)) is not None:
            return times
        if self._contents.kind(index) == "text":
            return None
        column, (numbers, mark) = self._contents.columns[index], self._numbers(index)
        if (wrong := numbers.wrong & self._are_data).any():
            raise not_a_number(column, int(wrong.argmax()), mark)
        check_one_unit(column, numbers, self._are_data)
        numbers.values[~self._are_data] = np.nan
        if not self._contents.reading.keeps_every_number:
            refuse_unnamed_code(column, numbers.values)
        return numbers.values

    def _times(self, index: int) -> Floats | None:
        contents, column = self._contents, self._contents.columns[index]
        if periods := read_periods(column, numbered=not contents.reading.no_dates):
            written = as_mask(column.tidy(column.cells.combine_chunks()).is_valid())
            if (wrong := np.isnan(periods.values) & written & self._are_data).any():
                raise column.refuse(int(wrong.argmax()), NOT_A_DATE)
            self._x_is_date, self._names[index] = periods.are_days, periods.name
            self.notes.append(periods.note)
            return periods.values
        if contents.kind(index) != "date":
            return None
        days, notes = read_dates(column, self._are_data)
        self._x_is_date = True
        self.notes += notes
        return days

    def _inputs(self, index: int, values: Floats | None, kept: Mask) -> list[tuple[str, Floats]]:
        """A column of labels gives a column of 0 and 1 for each label but the first."""
        name = self._names[index]
        if values is not None:
            return [(name, values)]
        numbers, (base, *levels) = read_levels(self._contents.columns[index], kept)
        self.notes.append(
            f"Column {quoted(name)} counts as 0 or 1 for each of {listed(levels)}; "
            f"{quoted(base)} is the base."
        )
        return [(f"{name}={level}", 1.0 * (numbers == n)) for n, level in enumerate(levels, 1)]

    def _note_strange_ends(self, columns: Sequence[Floats | None], kept: Mask) -> None:
        """A first or last row that is far out in every chosen column is often no data."""
        rows = np.flatnonzero(kept if len(kept) <= SMALL_TABLE else kept[:0])
        for row, others in ((rows[0], rows[1:]), (rows[-1], rows[:-1])) if len(rows) > 4 else ():
            gaps = [
                np.abs(column[others] - column[row]).min() > np.ptp(column[others])
                for column in columns
                if column is not None
            ]
            if len(gaps) > 1 and all(gaps):
                place = self._contents.grid.place(int(row))
                self.notes.append(
                    f"Kept {place}, far from all others. Delete it if it is not data."
                )

    def _count_dropped(self, dropped: Mask) -> int:
        grid = self._contents.grid
        if not dropped.any() or not (dropped := dropped & ~grid.are_empty(dropped)).any():
            return 0
        count, first = int(dropped.sum()), grid.place(int(dropped.argmax()))
        self.notes.append(f"Left out {count:,} row(s) with a missing value, first on {first}.")
        return count
