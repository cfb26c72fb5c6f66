"""Arrays, dicts of columns and data frames as a grid."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pyarrow as pa

from gdvid.errors import InputError
from gdvid.inputs.quoting import quoted
from gdvid.inputs.tables import limits
from gdvid.inputs.tables.grid import Grid, text_column


def read_memory(data: Any, source: str = "The data") -> Grid:
    header, arrays = _columns(data, source)
    names = header or [f"Column {number + 1}" for number in range(len(arrays))]
    for name, array in zip(names, arrays, strict=True):
        if array.ndim != 1:
            raise InputError(f"Column {quoted(name)} has shape {array.shape}. Give a value a row.")
        if len(array) != len(arrays[0]):
            raise InputError(
                f"Column {quoted(name)} has {len(array):,} values and {quoted(names[0])} has "
                f"{len(arrays[0]):,}. Give columns of one length."
            )
        limits.check_shape(source, rows=len(array))
    native = {index for index, array in enumerate(arrays) if _has_floats(array)}
    columns = list(map(_as_text, arrays))
    return Grid(source, header, columns, lambda row: row + 1, "row", native=native)


def _columns(data: Any, source: str) -> tuple[list[str] | None, list[np.ndarray]]:
    if isinstance(data, Mapping):
        return list(map(str, data)), [_array(column) for column in data.values()]
    if hasattr(data, "columns") and hasattr(data, "shape"):
        limits.check_shape(source, *data.shape)
        names = list(getattr(data, "column_names", data.columns))
        # By position where the frame allows it, since pandas lets names repeat.
        pairs = data.items() if hasattr(data, "items") else ((name, data[name]) for name in names)
        return list(map(str, names)), [_array(column) for _, column in pairs]
    array = _array(data)
    if array.dtype.names and array.ndim == 1:
        return list(array.dtype.names), [array[name] for name in array.dtype.names]
    if array.ndim != 2:
        raise InputError(
            f"{source} ({type(data).__name__} of shape {array.shape}) is not a table. "
            "Give a file, a data frame, a dict of columns, or a 2-D array with rows of one length."
        )
    limits.check_shape(source, *array.shape)
    return None, list(array.T)


def _array(values: Any) -> np.ndarray:
    return np.asanyarray(values, dtype=object if isinstance(values, list | tuple) else None)


def _has_floats(array: np.ndarray) -> bool:
    if array.dtype.kind == "O":
        return any(isinstance(cell, float) and cell % 1 > 0 for cell in array)
    return array.dtype.kind == "f"


def _as_text(array: np.ndarray) -> pa.ChunkedArray:
    """Arrow writes a float with the digits that read back exactly. A gap becomes NA."""
    if array.dtype.kind in "iuf":
        masked = np.ma.getmaskarray(array)
        numbers = pa.array(np.asarray(array, dtype=np.float64), mask=masked)
        return pa.chunked_array([numbers.cast(pa.string()).fill_null("NA")])
    if array.dtype.kind == "M":
        return text_column(np.datetime_as_string(array.astype("datetime64[us]")).tolist())
    return text_column(["NA" if cell is None else str(cell) for cell in array.tolist()])
