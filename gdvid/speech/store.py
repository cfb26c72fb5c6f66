"""Sound kept between runs. An entry that is missing or damaged is simply made again."""

import hashlib
import os
import zlib
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from gdvid.cache import cache_directory, trim

# Raise this when the same inputs would now sound different.
VERSION = 1
MOST_BYTES = 500_000_000
CHECKSUM_BYTES = 4


def key_of(*inputs: object) -> str:
    return hashlib.sha256(repr((VERSION, inputs)).encode()).hexdigest()


class Store:
    """A cache that cannot be read or written slows a render, and never stops one."""

    def __init__(self, *, enabled: bool = True) -> None:
        self.folder, self.enabled = cache_directory() / "speech", enabled

    def get(self, key: str) -> bytes | None:
        if not self.enabled:
            return None
        path = self.folder / key
        try:
            entry = path.read_bytes()
        except OSError:
            return None
        content = entry[CHECKSUM_BYTES:]
        if entry[:CHECKSUM_BYTES] != _checksum(key, content):
            return None
        with suppress(OSError):
            os.utime(path)
        return content

    def put(self, key: str, content: bytes) -> None:
        if not self.enabled:
            return
        with suppress(OSError):
            self.folder.mkdir(parents=True, exist_ok=True)
            # Outside the folder, where another render's trimming cannot meet it.
            with TemporaryDirectory(prefix=".speech-", dir=self.folder.parent) as staging:
                partial = Path(staging, key)
                partial.write_bytes(_checksum(key, content) + content)
                partial.replace(self.folder / key)

    def trim(self) -> None:
        if self.enabled:
            with suppress(OSError):
                trim(self.folder, MOST_BYTES)


def _checksum(key: str, content: bytes) -> bytes:
    return zlib.crc32(content, zlib.crc32(key.encode())).to_bytes(CHECKSUM_BYTES)
