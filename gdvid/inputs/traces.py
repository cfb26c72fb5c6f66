"""Recorded runs: the JSON of `gdvid trace --json` and of `gdmath.Recorder`."""

import json
import os
import sys
from pathlib import Path
from typing import BinaryIO

from gdmath import FitError, Trace
from gdvid.errors import InputError

# Holds 10,000 steps of 1,000 parameters with their gradients.
MAX_BYTES = 1_000_000_000
BLOCK_BYTES = 1 << 24
HOW_TO_WRITE = "Write one with `gdvid trace SCENE --json` or gdmath.Recorder."


def read_trace(path: Path) -> Trace:
    """`-` is standard input."""
    name = "The piped trace" if str(path) == "-" else f"The trace file {str(path)!r}"
    record = _parsed(_content(path, name), name)
    try:
        return Trace.from_dict(record)
    except FitError as error:
        raise InputError(f"{name} cannot be replayed: {error}.") from None


def _content(path: Path, name: str) -> bytearray:
    if str(path) == "-":
        if sys.stdin is None or sys.stdin.isatty():
            raise InputError("Nothing is piped to standard input. Pipe a trace in, or name a file.")
        return _within_limit(sys.stdin.buffer, name)
    try:
        with Path(os.path.expanduser(path)).open("rb") as file:  # noqa: PTH111 (Path's can raise)
            return _within_limit(file, name)
    except OSError as error:
        raise InputError(f"{name} cannot be read: {error.strerror}. Check the path.") from None


def _within_limit(file: BinaryIO, name: str) -> bytearray:
    content = bytearray()
    while block := file.read(BLOCK_BYTES):
        content += block
        if len(content) > MAX_BYTES:
            raise InputError(
                f"{name} is over {MAX_BYTES / 1e6:,.0f} MB, the limit. "
                "Record every tenth step, or leave out the gradients."
            )
    return content


def _parsed(content: bytearray, name: str) -> object:
    if not content or content.isspace():
        raise InputError(f"{name} is empty. {HOW_TO_WRITE}")
    try:
        # Given bytes, json takes a BOM, and the UTF-16 that PowerShell's `>` writes.
        return json.loads(content)
    except UnicodeDecodeError:
        raise InputError(f"{name} is not in UTF-8, as JSON must be. Save it as UTF-8.") from None
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise InputError(f"{name} is not JSON: {error.msg} ({place}). {HOW_TO_WRITE}") from None
    except (ValueError, RecursionError):
        raise InputError(
            f"{name} has a number too long, or brackets too deep, for a trace. {HOW_TO_WRITE}"
        ) from None
