"""HTML: one file that works from disk, with the video, its beats and the step tables."""

import base64
import os
from pathlib import Path
from typing import Any
from urllib.parse import quote

import jinja2

from gdvid.export import movie
from gdvid.export.labels import title_of
from gdvid.export.step_tables import steps_on_screen, table_of
from gdvid.export.subtitles import vtt
from gdvid.records.timeline import clock
from gdvid.script import Script
from gdvid.workers.job import RenderJob
from gdvid.workers.tasks import photograph

# A larger video would make the page slow to open, and goes beside it.
MOST_EMBEDDED_BYTES = 32_000_000


def write(job: RenderJob, path: Path) -> None:
    timeline, look = job.timeline, job.look
    script = Script(look.lang, look.wording)
    video = path.with_name(f"{path.stem}.video.mp4")
    movie.join(job, timeline.cues, video)
    embedded = ""
    if video.stat().st_size <= MOST_EMBEDDED_BYTES:
        embedded = base64.b64encode(video.read_bytes()).decode()
        video.unlink()
    (poster,) = job.draw(photograph, timeline.cues[:1], ".png")

    templates = jinja2.Environment(
        loader=jinja2.PackageLoader("gdvid", "export"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    page = templates.get_template("page.html").render(
        title=title_of(job),
        say=lambda key: str(script.say(f"page.{key}")),
        clock=clock,
        look=look,
        size=job.size,
        is_dark=sum(look.theme.rgb("paper")) < sum(look.theme.rgb("ink")),
        timeline=timeline,
        lecture=_lecture(job, script),
        poster=base64.b64encode(poster.read_bytes()).decode(),
        video_name=quote(os.fsencode(video.name)),
        embedded=embedded,
    )
    path.write_text(page, encoding="utf-8")


def _lecture(job: RenderJob, script: Script) -> dict[str, Any]:
    """What the page's script needs. Times are in frames."""
    timeline = job.timeline
    return {
        "fps": timeline.fps,
        "captionsInPicture": job.look.captions,
        "subtitles": vtt(timeline),
        "beats": [
            {
                "scene": cue.part,
                "first": cue.first,
                "end": cue.first + cue.frames,
                "asks": cue.beat.question is not None,
            }
            for cue in timeline.cues
        ],
        "scenes": [
            {
                "changes": changes,
                "table": table_of(spec.main_run, [step for _, step in changes], script)
                if changes
                else None,
            }
            for spec, changes in zip(job.specs, steps_on_screen(job), strict=True)
        ],
    }
