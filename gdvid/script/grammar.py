"""The form of a word that fits the number or name before it."""

import re
import unicodedata

HANGUL = re.compile("[가-힣]")
FINALS = 28
RIEUL = 8
# A particle follows the name, not a bracket after it: 나이 (년)는.
ASIDE = re.compile(r"(?<=\S)\s*\([^()]*\)$")
CLOSING = re.compile(r"[^\w%°$∞]+$|_+$")
# How an ending is read aloud in Korean. The first that matches counts; any other ends in a vowel.
READINGS = [
    (re.compile(f"(?:{ending})$"), syllable)
    for ending, syllable in (
        ("[⁰¹²³⁴⁵⁶⁷⁸⁹]", "곱"),
        # Round numbers end in 십, 백, 천, 만 or 억, like 영 in a consonant, until 조.
        (r"(?<![\d.,])[1-9]\d{0,2}(,000){4}|(?<![\d.,])[1-9],\d{3}(,000){4}", "조"),
        ("[178]", "일"),
        ("[036]", "삼"),
        # Units, as in length_mm and mass_g.
        ("[_ ]([mck]m)", "터"),
        ("[_ ]([mk]?g)", "램"),
        # A word is read as a word: total 토털, time 타임, tip 팁, but weight 웨이트 and year 이어.
        ("[a-z]le?", "얼"),
        ("[a-z](m|n|ng|ck)|[aeiou][mn]e|[^aeiou][aeiou]p|oup|put|fit", "임"),
        ("[aeiouy][a-z]*r", "어"),
        # Initials and symbols are spelled: SSR 에스에스알, N 엔.
        ("[lr]", "엘"),
        ("[mn]", "엠"),
    )
]


def fitting_form(text: str, first: str, second: str) -> str:
    """Singular or plural; or, for Korean particles, the one after a consonant or a vowel."""
    if not HANGUL.search(first + second):
        return first if text == "1" else second
    final = (ord(_last_syllable(text)) - ord("가")) % FINALS
    # 으로 is the one particle that treats ㄹ as a vowel.
    return first if final and not (final == RIEUL and first.startswith("으")) else second


def _last_syllable(text: str) -> str:
    """A syllable that ends as the text does when it is read aloud."""
    word = CLOSING.sub("", ASIDE.sub("", unicodedata.normalize("NFC", text)))
    word = word.lower().translate(str.maketrans("₀₁₂₃₄₅₆₇₈₉", "0123456789"))
    if HANGUL.match(word[-1:]):
        return word[-1]
    return next((syllable for ending, syllable in READINGS if ending.search(word)), "이")
