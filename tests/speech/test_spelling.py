import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gdvid.numbers import show
from gdvid.script import lines_of
from gdvid.speech.spelling import spoken


@pytest.mark.parametrize(
    ("caption", "speech"),
    [
        ("slope −5.70.", "slope minus five point seven."),
        ("2.00 and 0.050", "two and zero point zero five"),
        (
            "1987, or 1,331 tries",
            "nineteen eighty-seven, or one thousand three hundred and thirty-one tries",
        ),
        ("Day 2020-05-15.", "Day May fifteen, twenty twenty."),
        ("(-5.7)", "(minus five point seven)"),
        ("a - b, 3−2", "a minus b, three minus two"),
        ("1.2×10⁻⁵", "one point two times ten to the power of minus five"),
        ("−3e-05", "minus three times ten to the power of minus five"),
        ("1,000,000 rows", "one million rows"),
        ("12,345", "twelve thousand three hundred and forty-five"),
        ("steps 1, 2", "steps one, two"),
        ("95% of x²", "ninety-five percent of x squared"),
        ("w^4-3w^3", "w to the power of four minus three w cubed"),
        ("λ × ∂L/∂c, Δx", "lambda times partial L over partial c, delta x"),
        ("half-MSE (SSR)", "half-M S E (S S R)"),
        ("t-SNE’s RMSProp", "tee snee's R M S prop"),
        ("flipper_length_mm", "flipper length in millimetres"),
        ("body_mass_g, channel_g", "body mass in grams, channel g"),
        ("Sepal.Length by petalWidth", "Sepal Length by petal Width"),
        ("Fast-forward to the 21st MSEX", "Fast-forward to the 21st MSEX"),
        ("Done. 3 remain, e.g. these.", "Done. Three remain, e.g. these."),
        ("[[kæt]]", "kæt"),
    ],
)
def test_english(caption, speech):
    assert spoken(caption, "en") == speech


@pytest.mark.parametrize(
    ("caption", "speech"),
    [
        ("기울기는 −5.7입니다.", "기울기는 마이너스 오 점 칠입니다."),
        ("1.2×10⁻⁵은", "일 점 이 곱하기 십의 마이너스 오 제곱은"),
        ("점 3개의 SSR은 95%를", "점 세 개의 에스에스알은 구십오 퍼센트를"),
    ],
)
def test_korean_keeps_particles_on_their_words(caption, speech):
    assert spoken(caption, "ko") == speech


@given(st.floats(allow_nan=False, allow_infinity=False, allow_subnormal=False))
def test_any_shown_number_becomes_words_and_keeps_its_sign(value):
    speech = spoken(show(value), "en")

    assert re.fullmatch("[a-z -]+", speech)
    assert speech.startswith("minus") == (value < 0)


@given(st.text(), st.sampled_from(["en", "ko"]))
def test_any_name_can_be_spoken(name, lang):
    assert "[[" not in spoken(name, lang)


def test_the_english_script_uses_no_symbol_that_has_no_words():
    speech = spoken(" ".join(lines_of("en").values()), "en")

    assert set(re.findall(r"[^ -~“”‘…–—]", speech)) == set()
