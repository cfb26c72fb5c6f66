"""PDF: a vector page for each beat. Typst binds the pages, and adds the words as real text."""

import json
import re
import shutil
from importlib.resources import files
from pathlib import Path
from tempfile import mkdtemp

import typst

from gdvid.export.labels import title_of
from gdvid.records.timeline import clock
from gdvid.workers.job import RenderJob
from gdvid.workers.tasks import print_pages

# Two stage pixels to the point make a page the size of a widescreen slide.
POINTS_A_PIXEL = 0.5
FONT_PACKAGES = {
    "fontpkg_inter": "Inter",
    "noto_cjk_sans_jp_regular": "Noto Sans CJK JP",
}
# The words reach Typst as JSON, so nothing in them is read as markup.
LAYOUT = b"""
#let book = json(bytes(sys.inputs.book))
#let colour(role) = rgb(book.colours.at(role))
#let (width, height) = book.size.map(side => side * 1pt)
#set document(title: book.title)
#set page(width: width, height: auto, margin: 0pt, fill: colour("paper"))
#set text(font: book.fonts, lang: book.lang, region: book.region, size: 16pt, fill: colour("ink"))
#set block(spacing: 0pt)
#show heading: none

#for (number, beat) in book.beats.enumerate(start: 1) {
  pagebreak(weak: true)
  if beat.opens_chapter { heading(beat.chapter) }
  image(beat.picture, width: width, height: height, alt: beat.caption)
  let margin = width / 20
  if book.captions {
    // Invisible, over the drawn caption, so that a search finds it.
    let words = text(fill: colour("paper").transparentize(100%), beat.caption)
    place(top, dy: 60pt, pad(x: margin, words))
  } else {
    pad(x: margin, bottom: 40pt, context {
      let words = block(width: width - 2 * margin, beat.caption)
      let lines = if width > height { 2 } else { 4 }
      block(height: calc.max(measure(words).height, lines * 24pt), words)
    })
  }
  place(bottom, dy: -14pt, pad(x: margin, {
    set text(size: 10pt, fill: colour("muted"))
    [#beat.time#h(1em)#beat.chapter#h(1fr)#number / #book.beats.len()]
  }))
}
"""


def write(job: RenderJob, path: Path) -> None:
    timeline, look = job.timeline, job.look
    pictures = job.draw(print_pages, timeline.cues, ".pdf")
    folders, families = _fonts(job)
    language, *subtags = re.split("[-_]", look.lang)
    book = {
        "title": title_of(job),
        "lang": language,
        "region": next((tag for tag in subtags if len(tag) == 2), None),
        "size": [side * POINTS_A_PIXEL for side in look.size],
        "colours": dict(look.theme.colours),
        "fonts": families,
        "captions": look.captions,
        "beats": [
            {
                "picture": "/" + picture.name,
                "caption": cue.beat.caption,
                "chapter": timeline.boards[cue.part].title,
                "opens_chapter": cue.index == 0,
                "time": clock(cue.start),
            }
            for cue, picture in zip(timeline.cues, pictures, strict=True)
        ],
    }
    compiler = typst.Compiler(root=job.scratch, font_paths=folders)
    pdf = compiler.compile(LAYOUT, format="pdf", sys_inputs={"book": json.dumps(book)})
    assert isinstance(pdf, bytes)
    path.write_bytes(pdf)


def _fonts(job: RenderJob) -> tuple[list[str], list[str]]:
    """The folders of the picture's fonts, and their families in order of preference."""
    folders = [str(files(package)) for package in FONT_PACKAGES]
    families = list(FONT_PACKAGES.values())
    if font := job.look.theme.font:
        # Typst takes only whole folders.
        own = mkdtemp(dir=job.scratch)
        shutil.copy(font, own)
        return [own, *folders], [*typst.Fonts(False, False, [own]).families(), *families]
    return folders, families
