"""A table's cells as text, whatever they were read from, and where each of them was."""

from collections.abc import Callable, Container, Iterator, Sequence
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from gdvid.errors import InputError
from gdvid.inputs.quoting import quoted
from gdvid.inputs.tables.reading import DecimalMark
from gdvid.inputs.tables.spelling import NO_VALUE

Cells: TypeAlias = pa.StringArray
Floats: TypeAlias = NDArray[np.float64]
Mask: TypeAlias = NDArray[np.bool_]

SAMPLE_CELLS = 200
# Long columns are worked on in pieces, so that no step needs a second copy of one.
PIECE_ROWS = 65_536


@dataclass(frozen=True)
class Grid:
    """Empty rows are kept, so that a row's index leads back to its line."""

    source: str
    header: Sequence[str] | None
    columns: Sequence[pa.ChunkedArray]
    line: Callable[[int], int]  # a row's number in the user's file
    line_word: str
    # The mark to assume for "1.234" and for "1,234" when no other cell settles it.
    usual_marks: tuple[DecimalMark | None, DecimalMark | None] = (".", None)
    notes: tuple[str, ...] = ()
    native: Container[int] = ()  # columns whose fractions were stored as numbers, not typed as text

    @property
    def rows(self) -> int:
        return len(self.columns[0])

    def place(self, row: int) -> str:
        return f"{self.line_word} {self.line(row)}"

    def rows_from(self, start: int, count: int) -> list[Sequence[str]]:
        cells = (column[start : start + count].to_pylist() for column in self.columns)
        return list(zip(*cells, strict=True))

    def are_empty(self, among: Mask) -> Mask:
        """Which of the marked rows have nothing in any cell."""
        empty = among.copy()
        for column in self.columns:
            for start, cells in pieces(column):
                part = empty[start : start + len(cells)]
                if part.any():
                    part[part.copy()] = ~as_mask(has_text(cells.filter(part)))
        return empty


@dataclass(frozen=True)
class Column:
    name: str
    cells: pa.ChunkedArray
    grid: Grid
    is_native: bool
    codes: tuple[str, ...]  # the user's own words for a gap

    def tidy(self, cells: Cells, missing: Sequence[str] = NO_VALUE) -> Cells:
        """Some of its cells without outer spaces, and null where a value is missing."""
        cells = pc.utf8_trim_whitespace(cells)
        lower = pc.utf8_lower(cells) if self.codes else pc.ascii_lower(cells)
        gaps = pc.is_in(lower, pa.array([*missing, *self.codes]))
        return pc.if_else(gaps, pa.scalar(None, pa.string()), cells) if gaps.true_count else cells

    def sample(self) -> list[str]:
        """The first cells that hold something."""
        found: list[str] = []
        for _, cells in pieces(self.cells, first=SAMPLE_CELLS):
            found += self.tidy(cells).drop_null()[: SAMPLE_CELLS - len(found)].to_pylist()
            if len(found) == SAMPLE_CELLS:
                break
        return found

    def place_of(self, cell: str) -> str:
        return self.grid.place(pc.index(pc.utf8_trim_whitespace(self.cells), cell).as_py())

    def refuse(self, row: int, problem: str) -> InputError:
        cell = quoted(self.cells[row].as_py().strip())
        where = f"{self.grid.source}, {self.grid.place(row)}"
        return InputError(f"{where}: {cell} in column {quoted(self.name)} {problem}")


def pieces(column: pa.ChunkedArray, first: int = PIECE_ROWS) -> Iterator[tuple[int, Cells]]:
    """Each piece with the index of its first row. A small `first` suits a search that ends soon."""
    start, size = 0, first
    for chunk in column.chunks:
        while len(chunk):
            piece, chunk = chunk[:size], chunk[size:]
            yield start, piece
            start, size = start + len(piece), min(4 * size, PIECE_ROWS)


def has_text(cells: Cells) -> pa.BooleanArray:
    return pc.not_equal(pc.utf8_trim_whitespace(cells), "")


def as_mask(flags: pa.BooleanArray) -> Mask:
    return np.asarray(flags.fill_null(False).to_numpy(zero_copy_only=False), dtype=np.bool_)


def as_floats(cells: pa.Array) -> Floats:
    """Null becomes NaN. Raises ArrowInvalid unless every cell is a plain number."""
    return np.asarray(cells.cast(pa.float64()).to_numpy(zero_copy_only=False), dtype=np.float64)


def text_column(cells: Sequence[str]) -> pa.ChunkedArray:
    return pa.chunked_array([cells], pa.string())
