"""Where outputs go: checked before the work starts, and put in place whole or not at all."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from gdvid.errors import InputError


def check_writable(path: Path, inputs: Sequence[Path], *, folder: bool = False) -> None:
    if path.exists():
        if any(source.exists() and path.samefile(source) for source in inputs):
            raise InputError(f"{str(path)!r} is also an input. Choose another name with -o.")
        if path.is_dir() != folder:
            kind = "folder" if path.is_dir() else "file"
            raise InputError(f"{str(path)!r} is already a {kind}. Choose another name with -o.")
    nearest = next(parent for parent in path.absolute().parents if parent.exists())
    try:
        with TemporaryDirectory(prefix=".gdvid-", dir=nearest) as trial:
            Path(trial, path.name or "folder").touch()
    except OSError as error:
        raise InputError(
            f"Cannot write {str(path)!r}: {error.strerror}. Choose another place with -o."
        ) from None
    if path.exists() and not os.access(path, os.W_OK):
        raise InputError(f"{str(path)!r} is read-only. Choose another name with -o.")


@contextmanager
def staged(path: Path, written: list[Path]) -> Iterator[Path]:
    """A stand-in for `path`. On success, it and all that was written beside it move into place."""
    home = path.absolute().parent
    home.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=".gdvid-", dir=home) as staging:
        yield Path(staging, path.absolute().name)
        for file in sorted(each for each in Path(staging).rglob("*") if each.is_file()):
            target = home / file.relative_to(staging)
            target.parent.mkdir(exist_ok=True)
            file.replace(target)
            written.append(path.parent / file.relative_to(staging))
