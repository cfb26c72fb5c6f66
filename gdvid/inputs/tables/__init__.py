"""A table from a file, standard input or memory, and the choice of columns from it."""

from __future__ import annotations

import unicodedata
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from gdmath.dataset import Dataset
from gdvid.errors import InputError
from gdvid.inputs.quoting import listed, quoted, suggestion
from gdvid.inputs.tables.reading import Reading

if TYPE_CHECKING:
    from gdvid.inputs.tables.contents import Contents


def read_table(source: object, **settled: Any) -> DataTable:
    """Read a path, "-" for standard input, a 2-D array, a dict of columns or a data frame.
    The keywords are those of `Reading`."""
    # Imported here because Arrow is slow to load and most commands read no table.
    from gdvid.inputs.tables.contents import Contents
    from gdvid.inputs.tables.sources import read_grid

    reading = Reading(**settled)
    return DataTable(Contents(read_grid(source, reading), reading))


class DataTable:
    """Columns are checked when chosen, so a fault in an unused column does no harm."""

    def __init__(self, contents: Contents) -> None:
        self._contents = contents
        self.names: tuple[str, ...] = tuple(column.name for column in contents.columns)
        self.notes: tuple[str, ...] = contents.grid.notes
        """Sentences for the user about what was left out or judged. `dataset` adds to them."""

    def cells(self) -> list[list[str]]:
        """The text of every row that is not empty, below the header."""
        return self._contents.cells()

    def numeric_columns(self) -> tuple[str, ...]:
        """Columns that hold mostly numbers, apart from row numbers."""
        return tuple(self.names[i] for i in self._contents.of_kind("number"))

    def dataset(
        self, x: Sequence[str | int] = (), y: str | int | None = None, most_classes: int = 2
    ) -> Dataset:
        """Columns by name or 1-based position. Rows with a gap in them are dropped and counted."""
        from gdvid.inputs.tables.selection import Selection

        wanted = [x] if isinstance(x, str | int) else x
        xs, target = self._complete([self.find(name) for name in wanted], y)
        contents = self._contents
        for position, index in enumerate([*xs, target]):
            if index in xs[:position]:
                raise InputError(
                    f"Column {quoted(self.names[index])} is chosen twice. "
                    "Give --x and --y different columns."
                )
            if position and contents.kind(index) == "date":
                raise InputError(
                    f"Column {quoted(self.names[index])} holds dates, which can only be the first "
                    f"--x. The columns of numbers are {listed(self.numeric_columns()) or 'none'}."
                )
        selection = Selection(contents, xs, target)
        data = selection.dataset(most_classes)
        self.notes = tuple(dict.fromkeys([*self.notes, *selection.notes]))
        return data

    def find(self, wanted: str | int) -> int:
        """A column's index. A name wins over a position, and an exact name over another case."""
        text, source = str(wanted).strip(), self._contents.source
        if isinstance(wanted, str):
            matches = [i for i, name in enumerate(self.names) if name == text]
            matches = matches or [i for i, n in enumerate(self.names) if _key(n) == _key(text)]
            if len(matches) > 1:
                positions = " or ".join(str(index + 1) for index in matches)
                raise InputError(
                    f"{source} has several columns named {quoted(text)}. "
                    f"Choose one by its position: {positions}."
                )
            if matches:
                return matches[0]
        if text.isdecimal() and len(text) < 10 and 1 <= int(text) <= len(self.names):
            return int(text) - 1
        raise InputError(
            f"{source} has no column {quoted(text)}.{suggestion(text, self.names)} Choose from "
            f"{listed(self.names)}, or give a position from 1 to {len(self.names)}."
        )

    def _complete(self, xs: list[int], y: str | int | None) -> tuple[list[int], int]:
        """Fill in what the user left out, if there is only one way to do it."""
        target = None if y is None else self.find(y)
        if xs and target is not None:
            return xs, target
        free = [i for i in range(len(self.names)) if i not in xs and i != target]
        choices = [i for i in self._contents.of_kind("number") if i in free]
        needed = (not xs) + (target is None)
        if len(choices) < needed and not xs:
            choices = [i for i in self._contents.of_kind("date") if i in free] + choices
        if len(choices) < needed and not xs:
            choices = [i for i in free if self._contents.has_periods(i)] + choices
        if len(choices) < needed and target is None and (xs or choices):
            labels = [i for i in self._contents.of_kind("text") if i in free]
            choices += [i for i in labels if self._contents.has_two_classes(i)]
        if len(choices) == needed:
            return xs or choices[:1], choices[-1] if target is None else target

        options = " and ".join(["--x"] * (not xs) + ["--y"] * (target is None))
        if len(choices) > needed:
            raise InputError(
                f"{self._contents.source} has several columns that could be used: "
                f"{listed([self.names[i] for i in choices])}. Choose with {options}."
            )
        raise InputError(
            f"{self._contents.source} has too few columns of numbers among {listed(self.names)}."
            f"{self._contents.why_not_numbers(free)} Correct the table, or choose with {options}."
        )


def _key(name: str) -> str:
    return unicodedata.normalize("NFKC", " ".join(name.split())).casefold()
