"""A built-in theme by name."""

from gdvid.errors import InputError
from gdvid.options import did_you_mean
from gdvid.theme import THEMES, Theme


def read_theme(name: str) -> Theme:
    if name not in THEMES:
        raise InputError(f"There is no theme {name!r}. {did_you_mean(name, THEMES)}")
    return THEMES[name]
