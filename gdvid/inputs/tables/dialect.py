"""What separates the cells of a text file."""

import csv
import io
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

from gdvid.inputs.tables.rows import Row, filled, is_comment
from gdvid.inputs.tables.spelling import is_missing, is_value
from gdvid.inputs.tables.structure import SAMPLE_ROWS

# From the least to the most likely to appear inside a cell.
SEPARATORS = "\t;|, "
JUDGED_CELLS = 30
LONGEST_PREAMBLE = 5_000


@dataclass(frozen=True)
class Dialect:
    separator: str  # a space stands for any run of spaces and tabs
    padded: bool = False  # a space comes between the separator and an opening quote

    def normalize(self, lines: str) -> str:
        """Whole lines in the strict form that a CSV parser expects."""
        if self.padded:
            lines = lines.replace(f'{self.separator} "', f'{self.separator}"')
        if self.separator != " ":
            return lines
        lines = lines.replace("\t", " ")
        while "  " in lines:
            lines = lines.replace("  ", " ")
        for end in "\r\n":
            lines = lines.replace(f" {end}", end).replace(f"{end} ", end)
        return lines.strip(" ")

    def first_rows(self, text: str) -> tuple[list[list[str]], list[int]]:
        """The rows at the top of the text, and how many lines come before each and after all."""
        lines = (self.normalize(line) for line in io.StringIO(text, newline=""))
        reader = csv.reader(lines, delimiter=self.separator)
        rows, lines_before, wanted = [], [0], SAMPLE_ROWS
        try:
            for row in islice(reader, LONGEST_PREAMBLE):
                rows.append(row)
                lines_before.append(reader.line_num)
                wanted -= any(row) and not is_comment(row)
                if not wanted:
                    break
        except csv.Error:  # a cell too long for this parser: the rows before it must do
            pass
        return rows, lines_before


def find_dialect(text: str) -> Dialect:
    stated = re.match(r'"?sep=(.)', text, re.IGNORECASE)
    separators = stated[1] if stated and stated[1] in SEPARATORS else SEPARATORS
    dialects = [_padded_or_not(s, text) for s in separators if s in text or s == " "]
    best = max(dialects, key=lambda dialect: _score(dialect, text))
    return best if stated or _score(best, text) else Dialect(",")


def usual_width(rows: Sequence[Row]) -> int:
    """The commonest number of cells in a row, the later rows deciding a tie."""
    widths = Counter(len(row) for row in reversed(rows) if filled(row) and not is_comment(row))
    several = {width: count for width, count in widths.items() if width > 1}
    return max(several, key=several.__getitem__, default=1)


def _padded_or_not(separator: str, text: str) -> Dialect:
    opening = re.search(f'[{separator}] "[^"{separator}\r\n]', text)
    return Dialect(separator, padded=bool(opening) and f'{separator}"' not in text)


def _score(dialect: Dialect, text: str) -> float:
    """High when the rows are equally long and their cells are values: "0,5;1,4" has two cells."""
    rows = [row for row in dialect.first_rows(text)[0] if filled(row) and not is_comment(row)]
    rows = rows[:: 1 + len(rows) // 40]
    width = usual_width(rows)
    if width == 1:
        return 0.0
    stronger = SEPARATORS[: SEPARATORS.index(dialect.separator)]
    total = 0.0
    for row in rows:
        if len(row) == width:
            cells = row[:JUDGED_CELLS]
            words = [cell for cell in cells if not (is_missing(cell) or is_value(cell))]
            unsplit = sum(any(s in word for s in stronger) for word in words)
            if not (unsplit and dialect.separator == " "):
                total += 2 - (len(words) + unsplit) / len(cells)
    # Names and sentences hold spaces too, so those must do clearly better.
    return total / len(rows) * (0.9 if dialect.separator == " " else 1)
