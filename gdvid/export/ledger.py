"""A digest of each file that gdvid wrote unasked, by which it knows one that nobody has changed.

It is kept apart from the cache, which people clear. Without it, every file counts as the user's.
"""

import hashlib
import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from platformdirs import user_state_path


class Ledger:
    def __init__(self) -> None:
        self._path = user_state_path("gdvid") / "written"
        self._entries: set[bytes] = set()
        with suppress(OSError):
            self._entries = set(self._path.read_bytes().split())

    def is_own(self, file: Path) -> bool:
        """Whether it has the name and the bytes that gdvid gave it."""
        try:
            return file.is_file() and _entry(file.name, file) in self._entries
        except OSError:
            return False

    def record(self, files: Iterable[tuple[str, Path]]) -> None:
        """Each file's final name, and where its content is now."""
        fresh = {_entry(name, file) for name, file in files} - self._entries
        self._entries |= fresh
        with suppress(OSError):
            self._path.parent.mkdir(parents=True, exist_ok=True)
            # One write in append mode, so that two renders at once lose nothing.
            with self._path.open("ab", buffering=0) as ledger:
                ledger.write(b"".join(entry + b"\n" for entry in fresh))


def _entry(name: str, file: Path) -> bytes:
    with file.open("rb") as content:
        digest = hashlib.file_digest(content, lambda: hashlib.sha256(os.fsencode(name) + b"\0"))
    return digest.hexdigest()[:32].encode()
