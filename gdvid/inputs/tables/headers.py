"""Which row above the data, if any, holds the columns' names."""

import re
from collections.abc import Mapping, Sequence

from gdvid.errors import InputError
from gdvid.inputs.tables.rows import Row, filled, first_table, starts_with_hash
from gdvid.inputs.tables.spelling import is_date, is_missing, is_value

YEAR = re.compile(r"(19|20)\d\d")
PERIOD = re.compile(r"(19|20)\d\d([.]?(0[1-9]|1[0-2]))?")
THOUSANDS = re.compile(r"[(]?[£$€]?['’]?000s?[)]?")
BOUND = re.compile(r"\s*[<>≤≥~≈]=?\s*[-.\d]")
SMALL_WORDS = {"the", "of", "from", "in", "and", "by", "for", "with", "to", "is", "are", "at", "on"}
UNIT = re.compile(
    r"[(\[].*[)\]]|[%$€£₩]|:?-+:?|°[CF]?|deg[CF]|units?|USD|EUR|KRW|years?|days?|hours?|min|sec|lbs?|ft|in|mph"
    r"|(?:[kcmµn]?(?:m|g|s|l|L|N|V|W|J|Pa|Hz)|h)[23²³]?(?:/\w+)?"
)


def header_above(
    start: int,
    rows: Sequence[Row],
    written: Sequence[Row],
    content: Mapping[int, Row],
    valued: Sequence[int],
    is_headless: bool,
) -> tuple[list[str] | None, int]:
    """The last row of words above the first row of values, and where the data starts."""
    if is_headless:
        return None, _top_of_data(rows, start, valued)
    above = [i for i in content if i < start]
    units = [i for i in above if i - 1 in above and _are_units(rows[i], rows[i - 1])]
    top = _header_row(rows, [i for i in above if i not in units], valued)
    names = [] if top is None else [rows[top][i].strip() for i in valued]
    is_named = top is not None and "" not in names and len(set(names)) == len(names)
    periods = (i for i in content if i <= start and not (is_named and i > (top or 0)))
    for index in periods:
        if is_numbered_header(rows[index], first_table(rows[max(index + 1, start) :]), valued):
            return list(written[index]), max(index + 1, start)
    if top is not None:
        return list(written[top]), top + 2 if top + 1 in units else top + 1
    if start == len(rows):
        return None, 0
    if start and starts_with_hash(rows[start - 1]):
        names = comment_names(rows[start - 1])
        if names[0].strip() == "#" and len(filled(names)) == len(filled(rows[start])) + 1:
            names = names[1:]
        if filled(names) == filled(rows[start]) and not _is_prose(names):
            return names, start
    return None, _top_of_data(rows, start, valued)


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
    """The row "1,abc" is no header. Nor, below other words, is "<1,ND", "ND,ND", or "abc,yes"
    above "2,yes"."""
    row = rows[index]
    if is_value(row[0]) and not YEAR.fullmatch(row[0].strip()):
        return True
    labels = [i for i in filled(row) if not is_missing(row[i])]
    repeats = any(row[i] == other[i] for other in rows[index + 1 :] for i in labels)
    is_uniform = len({row[i] for i in labels}) == 1 < len(labels)
    is_bounded = any(BOUND.match(row[i]) for i in labels)
    return is_below_words and (repeats or is_uniform or is_bounded)


def _spans_columns(row: Row) -> bool:
    """A title fills one cell; so does a header such as ",sales", but never the first."""
    return len(filled(row)) > 1 or (len(row) == 2 and filled(row) == [1])


def _are_units(row: Row, upper: Row) -> bool:
    units = filled(row)
    named = len(filled(upper)) > 1 and set(units) <= set(filled(upper))
    return named and all(UNIT.fullmatch(row[i].strip()) for i in units)


def comment_names(row: Row) -> list[str]:
    """numpy.savetxt writes its header as a comment; "#" and "# of rooms" are names."""
    return [re.sub(r"^\s*#\s*(?!of |\s)(?=.)", "", row[0]), *row[1:]]


def _is_prose(names: Row) -> bool:
    words = [name.strip().lower() for name in names if name.strip()]
    return (
        len(set(words)) < len(words) or not SMALL_WORDS.isdisjoint(words) or words[-1][-1] in ".:"
    )


def _top_of_data(rows: Sequence[Row], start: int, valued: Sequence[int]) -> int:
    """Rows such as "NA,NA" or "5,abc" above the first sound one belong to the table."""
    while start and filled(row := rows[start - 1]) and not starts_with_hash(row):
        mistyped = len(filled(row)) > 1 and is_value(row[0])
        if not mistyped and not all(is_missing(row[i]) or is_value(row[i]) for i in valued):
            break
        start -= 1
    return start


def is_numbered_header(row: Row, below: Sequence[Row], valued: Sequence[int]) -> bool:
    """Periods as names ("country,2019,2020"), or the "0,1" that pandas writes for an array."""
    names = [row[i].strip() for i in valued if row[i].strip()]
    cells = [other[i].strip() for other in below for i in valued]
    if len(names) < 2:
        return False
    if names == [str(number) for number in range(len(names))]:
        has_index = valued[0] == 0 and not row[0].strip()
        return has_index or _are_unlike_whole_numbers(cells, len(names))
    if len(set(names)) < len(names) or not all(map(_is_period, names)):
        return False
    is_ordered = any(map(is_date, names)) or sorted(names) in (names, names[::-1])
    return is_ordered and 4 * sum(map(_is_period, cells)) < len(cells)


def is_subheading(row: Row, below: Sequence[Row], valued: Sequence[int]) -> bool:
    """Below the names, yet no data: "£000", the columns' numbers "(1),(2)", or one year for all."""
    cells = [row[i].strip() for i in valued if row[i].strip()]
    numbers = [f"({number})" for number in range(1, len(row) + 1)]
    if len(cells) > 1 and (all(map(THOUSANDS.fullmatch, cells)) or set(cells) <= set(numbers)):
        return cells[0] not in numbers or " ".join(cells) in " ".join(numbers)
    is_one_period = len(set(cells)) == 1 and holds_periods(row, valued)
    return is_one_period and not any(
        _is_period(other[i].strip()) for other in below for i in valued
    )


def holds_periods(row: Row, valued: Sequence[int]) -> bool:
    return len(valued) > 1 and all(_is_period(row[i].strip()) for i in valued)


def _is_period(cell: str) -> bool:
    return bool(PERIOD.fullmatch(cell)) or is_date(cell)


def _are_unlike_whole_numbers(cells: Sequence[str], columns: int) -> bool:
    """Whether a first row "0,1" cannot be a point: what writes "2.0" would write "0.0,1.0"."""
    if not cells or not all("." in cell for cell in cells if not is_missing(cell)):
        return False
    is_computed = all(len(cell) > 12 for cell in cells[::columns])
    if columns > 2 or is_computed or any(cell.endswith(".0") for cell in cells):
        return True
    raise InputError(
        "The table's first row, 0 and 1, could be column names or a point. "
        "Give --header 1 if it is names, or --header none."
    )
