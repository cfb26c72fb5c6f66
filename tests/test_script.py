import re
import tomllib

import pytest
from rehearsing import spec_of

from gdvid.planning.planner import plan_scenes
from gdvid.records.theme import LIGHT
from gdvid.rendering.rehearsal import rehearse
from gdvid.script import COLOURED, FOLDER, PLACEHOLDER, fill, flattened, languages
from gdvid.script.vocabulary import SYMBOLS
from gdvid.settings.options import Options
from gdvid.settings.video_request import VideoRequest

# The .speech.toml files are left out: each language spells out different things.
SCRIPTS = {
    lang: dict(flattened(tomllib.loads((FOLDER / f"{lang}.toml").read_text(encoding="utf-8"))))
    for lang in languages()
}
PARTICLES = {"은/는", "이/가", "을/를", "과/와", "으로/로", "이라/라", "이나/나"}
TYPED_PARTICLE = re.compile(r"\{\w+\}(?:\|\w+\]|[”’)])*(?:[은는이가을를과와로라나]|으로)")


def names_in(line):
    return {match[1] for match in PLACEHOLDER.finditer(line)}


def gaps(scripts):
    """What each script lacks that another has."""
    found = set()
    for lang, lines in scripts.items():
        for key, line in (entry for other in scripts.values() for entry in other.items()):
            if key not in lines:
                found.add(f"{lang} lacks {key}")
            else:
                missing = names_in(line) - names_in(lines[key])
                found |= {f"{lang} lacks {{{name}}} in {key}" for name in missing}
    return found


def roles_in(line):
    return {role for _, role in COLOURED.findall(line)}


def test_no_script_lacks_a_key_or_a_placeholder_that_another_has():
    assert {"en", "ko"} <= SCRIPTS.keys()
    assert gaps(SCRIPTS) == set()


@pytest.mark.parametrize("lang", SCRIPTS)
def test_a_missing_key_or_placeholder_is_noticed(lang):
    lines = {**SCRIPTS[lang], "tangent.raw": "Hop!"}
    del lines["intro.title"]

    assert gaps({**SCRIPTS, lang: lines}) == {
        f"{lang} lacks intro.title",
        f"{lang} lacks {{length}} in tangent.raw",
    }


@pytest.mark.parametrize("lang", SCRIPTS)
def test_colour_roles_are_known_and_those_of_the_english_line(lang):
    for key, line in SCRIPTS[lang].items():
        assert roles_in(line) <= LIGHT.colours.keys(), key
        assert roles_in(line) == roles_in(SCRIPTS["en"][key]), key


@pytest.mark.parametrize("lang", SCRIPTS)
def test_no_mark_is_left_in_a_filled_line(lang):
    for key, line in SCRIPTS[lang].items():
        assert not re.search(r"[][{}|]", str(fill(line, dict.fromkeys(names_in(line), 2)))), key


def test_no_korean_particle_is_typed_after_a_value():
    assert [key for key, line in SCRIPTS["ko"].items() if TYPED_PARTICLE.search(line)] == []


@pytest.mark.parametrize("line", ["{x}는", "[{rate}|rate]으로", "“{one}”을"])
def test_a_typed_particle_is_noticed(line):
    assert TYPED_PARTICLE.search(line)


def test_a_korean_particle_is_chosen_by_the_value_just_before_it():
    for key, line in SCRIPTS["ko"].items():
        for match in PLACEHOLDER.finditer(line):
            if match[2] is not None:
                assert f"{match[2]}/{match[3]}" in PARTICLES, key
                assert re.search(rf"\{{{match[1]}\}}(\|\w+\]|”)?$", line[: match.start()]), key


@pytest.mark.parametrize(
    ("particles", "values"),
    [
        ("은 으로", [0, 3, 6, 10, 20, 100, 1_000, 10_000, 1_000_000, 10**8, 0.3, "0.50"]),
        ("은 으로", ["1×10⁻⁵", "2×10¹²", "x²", "N", "m", "Adam", "RMSProp", "rating", "income"]),
        ("은 으로", ["공부 시간", "“합격”", "body_mass_g", "tip", "output", "x₃"]),
        ("은 로", [1, 7, 8, 0.001, -2.28, "SSR", "L", "total", "angle", "x₁", "로그 손실"]),
        ("는 로", [2, 4, 5, 9, 0.64, -5.74, 10**12, "10%", "30°", "∞", "x", "y", "λ", ""]),
        ("는 로", ["MSE", "MAE", "TV", "Weight", "Sales", "YEAR", "flipper_length_mm", "AdaGrad"]),
        ("는 로", ["키", "몸무게", "나이 (년)", "Height (m)"]),
    ],
)
def test_a_particle_fits_the_value_as_it_is_read_aloud(particles, values):
    said = {value: str(fill("{v:은/는} {v:으로/로}", {"v": value})) for value in values}

    assert said == dict.fromkeys(values, particles)


def test_english_counts_are_singular_only_for_one():
    said = [str(fill("{n} {n:step/steps}", {"n": n})) for n in (0, 1, 21)]

    assert said == ["0 steps", "1 step", "21 steps"]


@pytest.mark.parametrize(
    "scene", ["intro", "residuals", "scaling", "losses", "logistic", "least-squares", "recipe"]
)
def test_no_english_name_of_an_example_is_shown_in_korean(scene):
    english = [name for key, name in SCRIPTS["en"].items() if key.startswith("column.")]
    beats = rehearse(spec_of(scene, lang="ko"), check=True).beats
    shown = " ".join(text for beat in beats for text in (beat.caption, *beat.texts))

    assert [name for name in english if name in shown] == []


def test_an_example_is_named_by_the_script():
    data = spec_of("logistic", lang="ko").study.trace.problem.data

    assert (data.x_names, data.y_name) == (("공부 시간",), "합격 여부")
    assert data.classes == ("불합격", "합격")


def test_a_lecturer_can_rename_an_example():
    order = VideoRequest(("tangent",), Options(), {"column.weight": "Mass"})

    assert plan_scenes(order)[0].spec.main_run.problem.data.x_names == ("Mass",)


def test_the_users_own_names_are_never_translated(tmp_path):
    table = tmp_path / "own.csv"
    table.write_text("Weight,Passed\n1,fail\n2,pass\n3,fail\n4,pass\n")
    data = spec_of("logistic", lang="ko", data=str(table)).study.trace.problem.data

    assert (data.x_names, data.y_name, data.classes) == (("Weight",), "Passed", ("fail", "pass"))


def test_no_english_line_spells_out_a_symbol():
    symbols = re.compile(rf"(?<![\w’.(])[{''.join(SYMBOLS.values())}](?![\w’])")
    lines = {key: line for key, line in SCRIPTS["en"].items() if not key.startswith("speech.")}

    assert [key for key, line in lines.items() if symbols.search(PLACEHOLDER.sub("", line))] == []
