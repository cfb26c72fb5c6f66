"""Plan, rehearse, speak, draw and export.

NumPy and the rest are imported inside the functions: by then the workers are already loading Manim.
"""

import base64
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from html import escape
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from gdvid.catalogue import expand
from gdvid.crew import Crew, crew_of
from gdvid.errors import InputError
from gdvid.options import Options, did_you_mean
from gdvid.order import Order
from gdvid.outputs import Delivery, check_writable
from gdvid.timeline import Timeline

if TYPE_CHECKING:
    from gdmath import Trace
    from gdvid.planner import Planned
    from gdvid.production import Production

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
        return self.scenes[0].brief.study.trace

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


def render(order: Order, progress: Progress = lambda _: None) -> Result:
    check_outputs(order)
    with crew_of(order.options.jobs) as crew:
        return deliver(order, *prepare(order, crew, progress))


def check_outputs(order: Order) -> None:
    expand(order.names)
    for path in order.paths:
        if path.suffix.lower() not in FORMATS:
            hint = did_you_mean(path.suffix, filter(None, FORMATS))
            raise InputError(f"gdvid cannot write {path.name!r}. {hint}")
        check_writable(path, order.inputs, folder=not path.suffix)
    for path in order.subtitle_paths:
        check_writable(path, order.inputs)


def prepare(order: Order, crew: Crew, progress: Progress) -> tuple["Production", list["Planned"]]:
    """All that could refuse the order, and none of the drawing."""
    from gdvid.planner import plan_scenes
    from gdvid.production import Production

    scenes, options = plan_scenes(order), order.options
    briefs = [scene.brief for scene in scenes]
    production = Production(briefs, crew, progress, use_cache=not options.no_cache)
    _narrate_if_asked(production, options)
    production.rehearse()
    return production, scenes


def _narrate_if_asked(
    production: "Production", options: Options, *, is_trial: bool = False
) -> None:
    if options.narrate or options.voice:
        from gdvid.speech.narration import narrate

        narrate(production, options.voice, use_cache=not options.no_cache, is_trial=is_trial)


def deliver(order: Order, production: "Production", scenes: Sequence["Planned"]) -> Result:
    """No output moves into place until all are whole."""
    delivery = Delivery(production.scratch)
    for path in order.paths:
        exporter = import_module(f"gdvid.export.{FORMATS[path.suffix.lower()]}")
        exporter.write(production, delivery.stand_in(path))
    delivered = delivery.finish()
    files = dict.fromkeys([*order.paths, *delivered.written])
    return Result(tuple(files), production.timeline, tuple(scenes), delivered.kept)


def storyboard(order: Order, *, picture: bool) -> Result:
    """Rehearse with the layout check, and draw a contact sheet if a picture is wanted."""
    expand(order.names)
    paths = order.paths if order.options.output else [Path(f"media/{order.stem}.storyboard.png")]
    paths = paths if picture else []
    for path in paths:
        if path.suffix.lower() != ".png":
            raise InputError(f"A contact sheet is a PNG; give {path.name!r} that extension.")
        check_writable(path, order.inputs)

    with crew_of(order.options.jobs) as crew:
        from gdvid.export import sheet
        from gdvid.planner import plan_scenes
        from gdvid.production import Production

        scenes = plan_scenes(order)
        small = replace(scenes[0].brief.quality, short_side=SHEET_SIDE)
        production = Production([replace(s.brief, quality=small) for s in scenes], crew, check=True)
        _narrate_if_asked(production, order.options, is_trial=True)
        delivery = Delivery(production.scratch)
        for path in paths:
            sheet.write(production, delivery.stand_in(path))
        delivery.finish()
        return Result(tuple(paths), production.timeline, tuple(scenes))
