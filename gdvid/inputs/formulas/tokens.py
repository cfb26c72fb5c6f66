"""A formula's text as numbers, names, functions and signs. Letters written together are parted."""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple, NoReturn

from gdmath.formula import FUNCTIONS
from gdvid.errors import InputError
from gdvid.inputs.formulas.spellings import GREEK, in_plain_spelling, right_side

SYNONYMS = {"arcsin": "asin", "arccos": "acos", "arctan": "atan", "absolute": "abs", "fabs": "abs"}
SYNONYMS |= {"maximum": "max", "minimum": "min", "power": "pow"}
# These are names too, unless a bracket follows.
CALLED_ONLY = {"max", "min", "pow", "square", "relu", "sigmoid", "frac"}
ANY_FUNCTION = re.compile(
    "({})".format("|".join(sorted({*FUNCTIONS, *SYNONYMS} - {"power"}, key=len, reverse=True)))
)
NUMBER = r"(?P<number>(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?)"
WORD = r"(?P<word>[A-Za-z]+|[α-ωΑ-Ω])(?P<subscript>_?[0-9]+|_[A-Za-z]+)?"
RAISED_TO_A_VARIABLE = re.compile(r"\s*\^\s*(?:\([^)]*|-?[\w.]*)[xywtθ]")


class Token(NamedTuple):
    kind: Literal["number", "name", "function", "sign"]
    text: str
    # Whether a space comes before it.
    spaced: bool = False


def two_ways(written: str, first: str, second: str) -> NoReturn:
    raise InputError(f"{written} could mean {first} or {second}; write the one that you mean")


def tokens_of(text: str, columns: Sequence[str] | None) -> list[Token]:
    text = right_side(in_plain_spelling(text), set(FUNCTIONS))
    known = sorted(filter(str.isidentifier, columns or ()), key=len, reverse=True)
    column = "|".join(name for name in known if name not in FUNCTIONS) or "(?!)"
    pattern = rf"(?P<column>{column})(?!\w)|{NUMBER}|{WORD}|[^\s\u200b]"
    matches, tokens = list(re.finditer(pattern, text)), []
    words = _Words(matches, is_model=columns is not None)
    for match in matches:
        if match["column"] or match["number"]:
            found = [Token("name" if match["column"] else "number", match[0])]
        elif match["word"]:
            found = words.read(match)
        elif match[0] in "+-*/^()|,√":
            found = [Token("sign", match[0])]
        else:
            raise InputError(
                f"{match[0]!r} is not arithmetic; use numbers, letters, + - * / ^ and brackets"
            )
        tokens += [found[0]._replace(spaced=text[: match.start()][-1:].isspace()), *found[1:]]
    return tokens


def _what_follows(match: re.Match[str]) -> str:
    return match.string[match.end() :].lstrip(" \u200b")[:1]


class _Words:
    """Reads each word in the light of the others, so that it means one thing throughout."""

    def __init__(self, matches: Sequence[re.Match[str]], *, is_model: bool) -> None:
        self.is_model = is_model
        words = [match for match in matches if match["word"]]
        self.typed = {match["word"] for match in words}
        self.plain = {m["word"] for m in words if not RAISED_TO_A_VARIABLE.match(m.string, m.end())}
        self.letters = {
            part
            for match in words
            for part in _beside_variables(match["word"])
            if len(part) == 1 and not match["subscript"]
        }

    def read(self, match: re.Match[str]) -> list[Token]:
        word, subscript, following = match["word"], match["subscript"] or "", _what_follows(match)
        if following == "(" and word.lower() in FUNCTIONS:
            word = word.lower()
        if SYNONYMS.get(word, word) in CALLED_ONLY and following == "(" and not subscript:
            return [Token("function", SYNONYMS.get(word, word))]
        *tokens, last = self._parts(word)
        index = subscript.lstrip("_")
        if last.kind == "function" and last.text == "log" and subscript:
            is_joined = match.string[match.end() :][:1].isalpha() and subscript == index
            if is_joined:
                two_ways(match[0] + following, f"log({index}{following})", f"log_{index}(…)")
            return [*tokens, Token("function", f"log_{index}")]
        if subscript.isdecimal() and (last.kind == "function" or last.text == "pi"):
            decimals = re.match(r"\.[0-9]", match.string[match.end() :])
            if decimals:
                raise InputError(f"put brackets after {last.text}, as in {last.text}(0.5x)")
            return [*tokens, last, Token("number", subscript)]
        if index.isalpha():
            index, *variables = _beside_variables(index)
            names = f"{last.text}_{index}", *variables
            return [*tokens, *(Token("name", name) for name in names)]
        return [*tokens, last._replace(text=last.text + index)]

    def _parts(self, word: str) -> list[Token]:
        if word in ("asin", "acos") and self.is_model:
            two_ways(word, f"a*{word[1:]}", f"arc{word[1:]}")
        parts = [part for part in ANY_FUNCTION.split(word) if part]
        between = [part for part in parts if not ANY_FUNCTION.fullmatch(part)]
        if between == parts or not all(map(_is_short, between)) or word in ("maximum", "minimum"):
            return self._names(word)
        if len(parts) > 1 and len(parts[-1]) == 1 and parts[-1] not in "xyw":
            two_ways(word, f"{''.join(parts[:-1])}({parts[-1]})", f"a name such as {word[0]}_1")
        return [
            token
            for part in parts
            for token in (
                self._names(part)
                if part in between
                else [Token("function", SYNONYMS.get(part, part))]
            )
        ]

    def _names(self, word: str) -> list[Token]:
        # One letter, however it is spelled.
        word = next((name for name in self.typed if GREEK.get(name) == word), word)
        is_raised = word not in self.plain
        parts = ["pi"] if word == "π" else _beside_variables(word)
        if is_raised and re.fullmatch("[A-Za-z]?[xyw]?e", word):
            parts = list(word)
        elif re.fullmatch("[a-z]{2}|[A-Z]b", parts[0]) and parts[0] not in (*GREEK, "pi"):
            parts[:1] = self._pair(parts[0], is_raised or len(parts) > 1)
        return [Token("name", part) for part in parts]

    def _pair(self, pair: str, is_product: bool) -> list[str]:
        """Two small letters are a product in ab^x and in a^2 + ab + b^2, and a name in x - xc."""
        alone = [letter in self.letters for letter in pair]
        if is_product or all(alone):
            return list(pair)
        if any(alone) and pair[0] not in "xyw":
            two_ways(pair, "*".join(pair), f"a name such as {'_'.join(pair)}")
        return [pair]


def _beside_variables(word: str) -> list[str]:
    """Products such as mx, Ax and 2xy; but Km, rate and Vmax are names."""
    if word in GREEK or word == "max":
        return [word]
    if re.fullmatch("[A-Za-z][xyw]{1,2}|[a-z]X|xyz", word):
        return list(word)
    if match := re.fullmatch(f"({'|'.join(GREEK)}|pi|.*[^aeiou])x", word):
        return [*_beside_variables(match[1]), "x"]
    return [word]


def _is_short(word: str) -> bool:
    return all(len(part) == 1 or part in (*GREEK, "pi") for part in _beside_variables(word))
