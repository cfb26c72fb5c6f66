"""The PDF handout and the slides."""

import io
import shutil
import subprocess
import zipfile
from dataclasses import replace
from xml.etree import ElementTree

import av
import numpy as np
import pptx
import pytest
from PIL import Image
from pypdf import PdfReader

from gdvid.export import handout
from gdvid.planning.planner import default_spec
from gdvid.workers.job import RenderJob
from gdvid.workers.pool import worker_pool


def needs(*programs):
    missing = [program for program in programs if not shutil.which(program)]
    return pytest.mark.skipif(bool(missing), reason=f"{' and '.join(missing)} not on PATH")


def assert_pages_look_like_the_stills(pdf, result, scratch):
    size = ["-scale-to-x", "854", "-scale-to-y", "480"]
    subprocess.run(["pdftoppm", *size, pdf, scratch / "page"], check=True)
    stills = sorted((result.path.parent / "stills").iterdir())
    for page, still in zip(sorted(scratch.glob("page*.ppm")), stills, strict=True):
        with Image.open(page) as shown, Image.open(still) as wanted:
            # Reduced, since renderers differ at edges; and without the handout's footer.
            first, second = (np.asarray(each.reduce(8), int)[:-4] for each in (shown, wanted))
        assert np.abs(first - second).max() < 48


def squeezed(text):
    return "".join(text.split())


@pytest.fixture(params=["every_format", "long_run_on_a_phone"])
def result(request):
    return request.getfixturevalue(request.param)


def test_the_pdf_has_a_vector_page_for_each_beat_with_its_words(result):
    pages = PdfReader(result.path.with_suffix(".pdf")).pages

    for page, cue in zip(pages, result.timeline.cues, strict=True):
        assert squeezed(cue.beat.caption) in squeezed(page.extract_text())
        assert not page.images
    assert len({tuple(page.mediabox) for page in pages}) == 1


def test_the_pdfs_bookmarks_lead_to_the_chapters(every_format):
    pdf, timeline = PdfReader(every_format.path.with_suffix(".pdf")), every_format.timeline
    first, second = timeline.boards

    bookmarks = [(mark.title, pdf.get_destination_page_number(mark)) for mark in pdf.outline]
    assert bookmarks == [(first.title, 0), (second.title, len(first.beats))]


@needs("pdftoppm")
def test_the_pdfs_pages_look_like_the_stills(every_format, tmp_path):
    assert_pages_look_like_the_stills(every_format.path.with_suffix(".pdf"), every_format, tmp_path)


@needs("pdftoppm")
def test_without_captions_the_words_are_printed_below_the_picture(long_run_on_a_phone):
    pdf = long_run_on_a_phone.path.with_suffix(".pdf")
    command = ["pdftoppm", "-r", "72", "-l", "1", "-gray", pdf]
    page = np.asarray(Image.open(io.BytesIO(subprocess.check_output(command))))

    assert (page[960:1020] > 160).sum() > 500


def test_each_slide_has_its_beats_clip_and_words(result):
    deck = pptx.Presentation(result.path.with_suffix(".pptx"))
    width, height = result.scenes[0].spec.look.size

    assert deck.slide_width * height == deck.slide_height * width
    for slide, cue in zip(deck.slides, result.timeline.cues, strict=True):
        assert slide.notes_slide.notes_text_frame.text == cue.beat.caption
        (link,) = slide.element.xpath(".//a:videoFile/@r:link")
        with av.open(io.BytesIO(slide.part.related_part(link).blob)) as clip:
            assert clip.streams.video[0].frames == cue.frames


def test_a_clip_starts_without_a_click_and_holds_its_last_frame(every_format):
    for slide in pptx.Presentation(every_format.path.with_suffix(".pptx")).slides:
        find, clip = slide.element.xpath, str(slide.shapes[-1].shape_id)
        main = ".//p:cTn[@nodeType='mainSeq']"

        assert find(f"{main}//p:cmd[@cmd='playFrom(0.0)']//p:spTgt/@spid") == [clip]
        assert find(f"{main}//p:cond[@evt='onBegin']/p:tn/@val") == find(f"{main}/@id")
        assert find(".//p:video//p:cTn/@fill") == ["hold"]
        assert len(set(find(".//p:cTn/@id"))) == len(find(".//p:cTn"))


@needs("soffice", "pdftoppm")
def test_libreoffice_shows_a_slide_for_each_beat(every_format, tmp_path):
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    deck = every_format.path.with_suffix(".pptx")
    convert = ["--headless", "--convert-to", "pdf", "--outdir", tmp_path, deck]
    subprocess.run(["soffice", profile, *convert], check=True)

    assert_pages_look_like_the_stills(tmp_path / "a.pdf", every_format, tmp_path)


def test_the_slides_properties_are_those_of_this_deck(every_format):
    with zipfile.ZipFile(every_format.path.with_suffix(".pptx")) as deck:
        facts = ElementTree.fromstring(deck.read("docProps/app.xml"))

    assert facts.findtext("{*}Slides") == str(len(every_format.timeline.cues))
    assert facts.findtext("{*}PresentationFormat") == "Widescreen"


def test_a_language_with_a_region_makes_a_pdf(tmp_path):
    with worker_pool(1) as workers:
        job = RenderJob([default_spec("parabola")], workers)
        job.rehearse()
        job.look = replace(job.look, lang="pt-BR")
        handout.write(job, tmp_path / "a.pdf")

    assert PdfReader(tmp_path / "a.pdf").root_object["/Lang"] == "pt-BR"
