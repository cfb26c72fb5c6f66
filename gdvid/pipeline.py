"""Plan, rehearse, speak, draw and export: the work behind `render` and `storyboard`."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from gdvid.catalogue import expand
from gdvid.crew import crew_of
from gdvid.errors import InputError
from gdvid.options import Options, did_you_mean
from gdvid.outputs import check_writable, staged
from gdvid.timeline import Timeline

if TYPE_CHECKING:
    from gdvid.planner import Planned
    from gdvid.production import Progress

# The module of `gdvid.export` for each extension.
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


@dataclass(frozen=True)
class Result:
    files: tuple[Path, ...]
    timeline: Timeline
    scenes: tuple["Planned", ...]


def render(names: Sequence[str], options: Options, progress: "Progress" = lambda _: None) -> Result:
    expand(names)
    paths = [Path(output) for output in options.output or [f"media/{'+'.join(names)}.mp4"]]
    for path in paths:
        if path.suffix.lower() not in FORMATS:
            hint = did_you_mean(path.suffix, FORMATS)
            raise InputError(f"gdvid cannot write {path.name!r}. {hint}")
        check_writable(path, _inputs(options), folder=not path.suffix)

    with crew_of(options.jobs) as crew:
        # Loaded only now, so that the workers are already loading Manim meanwhile.
        from gdvid.planner import plan_scenes
        from gdvid.production import Production

        scenes = plan_scenes(names, options)
        production = Production([scene.brief for scene in scenes], crew, progress)
        if options.narrate or options.voice:
            from gdvid.speech.narration import narrate

            narrate(production, options.voice)
        written: list[Path] = []
        for path in paths:
            with staged(path, written) as stand_in:
                import_module(f"gdvid.export.{FORMATS[path.suffix.lower()]}").write(
                    production, stand_in
                )
        return Result(tuple(written), production.timeline, tuple(scenes))


def storyboard(names: Sequence[str], options: Options, *, picture: bool) -> Result:
    """Rehearse with the layout check, and draw a contact sheet if a picture is wanted."""
    expand(names)
    paths = [
        Path(output) for output in options.output or [f"media/{'+'.join(names)}.storyboard.png"]
    ]
    for path in paths if picture else []:
        if path.suffix.lower() != ".png":
            raise InputError(f"A contact sheet is a PNG; give {path.name!r} that extension.")
        check_writable(path, _inputs(options))

    with crew_of(options.jobs) as crew:
        from gdvid.export import sheet
        from gdvid.planner import plan_scenes
        from gdvid.production import Production

        scenes = plan_scenes(names, options)
        small = replace(scenes[0].brief.quality, short_side=SHEET_SIDE)
        production = Production([replace(scene.brief, quality=small) for scene in scenes], crew)
        production.timeline = Timeline.of(production.rehearse(check=True), small.fps)
        written: list[Path] = []
        for path in paths if picture else []:
            with staged(path, written) as stand_in:
                sheet.write(production, stand_in)
        return Result(tuple(written), production.timeline, tuple(scenes))


def _inputs(options: Options) -> list[Path]:
    named = options.data, options.trace, options.theme, options.voice
    return [Path(name) for name in named if isinstance(name, str | Path)]
