"""A path, standard input or data in memory, sent to the reader of its format."""

import gzip
import io
import os
import re
import sys
import zlib
from pathlib import Path
from typing import BinaryIO, cast

from gdvid.errors import InputError
from gdvid.inputs.quoting import suggestion
from gdvid.inputs.tables import limits
from gdvid.inputs.tables.delimited import read_delimited
from gdvid.inputs.tables.grid import Grid
from gdvid.inputs.tables.memory import read_memory
from gdvid.inputs.tables.reading import Reading
from gdvid.inputs.tables.structured import read_arff, read_json, read_parquet
from gdvid.inputs.tables.workbooks import read_workbook

GZIP_SIGNATURE = b"\x1f\x8b"
WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # xlsx and ods; xls
OPENING_BYTES = 1 << 16
# Formats that name their own columns: how each opens, its reader, and its largest size.
STRUCTURED = (
    (rb"PAR1[\0-\x1f]", read_parquet, limits.MAX_TEXT_BYTES),
    (rb'\s*(?:\[\s*[\[{]|\{\s*")', read_json, limits.MAX_DOCUMENT_BYTES),
    (rb"(?i)(?:\s*%[^\n]*\n)*\s*@relation\s", read_arff, limits.MAX_DOCUMENT_BYTES),
)


def read_grid(source: object, reading: Reading) -> Grid:
    if not isinstance(source, str | os.PathLike):
        _refuse_idle("The data", reading, "sheet", "header", "encoding")
        return read_memory(source)
    if source == "-":
        if sys.stdin is None or sys.stdin.isatty():
            raise InputError("Nothing is piped to standard input. Pipe a table in, or name a file.")
        return _read_file(_buffered(sys.stdin.buffer), "Standard input", reading)
    path = Path(os.path.expanduser(source))  # noqa: PTH111 (Path's raises on "~$book.xlsx")
    name = f'"{source}"' if str(source).isprintable() else repr(str(source))
    try:
        if path.is_dir():
            raise InputError(f"{name} is a folder. Name a CSV file or a workbook in it.")
        with path.open("rb") as file:
            return _read_file(file if path.is_file() else _buffered(file), name, reading)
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


def _opening(file: BinaryIO) -> bytes:
    file.seek(0)
    opening = file.read(OPENING_BYTES)
    file.seek(0)
    return opening.removeprefix(b"\xef\xbb\xbf")


def _unpacked(file: BinaryIO, name: str) -> BinaryIO:
    try:
        with gzip.open(file) as packed:
            return _buffered(cast(BinaryIO, packed))
    except (EOFError, gzip.BadGzipFile, zlib.error):
        raise InputError(f"{name} is a damaged gzip file. Download or pack it again.") from None


def _read_file(file: BinaryIO, name: str, reading: Reading) -> Grid:
    """The content decides the format, since extensions are often wrong."""
    if _opening(file).startswith(GZIP_SIGNATURE):
        file = _unpacked(file, name)
    size, opening = file.seek(0, os.SEEK_END), _opening(file)
    if opening.startswith(WORKBOOK_SIGNATURES):
        _refuse_idle(name, reading, "encoding")
        limits.check_size(name, size, limits.MAX_DOCUMENT_BYTES)
        return read_workbook(file, name, reading)
    for signature, read, most_bytes in STRUCTURED:
        if re.match(signature, opening):
            _refuse_idle(name, reading, "sheet", "header", "encoding")
            limits.check_size(name, size, most_bytes)
            return read(file, name)
    _refuse_idle(name, reading, "sheet")
    limits.check_size(name, size, limits.MAX_TEXT_BYTES)
    return read_delimited(file, name, reading)


def _refuse_idle(name: str, reading: Reading, *options: str) -> None:
    for option in options:
        if getattr(reading, option) is not None:
            raise InputError(f"{name} has no {option} to choose. Leave out --{option}.")
