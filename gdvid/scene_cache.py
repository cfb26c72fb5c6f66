"""Filmed scenes, kept between runs. The cache only ever saves time: its failures are not errors."""

import hashlib
import pickle
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from gdvid.cache import cache_directory, trim
from gdvid.storyboard import Storyboard

MOST_BYTES = 2_000_000_000
CHECKSUM_BYTES = 32


class Filmed(NamedTuple):
    board: Storyboard
    # The contents of each beat's clip file.
    clips: list[bytes]


def _path(key: str) -> Path:
    return cache_directory() / "scenes" / key


def load(key: str) -> Filmed | None:
    """None if there is no such entry, or it is damaged."""
    try:
        entry = memoryview(_path(key).read_bytes())
        _path(key).touch()
    except OSError:
        return None
    checksum, content = entry[:CHECKSUM_BYTES], entry[CHECKSUM_BYTES:]
    return pickle.loads(content) if hashlib.sha256(content).digest() == checksum else None


def store(key: str, filmed: Filmed) -> None:
    content, folder = pickle.dumps(filmed), _path(key).parent
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=folder.parent) as staging:
            Path(staging, key).write_bytes(hashlib.sha256(content).digest() + content)
            Path(staging, key).replace(_path(key))
        trim(folder, MOST_BYTES)
