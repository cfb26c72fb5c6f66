"""The page's step tables, and the step that is on screen at each moment."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import replace
from itertools import pairwise
from typing import Any

import numpy as np

from gdmath import Trace
from gdvid.planning.report import step_columns
from gdvid.records.timeline import Cue
from gdvid.script import Script
from gdvid.workers.job import RenderJob
from gdvid.workers.tasks import count_steps

MOST_PARAMETERS = 4
MOST_ROWS = 50_000


def steps_on_screen(job: RenderJob) -> list[list[tuple[int, int]]]:
    """For each scene, (frame of the video, step number) wherever its step counter changes."""
    cues, workers = job.timeline.cues, job.workers
    skipped: dict[int, list[int]] = defaultdict(list)
    for cue in filter(_skips_steps, cues):
        skipped[cue.part].append(cue.index)
    tasks = [
        workers.submit(count_steps, job.spec_files[part], beats) for part, beats in skipped.items()
    ]
    counted = dict(zip(skipped, workers.gather(tasks), strict=True))
    changes: list[dict[int, int]] = [{} for _ in job.specs]
    for cue in cues:
        steps = counted.get(cue.part, {}).get(cue.index, cue.beat.steps)
        changes[cue.part].update((cue.placed(frame), number) for frame, number in steps)
    return [sorted(each.items()) for each in changes]


def _skips_steps(cue: Cue) -> bool:
    return any(after > before + 1 for (_, before), (_, after) in pairwise(cue.beat.steps))


def table_of(trace: Trace, shown: Collection[int], script: Script) -> dict[str, Any]:
    """Its heading in groups, rows and notes. It keeps every step whose number is in `shown`."""
    count, names = len(trace.steps), trace.parameters[:MOST_PARAMETERS]
    kept = _kept(count, shown)
    _, rows = step_columns(replace(trace, steps=tuple(trace.steps[i] for i in kept)), len(names))
    loss = trace.problem.loss_name
    groups = [
        (script.say("page.value"), names),
        (script.say("page.loss"), [script.lines.get(f"loss.{loss}", loss)]),
        *[(script.say("page.gradient"), names)] * trace.has_gradients,
        (script.say("page.step_size"), names),
    ]
    notes = [script.say("page.before_the_move")]
    if trace.problem.standardized:
        notes.append(script.say("page.standardized"))
    if len(names) < len(trace.parameters):
        notes.append(script.say("page.some_parameters", n=len(names), all=len(trace.parameters)))
    if len(kept) < count:
        notes.append(script.say("page.some_steps", n=len(kept), all=count))
    return {
        "groups": [{"title": str(title), "names": list(names)} for title, names in groups],
        "note": " ".join(map(str, notes)),
        "steps": [index + 1 for index in kept],
        "rows": [" ".join(f"{value:.6g}" for value in row[1:]) for row in rows],
    }


def _kept(count: int, shown: Collection[int]) -> list[int]:
    if count <= MOST_ROWS:
        return list(range(count))
    early = MOST_ROWS // 2
    later = np.linspace(early, count - 1, MOST_ROWS - early).astype(int).tolist()
    return sorted({*range(early), *later, *(number - 1 for number in shown if 0 < number <= count)})
