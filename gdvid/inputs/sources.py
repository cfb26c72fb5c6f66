"""A path, standard input or data in memory, sent to the reader of its format."""

import io
import os
import sys
from pathlib import Path
from typing import BinaryIO

from gdvid.errors import InputError
from gdvid.inputs import limits
from gdvid.inputs.delimited import read_delimited
from gdvid.inputs.grid import Grid
from gdvid.inputs.memory import read_memory
from gdvid.inputs.quoting import suggestion
from gdvid.inputs.workbooks import read_workbook

WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # xlsx and ods; xls


def read_grid(source: object, sheet: str | int | None) -> Grid:
    if not isinstance(source, str | os.PathLike):
        _refuse_sheet("The data", sheet)
        return read_memory(source)
    if source == "-":
        if sys.stdin is None or sys.stdin.isatty():
            raise InputError("Nothing is piped to standard input. Pipe a table in, or name a file.")
        return _read_file(_buffered(sys.stdin.buffer), "Standard input", sheet)
    path = Path(os.path.expanduser(source))  # noqa: PTH111 (Path's raises on "~$book.xlsx")
    name = f'"{source}"' if str(source).isprintable() else repr(str(source))
    try:
        if path.is_dir():
            raise InputError(f"{name} is a folder. Name a CSV file or a workbook in it.")
        with path.open("rb") as file:
            return _read_file(file if path.is_file() else _buffered(file), name, sheet)
    except FileNotFoundError:
        advice = suggestion(path.name, _names_in(path.parent)) or " Check the path."
        raise InputError(f"There is no file {name}.{advice}") from None
    except OSError as error:
        raise InputError(f"Cannot read {name}: {error.strerror}. Check the path.") from None


def _names_in(folder: Path) -> list[str]:
    try:
        return [path.name for path in folder.iterdir()]
    except OSError:
        return []


def _buffered(stream: BinaryIO) -> BinaryIO:
    """A pipe can be read only once. Reading stops just past the size limit."""
    copy = io.BytesIO()
    while copy.tell() <= limits.MAX_TEXT_BYTES and (block := stream.read(1 << 20)):
        copy.write(block)
    return copy


def _read_file(file: BinaryIO, name: str, sheet: str | int | None) -> Grid:
    """The content decides the format, since extensions are often wrong."""
    size = file.seek(0, os.SEEK_END)
    file.seek(0)
    is_workbook = file.read(4) in WORKBOOK_SIGNATURES
    file.seek(0)
    if is_workbook:
        limits.check_size(name, size, limits.MAX_WORKBOOK_BYTES)
        return read_workbook(file, name, sheet)
    _refuse_sheet(name, sheet)
    limits.check_size(name, size, limits.MAX_TEXT_BYTES)
    return read_delimited(file, name)


def _refuse_sheet(name: str, sheet: str | int | None) -> None:
    if sheet is not None:
        raise InputError(f"{name} is not a workbook, so it has no sheets. Leave out --sheet.")
