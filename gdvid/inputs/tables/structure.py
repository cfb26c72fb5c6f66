"""Where a table starts among titles and comments."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from gdvid.errors import InputError
from gdvid.inputs.quoting import listed
from gdvid.inputs.tables.headers import (
    comment_names,
    header_above,
    holds_periods,
    is_numbered_header,
    is_subheading,
)
from gdvid.inputs.tables.reading import NO_HEADER
from gdvid.inputs.tables.rows import (
    SHORTEST_RUN,
    Row,
    count_values,
    filled,
    first_table,
    is_comment,
    starts_with_hash,
)
from gdvid.inputs.tables.spelling import is_missing, is_number, is_value

SAMPLE_ROWS = 200


@dataclass(frozen=True)
class Structure:
    header: list[str] | None
    first_row: int  # the index of the first row below the header
    notes: tuple[str, ...] = ()
    valued: Sequence[int] = ()  # the columns of numbers or dates
    has_labels: bool = False  # the first column holds names, of which "# 1" may be one

    def is_skipped(self, row: Row) -> bool:
        is_whole = bool(self.valued) and len(row) > self.valued[-1]
        return is_comment(row) or (starts_with_hash(row) and not (self.has_labels and is_whole))

    def is_hashed_row(self, row: Row) -> bool:
        """Whether it starts with # and yet has values where the table has them."""
        if not starts_with_hash(row):
            return False
        cells = row[1:] if row[0].strip() == "#" else [row[0].lstrip("# "), *row[1:]]
        return bool(self.valued) and len(cells) > self.valued[-1] and _is_data(cells, self.valued)

    def starts_another(self, row: Row) -> bool:
        """Whether the row could be the header of a further table."""
        names = [cell.strip() for cell in row if not is_missing(cell)]
        if len(set(names)) < max(len(names), 2):
            return False
        if self.header and row[0].strip() and row[0].strip() == self.header[0].strip():
            return True
        return not all(is_missing(row[i]) for i in self.valued) and not any(map(is_value, names))

    @property
    def fate_of_hashed_rows(self) -> str:
        fate = "count as data" if self.has_labels else "are left out as comments"
        return f"start with # and {fate}"


def find_structure(written: Sequence[Row], header: int | None = None) -> Structure:
    """If the user named the `header` line, the rows start with it."""
    width = max(map(len, written), default=0)
    rows = [[*row, *[""] * (width - len(row))] for row in written]
    body = first_table([row for row in rows[bool(header) :] if not is_comment(row)])
    valued = _value_columns(body)
    plain = [row for row in body[1:] if not starts_with_hash(row)]
    structure = Structure(None, 0, (), valued, has_labels=0 not in _value_columns(plain))
    if header:
        if not rows or not filled(rows[0]):
            raise InputError(f"--header {header} names an empty line. Give the line of the names.")
        return replace(structure, header=comment_names(written[0]), first_row=1)

    end = next((i + 1 for i, row in enumerate(rows) if body and row is body[-1]), 0)
    content = {
        i: r for i, r in enumerate(rows[:end]) if filled(r) and not structure.is_skipped(written[i])
    }
    if not content:
        return Structure(None, len(rows))
    if not valued:
        top = max(content, key=lambda i: len(filled(content[i])))
        return Structure(None, 0) if header == NO_HEADER else Structure(list(written[top]), top + 1)
    start = _past_preamble(content, _first_data_row(content, valued, default=len(rows)), structure)
    names, first_row = header_above(start, rows, written, content, valued, header == NO_HEADER)
    if names:
        first_row = _past_subheadings(content, first_row, start, valued)
    skipped = [rows[i] for i in content if i < first_row]
    return replace(structure, header=names, first_row=first_row, notes=_notes(names, skipped))


def _notes(header: list[str] | None, above: Sequence[Row]) -> tuple[str, ...]:
    """`above` is the rows before the data, the header among them."""
    names = [name for name in header or () if name.strip()]
    others = sum([cell for cell in row if cell.strip()] != names for row in above)
    if others:
        top = f"around the header ({listed(names)})" if header else "above the table"
        return (f"Skipped {others} line(s) of text {top}. --header ROW names another line.",)
    if any(map(is_value, names)):
        return (f"Took {listed(names)} as names. --header none takes them as data.",)
    return ()


def _past_preamble(content: Mapping[int, Row], start: int, structure: Structure) -> int:
    """A small block of facts, such as a station's position, may come before the table."""
    data = [i for i in content if _is_data(content[i], structure.valued)]
    for index, row in content.items():
        before, after = [i for i in data if start <= i < index], [i for i in data if i > index]
        if sum(count_values(content[i]) > 1 for i in before) >= min(SHORTEST_RUN, len(after)):
            break
        is_apart = before and any(i not in content for i in range(before[-1], index))
        if is_apart or (before == [index - 1] and holds_periods(content[start], structure.valued)):
            if is_apart and is_numbered_header(row, [content[i] for i in after], structure.valued):
                start = index
            elif structure.starts_another(row):
                start = after[0]
    return start


def _past_subheadings(
    content: Mapping[int, Row], first_row: int, start: int, valued: Sequence[int]
) -> int:
    """Between the names and the data there may be units, a heading, or the rest of a preamble."""
    has_preamble = sum(index < first_row for index in content) > 2
    for index, row in content.items():
        if index >= first_row:
            is_text = index < start and len(row) > 1 and not any(map(is_number, row))
            is_heading = is_text and not is_missing(row[0]) and (has_preamble or filled(row) == [0])
            below = [other for i, other in content.items() if i > index]
            if not (is_heading or is_subheading(row, below, valued)):
                break
            first_row = index + 1
    return first_row


def _value_columns(rows: Sequence[Row]) -> list[int]:
    """Columns of numbers or dates, judged by the later rows, which are clear of any title."""
    later = rows[len(rows) // 2 :][-20:]
    votes: Counter[int] = Counter()
    for row in later:
        for index, cell in enumerate(row):
            if not is_missing(cell):
                votes[index] += 2 if is_value(cell) else -1
    return sorted(index for index, vote in votes.items() if vote > 0)


def _first_data_row(content: Mapping[int, Row], valued: Sequence[int], default: int) -> int:
    """The row "Year,2024" above a wider row of words is a title, though it could pass for data."""
    widest = max(content, key=lambda i: len(filled(content[i])))
    wordy = not any(is_value(content[widest][i]) or is_missing(content[widest][i]) for i in valued)
    is_header = wordy and 2 * list(content).index(widest) < len(content)
    rows = (i for i in content if not (is_header and i < widest))
    return next((i for i in rows if _is_data(content[i], valued)), default)


def _is_data(row: Row, valued: Sequence[int]) -> bool:
    cells = [row[i] for i in valued if not is_missing(row[i])]
    values = sum(map(is_value, cells))
    alone = len(filled(row)) == 1 < len(valued)  # a year or a date as a title
    return values == len(cells) > 0 and not alone
