"""A caption as it is said aloud. A voice drops signs and misreads symbols, so they become words."""

import re
from collections.abc import Callable
from functools import cache

from num2words import num2words  # type: ignore[import-untyped, unused-ignore]

from gdvid.numbers import MINUS
from gdvid.script import Script

TERMS = "speech.terms."
RAISED = "⁻⁰¹²³⁴⁵⁶⁷⁸⁹"
LOWERED = str.maketrans(RAISED + "₀₁₂₃₄₅₆₇₈₉", MINUS + "0123456789" * 2)
UNSIGNED = r"(?:[0-9]{1,3}(?:,[0-9]{3})+(?![0-9])|[0-9]+)(?:\.[0-9]+)?"
# A minus that follows a value subtracts; any other is a sign.
SIGN = rf"(?<![A-Za-z0-9)]){MINUS}"
NUMBER = re.compile(rf"(?P<number>(?:{SIGN})?{UNSIGNED})(?![0-9]*(?:st|nd|rd|th)\b)")
POWER = re.compile(rf"(?P<base>{UNSIGNED}|[^\s{RAISED}^])\^(?P<power>{MINUS}?{UNSIGNED})")
DATE = re.compile(r"\b([0-9]{4})-(0[1-9]|1[0-2])-([0-3][0-9])\b")
LONGEST_NUMBER = 15
# In English these are said in pairs, as years are. A count would have its comma.
PAIRED = range(1100, 2100)

Rewrite = tuple[str, str | Callable[[re.Match[str]], str]]

# Other ways of writing the same thing, brought to one.
REWRITES: tuple[Rewrite, ...] = (
    (r"(?<=[0-9])[eE]\+?(-?)0*([0-9]+)", r"×10^\1\2"),
    (f"[{RAISED}]+", lambda match: "^" + match[0].translate(LOWERED)),
    (r"[₀-₉]+", lambda match: " " + match[0].translate(LOWERED)),
    (r"\*\*", "^"),
    (r"(?<![\w)-])-(?=[\w.(∞ ])", MINUS),
    (r"\S*[*^+]\S*", lambda formula: formula[0].replace("-", MINUS)),
    (r"(?<![\w.])\.(?=[0-9])", "0."),
    ("’", "'"),
    # Piper would read [[these]] as phonemes.
    (r"[\[\]{}|\\]", " "),
)
TIDYING: tuple[Rewrite, ...] = (
    (r"_|(?<=[a-z])(?=[A-Z][a-z])|(?<=[a-z]{2})\.(?=[A-Za-z]{2})", " "),
    (r"\s+", " "),
    (r" (?=[.,:;?!)])|(?<=[(“-]) ", ""),
    # Piper runs on past a full stop unless a capital follows it.
    (r"(?<=[.?!] )(?<!\.\w\. )(?<!vs\. )[a-z]", lambda letter: letter[0].upper()),
)


def spoken(caption: str, lang: str) -> str:
    return _speller(lang).spell(caption)


class Speller:
    def __init__(self, lang: str) -> None:
        self.lang, self.script = lang, Script(lang)
        lines = self.script.lines
        self.terms = {key.removeprefix(TERMS): lines[key] for key in lines if key.startswith(TERMS)}
        # Signs belong to their numbers, so the minus that subtracts is read after those.
        self.minus = self.terms.pop(MINUS)
        self.term = re.compile("|".join(map(_whole, sorted(self.terms, key=len, reverse=True))))
        self.counters = tuple(lines["speech.counters"].split())
        words = lines["speech.counting_words"].split()
        self.counting_words = {str(count): word for count, word in enumerate(words, 1)}

    def spell(self, text: str) -> str:
        text = DATE.sub(self._date, text)
        for pattern, replacement in REWRITES:
            text = re.sub(pattern, replacement, text)
        text = POWER.sub(self._power, text)
        text = _in_words(self.term, lambda match: self.terms[match[0]], text)
        text = _in_words(NUMBER, self._number_in_place, text)
        text = text.replace(MINUS, f" {self.minus} ")
        for pattern, replacement in TIDYING:
            text = re.sub(pattern, replacement, text)
        return text.strip()

    def _date(self, match: re.Match[str]) -> str:
        month = self.script.lines["speech.months"].split()[int(match[2]) - 1]
        return self._say("date", year=match[1], month=month, day=str(int(match[3])))

    def _power(self, match: re.Match[str]) -> str:
        form = {"2": "squared", "3": "cubed"}.get(match["power"], "power")
        return self._say(form, **match.groupdict()) + _gap_after(match)

    def _number_in_place(self, match: re.Match[str]) -> str:
        counts = match.string[match.end() :].lstrip().startswith(self.counters)
        if counts and match[0] in self.counting_words:
            return self.counting_words[match[0]] + " "
        return self._number(match[0])

    def _number(self, written: str) -> str:
        if written.startswith(MINUS):
            return self._say("negative", number=self._number(written[1:]))
        whole, _, decimals = written.replace(",", "").partition(".")
        # Zeros that only show precision are for the eye.
        if decimals := decimals.rstrip("0"):
            return self._say("decimal", whole=self._number(whole), digits=self._digits(decimals))
        if len(whole) > LONGEST_NUMBER or (whole.startswith("0") and whole != "0"):
            return self._digits(whole)
        try:
            form = (
                "year"
                if self.lang == "en" and whole == written and int(whole) in PAIRED
                else "cardinal"
            )
            return str(num2words(int(whole), lang=self.lang, to=form)).replace(",", "")
        except NotImplementedError:
            # A voice can read the whole numbers of its own language.
            return whole

    def _digits(self, digits: str) -> str:
        return " ".join(map(self._number, digits))

    def _say(self, form: str, **values: str) -> str:
        return str(self.script.say(f"speech.{form}", **values))


_speller = cache(Speller)


def _whole(term: str) -> str:
    """A pattern for the term that does not match within a longer word or number."""
    before = "(?<![A-Za-z0-9])" if re.match("[A-Za-z0-9]", term) else ""
    after = "(?![A-Za-z])" if re.search("[A-Za-z]$", term) else ""
    return before + re.escape(term) + after


def _in_words(pattern: re.Pattern[str], words: Callable[[re.Match[str]], str], text: str) -> str:
    return pattern.sub(lambda match: f" {words(match)}{_gap_after(match)}", text)


def _gap_after(match: re.Match[str]) -> str:
    """A space, except before a Korean particle or a hyphen, which stay on their word."""
    return "" if re.match("[가-힣'”-]", match.string[match.end() :]) else " "
