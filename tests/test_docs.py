"""The commands and code that the manual shows, run as a reader would, at draft quality."""

import functools
import inspect
import re
import shlex
import shutil
from itertools import takewhile
from pathlib import Path
from pkgutil import resolve_name

import av
import numpy as np
import pytest
from commands import QUICK, succeeds
from rehearsing import board_of

import gdvid
from gdvid.stage.drawing.fonts import INTER

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*.md"))]
DEFAULT_VOICE = "en/en_US/ljspeech/medium/en_US-ljspeech-medium.onnx"


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)


def commands(page):
    for line in "".join(blocks(page, "sh")).splitlines():
        words = shlex.split(line.removeprefix("./run "), comments=True)
        if words[:1] == ["gdvid"]:
            yield words[1:]


def has_voice():
    from gdvid.speech.download import first_download

    return first_download([DEFAULT_VOICE]) is not None


def record_tones(script, folder):
    folder.mkdir()
    tone = (8000 * np.sin(np.arange(16_000) / 8)).astype(np.int16)
    for name in re.findall(r"[\w-]+\.wav", script.read_text(encoding="utf-8")):
        with av.open(folder / name, "w") as file:
            frame = av.AudioFrame.from_ndarray(tone[None], format="s16", layout="mono")
            frame.sample_rate = 16_000
            file.mux(file.add_stream("pcm_s16le", 16_000, layout="mono").encode(frame))


def drafted(course):
    return course.replace("[defaults]", '[defaults]\nquality = "l"\npace = 4')


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    course = tmp_path / "examples" / "course.toml"
    course.write_text(drafted(course.read_text()))
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.mark.parametrize("page", [p for p in PAGES if any(commands(p))], ids=lambda page: page.name)
def test_the_commands_work(page, checkout):
    for block in blocks(page, "toml"):
        if "[[video]]" in block:
            Path("course.toml").write_text(drafted(block))
            succeeds("build", "course.toml")
        else:
            Path("look.toml").write_text(block)
            shutil.copy(INTER, "brand.ttf")
    for words in commands(page):
        if "--narrate" in words and not has_voice():
            words.remove("--narrate")
        if "recordings/" in words:
            record_tones(Path("script.md"), Path("recordings"))
        if words[-2:-1] == [">"]:
            Path(words[-1]).write_text(succeeds(*words[:-2]))
        else:
            assert succeeds(*words, *(QUICK if words[0] == "render" else []))


@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, "python")], ids=lambda p: p.name)
def test_the_python_works(page, checkout, monkeypatch):
    monkeypatch.setattr(gdvid, "render", functools.partial(gdvid.render, quality="l", pace=4))
    names = {}
    for block in blocks(page, "python"):
        exec(block, names)
    for name, test in names.items():
        if name.startswith("test_"):
            test()


def test_the_scene_in_the_how_to_is_the_example_and_fits_in_30_lines():
    shown, _ = blocks(ROOT / "docs" / "writing-a-scene.md", "python")
    assert shown == (ROOT / "examples" / "my_scene.py").read_text()
    assert len(shown.splitlines()) <= 30


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\(([^)#:]*)#?([\w-]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [heading.lower().replace(" ", "-") for heading in headings]


def test_the_gallery_is_under_8_megabytes():
    assert 0 < sum(path.stat().st_size for path in ROOT.glob("media/gallery/*")) < 8e6


STAGE = ROOT / "docs" / "stage.md"


@pytest.mark.parametrize("aspect", ["16:9", "9:16"])
@pytest.mark.parametrize("number", range(len(blocks(STAGE, "python"))))
def test_each_example_of_the_stage_is_a_scene_with_no_layout_fault(number, aspect, tmp_path):
    (tmp_path / "example.py").write_text(blocks(STAGE, "python")[number], encoding="utf-8")

    assert board_of(str(tmp_path / "example.py"), aspect=aspect).beats


def test_the_signatures_of_the_stage_are_the_real_ones():
    rows = re.findall(r"^\| `([\w.]+)` \| `(\w+)\((.*?)\)` \|", STAGE.read_text("utf-8"), re.M)

    assert len(rows) > 25
    for module, name, shown in rows:
        real = inspect.signature(resolve_name(f"gdvid.stage.{module}:{name}")).parameters
        parts = re.sub(r"\(.*?\)", "", shown).split(", ")
        names = [re.sub(r"\*|=.*", "", part) for part in parts if part != "*"]
        by_place = takewhile(lambda part: not part.startswith("*"), parts)
        assert all(real[p.split("=")[0]].kind != inspect.Parameter.KEYWORD_ONLY for p in by_place)
        needed = [each.name for each in real.values() if each.default is each.empty]
        assert [each for each in real if each in names] == names, name
        assert set(needed) <= set(names), name


def test_the_files_that_the_architecture_names_exist():
    page = (ROOT / "docs" / "architecture.md").read_text(encoding="utf-8")
    tree = re.findall(r"^  (\w+)/", page.split("gdvid/\n")[1].split("```")[0], re.M)
    folders = {path.parent.name for path in ROOT.glob("gdvid/*/__init__.py")}

    assert set(tree) == folders
    for name in re.findall(r"`([a-z_/]+\.(?:py|toml))`", page):
        assert (
            any(any((ROOT / top).rglob(name)) for top in ("gdvid", "gdmath", "scenes"))
            or (ROOT / name).exists()
        ), name
