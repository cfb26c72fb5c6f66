"""One video in the making. Each of its materials is made once, when an output first needs it."""

import pickle
from collections.abc import Callable, Sequence
from functools import cached_property
from pathlib import Path
from tempfile import mkdtemp
from typing import NamedTuple

from gdvid.cache.fingerprints import fingerprint
from gdvid.cache.store import Store
from gdvid.errors import InputError
from gdvid.records.scene_spec import SceneSpec
from gdvid.records.storyboard import Storyboard
from gdvid.records.timeline import Cue, Files, Timeline
from gdvid.settings.catalogue import is_own_scene
from gdvid.workers import tasks
from gdvid.workers.pool import SpecFile, WorkerPool
from gdvid.workers.schedule import cost, portions

FILMED_SCENES = Store("scenes", most_bytes=2_000_000_000)


class Filmed(NamedTuple):
    board: Storyboard
    # The contents of each beat's clip file.
    clips: list[bytes]


class Narration(NamedTuple):
    # With each beat stretched to its speech.
    timeline: Timeline
    soundtrack: Path


# From the silent timeline, with workers to speak and a folder to write in.
Narrator = Callable[[Timeline, WorkerPool, Path], Narration]


class RenderJob:
    def __init__(
        self,
        specs: Sequence[SceneSpec],
        workers: WorkerPool,
        progress: Callable[[float], None] = lambda _: None,
        *,
        narrator: Narrator | None = None,
        use_cache: bool = False,
        check: bool = False,
    ) -> None:
        """With `check`, the rehearsal also looks for layout faults."""
        self.specs, self.workers, self.progress = specs, workers, progress
        self._narrator, self._check = narrator, check
        self.look, self.quality = specs[0].look, specs[0].quality
        self.size = self.quality.pixels(self.look)
        self.scratch = Path(mkdtemp(dir=workers.scratch))
        self._boards: dict[int, Storyboard] = {}
        # The cache's key for each scene that it lacks.
        self._uncached: dict[int, str] = {}
        self.spec_files = [self._saved(part, spec) for part, spec in enumerate(specs)]
        for part, (spec, file) in enumerate(zip(specs, self.spec_files, strict=True)):
            # The user's own scene may depend on anything, so it is always drawn.
            if use_cache and not is_own_scene(spec.scene):
                self._recall(part, fingerprint(filter(None, [file.path, spec.look.theme.font])))

    def _saved(self, part: int, spec: SceneSpec) -> SpecFile:
        path = self.scratch / f"{part}.spec"
        try:
            with path.open("wb") as file:
                pickle.dump(spec, file, pickle.HIGHEST_PROTOCOL)
        except (pickle.PicklingError, AttributeError, TypeError) as error:
            raise InputError(
                f"The study of {spec.scene} cannot be sent to the workers ({error}). "
                "Define its classes and functions at the top level of plan.py."
            ) from None
        return SpecFile(spec.scene, path)

    def _recall(self, part: int, key: str) -> None:
        if entry := FILMED_SCENES.get(key):
            filmed: Filmed = pickle.loads(entry)
            self._boards[part] = filmed.board
            for index, clip in enumerate(filmed.clips):
                self._file(part, index, ".clip").write_bytes(clip)
        else:
            self._uncached[part] = key

    def _file(self, part: int, index: int, suffix: str) -> Path:
        return self.scratch / f"{part}-{index}{suffix}"

    @cached_property
    def silent_timeline(self) -> Timeline:
        rehearsals = {
            part: self.workers.submit(tasks.rehearse, file, check=self._check)
            for part, file in enumerate(self.spec_files)
            if part not in self._boards
        }
        boards = self.workers.gather(list(rehearsals.values()))
        self._boards.update(zip(rehearsals, boards, strict=True))
        return Timeline.of([board for _, board in sorted(self._boards.items())], self.quality.fps)

    @cached_property
    def _narration(self) -> Narration | None:
        if self._narrator is None:
            return None
        return self._narrator(self.silent_timeline, self.workers, self.scratch)

    @property
    def timeline(self) -> Timeline:
        return self._narration.timeline if self._narration else self.silent_timeline

    @property
    def soundtrack(self) -> Path | None:
        return self._narration.soundtrack if self._narration else None

    def rehearse(self) -> Timeline:
        """All that could refuse the video, and none of the drawing."""
        return self.timeline

    @cached_property
    def clips(self) -> list[Path]:
        """The file of each cue's `Clip`."""
        files = self.draw(tasks.film, self.timeline.cues, ".clip")
        for part, key in self._uncached.items():
            board = self._boards[part]
            clips = [self._file(part, i, ".clip").read_bytes() for i in range(len(board.beats))]
            FILMED_SCENES.put(key, pickle.dumps(Filmed(board, clips)))
        return files

    @cached_property
    def stills(self) -> list[Path]:
        """A PNG of each cue's last frame."""
        return self.draw(tasks.photograph, self.timeline.cues, ".png")

    def draw(
        self, task: Callable[[SceneSpec, Files], None], cues: Sequence[Cue], suffix: str
    ) -> list[Path]:
        """Have the workers write a file for each cue."""

        def file_of(cue: Cue) -> Path:
            return self._file(cue.part, cue.index, suffix)

        due = [cue for cue in cues if not file_of(cue).exists()]

        def watch() -> None:
            done = sum(cost(cue) for cue in due if file_of(cue).exists())
            self.progress(done / sum(map(cost, due)) if due else 1)

        drawing = [
            self.workers.submit(task, self.spec_files[run[0].part], {c: file_of(c) for c in run})
            for run in portions(due, self.workers.jobs)
        ]
        self.workers.gather(drawing, watch)
        return [file_of(cue) for cue in cues]
