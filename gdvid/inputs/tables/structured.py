"""Formats that name their own columns, as a grid: JSON, Parquet and ARFF."""

import io
import json
from collections.abc import Iterator, Mapping
from itertools import chain
from typing import Any, BinaryIO

import numpy as np
import pyarrow as pa

from gdvid.errors import InputError
from gdvid.inputs.tables import limits
from gdvid.inputs.tables.grid import Grid
from gdvid.inputs.tables.memory import read_memory
from gdvid.inputs.tables.spelling import is_value


def read_parquet(file: BinaryIO, source: str) -> Grid:
    import pyarrow.parquet

    try:
        stored = pyarrow.parquet.ParquetFile(file)
        names = [name for name in stored.schema_arrow.names if not name.startswith("__index_")]
        limits.check_shape(source, stored.metadata.num_rows, len(names))
        return read_memory(stored.read(names, use_threads=False), source)
    except (pa.ArrowException, OSError) as error:
        raise _unreadable(source, "Parquet", error) from None


def read_arff(file: BinaryIO, source: str) -> Grid:
    from scipy.io import arff

    try:
        rows, _ = arff.loadarff(io.TextIOWrapper(file, encoding="utf-8-sig"))
    except (arff.ArffError, ValueError, NotImplementedError, IndexError, StopIteration) as error:
        raise _unreadable(source, "ARFF", error) from None
    columns = {name.strip("'\""): rows[name] for name in rows.dtype.names}
    for name, cells in columns.items():
        if cells.dtype.kind == "S":
            columns[name] = np.where(cells == b"?", "NA", cells.astype(str))
    return read_memory(columns, source)


def read_json(file: BinaryIO, source: str) -> Grid:
    content = file.read()
    try:
        try:
            value = json.loads(content)
        except json.JSONDecodeError as error:
            if error.msg != "Extra data":
                raise
            value = [json.loads(line) for line in content.splitlines() if line.strip()]
        table = _table_in(value)
    except (ValueError, RecursionError) as error:
        raise _unreadable(source, "JSON", error) from None
    if table is None:
        raise InputError(
            f'{source} holds no one table. Give a list of records, as in [{{"x": 1, "y": 2}}].'
        )
    return read_memory(table, source)


def _table_in(value: Any) -> Mapping[str, Any] | list[Any] | None:
    """Records, columns or rows, each as pandas writes them, perhaps inside a service's reply."""
    if not value or not isinstance(value, list | dict):
        return None
    parts = list(value.values()) if isinstance(value, dict) else value
    if isinstance(value, list) and all(isinstance(part, dict) for part in parts):
        return _from_records(parts)
    if isinstance(value, dict) and {"columns", "data"} <= value.keys():
        return _from_rows([value["columns"], *value["data"]])
    if all(isinstance(part, list) and _are_cells(part) for part in parts):
        return value if isinstance(value, dict) else _from_rows(parts)
    if isinstance(value, dict) and _are_cells(parts):
        is_series = len(parts) > 2 and all(map(is_value, value))
        return {"key": list(value), "value": parts} if is_series else None
    are_flat = all(isinstance(part, dict) and _are_cells(list(part.values())) for part in parts)
    if isinstance(value, dict) and are_flat and parts[0].keys() & parts[-1].keys():
        # The longer way is the rows, unless the inner keys are row numbers.
        is_by_column = all(map(str.isdecimal, parts[0])) or len(parts[0]) > len(parts)
        rows = dict.fromkeys(key for part in parts for key in part)
        by_column = {name: [part.get(row) for row in rows] for name, part in value.items()}
        return by_column if is_by_column else _from_records(parts)
    parts = [value["data"]] if isinstance(value, dict) and "data" in value else parts
    tables = [table for table in map(_table_in, parts) if table is not None]
    return tables[0] if len(tables) == 1 else None


def _are_cells(values: list[Any]) -> bool:
    return not any(isinstance(value, list | dict) for value in values)


def _from_records(records: list[dict[str, Any]]) -> dict[str, list[Any]]:
    kinds = set(map(type, chain.from_iterable(map(dict.values, records))))
    flat = [dict(_fields(record)) for record in records] if kinds & {dict, list} else records
    names = dict.fromkeys(chain.from_iterable(flat))
    limits.check_shape("The JSON table", columns=len(names))
    return {name: [record.get(name) for record in flat] for name in names}


def _fields(record: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for name, value in record.items():
        if isinstance(value, dict):
            yield from _fields(value, f"{prefix}{name}.")
        else:
            yield prefix + name, json.dumps(value) if isinstance(value, list) else value


def _from_rows(rows: list[Any]) -> Mapping[str, Any] | list[Any] | None:
    if not all(isinstance(row, list) and len(row) == len(rows[0]) for row in rows):
        return None
    if len({name for name in rows[0] if isinstance(name, str)}) < len(rows[0]):
        return rows
    return {name: cells for name, *cells in zip(*rows, strict=True)}


def _unreadable(source: str, kind: str, error: Exception) -> InputError:
    reason = " ".join(str(error).split())[:120] or "it ends early"
    return InputError(f"{source} cannot be read as {kind} ({reason}). Save it as CSV.")
