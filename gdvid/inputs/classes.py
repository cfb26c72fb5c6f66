"""A column of two labels as 0 and 1."""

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


def first_labels(column: Column) -> dict[str, int]:
    """Up to three labels, regardless of case, each with the row where it first appears."""
    found: dict[str, tuple[str, int]] = {}
    for start, cells in pieces(column.cells, first=64):
        cells = tidy(cells, MISSING)
        for label in cells.unique().drop_null():
            if (key := label.as_py().casefold()) not in found:
                found[key] = label.as_py(), start + cells.index(label).as_py()
            if len(found) == 3:
                return dict(found.values())
    return dict(found.values())


def read_classes(column: Column) -> tuple[Floats, tuple[str, str]]:
    """The values, NaN where missing, and the labels for 0 and 1."""
    labels = first_labels(column)
    if any(map(is_number, labels)) and (words := [w for w in labels if not is_number(w)]):
        raise column.refuse(labels[words[0]], NOT_A_NUMBER)
    if len(labels) != 2:
        raise column.refuse(
            max(labels.values()),
            f"is not a number, nor one of exactly two classes (found {listed(list(labels))}). "
            "Choose a column of numbers, or keep the rows of two classes.",
        )
    zero, one = sorted(labels, key=_rank)
    values = np.empty(len(column.cells))
    for start, cells in pieces(column.cells):
        coded = tidy(cells, MISSING).dictionary_encode()
        is_one = [label.casefold() == one.casefold() for label in coded.dictionary.to_pylist()]
        part = pc.take(pa.array(is_one, pa.bool_()), coded.indices)
        values[start : start + len(cells)] = as_floats(part)
    return values, (zero, one)


def _rank(label: str) -> tuple[int, str]:
    """The natural positive class sorts last; otherwise the order is alphabetical, as in R."""
    key = label.casefold()
    negative = key in NEGATIVE or key.startswith(("not ", "no ", "non-"))
    return (key in POSITIVE) - negative, key
