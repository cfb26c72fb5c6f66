"""A contact sheet: the last frame of every beat, with its time and key."""

import math
from importlib.resources import files
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from gdvid.records.timeline import clock
from gdvid.workers.job import RenderJob

GAP, LEGEND = 12, 30


def write(job: RenderJob, path: Path) -> None:
    cues, (width, height) = job.timeline.cues, job.size
    columns = (3 if width > height else 6) * (1 if len(cues) <= 30 else 3)
    rows = math.ceil(len(cues) / columns)
    pitch = width + GAP, height + LEGEND + GAP
    sheet = Image.new("RGB", (columns * pitch[0] + GAP, rows * pitch[1] + GAP), "#D5D9E0")
    font = ImageFont.truetype(str(files("fontpkg_inter") / "files" / "Inter[opsz,wght].ttf"), 20)
    for number, (cue, still) in enumerate(zip(cues, job.stills, strict=True)):
        left, top = GAP + number % columns * pitch[0], GAP + number // columns * pitch[1]
        legend = f"{clock(cue.start)}  {cue.beat.key}"
        fitting = font.font_variant(size=font.size * min(1, width / font.getlength(legend)))
        ImageDraw.Draw(sheet).text((left, top), legend, "#1B2430", fitting)
        with Image.open(still) as picture:
            sheet.paste(picture, (left, top + LEGEND))
    sheet.save(path, "PNG", compress_level=2)
