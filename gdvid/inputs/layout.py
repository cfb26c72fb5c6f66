"""Where a table starts among titles and comments, and whether it has a header."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

from gdvid.errors import InputError
from gdvid.inputs.quoting import listed
from gdvid.inputs.spelling import is_missing, is_value

Row = Sequence[str]

SAMPLE_ROWS = 200
YEAR = re.compile(r"(19|20)\d\d")
UNIT = re.compile(
    r"[(\[].*[)\]]|[%$€£₩]|:?-+:?|°[CF]?|units?|USD|EUR|KRW|years?|days?|hours?|min|sec|lbs?|ft|in|mph"
    r"|(?:[kcmµn]?(?:m|g|s|l|L|N|V|W|J|Pa|Hz)|h)[23²³]?(?:/\w+)?"
)


@dataclass(frozen=True)
class Layout:
    header: list[str] | None
    first_row: int  # the index of the first row below the header
    titles: int = 0  # rows above the table that are neither empty nor comments

    @property
    def notes(self) -> tuple[str, ...]:
        if not self.titles:
            doubtful = self.header and any(map(is_value, self.header))
            return (f"Took {listed(self.header or [])} as names, not data.",) if doubtful else ()
        top = f"the header ({listed(self.header)})" if self.header else "the table"
        return (f"Skipped {self.titles} line(s) of text above {top}.",)


def is_comment(row: Row) -> bool:
    """A row such as "#12,3.5,7" or "#N/A,4" is data."""
    if not row or not (first := row[0].strip()).startswith("#") or is_missing(first):
        return False
    if re.fullmatch("#[A-Z/0]+[!?]", first):  # a spreadsheet's error, such as #DIV/0!
        return False
    has_data = any(is_value(cell) or (cell.strip() and is_missing(cell)) for cell in row[1:])
    return first == "#" or first.startswith("# ") or not has_data


def filled(row: Row) -> list[int]:
    return [index for index, cell in enumerate(row) if cell.strip()]


def find_layout(rows: Sequence[Row]) -> Layout:
    """The header is the last row of words above the first row of values."""
    written, width = rows, max(map(len, rows), default=0)
    rows = [[*row, *[""] * (width - len(row))] for row in rows]
    content = {i: row for i, row in enumerate(rows) if filled(row) and not is_comment(row)}
    if not content:
        return Layout(None, len(rows))
    valued = _value_columns(list(content.values()))
    if not valued:
        top = max(content, key=lambda i: len(filled(content[i])))
        return Layout(list(written[top]), top + 1)

    start = _first_data_row(content, valued, default=len(rows))
    above = [i for i in content if i < start]
    units = [i for i in above if i - 1 in above and _are_units(rows[i], rows[i - 1])]
    top_row = _header_row(rows, [i for i in above if i not in units], valued)
    if top_row is None:
        return _without_plain_header(rows, start, valued, titles=len(above))
    first_row = top_row + 2 if top_row + 1 in units else top_row + 1
    return Layout(list(written[top_row]), first_row, above.index(top_row))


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


def _header_row(rows: Sequence[Row], above: Sequence[int], valued: Sequence[int]) -> int | None:
    def words(index: int) -> int:
        return sum(not is_missing(c) and not is_value(c) for c in rows[index])

    def fitness(index: int) -> tuple[bool, bool, int]:
        row = rows[index]
        named = sum(bool(row[i].strip()) for i in valued)
        wordy = not any(is_value(row[i]) for i in valued)
        return named >= len(valued) - 1 and wordy and words(index) > 1, named == len(valued), index

    several = any(len(filled(row)) > 1 for row in rows)
    candidates = [i for i in above if words(i) and (not several or _spans_columns(rows[i]))]
    candidates = [i for i in candidates if not _is_mistyped_data(rows, i, i - 1 in candidates)]
    return max(candidates, key=fitness, default=None)


def _is_mistyped_data(rows: Sequence[Row], index: int, is_below_words: bool) -> bool:
    """The row "1,abc" is no header, nor is "abc,yes" between "hours,pass" and "2,yes"."""
    row = rows[index]
    if is_value(row[0]) and not YEAR.fullmatch(row[0].strip()):
        return True
    labels = [i for i in filled(row) if not is_missing(row[i])]
    repeats = any(row[i] == other[i] for other in rows[index + 1 :] for i in labels)
    return is_below_words and repeats


def _spans_columns(row: Row) -> bool:
    """A title fills one cell; so does a header such as ",sales", but never the first."""
    return len(filled(row)) > 1 or (len(row) == 2 and filled(row) == [1])


def _are_units(row: Row, upper: Row) -> bool:
    units = filled(row)
    named = len(filled(upper)) > 1 and set(units) <= set(filled(upper))
    return named and all(UNIT.fullmatch(row[i].strip()) for i in units)


def _without_plain_header(
    rows: Sequence[Row], start: int, valued: Sequence[int], titles: int
) -> Layout:
    if start == len(rows):
        return Layout(None, 0)
    if _is_numbered_header(rows[start], rows[start + 1 :], valued):
        return Layout(list(rows[start]), start + 1, titles)
    if start and is_comment(last := rows[start - 1]):
        # numpy.savetxt writes its header as a comment; "#" and "# of rooms" are names.
        names = [re.sub(r"^\s*#\s*(?!of |\s)(?=.)", "", last[0]), *last[1:]]
        if names[0].strip() == "#" and len(filled(names)) == len(filled(rows[start])) + 1:
            names = names[1:]
        if filled(names) == filled(rows[start]):
            return Layout(names, start, titles)
    # Rows such as "NA,NA" or "5,abc" above the first sound one belong to the table.
    while start and filled(row := rows[start - 1]) and not is_comment(row):
        mistyped = len(filled(row)) > 1 and is_value(row[0])
        if not mistyped and not all(is_missing(row[i]) or is_value(row[i]) for i in valued):
            break
        start, titles = start - 1, titles - 1
    return Layout(None, start, titles)


def _is_numbered_header(row: Row, below: Sequence[Row], valued: Sequence[int]) -> bool:
    """Years as names ("country,2019,2020"), or the "0,1" that pandas writes for an array."""
    names = [row[i].strip() for i in valued if row[i].strip()]
    if len(names) < 2 or not all(name.isdecimal() for name in names):
        return False
    numbers = list(map(int, names))
    cells = [other[i].strip() for other in below for i in valued if filled(other)]
    if numbers == list(range(len(numbers))):
        has_index = valued[0] == 0 and not row[0].strip()
        return has_index or _are_unlike_whole_numbers(cells, len(numbers))
    years_below = sum(bool(YEAR.fullmatch(cell)) for cell in cells)
    rising = all(a < b for a, b in pairwise(numbers))
    return rising and 1900 <= numbers[0] < numbers[-1] < 2100 and 4 * years_below < len(cells)


def _are_unlike_whole_numbers(cells: Sequence[str], columns: int) -> bool:
    """Whether a first row "0,1" cannot be a point: what writes "2.0" would write "0.0,1.0"."""
    if not cells or not all("." in cell for cell in cells if not is_missing(cell)):
        return False
    is_computed = all(len(cell) > 12 for cell in cells[::columns])
    if columns > 2 or is_computed or any(cell.endswith(".0") for cell in cells):
        return True
    raise InputError(
        "The table's first row, 0 and 1, could be column names or a point. "
        "Put names in its place, or above it if it is a point."
    )
