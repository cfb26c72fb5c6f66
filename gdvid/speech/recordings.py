"""The lecturer's own voice: a folder with one recording for each beat."""

import hashlib
import json
import logging
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, count, groupby
from pathlib import Path
from typing import Any, ClassVar

import av
import numpy as np

from gdvid.cache.fingerprints import key_of
from gdvid.errors import InputError
from gdvid.inputs.quoting import listed
from gdvid.records.timeline import Cue
from gdvid.settings.video_request import LINES_FILE
from gdvid.speech.mastering import Sound, mastered

EXTENSIONS = ".wav .mp3 .m4a .flac .ogg .oga .opus .aac .aif .aiff .caf .wma .webm .mp4".split()  # noqa: SIM905
RATE = 48_000
MOST_MINUTES = 10
SHORTEST_SECONDS = 0.05
# PyAV 18 must be told to put up with tags that are not UTF-8. Later versions do, and refuse this.
ANY_TAGS: dict[str, Any] = {"metadata_errors": "ignore"} if av.__version__.startswith("18.") else {}


def recording_names(cues: Sequence[Cue]) -> list[str]:
    """A name for each cue that other scenes, and other beats of its own scene, do not change."""
    names: list[str] = []
    for cue in cues:
        # The user's own scene is named by its file.
        scene = Path(cue.scene).stem
        stem = re.sub(r"[\W_]+", "-", f"{scene}-{cue.beat.key.removeprefix(f'{scene}.')}".lower())
        choices = chain([stem], (f"{stem}-{repeat}" for repeat in count(2)))
        names.append(next(name for name in choices if name not in names))
    return names


@dataclass(frozen=True)
class Recordings:
    folder: Path
    rate: ClassVar[int] = RATE

    def lines(self, cues: Sequence[Cue]) -> list[list[str]]:
        return [[file] for file in self._files(cues)]

    def _files(self, cues: Sequence[Cue]) -> list[str]:
        found = defaultdict(list)
        try:
            for path in sorted(self.folder.iterdir()):
                if path.suffix.lower() in EXTENSIONS and path.is_file():
                    found[path.stem.lower()].append(path)
        except OSError as error:
            raise _unreadable(self.folder, error) from None
        names = recording_names(cues)
        if missing := [name for name in names if name not in found]:
            others = f", and {len(missing) - 1} more" if len(missing) > 1 else ""
            raise InputError(
                f"The recording {str(self.folder / f'{missing[0]}.wav')!r} is missing{others}. "
                "`-o script.md`, without --voice, lists what to record."
            )
        for first, *rivals in (found[name] for name in names):
            if rivals:
                raise InputError(
                    f"{str(first)!r} and {rivals[0].name!r} are for the same beat. Remove one."
                )
        files = [str(found[name][0]) for name in names]
        self._refuse_outdated(files, [cue.beat.caption for cue in cues])
        return files

    def remember(self, cues: Sequence[Cue]) -> None:
        """Note the line that each recording is now used for."""
        remembered = self._remembered()
        used = {
            Path(file).name: {"recording": _digest(file), "line": cue.beat.caption}
            for file, cue in zip(self._files(cues), cues, strict=True)
        }
        if remembered | used != remembered:
            text = json.dumps(remembered | used, ensure_ascii=False, indent=1, sort_keys=True)
            try:
                (self.folder / LINES_FILE).write_text(text, encoding="utf-8")
            except OSError as error:
                logging.getLogger("gdvid").warning(
                    "Cannot write %r (%s), so gdvid will not notice if a recording's line changes.",
                    str(self.folder / LINES_FILE),
                    error.strerror,
                )

    def _remembered(self) -> dict[str, dict[str, str]]:
        path = self.folder / LINES_FILE
        try:
            entries = json.loads(path.read_bytes()).items()
            return {name: {key: e[key] for key in ("recording", "line")} for name, e in entries}
        except FileNotFoundError:
            return {}
        except (OSError, ValueError, AttributeError, LookupError, TypeError):
            raise InputError(
                f"{str(path)!r} is damaged. Delete it, and check each recording against its line."
            ) from None

    def _refuse_outdated(self, files: Sequence[str], captions: Sequence[str]) -> None:
        remembered = self._remembered()
        outdated = [
            Path(file).name
            for file, caption in zip(files, captions, strict=True)
            if (first := remembered.get(Path(file).name))
            and first["line"] != caption
            and first["recording"] == _digest(file)
        ]
        if outdated:
            raise InputError(
                f"The lines have changed for {len(outdated)} recording(s) in {str(self.folder)!r}: "
                f"{listed(outdated)}. Record them again; `-o script.md`, without --voice, has the "
                f"new lines. If they still fit, remove them from {LINES_FILE}."
            )

    def key(self, line: str) -> str:
        return key_of(_digest(line), RATE)

    def speaker(self) -> Callable[[str], bytes]:
        return _played


def _digest(name: str) -> str:
    try:
        with Path(name).open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError as error:
        raise _unreadable(name, error) from None


def _played(name: str) -> bytes:
    try:
        sound = _decoded(name)
    except av.FFmpegError as error:
        raise _unreadable(name, error) from None
    if len(sound) < SHORTEST_SECONDS * RATE or not np.isfinite(sound).all():
        raise InputError(f"The recording {name!r} holds no sound. Record it again.")
    return mastered(sound, RATE, RATE)


def _decoded(name: str) -> Sound:
    pieces: list[Sound] = []
    samples = 0
    # Whatever its extension, a file might be a playlist that points at other files or a server.
    with (
        Path(name).open("rb") as file,
        av.open(file, "r", options={"protocol_whitelist": "none"}, **ANY_TAGS) as recording,
    ):
        for frame in _mixed(recording.decode(audio=0) if recording.streams.audio else ()):
            pieces.append(np.asarray(frame.to_ndarray()[0], np.float32))
            samples += frame.samples
            if samples > MOST_MINUTES * 60 * RATE:
                raise InputError(
                    f"The recording {name!r} is over {MOST_MINUTES} minutes, the limit for one "
                    "beat. Cut it down to its line."
                )
    return np.concatenate([np.zeros(0), *pieces], dtype=np.float32)


def _mixed(frames: Iterable[av.AudioFrame]) -> Iterator[av.AudioFrame]:
    """Mono, at `RATE`. A resampler takes one kind of frame, and joined takes may be of several."""
    for _, alike in groupby(frames, lambda f: (f.format.name, f.layout.name, f.sample_rate)):
        mixer = av.AudioResampler("flt", "mono", RATE)
        for frame in chain(alike, [None]):
            yield from mixer.resample(frame)


def _unreadable(path: Path | str, error: OSError | av.FFmpegError) -> InputError:
    return InputError(f"{str(path)!r} cannot be read: {error.strerror}. Check it, or replace it.")
