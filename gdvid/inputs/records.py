"""The rows of a text file below its header, split into cells by Arrow a block at a time."""

import csv
from array import array
from collections.abc import Iterable
from contextlib import suppress

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv as arrow_csv

from gdvid.errors import InputError
from gdvid.inputs import limits
from gdvid.inputs.dialect import Dialect
from gdvid.inputs.grid import as_mask, has_text
from gdvid.inputs.layout import filled, is_comment
from gdvid.inputs.quoting import quoted

LONGEST_RECORD = 4 << 20


class Records:
    """Every line outside quotes leaves a row, even a comment, so rows lead back to lines."""

    def __init__(
        self, source: str, dialect: Dialect, width: int, usual_cells: int, first_line: int
    ) -> None:
        self._source, self._dialect, self._first_line = source, dialect, first_line
        self._width = width
        # A trailing separator gives rows more cells than the table has columns.
        self._schema = pa.schema((str(index), pa.string()) for index in range(usual_cells))
        self._table = self._schema.empty_table()
        self._short_rows = array("l")

    @property
    def columns(self) -> list[pa.ChunkedArray]:
        return list(self._table.columns[: self._width])

    @property
    def notes(self) -> tuple[str, ...]:
        if not self._short_rows:
            return ()
        count, first = len(self._short_rows), self.place(self._short_rows[0])
        return (f"{count:,} row(s) end early, first on {first}; their last cells count as empty.",)

    def place(self, row: int) -> str:
        breaks = (pc.count_substring_regex(c[:row], "\r\n|\r|\n") for c in self._table.columns)
        return f"line {self._first_line + row + sum(pc.sum(n).as_py() or 0 for n in breaks)}"

    def read(self, blocks: Iterable[str]) -> None:
        """Each block is whole lines. One that ends inside quotes is read again with the next."""
        pending, open_row = "", 0
        for block in blocks:
            pending += self._dialect.normalize(block)
            table, ragged = self._split(pending)
            open_row = len(table) + len(ragged) - 1
            if open_row not in ragged and not any(column[-1].as_py() for column in table.columns):
                self._add(table[: len(table) - 1], ragged)
                pending = ""
            elif len(pending) > LONGEST_RECORD:
                break
        if pending:
            self._table = pa.concat_tables([self._table, table[: open_row - len(ragged) + 1]])
            raise self._refuse(
                len(self._table) + len(ragged) - 1,
                'a quote (") opens and never closes. Close it or remove it.',
            )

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
        table = self._with_comments_emptied(self._with_rows(table, rows))
        self._table = pa.concat_tables([self._table, table])
        limits.check_shape(self._source, rows=len(self._table))

        for column in table.columns[self._width :]:
            if (extra := as_mask(has_text(column))).any():
                index = int(extra.argmax())
                rows[index] = rows.get(index) or [c[index].as_py() for c in table.columns]
        for index in sorted(rows):
            self._check_length(start + index, rows[index])

    def _cells(self, line: str) -> list[str]:
        cells = line.split(self._dialect.separator)
        if '"' in line:
            with suppress(csv.Error):  # a cell past the module's size limit
                cells = next(csv.reader([line], delimiter=self._dialect.separator))
        return [] if "#" in cells[0] and is_comment(cells) else cells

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

    def _with_comments_emptied(self, table: pa.Table) -> pa.Table:
        """A comment can happen to have as many cells as a row."""
        marked = pc.starts_with(table.column(0), "#")
        if not pc.any(marked).as_py():
            return table
        comments = as_mask(marked).copy()
        rows = zip(*table.filter(marked).to_pydict().values(), strict=True)
        comments[comments.copy()] = [is_comment(row) for row in rows]
        return pa.table([pc.if_else(comments, "", c) for c in table.columns], schema=self._schema)

    def _check_length(self, index: int, row: list[str]) -> None:
        if len(row) >= self._width:
            if not filled(row[self._width :]):
                return
            advice = "Put quotes around a cell that holds the separator, and name every column."
        elif self._dialect.separator == " " and row:
            # Between spaces an empty cell leaves no trace, so the row could lack any of them.
            advice = "Write NA in a gap, and put quotes around a name that has spaces."
        else:
            if len(row) > 1 and any(row):
                self._short_rows.append(index)
            return
        text = quoted(self._dialect.separator.join(row))
        problem = f"{text} has {len(row)} cell(s), but the table has {self._width} column(s)."
        raise self._refuse(index, f"{problem} {advice}")

    def _refuse(self, row: int, problem: str) -> InputError:
        return InputError(f"{self._source}, {self.place(row)}: {problem}")
