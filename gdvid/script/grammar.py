"""The form of a word that fits the number or name before it."""

import re

HANGUL = re.compile("[가-힣]")
FINALS = 28
RIEUL = 8
# The final consonant of each digit and Latin letter as it is read aloud in Korean.
READ_WITH_RIEUL = "178lr"
READ_WITH_OTHER_FINAL = "036mn⁰¹²³⁴⁵⁶⁷⁸⁹"


def fitting_form(text: str, first: str, second: str) -> str:
    """Singular or plural; or, for Korean particles, the one after a consonant or a vowel."""
    if not HANGUL.search(first + second):
        return first if text == "1" else second
    final = _final_consonant(text)
    # 으로 is the one particle that treats ㄹ as a vowel.
    return first if final and not (final == RIEUL and first.startswith("으")) else second


def _final_consonant(text: str) -> int:
    """The index of the last syllable's final consonant: 0 for none, 1 for any but ㄹ if unsure."""
    word = re.sub(r"[\W_]+$", "", text)
    last = word[-1:].lower()
    if HANGUL.match(last):
        return (ord(last) - ord("가")) % FINALS
    if re.search("[a-z]{2}$", word):
        # An English word is read as a word, not spelled: weight 웨이트, length 렝스, rating 레이팅.
        return RIEUL if re.search("le?$", word) else int(bool(re.search("(m|n|ng|ck)$", word)))
    return RIEUL if last and last in READ_WITH_RIEUL else int(last in READ_WITH_OTHER_FINAL)
