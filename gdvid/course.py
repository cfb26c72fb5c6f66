"""Builds a course: everything is checked first, and only what has changed is made again."""

import json
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from gdvid.cache import cache_directory, trim
from gdvid.catalogue import expand, is_own_scene, plan_of
from gdvid.crew import crew_of
from gdvid.errors import InputError
from gdvid.fingerprints import fingerprint, speech_versions
from gdvid.inputs.courses import blamed_on, read_course
from gdvid.inputs.themes import read_theme
from gdvid.order import LINES_FILE, Order
from gdvid.pipeline import Progress, Result, check_outputs, deliver, prepare

MOST_RECEIPT_BYTES = 10_000_000


def build(
    path: Path, progress: Progress, *, jobs: int | None = None, no_cache: bool = False
) -> Iterator[tuple[Order, Result | None]]:
    """Each video with its result, or with None if its files are already up to date."""
    orders = read_course(path)
    if no_cache:
        orders = [replace(o, options=replace(o.options, no_cache=True)) for o in orders]
    due = []
    for order in orders:
        with blamed_on(order.place):
            check_outputs(order)
            receipt = _receipt_of(order)
        if receipt and _is_up_to_date(receipt):
            yield order, None
        else:
            due.append((order, receipt))
    if not due:
        return

    _refuse_unused_defaults(path, orders)
    with crew_of(jobs or due[0][0].options.jobs) as crew:
        prepared = []
        for order, _ in due:
            with blamed_on(order.place):
                prepared.append(prepare(order, crew, progress))
        for (order, receipt), (production, scenes) in zip(due, prepared, strict=True):
            result = deliver(order, production, scenes)
            if receipt:
                _keep(receipt, [*result.files, *result.kept])
            yield order, result


def _refuse_unused_defaults(path: Path, orders: Sequence[Order]) -> None:
    scenes = {scene for order in orders for scene in expand(order.names)}
    used = {name for scene in scenes for name in plan_of(scene).options}
    for order in orders:
        for name in order.inherited.intersection(order.options.given("Data", "Descent")) - used:
            raise InputError(f"{path.name}, [defaults]: no video uses {name!r}. Leave it out.")


def _receipt_of(order: Order) -> Path | None:
    """The file that lists what exactly this order last wrote."""
    # The user's own scene may depend on anything.
    if order.options.no_cache or any(map(is_own_scene, order.names)):
        return None
    font = read_theme(order.options.theme or "light").font
    sources = [*order.inputs, *filter(None, [font])]
    files = [
        file
        for source in sources
        for file in [source, *sorted(source.glob("*"))]
        if file.is_file() and file.name != LINES_FILE
    ]
    facts = order.names, order.options, order.wording, order.title_card, files, Path.cwd()
    spoken = speech_versions() if order.options.narrate or order.options.voice else []
    return cache_directory() / "receipts" / fingerprint(files, *facts, spoken)


def _stamps(files: Sequence[Path]) -> dict[str, list[int]]:
    return {str(file): [file.stat().st_size, file.stat().st_mtime_ns] for file in files}


def _is_up_to_date(receipt: Path) -> bool:
    try:
        stamps = json.loads(receipt.read_bytes())
        return bool(stamps) and stamps == _stamps([Path(name) for name in stamps])
    except (OSError, ValueError, TypeError):
        return False


def _keep(receipt: Path, files: Sequence[Path]) -> None:
    with suppress(OSError):
        receipt.parent.mkdir(parents=True, exist_ok=True)
        receipt.write_text(json.dumps(_stamps(files)))
        trim(receipt.parent, MOST_RECEIPT_BYTES)
