"""Builds a course: everything is checked first, and only what has changed is made again."""

import json
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from gdvid.cache.fingerprints import fingerprint, speech_versions
from gdvid.cache.store import Store
from gdvid.errors import InputError
from gdvid.inputs.courses import blamed_on, read_course
from gdvid.inputs.themes import read_theme
from gdvid.pipeline import Progress, Result, check_outputs, deliver, prepare
from gdvid.settings.catalogue import expand, is_own_scene
from gdvid.settings.video_request import LINES_FILE, VideoRequest
from gdvid.workers.pool import worker_pool

RECEIPTS = Store("receipts", most_bytes=10_000_000)


def build(
    path: Path, progress: Progress, *, jobs: int | None = None, no_cache: bool = False
) -> Iterator[tuple[VideoRequest, Result | None]]:
    """Each video with its result, or with None if its files are already up to date."""
    requests = read_course(path)
    if no_cache:
        requests = [replace(o, options=replace(o.options, no_cache=True)) for o in requests]
    due = []
    for request in requests:
        with blamed_on(request.place):
            check_outputs(request)
            receipt = _receipt_of(request)
        if receipt and _is_up_to_date(receipt):
            yield request, None
        else:
            due.append((request, receipt))
    if not due:
        return

    _refuse_unused_defaults(path, requests)
    with worker_pool(jobs or due[0][0].options.jobs) as workers:
        prepared = []
        for request, _ in due:
            with blamed_on(request.place):
                prepared.append(prepare(request, workers, progress))
        for (request, receipt), (job, scenes) in zip(due, prepared, strict=True):
            result = deliver(request, job, scenes)
            if receipt:
                _keep(receipt, [*result.files, *result.kept])
            yield request, result


def _refuse_unused_defaults(path: Path, requests: Sequence[VideoRequest]) -> None:
    from gdvid.planning.planner import plan_of

    scenes = {scene for request in requests for scene in expand(request.names)}
    used = {name for scene in scenes for name in plan_of(scene).options}
    for request in requests:
        for name in request.inherited.intersection(request.options.given("Data", "Descent")) - used:
            raise InputError(f"{path.name}, [defaults]: no video uses {name!r}. Leave it out.")


def _receipt_of(request: VideoRequest) -> str | None:
    """The key of the list of what exactly this request last wrote."""
    # The user's own scene may depend on anything.
    if request.options.no_cache or any(map(is_own_scene, request.names)):
        return None
    font = read_theme(request.options.theme or "light").font
    sources = [*request.inputs, *filter(None, [font])]
    files = [
        file
        for source in sources
        for file in [source, *sorted(source.glob("*"))]
        if file.is_file() and file.name != LINES_FILE
    ]
    facts = request.names, request.options, request.wording, request.title_card, files, Path.cwd()
    spoken = speech_versions() if request.options.narrate or request.options.voice else []
    return fingerprint(files, *facts, spoken)


def _stamps(files: Sequence[Path]) -> dict[str, list[int]]:
    return {str(file): [file.stat().st_size, file.stat().st_mtime_ns] for file in files}


def _is_up_to_date(receipt: str) -> bool:
    stamps = json.loads(RECEIPTS.get(receipt) or "{}")
    try:
        return bool(stamps) and stamps == _stamps([Path(name) for name in stamps])
    except OSError:
        return False


def _keep(receipt: str, files: Sequence[Path]) -> None:
    with suppress(OSError):
        RECEIPTS.put(receipt, json.dumps(_stamps(files)).encode())
