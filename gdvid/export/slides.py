"""PPTX: a slide for each beat, whose clip plays on arrival and rests on its last frame."""

import io
import re
import uuid
from datetime import UTC, datetime
from itertools import groupby
from pathlib import Path
from typing import Any

import pptx
from PIL import Image
from pptx.dml.color import RGBColor
from pptx.opc.constants import RELATIONSHIP_TYPE
from pptx.oxml import parse_xml
from pptx.oxml.ns import nsdecls, qn
from pptx.presentation import Presentation
from pptx.slide import Slide
from pptx.util import Emu

from gdvid.export import movie
from gdvid.export.labels import title_of
from gdvid.records.timeline import Cue, Timeline
from gdvid.workers.job import RenderJob

# Which makes 1920 stage pixels the 13⅓ inches of PowerPoint's widescreen.
EMU_A_PIXEL = 6350
# Its place among the layouts of python-pptx's template.
TITLE_ONLY = 5
NOT_XML = re.compile("[\x00-\x1f\ufffe\uffff]")
POWERPOINT_2010 = "http://schemas.microsoft.com/office/powerpoint/2010/main"
SECTIONS_EXTENSION = "{521415D9-36F7-43E2-AB2F-B90AF26B5E84}"
THUMBNAIL_SIZE = 256, 256
PROPERTIES = """<?xml version="1.0" encoding="UTF-8" standalone="yes"?>
<Properties xmlns="http://schemas.openxmlformats.org/officeDocument/2006/extended-properties">
<Application>gdvid</Application><PresentationFormat>{shape}</PresentationFormat>
<Slides>{slides}</Slides><Notes>{slides}</Notes><MMClips>{slides}</MMClips>
</Properties>"""

# python-pptx writes the media node, which waits to be called and holds its last frame. This is the
# main sequence that calls it: a first step that begins with the sequence, in place of a click.
PLAY_ON_ARRIVAL = """
<p:seq {namespaces} concurrent="1" nextAc="seek">
  <p:cTn id="3" dur="indefinite" nodeType="mainSeq"><p:childTnLst>
    <p:par><p:cTn id="4" fill="hold">
      <p:stCondLst>
        <p:cond delay="indefinite"/>
        <p:cond evt="onBegin" delay="0"><p:tn val="3"/></p:cond>
      </p:stCondLst>
      <p:childTnLst><p:par><p:cTn id="5" fill="hold">
        <p:stCondLst><p:cond delay="0"/></p:stCondLst>
        <p:childTnLst><p:par>
          <p:cTn id="6" presetID="1" presetClass="mediacall" presetSubtype="0" fill="hold"
                 nodeType="afterEffect">
            <p:stCondLst><p:cond delay="0"/></p:stCondLst>
            <p:childTnLst><p:cmd type="call" cmd="playFrom(0.0)"><p:cBhvr>
              <p:cTn id="7" dur="{milliseconds}" fill="hold"/>
              <p:tgtEl><p:spTgt spid="{shape}"/></p:tgtEl>
            </p:cBhvr></p:cmd></p:childTnLst>
          </p:cTn>
        </p:par></p:childTnLst>
      </p:cTn></p:par></p:childTnLst>
    </p:cTn></p:par>
  </p:childTnLst></p:cTn>
  <p:prevCondLst><p:cond evt="onPrev" delay="0"><p:tgtEl><p:sldTgt/></p:tgtEl></p:cond>
  </p:prevCondLst>
  <p:nextCondLst><p:cond evt="onNext" delay="0"><p:tgtEl><p:sldTgt/></p:tgtEl></p:cond>
  </p:nextCondLst>
</p:seq>
"""


def write(job: RenderJob, path: Path) -> None:
    deck, timeline = _empty_deck(job), job.timeline
    for cue, still in zip(timeline.cues, job.stills, strict=True):
        clip = job.scratch / f"slide-{len(deck.slides) + 1}.mp4"
        movie.join(job, [cue], clip)
        slide = _add_slide(deck, timeline.boards[cue.part].title, cue.beat.caption)
        _add_clip(deck, slide, cue, clip, still)
    _list_notes_master(deck)
    _add_sections(deck, timeline)
    _describe(deck, job)
    deck.save(str(path))


