"""Where outputs go: checked before the work starts, and put in place whole or not at all.

A file that the user named is replaced. One that only comes with it, such as subtitles or a still,
is replaced or deleted only if it is just as gdvid wrote it.
"""

import filecmp
import os
import secrets
import shutil
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp
from typing import NamedTuple

from gdvid.errors import InputError, RenderError
from gdvid.export.ledger import Ledger

STILLS = "[0-9]*-*.png"
# A page finds its video by name, so the video cannot take another.
LINKED_TO = ".video.mp4"


def check_writable(path: Path, inputs: Sequence[Path], *, folder: bool = False) -> None:
    real, name = _real(path), repr(str(path))
    try:
        if real.exists():
            if any(source.exists() and real.samefile(source) for source in inputs):
                raise InputError(f"{name} is also an input. Choose another name with -o.")
            if not (real.is_dir() if folder else real.is_file()):
                kind = "folder" if real.is_dir() else "file" if real.is_file() else "device or pipe"
                raise InputError(f"{name} is already a {kind}. Choose another name with -o.")
        elif real.is_symlink():
            raise InputError(f"{name} is a link that leads to itself. Choose another name with -o.")
        nearest = next(each for each in [*[real] * folder, *real.parents] if each.exists())
        with TemporaryDirectory(prefix=".gdvid-", dir=nearest) as trial:
            Path(trial, real.name or "folder").touch()
    except OSError as error:
        raise InputError(
            f"Cannot write {name}: {error.strerror}. Choose another place with -o."
        ) from None
    if real.is_file():
        try:
            real.open("r+b").close()
        except OSError:
            raise InputError(
                f"{name} is read-only, or open in another program. "
                "Close it, or choose another name with -o."
            ) from None


class Delivered(NamedTuple):
    written: list[Path]
    kept: dict[Path, Path | None]


class Delivery:
    """Exporters write to stand-ins. Nothing of the user's changes until `finish`."""

    def __init__(self, scratch: Path) -> None:
        self._scratch = scratch
        self._stand_ins: dict[Path, Path] = {}

    def stand_in(self, path: Path) -> Path:
        self._stand_ins[path] = Path(
            mkdtemp(dir=self._scratch), path.name if path.suffix else "folder"
        )
        return self._stand_ins[path]

    def finish(self) -> Delivered:
        ledger, files = Ledger(), dict(self._files())
        kept: dict[Path, Path | None] = {}
        for target in files.keys() - self._stand_ins.keys():
            if (free := _free_name(target, files[target], ledger)) != target:
                kept[target], files[free] = free, files.pop(target)
        ledger.record((t.name, file) for t, file in files.items() if t not in self._stand_ins)
        _put_in_place(files)
        fresh = set(map(_real, files))
        for folder in (path for path, stand_in in self._stand_ins.items() if stand_in.is_dir()):
            for stale in (still for still in folder.glob(STILLS) if _real(still) not in fresh):
                if ledger.is_own(stale):
                    stale.unlink()
                else:
                    kept.setdefault(stale, None)
        return Delivered(sorted(files), dict(sorted(kept.items())))

    def _files(self) -> Iterator[tuple[Path, Path]]:
        """Where each file belongs, and where it is. Those that the user named come last."""
        for path, stand_in in self._stand_ins.items():
            is_folder = stand_in.is_dir()
            home, made = (path, stand_in) if is_folder else (path.parent, stand_in.parent)
            yield from ((home / file.name, file) for file in made.iterdir())
        yield from (pair for pair in self._stand_ins.items() if pair[1].is_file())


def _real(path: Path) -> Path:
    """Through any symbolic links. Unlike `resolve`, this does not raise on a loop."""
    return Path(os.path.realpath(path))


def _free_name(target: Path, fresh: Path, ledger: Ledger) -> Path:
    def is_free(path: Path) -> bool:
        if not path.exists() or ledger.is_own(path):
            return True
        return os.access(path, os.R_OK) and filecmp.cmp(path, fresh, shallow=False)

    if is_free(target):
        return target
    if target.name.endswith(LINKED_TO):
        raise InputError(
            f"The page needs the name {str(target)!r} for its video, and that file is not gdvid's. "
            "Move it, or choose another name with -o."
        )
    names = (target.with_suffix(f".new{n if n > 1 else ''}{target.suffix}") for n in count(1))
    return next(filter(is_free, names))


def _put_in_place(files: dict[Path, Path]) -> None:
    """Each is copied beside its place, where it takes that folder's permissions, then renamed."""
    with ExitStack() as cleanup:
        parts = {}
        try:
            for target, file in files.items():
                real = _real(target)
                real.parent.mkdir(parents=True, exist_ok=True)
                parts[target] = part = real.with_name(f".gdvid-{secrets.token_hex(8)}")
                cleanup.callback(part.unlink, missing_ok=True)
                shutil.copyfile(file, part)
                if real.exists():
                    shutil.copymode(real, part)
            for target, part in parts.items():
                part.replace(_real(target))
        except OSError as error:
            raise RenderError(
                f"Cannot write {str(target)!r}: {error.strerror}. "
                "Close it if it is open, or free some space, and try again."
            ) from None
