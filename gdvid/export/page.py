"""HTML: one file that works from disk, with the video, its beats and the step tables."""

import base64
import os
from pathlib import Path
from typing import Any
from urllib.parse import quote

import jinja2

from gdvid.export import movie
from gdvid.export.labels import clock, title_of
from gdvid.export.step_tables import steps_on_screen, table_of
from gdvid.export.subtitles import vtt
from gdvid.production import Production
from gdvid.script import Script

# A larger video would make the page slow to open, and goes beside it.
MOST_EMBEDDED_BYTES = 32_000_000


def write(production: Production, path: Path) -> None:
    timeline, look = production.timeline, production.look
    script = Script(look.lang, look.wording)
    video = path.with_name(f"{path.stem}.video.mp4")
    movie.join(production, timeline.cues, video)
    embedded = ""
    if video.stat().st_size <= MOST_EMBEDDED_BYTES:
        embedded = base64.b64encode(video.read_bytes()).decode()
        video.unlink()
    (poster,) = production.draw("stills:photograph", timeline.cues[:1], ".png")

    templates = jinja2.Environment(
        loader=jinja2.PackageLoader("gdvid", "export"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    page = templates.get_template("page.html").render(
        title=title_of(production),
        say=lambda key: str(script.say(f"page.{key}")),
        clock=clock,
        look=look,
        size=production.size,
        is_dark=sum(look.theme.rgb("paper")) < sum(look.theme.rgb("ink")),
        timeline=timeline,
        lecture=_lecture(production, script),
        poster=base64.b64encode(poster.read_bytes()).decode(),
        video_name=quote(os.fsencode(video.name)),
        embedded=embedded,
    )
    path.write_text(page, encoding="utf-8")


def _lecture(production: Production, script: Script) -> dict[str, Any]:
    """What the page's script needs. Times are in frames."""
    timeline = production.timeline
    return {
        "fps": timeline.fps,
        "captionsInPicture": production.look.captions,
        "subtitles": vtt(timeline),
        "beats": [
            {"scene": cue.part, "first": cue.first, "end": cue.first + cue.frames}
            for cue in timeline.cues
        ],
        "scenes": [
            {
                "changes": changes,
                "table": table_of(brief.study.trace, [step for _, step in changes], script)
                if changes
                else None,
            }
            for brief, changes in zip(production.briefs, steps_on_screen(production), strict=True)
        ],
    }
