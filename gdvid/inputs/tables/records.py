"""The rows of a text file below its header, split into cells by Arrow a block at a time."""

import csv
from array import array
from bisect import bisect_left
from collections.abc import Iterable
from contextlib import suppress

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv as arrow_csv
from numpy.typing import NDArray

from gdvid.errors import InputError
from gdvid.inputs.quoting import quoted
from gdvid.inputs.tables import limits
from gdvid.inputs.tables.dialect import Dialect
from gdvid.inputs.tables.grid import as_mask, has_text
from gdvid.inputs.tables.rows import filled
from gdvid.inputs.tables.structure import Structure

LONGEST_RECORD = 4 << 20


class Records:
    """Every line outside quotes leaves a row, even a comment, so rows lead back to lines."""

    def __init__(
        self,
        source: str,
        dialect: Dialect,
        structure: Structure,
        widths: tuple[int, int],
        first_line: int,
    ) -> None:
        """A trailing separator gives rows more cells than the table has columns: hence `widths`."""
        self._source, self._dialect, self._first_line = source, dialect, first_line
        self._structure, (self._width, usual_cells) = structure, widths
        self._schema = pa.schema((str(index), pa.string()) for index in range(usual_cells))
        self._table = self._schema.empty_table()
        self._short_rows, self._hashed_rows, self._long_rows = array("l"), array("l"), array("l")
        # Reading stops at a row of the wrong length, which is no fault if a second table has begun.
        self._fault: tuple[int, str] | None = None

    @property
    def columns(self) -> list[pa.ChunkedArray]:
        return list(self._table.columns[: self._width])

    def line(self, row: int) -> int:
        breaks = (pc.count_substring_regex(c[:row], "\r\n|\r|\n") for c in self._table.columns)
        return self._first_line + row + sum(pc.sum(n).as_py() or 0 for n in breaks)

    def check(self, rows: int) -> tuple[str, ...]:
        """Raise any fault in that many first rows, and return the notes on them."""
        if self._fault and self._fault[0] < rows:
            raise self._refuse(*self._fault)
        oddities = (
            (self._short_rows, "end early, and their last cells count as empty"),
            (self._hashed_rows, self._structure.fate_of_hashed_rows),
            (self._long_rows, 'hold further rows inside quotes ("), which may be stray'),
        )
        return tuple(
            f"{count:,} row(s) {oddity}, first on line {self.line(found[0])}."
            for found, oddity in oddities
            if (count := bisect_left(found, rows))
        )

    def read(self, blocks: Iterable[str]) -> None:
        """Each block is whole lines. One that ends inside quotes is read again with the next."""
        pending, open_row = "", 0
        for block in blocks:
            pending += self._dialect.normalize(block)
            table, ragged = self._split(pending)
            open_row = len(table) + len(ragged) - 1
            if open_row not in ragged and not any(column[-1].as_py() for column in table.columns):
                start = len(self._table)
                self._add(table[: len(table) - 1], ragged)
                if '"' in pending and pending.count("\n") >= len(table) + len(ragged):
                    self._long_rows.extend(start + self._holding_rows(self._table[start:]))
                pending = ""
                if self._fault:
                    break
            elif len(pending) > LONGEST_RECORD:
                break
        if pending:
            self._table = pa.concat_tables([self._table, table[: open_row - len(ragged) + 1]])
            raise self._refuse(
                len(self._table) + len(ragged) - 1,
                'a quote (") opens and never closes. Close it or remove it.',
            )

    def _holding_rows(self, table: pa.Table) -> NDArray[np.intp]:
        """Where a cell holds what looks like the end of a row: a separator, a number, a break."""
        row_end = f"[{self._dialect.separator}][-0-9.]+[\r\n]"
        holding = [as_mask(pc.match_substring_regex(c, row_end)) for c in table.columns]
        return np.flatnonzero(np.any(holding, axis=0))

    def _split(self, lines: str) -> tuple[pa.Table, dict[int, str]]:
        """The rows of usual length, and the others by index. An empty row is added at the end."""
        ragged: dict[int, str] = {}

        def set_aside(row: arrow_csv.InvalidRow) -> str:
            ragged[row.number - 1] = row.text
            return "skip"

        ending = "\r\n" if not lines or lines.endswith(("\r", "\n")) else "\r\n\r\n"
        data = (lines + ending).encode()
        table = arrow_csv.read_csv(
            pa.BufferReader(data),
            arrow_csv.ReadOptions(
                column_names=self._schema.names, use_threads=False, block_size=len(data) + 1
            ),
            arrow_csv.ParseOptions(
                delimiter=self._dialect.separator,
                newlines_in_values=True,
                ignore_empty_lines=False,
                invalid_row_handler=set_aside,
            ),
            arrow_csv.ConvertOptions(column_types=self._schema, check_utf8=False),
        )
        return table, ragged

    def _add(self, table: pa.Table, ragged: dict[int, str]) -> None:
        start = len(self._table)
        rows = {index: self._cells(text) for index, text in ragged.items()}
        table, skipped = self._with_comments_emptied(self._with_rows(table, rows), rows)
        rows = {index: row for index, row in rows.items() if index not in skipped}
        self._table = pa.concat_tables([self._table, table])
        limits.check_shape(self._source, rows=len(self._table))

        for column in table.columns[self._width :]:
            if (extra := as_mask(has_text(column))).any():
                index = int(extra.argmax())
                rows[index] = rows.get(index) or [c[index].as_py() for c in table.columns]
        for index in sorted(rows):
            self._fault = self._fault or self._check_length(start + index, rows[index])

    def _cells(self, line: str) -> list[str]:
        cells = line.split(self._dialect.separator)
        if '"' in line:
            with suppress(csv.Error):  # a cell past the module's size limit
                cells = next(csv.reader([line], delimiter=self._dialect.separator))
        return cells

    def _with_rows(self, table: pa.Table, rows: dict[int, list[str]]) -> pa.Table:
        """The table with the ragged rows back in their places, padded with empty cells."""
        if not rows:
            return table
        columns = [
            [row[i] if i < len(row) else "" for row in rows.values()]
            for i in range(len(self._schema))
        ]
        added = np.arange(len(rows))
        order = np.insert(np.arange(len(table)), list(rows) - added, len(table) + added)
        return pa.concat_tables([table, pa.table(columns, schema=self._schema)]).take(order)

    def _with_comments_emptied(
        self, table: pa.Table, ragged: dict[int, list[str]]
    ) -> tuple[pa.Table, set[int]]:
        marked = pc.starts_with(pc.ascii_ltrim_whitespace(table.column(0)), "#")
        if not pc.any(marked).as_py():
            return table, set()
        cells = zip(*table.filter(marked).to_pydict().values(), strict=True)
        indices = np.flatnonzero(as_mask(marked)).tolist()
        rows = {index: ragged.get(index, row) for index, row in zip(indices, cells, strict=True)}
        self._hashed_rows.extend(
            len(self._table) + index
            for index, row in rows.items()
            if self._structure.is_hashed_row(row)
        )
        skipped = {index for index, row in rows.items() if self._structure.is_skipped(row)}
        comments = np.isin(np.arange(len(table)), list(skipped))
        columns = [pc.if_else(comments, "", column) for column in table.columns]
        return pa.table(columns, schema=self._schema), skipped

    def _check_length(self, index: int, row: list[str]) -> tuple[int, str] | None:
        if len(row) >= self._width:
            if not filled(row[self._width :]):
                return None
            advice = "Put quotes around a cell that holds the separator, and name every column."
        elif self._dialect.separator == " " and row:
            # Between spaces an empty cell leaves no trace, so the row could lack any of them.
            advice = "Write NA in a gap, and put quotes around a name that has spaces."
        else:
            if len(row) > 1 and any(row):
                self._short_rows.append(index)
            return None
        text = quoted(self._dialect.separator.join(row))
        problem = f"{text} has {len(row)} cell(s), but the table has {self._width} column(s)."
        return index, f"{problem} {advice} If the table starts elsewhere, give --header ROW."

    def _refuse(self, row: int, problem: str) -> InputError:
        return InputError(f"{self._source}, line {self.line(row)}: {problem}")
