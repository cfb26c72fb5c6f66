import shutil
from importlib.resources import files

import pytest

from gdvid.errors import InputError
from gdvid.inputs.themes import read_theme
from gdvid.records.theme import DARK, LIGHT, THEMES, Theme

BACKGROUNDS = ("paper", "card")
TEXT_ROLES = sorted(set(LIGHT.colours) - {*BACKGROUNDS, "grid", "valley", "ridge"})
OWN = 'format = 1\nbase = "dark"\n[colours]\nloss = "#f80"\npaper = "#000010"\n'


def contrast(theme, first, second):
    """As WCAG 2 defines it."""

    def luminance(role):
        red, green, blue = (
            c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in theme.rgb(role)
        )
        return 0.2126 * red + 0.7152 * green + 0.0722 * blue

    darker, lighter = sorted(map(luminance, (first, second)))
    return (lighter + 0.05) / (darker + 0.05)


def test_contrast_gives_the_known_ratios():
    greys = Theme({"white": "#FFFFFF", "black": "#000000", "grey": "#767676"})

    assert contrast(greys, "black", "white") == pytest.approx(21)
    assert contrast(greys, "grey", "white") == pytest.approx(4.54, abs=0.005)


@pytest.mark.parametrize("background", BACKGROUNDS)
@pytest.mark.parametrize("role", TEXT_ROLES)
@pytest.mark.parametrize("name", THEMES)
def test_built_in_text_is_legible(name, role, background):
    assert contrast(read_theme(name), role, background) >= 4.5


@pytest.fixture
def read(tmp_path):
    def read(text):
        (tmp_path / "look.toml").write_bytes(text.encode())
        return read_theme(str(tmp_path / "look.toml"))

    return read


@pytest.mark.parametrize("text", [OWN, "\ufeff" + OWN.replace("\n", "\r\n")])
def test_a_file_changes_only_the_roles_that_it_names(read, text):
    assert read(text) == Theme({**DARK.colours, "loss": "#FF8800", "paper": "#000010"})


def test_an_empty_file_is_the_light_theme(read):
    assert read("") == LIGHT


def test_the_font_is_found_beside_the_theme_file(tmp_path, monkeypatch):
    (tmp_path / "brand").mkdir()
    shutil.copy(files("matplotlib") / "mpl-data/fonts/ttf/cmr10.ttf", tmp_path / "brand/own.ttf")
    (tmp_path / "brand/look.toml").write_text('font = "own.ttf"')
    monkeypatch.chdir(tmp_path)

    assert read_theme("brand/look.toml").font == tmp_path / "brand/own.ttf"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("format = 2", "format 2.*Upgrade"),
        ("[colors]", "'colors'. Did you mean 'colours'"),
        ('base = "drak"', "base = 'drak'. Did you mean 'dark'"),
        ('[colours]\ngradiant = "#000"', "'colours.gradiant'. Did you mean 'gradient'"),
        ('[colours]\nink = "#12"', "colours.ink = '#12'"),
        ("[colours]\nink = 0", "colours.ink = 0"),
        ('[colours]\nfont = "a.ttf"', "'font' under .* Move it above"),
        ('ink = "#000"', "'ink' at the top. Move it under"),
        ("colours = 3", "colours = 3"),
        ('font = "absent.ttf"', "font = 'absent.ttf', and there is no file"),
        ('font = "look.toml"', "font = 'look.toml', which is not a font"),
        ("base = ", "not valid TOML"),
    ],
)
def test_a_mistake_names_its_key(read, text, message):
    with pytest.raises(InputError, match=f"look.toml.*{message}"):
        read(text)


@pytest.mark.parametrize(
    ("name", "message"), [("drak", "Did you mean 'dark'"), ("absent.toml", "cannot be read")]
)
def test_an_unknown_theme_is_refused(name, message):
    with pytest.raises(InputError, match=message):
        read_theme(name)
