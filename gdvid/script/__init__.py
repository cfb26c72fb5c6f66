"""All wording. Each language is one TOML file in this folder.

In a line, `{name}` is filled with a value, `[words|role]` takes that role's colour, and
`{name:one/other}` picks the form that fits the value: singular or plural after a count, or the
Korean particle for a final consonant or vowel. Values are filled in last, so they stay text.
"""

import re
import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from gdvid.errors import InputError, did_you_mean
from gdvid.numbers import as_text
from gdvid.script.grammar import fitting_form

FOLDER = Path(__file__).parent
CLAIMS = FOLDER / "claims.toml"
COLOURED = re.compile(r"\[([^\[\]|]+)\|(\w+)\]")
PLACEHOLDER = re.compile(r"\{(\w+)(?::([^{}/]*)/([^{}/]*))?\}")
# A space after a sentence's end, outside any colour or placeholder, and not after "e.g." or "No.".
SENTENCE_GAP = re.compile(r"(?<=[.?!])(?<!\.\w\.)\s+(?![a-z])(?![^\[]*\])(?![^{]*\})")


@dataclass(frozen=True)
class Words:
    """A filled line, as (text, role) spans. A span with no role takes the colour around it."""

    spans: tuple[tuple[str, str | None], ...]

    def __str__(self) -> str:
        return "".join(text for text, _ in self.spans)


class Script:
    def __init__(self, lang: str = "en", wording: Mapping[str, str] | None = None) -> None:
        self.wording = wording or {}
        self.lines = {**lines_of(lang), **self.wording}

    def __contains__(self, key: str) -> bool:
        return key in self.lines

    def say(self, key: str, /, **values: object) -> Words:
        return fill(self.lines[key], values)


def languages() -> list[str]:
    return sorted(path.stem for path in FOLDER.glob("*.toml") if path != CLAIMS)


@cache
def lines_of(lang: str) -> dict[str, str]:
    return dict(flattened(tomllib.loads((FOLDER / f"{lang}.toml").read_text(encoding="utf-8"))))


def flattened(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for name, entry in table.items():
        if isinstance(entry, dict):
            yield from flattened(entry, f"{prefix}{name}.")
        else:
            yield prefix + name, entry


def clauses_of(line: str) -> list[str]:
    """A line's sentences. It is split before it is filled, so a full stop in a name is no end."""
    return [clause for clause in SENTENCE_GAP.split(line) if clause.strip()]


def fill(line: str, values: Mapping[str, object]) -> Words:
    def filled(match: re.Match[str]) -> str:
        if match[1] not in values:
            hint = did_you_mean(match[1], sorted(values))
            raise InputError(f"The line {line!r} has no value for {{{match[1]}}}. {hint}")
        text = as_text(values[match[1]])
        return text if match[2] is None else fitting_form(text, match[2], match[3])

    plain_and_coloured = COLOURED.split(line)
    texts = [text for index, text in enumerate(plain_and_coloured) if index % 3 != 2]
    roles = [role for name in plain_and_coloured[2::3] for role in (None, name)] + [None]
    spans = zip((PLACEHOLDER.sub(filled, text) for text in texts), roles, strict=True)
    return Words(tuple(span for span in spans if span[0]))
