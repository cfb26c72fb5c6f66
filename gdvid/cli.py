"""The `gdvid` command. It imports what a subcommand needs only when that one runs."""

import io
import json
import signal
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import asdict, fields
from pathlib import Path
from typing import TYPE_CHECKING, Any, NoReturn

import click
import cloup

from gdvid.errors import InputError, RenderError
from gdvid.records.timeline import clock
from gdvid.settings.catalogue import FILMS, SCENES
from gdvid.settings.options import Options, dashed
from gdvid.settings.video_request import VideoRequest

if TYPE_CHECKING:
    from gdvid.pipeline import Result
    from gdvid.planning.planner import Planned
    from gdvid.records.timeline import Cue

ENDING_SIGNALS = [each for each in signal.Signals if each.name in ("SIGTERM", "SIGHUP")]
SHORT_FLAGS = {"output": ["-o"], "quality": ["-q"]}


def scene_options(command: Callable[..., None]) -> Callable[..., None]:
    """The options that `Options` declares, in their groups."""
    groups = {
        each.metadata["group"]: cloup.OptionGroup(each.metadata["group"])
        for each in fields(Options)
    }
    for each in reversed(fields(Options)):
        flags = [*SHORT_FLAGS.get(each.name, []), dashed(each.name)]
        add = cloup.option(*flags, group=groups[each.metadata["group"]], **each.metadata["click"])
        command = add(command)
    return command


def complete_scene(ctx: click.Context, param: click.Parameter, start: str) -> list[str]:
    return [name for name in (*SCENES, *FILMS) if name.startswith(start)]


scenes_argument = click.argument("scenes", nargs=-1, required=True, shell_complete=complete_scene)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


