"""One video in the making. Each of its materials is made once, when an output first needs it."""

import pickle
from collections.abc import Callable, Sequence
from functools import cached_property
from pathlib import Path
from tempfile import mkdtemp

from gdvid.brief import Brief
from gdvid.crew import Crew
from gdvid.schedule import cost, ranges
from gdvid.storyboard import Storyboard
from gdvid.timeline import Cue, Timeline

# Told the share of the drawing that is done.
Progress = Callable[[float], None]


class Production:
    def __init__(
        self, briefs: Sequence[Brief], crew: Crew, progress: Progress = lambda _: None
    ) -> None:
        self.briefs, self.crew, self.progress = briefs, crew, progress
        self.look, self.quality = briefs[0].look, briefs[0].quality
        self.size = self.quality.pixels(self.look)
        self.scratch = Path(mkdtemp(dir=crew.scratch))
        # The narration, as one file that the movie takes its sound from.
        self.soundtrack: Path | None = None
        self.brief_files = [self.scratch / f"{part}.brief" for part in range(len(briefs))]
        for brief, path in zip(briefs, self.brief_files, strict=True):
            with path.open("wb") as file:
                pickle.dump(brief, file, pickle.HIGHEST_PROTOCOL)

    def rehearse(self, *, check: bool = False) -> list[Storyboard]:
        tasks = [self.crew.submit("rehearsal:rehearse", f, check=check) for f in self.brief_files]
        return self.crew.gather(tasks)

    @cached_property
    def timeline(self) -> Timeline:
        return Timeline.of(self.rehearse(), self.quality.fps)

    @cached_property
    def clips(self) -> list[Path]:
        """The file of each cue's `Clip`."""
        return self.draw("filming:film", self.timeline.cues, ".clip")

    @cached_property
    def stills(self) -> list[Path]:
        """A PNG of each cue's last frame."""
        return self.draw("stills:photograph", self.timeline.cues, ".png")

    def draw(self, task: str, cues: Sequence[Cue], suffix: str) -> list[Path]:
        """Have the crew write a file for each cue. `task` takes a brief and {beat index: file}."""

        def file_of(cue: Cue) -> Path:
            return self.scratch / f"{cue.part}-{cue.index}{suffix}"

        def watch() -> None:
            done = sum(cost(cue) for cue in cues if file_of(cue).exists())
            self.progress(done / sum(map(cost, cues)))

        tasks = [
            self.crew.submit(
                task, self.brief_files[run[0].part], {c.index: file_of(c) for c in run}
            )
            for run in ranges(cues, self.crew.jobs)
        ]
        self.crew.gather(tasks, watch)
        return [file_of(cue) for cue in cues]
