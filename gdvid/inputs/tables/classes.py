"""A column of a few labels as 0, 1 and so on."""

from collections.abc import Iterator

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from gdvid.inputs.quoting import listed
from gdvid.inputs.tables.grid import Cells, Column, Floats, Mask, as_floats, as_mask, pieces
from gdvid.inputs.tables.numerals import NOT_A_NUMBER
from gdvid.inputs.tables.spelling import MISSING, is_number

MOST_LEVELS = 20
POSITIVE = {"yes", "y", "true", "t", "pass", "passed", "positive", "success", "on", "present"}
POSITIVE |= {"win", "won", "survived", "high", "good", "+", "예", "네", "합격", "성공", "양성"}
NEGATIVE = {"no", "n", "false", "fail", "failed", "negative", "failure", "off", "absent", "none"}
NEGATIVE |= {"loss", "lost", "died", "low", "bad", "아니오", "아니요", "불합격", "실패", "음성"}


def first_labels(column: Column, count: int, among: Mask | None = None) -> dict[str, int]:
    """Up to that many labels, regardless of case, each with the row where it first appears."""
    found: dict[str, tuple[str, int]] = {}
    for start, cells in _labels(column, among, first=64):
        for label in cells.unique().drop_null():
            if (key := label.as_py().casefold()) not in found:
                found[key] = label.as_py(), start + cells.index(label).as_py()
            if len(found) == count:
                return dict(found.values())
    return dict(found.values())


def has_label(column: Column) -> Mask:
    return np.concatenate([as_mask(cells.is_valid()) for _, cells in _labels(column, None)])


def read_classes(column: Column, most: int, among: Mask) -> tuple[Floats, tuple[str, ...]]:
    """Each row's class, NaN where missing, and the classes' labels."""
    labels = _words(column, most + 1, among)
    if not 2 <= len(labels) <= most:
        wanted = "two" if most == 2 else f"2 to {most}"
        raise column.refuse(
            max(labels.values()),
            f"is not a number, nor one of exactly {wanted} classes (found {listed(list(labels))}). "
            f"Choose a column of numbers, or keep the rows of {wanted} classes.",
        )
    return _numbered(column, list(labels), among)


def read_levels(column: Column, among: Mask) -> tuple[Floats, tuple[str, ...]]:
    """As `read_classes`, for an input. Names, which seldom repeat, are not levels."""
    labels = _words(column, MOST_LEVELS + 1, among)
    if not 2 <= len(labels) <= min(MOST_LEVELS, 2 * among.sum() / 3):
        raise column.refuse(
            min(labels.values()),
            f"is not a number, nor one of 2 to {MOST_LEVELS} labels that repeat. "
            "Choose a column of numbers.",
        )
    return _numbered(column, list(labels), among)


def _labels(column: Column, among: Mask | None, **sizes: int) -> Iterator[tuple[int, Cells]]:
    for start, cells in pieces(column.cells, **sizes):
        cells = column.tidy(cells, MISSING)
        if among is not None:
            cells = pc.if_else(among[start : start + len(cells)], cells, None)
        yield start, cells


def _words(column: Column, count: int, among: Mask) -> dict[str, int]:
    labels = first_labels(column, count, among)
    if any(map(is_number, labels)) and (words := [w for w in labels if not is_number(w)]):
        raise column.refuse(labels[words[0]], NOT_A_NUMBER)
    return labels


def _numbered(column: Column, labels: list[str], among: Mask) -> tuple[Floats, tuple[str, ...]]:
    classes = tuple(sorted(labels, key=_rank))
    keys = [label.casefold() for label in classes]
    values = np.empty(len(column.cells))
    for start, cells in _labels(column, among):
        coded = cells.dictionary_encode()
        numbers = [keys.index(label.casefold()) for label in coded.dictionary.to_pylist()]
        part = pc.take(pa.array(numbers, pa.float64()), coded.indices)
        values[start : start + len(cells)] = as_floats(part)
    return values, classes


def _rank(label: str) -> tuple[int, str]:
    """The natural positive class sorts last; otherwise the order is alphabetical, as in R."""
    key = label.casefold()
    negative = key in NEGATIVE or key.startswith(("not ", "no ", "non-"))
    return (key in POSITIVE) - negative, key
