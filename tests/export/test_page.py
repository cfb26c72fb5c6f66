"""The web page, opened from disk in headless Chromium."""

import re
import shutil
from dataclasses import replace

import av
import pytest
from playwright.sync_api import expect, sync_playwright

import gdvid
from gdvid.export import page as page_export
from gdvid.export import step_tables
from gdvid.export.subtitles import subtitles
from gdvid.script import Script

PATIENCE = 30_000
CURRENT_STEP = "tbody [aria-current] th"
expect.set_options(timeout=PATIENCE)


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        pytest.skip("no Chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu"])


@pytest.fixture
def visit(browser):
    """Opens a page, which must raise no error and ask the network for nothing."""
    page, errors, requests = browser.new_page(offline=True), [], []
    page.on("pageerror", lambda error: errors.append(error))
    page.on("request", lambda request: requests.append(request.url))

    def opened(result):
        page.goto(result.path.with_suffix(".html").as_uri())
        page.wait_for_function("document.querySelector('video').readyState >= 2")
        return page

    yield opened
    page.close()
    assert not errors
    assert {url.split(":")[0] for url in requests} <= {"file", "blob", "data"}


def seek(page, seconds):
    page.locator("video").evaluate(
        "(video, time) => new Promise(done => { video.onseeked = done; video.currentTime = time })",
        seconds,
    )


def paused_at(page):
    page.wait_for_function("document.querySelector('video').paused")
    return page.locator("video").evaluate("video => video.currentTime")


def test_arrow_keys_play_one_beat_and_pause(visit, every_format):
    page, cues = visit(every_format), every_format.timeline.cues
    page.locator("video").focus()

    for key, cue in ("ArrowRight", cues[0]), ("ArrowRight", cues[1]), ("ArrowLeft", cues[0]):
        page.keyboard.press(key)
        assert cue.end - 0.2 < paused_at(page) < cue.end
        expect(page.locator(".beat[aria-current] span")).to_have_text(cue.beat.caption)
    assert page.locator("video").evaluate("video => video.played.end(0)") > cues[0].end / 2


def test_a_chapter_plays_on_from_its_start(visit, every_format):
    page, timeline = visit(every_format), every_format.timeline
    first, second, *_ = (cue for cue in timeline.cues if cue.part == 1)

    page.get_by_role("button", name=timeline.boards[1].title).click()

    page.wait_for_function(f"document.querySelector('video').currentTime > {second.start + 0.3}")
    start = page.locator("video").evaluate("video => video.played.start(0)")
    assert start == pytest.approx(first.start, abs=0.1)


def test_playing_on_stops_at_a_question_until_the_viewer_goes_on(visit, every_format):
    page = visit(every_format)
    asking = next(cue for cue in every_format.timeline.cues if cue.beat.question)
    seek(page, asking.start - 0.3)

    page.locator("video").evaluate("video => video.play()")
    assert asking.end - 0.2 < paused_at(page) < asking.end

    page.locator("video").evaluate("video => video.play()")
    page.wait_for_function(f"document.querySelector('video').currentTime > {asking.end + 0.3}")


def test_every_subtitle_is_shown_as_text(visit, every_format):
    page, wanted = visit(every_format), list(subtitles(every_format.timeline))

    assert any("</script>" in line for each in wanted for line in each.lines)
    for each in wanted:
        seek(page, (each.start + each.end) / 2)
        expect(page.locator("#subtitle")).to_have_text(" ".join(each.lines))
    assert page.locator("script").count() == 3


def test_the_table_marks_the_step_that_the_picture_counts(visit, every_format):
    page, trace = visit(every_format), every_format.scenes[1].spec.main_run
    counted = [
        (cue, int(text.split()[1]))
        for cue in every_format.timeline.cues
        for text in cue.beat.texts
        if re.fullmatch(r"Step \d+", text)
    ]

    assert len({step for _, step in counted}) > 2
    for cue, step in counted:
        seek(page, cue.end - 0.05)
        expect(page.locator(CURRENT_STEP)).to_have_text(str(step))
        loss = page.locator("tbody [aria-current] td").nth(1).inner_text()
        assert float(loss) == pytest.approx(trace.steps[step - 1].loss, rel=1e-5)


def test_the_table_keeps_up_with_a_fast_forward_on_a_phone(visit, long_run_on_a_phone):
    page, cues = visit(long_run_on_a_phone), long_run_on_a_phone.timeline.cues
    page.set_viewport_size({"width": 360, "height": 740})
    cue = next(cue for cue in cues if cue.beat.steps and cue.beat.steps[-1][1] == 3000)
    seen = []

    for frame in range(3, cue.frames, 3):
        seek(page, cue.start + frame / cue.fps)
        seen += map(int, page.locator(CURRENT_STEP).all_inner_texts())
    seek(page, cue.end - 0.05)

    assert seen == sorted(seen) and len(set(seen)) > 4
    expect(page.locator(CURRENT_STEP)).to_have_text("3000")
    row, sheet = (page.locator(each).bounding_box() for each in (CURRENT_STEP, "#sheet"))
    assert sheet["y"] < row["y"] < sheet["y"] + sheet["height"]
    assert page.locator("tbody tr").count() < 40
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_parameter_names_stay_text_and_the_page_takes_the_theme(visit, long_run_on_a_phone):
    page = visit(long_run_on_a_phone)

    names = page.locator("thead tr + tr th").all_inner_texts()
    assert names[:3] == ["<script>", "</script><b>", '#read("x")']
    expect(page.locator("#steps .note")).to_contain_text("4 of 6 parameters")
    expect(page.locator("body")).to_have_css("background-color", "rgb(17, 22, 29)")


def test_a_large_video_goes_beside_the_page_and_plays_from_there(visit, tmp_path, monkeypatch):
    monkeypatch.setattr(page_export, "MOST_EMBEDDED_BYTES", 1000)
    path = tmp_path / "week #1.html"

    result = gdvid.render("residuals", output=path, quality="l", pace=4, jobs=1, no_cache=True)

    with av.open(tmp_path / "week #1.video.mp4") as video:
        assert video.streams.video[0].frames == result.timeline.frames
    seconds = visit(result).locator("video").evaluate("video => video.duration")
    assert seconds == pytest.approx(result.timeline.seconds, abs=0.01)


def test_a_thinned_table_keeps_its_ends_and_every_step_on_screen(long_run_on_a_phone, monkeypatch):
    monkeypatch.setattr(step_tables, "MOST_ROWS", 10)
    trace = long_run_on_a_phone.trace

    table = step_tables.table_of(replace(trace, steps=trace.steps[:1000]), [777], Script())

    assert {1, 5, 777, 1000} <= set(table["steps"]) and len(table["rows"]) == 11
    first_value = table["rows"][table["steps"].index(777)].split()[0]
    assert float(first_value) == pytest.approx(trace.steps[776].params[0], rel=1e-5)