@click.group(context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(package_name="gdvid")
def gdvid() -> None:
    """Gradient descent lectures, rendered from your own table.

    \b
    Examples:
      gdvid render sgd --lr 0.1
      gdvid render lecture --data penguins.csv --x flipper_length_mm --y body_mass_g
      gdvid trace surface --lr 0.1
    """


@gdvid.command("list")
@json_option
def list_scenes(as_json: bool) -> None:
    """List the scenes."""
    from gdvid.script import lines_of

    summaries = {name: lines_of("en")[f"{name}.summary"] for name in SCENES}
    if as_json:
        _print_json([{"name": name, "summary": summary} for name, summary in summaries.items()])
    else:
        click.echo("\n".join(f"{name:14} {summary}" for name, summary in summaries.items()))


@gdvid.command(cls=cloup.Command)
@scenes_argument
@scene_options
def render(scenes: tuple[str, ...], **given: Any) -> None:
    """Render scenes, in that order, as one video.

    `essentials` is ten of them, told as one story; `lecture` is all nineteen.

    \b
    Examples:
      gdvid render sgd --lr 0.1
      gdvid render tangent surface --data cars.csv --x weight --y mpg -o cars.mp4
      gdvid render lecture --narrate -o lecture.mp4 -o lecture.pptx
    """
    from gdvid import pipeline

    with _progress_bar() as progress:
        result = pipeline.render(VideoRequest(scenes, Options.parse(given)), progress)
    _print_summary(result)


@gdvid.command(cls=cloup.Command)
@click.argument("scene", shell_complete=complete_scene)
@scene_options
@json_option
@click.option("--csv", "as_csv", is_flag=True, help="Print every step as CSV.")
def trace(scene: str, as_json: bool, as_csv: bool, **given: Any) -> None:
    """Print the run that a scene shows: its steps, the verdict and the stable rates.

    \b
    Examples:
      gdvid trace tangent --lr 0.3
      gdvid trace surface --data cars.csv --x weight --y mpg --json > run.json
    """
    from gdvid.planning import report
    from gdvid.planning.planner import plan_trace

    if as_json and as_csv:
        raise InputError("--json and --csv exclude each other. Give one.")
    planned = plan_trace(VideoRequest((scene,), Options.parse(given)))
    run = planned.spec.main_run
    _print_lines(planned.notes, err=True)
    _print_lines(report.prefaces([planned]), err=as_json or as_csv)
    if as_json:
        _print_json(run.as_dict())
    elif as_csv:
        click.echo(report.as_csv(run), nl=False)
    else:
        _print_lines([*report.step_table(run), "", *report.run_summary(planned)])
    if as_json or as_csv:
        _warn_of_divergence([planned])


@gdvid.command(cls=cloup.Command)
@scenes_argument
@scene_options
@json_option
def storyboard(scenes: tuple[str, ...], as_json: bool, **given: Any) -> None:
    """Draw a contact sheet of every beat, and check the layout. Exits with 1 on a fault.

    \b
    Examples:
      gdvid storyboard tangent --aspect 9:16
      gdvid storyboard lecture --data cars.csv --x weight --y mpg --json
    """
    from gdvid import pipeline

    options = Options.parse(given)
    if as_json and options.output:
        raise InputError("--json prints and writes no picture. Leave out -o, or --json.")
    result = pipeline.storyboard(VideoRequest(scenes, options), picture=not as_json)
    _print_preface(result.scenes, err=as_json)
    timeline = result.timeline
    faults = [fault for board in timeline.boards for fault in board.faults]
    if as_json:
        beats = [_described(cue, options.lang or "en") for cue in timeline.cues]
        found = [asdict(fault) for fault in faults]
        _print_json({"format": 1, "seconds": timeline.seconds, "faults": found, "beats": beats})
    else:
        click.echo("\n".join([*map(str, result.files), *map(str, faults)]))
        moving = sum(cue.beat.moving_frames for cue in timeline.cues) / timeline.frames
        length = f"{len(timeline.cues)} beats, {clock(timeline.seconds)}, {moving:.0%} in motion"
        click.echo(f"{length}, {len(faults)} layout fault(s)")
    sys.exit(1 if faults else 0)


def _described(cue: "Cue", lang: str) -> dict[str, object]:
    from gdvid.speech.spelling import spoken

    beat = cue.beat
    return {
        "scene": cue.scene,
        "key": beat.key,
        "start": cue.start,
        "end": cue.end,
        "caption": beat.caption,
        "spoken": spoken(beat.caption, lang),
        "clauses": [{"text": each.text, "start": each.start} for each in cue.passages],
        "subject": beat.subject,
        **({"question": beat.question._asdict()} if beat.question else {}),
        "texts": beat.texts,
        "sums": beat.sums,
    }


@gdvid.command()
@click.argument("course", type=click.Path(path_type=Path))
@click.option("--jobs", type=click.IntRange(1, 64), metavar="N", help="Processes.")
@click.option("--no-cache", is_flag=True, help="Draw everything afresh, and store nothing.")
def build(course: Path, jobs: int | None, no_cache: bool) -> None:
    """Make every output that a course file names, redoing only what has changed.

    \b
    Example:
      gdvid build course.toml
    """
    from gdvid.course import build as build_course

    with _progress_bar() as progress:
        for request, result in build_course(course, progress, jobs=jobs, no_cache=no_cache):
            if result:
                _print_summary(result)
            else:
                click.echo(f"Up to date: {', '.join(map(str, request.paths))}")


def _print_json(value: object) -> None:
    click.echo(json.dumps(value, allow_nan=False))


def _print_lines(lines: Iterable[str], *, err: bool = False) -> None:
    for line in lines:
        click.echo(line, err=err)


def _print_preface(scenes: Sequence["Planned"], *, err: bool = False) -> None:
    from gdvid.planning import report

    _print_lines([*report.notes_on(scenes), *report.prefaces(scenes)], err=err)


def _print_summary(result: "Result") -> None:
    from gdvid.planning import report

    _print_preface(result.scenes)
    more = f" and {len(result.files) - 6} more" * (len(result.files) > 6)
    click.echo(
        f"Wrote {', '.join(map(str, result.files[:6]))}{more} ({clock(result.timeline.seconds)})"
    )
    _print_lines([*report.kept_files(result.kept), *report.scene_summaries(result.scenes)])
    _warn_of_divergence(result.scenes)


def _warn_of_divergence(scenes: Sequence["Planned"]) -> None:
    from gdvid.planning.report import remedy

    for scene in scenes:
        if scene.spec.study and scene.spec.main_run.outcome == "diverged":
            click.echo(f"Warning: the run in {scene.spec.scene} diverged.{remedy(scene)}", err=True)


@contextmanager
def _progress_bar() -> Iterator[Callable[[float], None]]:
    """The bar appears with the first report, so that a refusal is the only thing printed."""
    with ExitStack() as stack:
        bars: list[Any] = []

        def report(share: float) -> None:
            if not bars:
                hidden = not sys.stderr.isatty()
                bar = click.progressbar(
                    length=1000, label="Drawing", file=sys.stderr, hidden=hidden
                )
                bars.append(stack.enter_context(bar))
            bars[0].update(round(1000 * share) - bars[0].pos)
            if share == 1:
                stack.close()
                bars.clear()

        yield report


def _fail(message: str, code: int) -> NoReturn:
    with suppress(OSError):  # the terminal may have closed
        click.echo(f"Error: {message}", err=True)
    sys.exit(code)


def main() -> None:
    # So that these clean up as Ctrl-C does. Under nohup a hang-up stays ignored.
    for ending in ENDING_SIGNALS:
        if signal.getsignal(ending) != signal.SIG_IGN:
            signal.signal(ending, signal.default_int_handler)
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A pipe on Windows may have no way to write × or a column's name.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        gdvid(prog_name="gdvid", standalone_mode=False)
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
        sys.exit(2)
    except click.ClickException as error:
        _fail(error.format_message(), 2)
    except InputError as error:
        _fail(str(error), 2)
    except RenderError as error:
        _fail(str(error), 1)
    except OSError as error:
        _fail(
            f"{error.strerror or error}. Free some space or choose another place, and try again.", 1
        )
    except (click.Abort, KeyboardInterrupt):
        _fail("Interrupted. Older outputs are as they were; run the command again to finish.", 1)
