"""A column of a few labels as 0, 1 and so on."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from gdvid.inputs.grid import Column, Floats, as_floats, pieces, tidy
from gdvid.inputs.numerals import NOT_A_NUMBER
from gdvid.inputs.quoting import listed
from gdvid.inputs.spelling import MISSING, is_number

POSITIVE = {"yes", "y", "true", "t", "pass", "passed", "positive", "success", "on", "present"}
POSITIVE |= {"win", "won", "survived", "high", "good", "+", "예", "네", "합격", "성공", "양성"}
NEGATIVE = {"no", "n", "false", "fail", "failed", "negative", "failure", "off", "absent", "none"}
NEGATIVE |= {"loss", "lost", "died", "low", "bad", "아니오", "아니요", "불합격", "실패", "음성"}


def first_labels(column: Column, count: int) -> dict[str, int]:
    """Up to that many labels, regardless of case, each with the row where it first appears."""
    found: dict[str, tuple[str, int]] = {}
    for start, cells in pieces(column.cells, first=64):
        cells = tidy(cells, MISSING)
        for label in cells.unique().drop_null():
            if (key := label.as_py().casefold()) not in found:
                found[key] = label.as_py(), start + cells.index(label).as_py()
            if len(found) == count:
                return dict(found.values())
    return dict(found.values())


def read_classes(column: Column, most: int) -> tuple[Floats, tuple[str, ...]]:
    """Each row's class, NaN where missing, and the classes' labels."""
    labels = first_labels(column, most + 1)
    if any(map(is_number, labels)) and (words := [w for w in labels if not is_number(w)]):
        raise column.refuse(labels[words[0]], NOT_A_NUMBER)
    if not 2 <= len(labels) <= most:
        wanted = "two" if most == 2 else f"2 to {most}"
        raise column.refuse(
            max(labels.values()),
            f"is not a number, nor one of exactly {wanted} classes (found {listed(list(labels))}). "
            f"Choose a column of numbers, or keep the rows of {wanted} classes.",
        )
    classes = tuple(sorted(labels, key=_rank))
    keys = [label.casefold() for label in classes]
    values = np.empty(len(column.cells))
    for start, cells in pieces(column.cells):
        coded = tidy(cells, MISSING).dictionary_encode()
        numbers = [keys.index(label.casefold()) for label in coded.dictionary.to_pylist()]
        part = pc.take(pa.array(numbers, pa.float64()), coded.indices)
        values[start : start + len(cells)] = as_floats(part)
    return values, classes


def _rank(label: str) -> tuple[int, str]:
    """The natural positive class sorts last; otherwise the order is alphabetical, as in R."""
    key = label.casefold()
    negative = key in NEGATIVE or key.startswith(("not ", "no ", "non-"))
    return (key in POSITIVE) - negative, key
