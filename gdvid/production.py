"""One video in the making. Each of its materials is made once, when an output first needs it."""

import pickle
from collections.abc import Callable, Sequence
from functools import cached_property
from pathlib import Path
from tempfile import mkdtemp

from gdvid import scene_cache
from gdvid.brief import Brief
from gdvid.catalogue import is_own_scene
from gdvid.crew import Crew
from gdvid.fingerprints import fingerprint
from gdvid.schedule import cost, portions
from gdvid.storyboard import Storyboard
from gdvid.timeline import Cue, Timeline


class Production:
    def __init__(
        self,
        briefs: Sequence[Brief],
        crew: Crew,
        progress: Callable[[float], None] = lambda _: None,
        *,
        use_cache: bool = False,
        check: bool = False,
    ) -> None:
        """With `check`, the rehearsal also looks for layout faults."""
        self.briefs, self.crew, self.progress, self.check = briefs, crew, progress, check
        self.look, self.quality = briefs[0].look, briefs[0].quality
        self.size = self.quality.pixels(self.look)
        self.scratch = Path(mkdtemp(dir=crew.scratch))
        # The narration, as one file that the movie takes its sound from.
        self.soundtrack: Path | None = None
        self.boards: dict[int, Storyboard] = {}
        # The cache's key for each scene that it lacks.
        self.uncached: dict[int, str] = {}
        self.brief_files = [self.scratch / f"{part}.brief" for part in range(len(briefs))]
        for part, (brief, path) in enumerate(zip(briefs, self.brief_files, strict=True)):
            with path.open("wb") as file:
                pickle.dump(brief, file, pickle.HIGHEST_PROTOCOL)
            # The user's own scene may depend on anything, so it is always drawn.
            if use_cache and not is_own_scene(brief.scene):
                self._recall(part, fingerprint(filter(None, [path, brief.look.theme.font])))

    def _recall(self, part: int, key: str) -> None:
        if filmed := scene_cache.load(key):
            self.boards[part] = filmed.board
            for index, clip in enumerate(filmed.clips):
                self._file(part, index, ".clip").write_bytes(clip)
        else:
            self.uncached[part] = key

    def _file(self, part: int, index: int, suffix: str) -> Path:
        return self.scratch / f"{part}-{index}{suffix}"

    def rehearse(self) -> list[Storyboard]:
        tasks = {
            part: self.crew.submit("rehearsal:rehearse", brief, check=self.check)
            for part, brief in enumerate(self.brief_files)
            if part not in self.boards
        }
        self.boards.update(zip(tasks, self.crew.gather(list(tasks.values())), strict=True))
        return [board for _, board in sorted(self.boards.items())]

    @cached_property
    def timeline(self) -> Timeline:
        return Timeline.of(self.rehearse(), self.quality.fps)

    @cached_property
    def clips(self) -> list[Path]:
        """The file of each cue's `Clip`."""
        files = self.draw("filming:film", self.timeline.cues, ".clip")
        for part, key in self.uncached.items():
            board = self.boards[part]
            clips = [self._file(part, i, ".clip").read_bytes() for i in range(len(board.beats))]
            scene_cache.store(key, scene_cache.Filmed(board, clips))
        return files

    @cached_property
    def stills(self) -> list[Path]:
        """A PNG of each cue's last frame."""
        return self.draw("stills:photograph", self.timeline.cues, ".png")

    def draw(self, task: str, cues: Sequence[Cue], suffix: str) -> list[Path]:
        """Have the crew write a file for each cue. `task` takes a brief and {cue: file}."""

        def file_of(cue: Cue) -> Path:
            return self._file(cue.part, cue.index, suffix)

        due = [cue for cue in cues if not file_of(cue).exists()]

        def watch() -> None:
            done = sum(cost(cue) for cue in due if file_of(cue).exists())
            self.progress(done / sum(map(cost, due)) if due else 1)

        tasks = [
            self.crew.submit(task, self.brief_files[run[0].part], {c: file_of(c) for c in run})
            for run in portions(due, self.crew.jobs)
        ]
        self.crew.gather(tasks, watch)
        return [file_of(cue) for cue in cues]
