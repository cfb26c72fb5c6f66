"""The user's cache directory, kept to a bounded size."""

import os
from contextlib import suppress
from pathlib import Path

from platformdirs import user_cache_path


def cache_directory() -> Path:
    """May not exist yet. GDVID_CACHE names another."""
    return Path(os.environ.get("GDVID_CACHE") or user_cache_path("gdvid"))


def trim(folder: Path, most_bytes: int) -> None:
    """Delete the folder's least recently touched files until the rest fit."""
    entries = []
    for path in folder.glob("*"):
        # Another render may be trimming too.
        with suppress(FileNotFoundError):
            entries.append((path.stat().st_mtime, path.stat().st_size, path))
    kept = 0
    for _, size, path in sorted(entries, reverse=True):
        kept += size
        if kept > most_bytes:
            path.unlink(missing_ok=True)
