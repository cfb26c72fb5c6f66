"""Entries kept between runs. One that is missing or damaged is simply made again."""

import hashlib
import os
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from platformdirs import user_cache_path

CHECKSUM_BYTES = 32


def cache_directory() -> Path:
    """May not exist yet. GDVID_CACHE names another."""
    return Path(os.environ.get("GDVID_CACHE") or user_cache_path("gdvid"))


@dataclass(frozen=True)
class Store:
    """A folder of the cache. If it cannot be read or written, a render is only slower."""

    name: str
    most_bytes: int
    enabled: bool = True

    @property
    def folder(self) -> Path:
        return cache_directory() / self.name

    def get(self, key: str) -> bytes | None:
        if not self.enabled:
            return None
        try:
            with (self.folder / key).open("rb") as file:
                checksum, content = file.read(CHECKSUM_BYTES), file.read()
        except OSError:
            return None
        if checksum != _checksum(key, content):
            return None
        with suppress(OSError):
            os.utime(self.folder / key)
        return content

    def put(self, key: str, content: bytes) -> None:
        if not self.enabled:
            return
        with suppress(OSError):
            self.folder.mkdir(parents=True, exist_ok=True)
            # Outside the folder, where another render's trimming cannot meet it.
            with TemporaryDirectory(prefix=".new-", dir=self.folder.parent) as staging:
                Path(staging, key).write_bytes(_checksum(key, content) + content)
                Path(staging, key).replace(self.folder / key)
            self._trim()

    def _trim(self) -> None:
        """Delete the entries that were used longest ago, until the rest fit."""
        entries = []
        for path in self.folder.iterdir():
            # Another render may be trimming too.
            with suppress(FileNotFoundError):
                status = path.stat()
                entries.append((status.st_mtime, status.st_size, path))
        kept = 0
        for _, size, path in sorted(entries, reverse=True):
            kept += size
            if kept > self.most_bytes:
                path.unlink(missing_ok=True)


def _checksum(key: str, content: bytes) -> bytes:
    digest = hashlib.sha256(key.encode())
    digest.update(content)
    return digest.digest()