def _empty_deck(job: RenderJob) -> Presentation:
    deck = pptx.Presentation()
    assert deck.slide_width and deck.slide_height
    width, height = (Emu(side * EMU_A_PIXEL) for side in job.look.size)
    across, down = width / deck.slide_width, height / deck.slide_height
    deck.slide_width, deck.slide_height = width, height
    deck.element.sldSz.attrib.pop("type", None)
    # The template is 4:3. Its layouts are stretched, for the slides that a lecturer adds.
    for layout in (deck.slide_master, *deck.slide_layouts):
        for box in layout.element.xpath(".//p:sp/p:spPr/a:xfrm"):
            box.x, box.cx = round(box.x * across), round(box.cx * across)
            box.y, box.cy = round(box.y * down), round(box.cy * down)
    facts = deck.core_properties
    facts.title = NOT_XML.sub(" ", title_of(job))[:255]
    facts.language, facts.last_modified_by, facts.comments = job.look.lang, "gdvid", ""
    facts.created = facts.modified = datetime.now(UTC)
    background = deck.slide_layouts[TITLE_ONLY].background.fill
    background.solid()
    paper = bytes.fromhex(job.look.theme.colours["paper"].removeprefix("#"))
    background.fore_color.rgb = RGBColor(*paper)  # type: ignore[no-untyped-call]
    return deck


def _add_slide(deck: Presentation, title: str, words: str) -> Slide:
    """The title lies under the clip: it is for the outline and for screen readers."""
    slide: Slide = deck.slides.add_slide(deck.slide_layouts[TITLE_ONLY])
    heading, notes = slide.shapes.title, slide.notes_slide.notes_text_frame
    assert heading is not None and notes is not None
    heading.text, notes.text = title, words
    return slide


def _add_clip(deck: Presentation, slide: Slide, cue: Cue, clip: Path, still: Path) -> None:
    assert deck.slide_width and deck.slide_height
    shape = slide.shapes.add_movie(
        str(clip), Emu(0), Emu(0), deck.slide_width, deck.slide_height, str(still), "video/mp4"
    )
    (names,) = shape.element.xpath("./p:nvPicPr/p:cNvPr")
    names.set("descr", NOT_XML.sub(" ", cue.beat.caption))
    (media,) = slide.element.xpath("./p:timing//p:video")
    milliseconds = round(1000 * cue.frames / cue.fps)
    sequence = PLAY_ON_ARRIVAL.format(
        namespaces=nsdecls("p"), shape=shape.shape_id, milliseconds=milliseconds
    )
    media.addprevious(parse_xml(sequence.strip()))


def _list_notes_master(deck: Presentation) -> None:
    """python-pptx makes the notes master, but leaves it out of the presentation's list."""
    link = deck.part.relate_to(deck.notes_master.part, RELATIONSHIP_TYPE.NOTES_MASTER)
    masters = parse_xml(f"<p:notesMasterIdLst {nsdecls('p')}/>")
    _add_child(masters, qn("p:notesMasterId"), {qn("r:id"): link})
    deck.element.sldMasterIdLst.addnext(masters)


def _add_sections(deck: Presentation, timeline: Timeline) -> None:
    extensions = deck.element.find(qn("p:extLst"))
    if extensions is None:
        extensions = _add_child(deck.element, qn("p:extLst"))
    extension = _add_child(extensions, qn("p:ext"), {"uri": SECTIONS_EXTENSION})
    sections = parse_xml(f'<p14:sectionLst xmlns:p14="{POWERPOINT_2010}"/>')
    extension.append(sections)
    p14 = f"{{{POWERPOINT_2010}}}"
    for part, pairs in groupby(zip(timeline.cues, deck.slides, strict=True), lambda p: p[0].part):
        name, key = NOT_XML.sub(" ", timeline.boards[part].title), str(uuid.uuid4()).upper()
        section = _add_child(sections, p14 + "section", {"name": name, "id": f"{{{key}}}"})
        slides = _add_child(section, p14 + "sldIdLst")
        for _, slide in pairs:
            _add_child(slides, p14 + "sldId", {"id": str(slide.slide_id)})


def _describe(deck: Presentation, job: RenderJob) -> None:
    """The template's properties and thumbnail are those of an empty 4:3 deck."""
    package, slides = deck.part.package, len(deck.slides)
    shape = "Custom" if job.look.portrait else "Widescreen"
    properties = package.part_related_by(RELATIONSHIP_TYPE.EXTENDED_PROPERTIES)
    properties.blob = PROPERTIES.format(shape=shape, slides=slides).encode()
    with Image.open(job.stills[0]) as still:
        still.thumbnail(THUMBNAIL_SIZE)
        still.convert("RGB").save(thumbnail := io.BytesIO(), "JPEG")
    package.part_related_by(RELATIONSHIP_TYPE.THUMBNAIL).blob = thumbnail.getvalue()


def _add_child(parent: Any, tag: str, attributes: dict[str, str] | None = None) -> Any:
    parent.append(parent.makeelement(tag, attributes))
    return parent[-1]
