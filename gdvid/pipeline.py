"""Plan, rehearse, speak, draw and export.

NumPy and the rest are imported inside the functions: by then the workers are already loading Manim.
"""

import base64
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from html import escape
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from gdvid.errors import InputError, did_you_mean
from gdvid.export.delivery import Delivery, check_writable
from gdvid.records.timeline import Timeline
from gdvid.settings.catalogue import expand
from gdvid.settings.options import Options
from gdvid.settings.video_request import VideoRequest
from gdvid.workers.pool import WorkerPool, worker_pool

if TYPE_CHECKING:
    from gdmath import Trace
    from gdvid.planning.planner import Planned
    from gdvid.records.scene_spec import Look
    from gdvid.workers.job import Narrator, RenderJob

# Told the share of the drawing that is done.
Progress = Callable[[float], None]

# The module of `gdvid.export` for each extension; a path with none is a folder.
FORMATS = {
    ".mp4": "movie",
    ".webm": "webm",
    ".gif": "gif",
    ".png": "poster",
    "": "stills",
    ".pdf": "handout",
    ".pptx": "slides",
    ".html": "page",
    ".md": "transcript",
}
SHEET_SIDE = 360
INLINE_TYPES = {
    ".mp4": "video/mp4",
    ".webm": "video/webm",
    ".gif": "image/gif",
    ".png": "image/png",
}
MOST_INLINE_BYTES = 25_000_000


@dataclass(frozen=True, repr=False)
class Result:
    """What was written, the file that was asked for first. In a notebook it plays inline."""

    files: tuple[Path, ...]
    timeline: Timeline
    scenes: tuple["Planned", ...]
    # The user's files that were left alone, each with the name that the fresh one took, if any.
    kept: Mapping[Path, Path | None] = field(default_factory=dict)

    @property
    def path(self) -> Path:
        return self.files[0]

    @property
    def trace(self) -> "Trace":
        """The main run of the first scene."""
        return self.scenes[0].spec.main_run

    def __repr__(self) -> str:
        return f"<Result: {', '.join(map(str, self.files))} ({self.timeline.seconds:.1f} s)>"

    def _repr_html_(self) -> str | None:
        path = next((file for file in self.files if file.suffix.lower() in INLINE_TYPES), None)
        if path is None:
            return None
        kind, source = INLINE_TYPES[path.suffix.lower()], escape(path.as_posix())
        if path.stat().st_size <= MOST_INLINE_BYTES:
            source = f"data:{kind};base64,{base64.b64encode(path.read_bytes()).decode()}"
        attributes = f'style="max-width: 100%" src="{source}"'
        return (
            f"<video controls {attributes}></video>" if "video" in kind else f"<img {attributes}>"
        )


def render(request: VideoRequest, progress: Progress = lambda _: None) -> Result:
    check_outputs(request)
    with worker_pool(request.options.jobs) as workers:
        return deliver(request, *prepare(request, workers, progress))


def check_outputs(request: VideoRequest) -> None:
    expand(request.names)
    for path in request.paths:
        if path.suffix.lower() not in FORMATS:
            hint = did_you_mean(path.suffix, filter(None, FORMATS))
            raise InputError(f"gdvid cannot write {path.name!r}. {hint}")
        check_writable(path, request.inputs, folder=not path.suffix)
    for path in request.subtitle_paths:
        check_writable(path, request.inputs)


def prepare(
    request: VideoRequest, workers: WorkerPool, progress: Progress
) -> tuple["RenderJob", list["Planned"]]:
    """All that could refuse the request, and none of the drawing."""
    from gdvid.planning.planner import plan_scenes
    from gdvid.workers.job import RenderJob

    scenes, options = plan_scenes(request), request.options
    specs = [scene.spec for scene in scenes]
    narrator = _narrator(options, specs[0].look, is_trial=False)
    job = RenderJob(specs, workers, progress, narrator=narrator, use_cache=not options.no_cache)
    job.rehearse()
    return job, scenes


def _narrator(options: Options, look: "Look", *, is_trial: bool) -> "Narrator | None":
    if not (options.narrate or options.voice):
        return None
    from gdvid.speech.narration import narrate
    from gdvid.speech.voices import choose_voice

    voice = choose_voice(options.voice, look.lang, look.pace)
    return partial(narrate, voice, use_cache=not options.no_cache, is_trial=is_trial)


def deliver(request: VideoRequest, job: "RenderJob", scenes: Sequence["Planned"]) -> Result:
    """No output moves into place until all are whole."""
    delivery = Delivery(job.scratch)
    for path in request.paths:
        exporter = import_module(f"gdvid.export.{FORMATS[path.suffix.lower()]}")
        exporter.write(job, delivery.stand_in(path))
    delivered = delivery.finish()
    files = dict.fromkeys([*request.paths, *delivered.written])
    return Result(tuple(files), job.timeline, tuple(scenes), delivered.kept)


def storyboard(request: VideoRequest, *, picture: bool) -> Result:
    """Rehearse with the layout check, and draw a contact sheet if a picture is wanted."""
    expand(request.names)
    paths = (
        request.paths if request.options.output else [Path(f"media/{request.stem}.storyboard.png")]
    )
    paths = paths if picture else []
    for path in paths:
        if path.suffix.lower() != ".png":
            raise InputError(f"A contact sheet is a PNG; give {path.name!r} that extension.")
        check_writable(path, request.inputs)

    with worker_pool(request.options.jobs) as workers:
        from gdvid.export import sheet
        from gdvid.planning.planner import plan_scenes
        from gdvid.workers.job import RenderJob

        scenes = plan_scenes(request)
        small = replace(scenes[0].spec.quality, short_side=SHEET_SIDE)
        specs = [replace(scene.spec, quality=small) for scene in scenes]
        narrator = _narrator(request.options, specs[0].look, is_trial=True)
        job = RenderJob(specs, workers, narrator=narrator, check=True)
        delivery = Delivery(job.scratch)
        for path in paths:
            sheet.write(job, delivery.stand_in(path))
        delivery.finish()
        return Result(tuple(paths), job.timeline, tuple(scenes))
