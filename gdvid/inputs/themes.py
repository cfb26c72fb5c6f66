"""A built-in theme by name, or the lecturer's own from a TOML file."""

import re
from pathlib import Path
from typing import Any

from gdvid.errors import InputError, did_you_mean
from gdvid.inputs.toml_files import read_toml
from gdvid.records.theme import THEMES, Theme

KEYS = ("format", "base", "font", "colours")
HEX_COLOUR = re.compile("#([0-9A-Fa-f]{3}){1,2}")


class MistakeError(Exception):
    """What is wrong in a theme file, as the rest of a sentence that begins with its name."""


def read_theme(name: str) -> Theme:
    if name in THEMES:
        return THEMES[name]
    path = Path(name)
    if re.fullmatch(r"[\w -]{1,64}", name) and not path.is_file():
        raise InputError(
            f"There is no theme {name!r}. {did_you_mean(name, THEMES)} A TOML file will also do."
        )
    try:
        return _theme(read_toml(path, "theme"), path.parent)
    except MistakeError as mistake:
        raise InputError(f"The theme file {name!r} {mistake}") from None


def _theme(settings: dict[str, Any], folder: Path) -> Theme:
    for key in settings:
        if key in THEMES["light"].colours:
            raise MistakeError(f"has {key!r} at the top. Move it under [colours].")
        if key not in KEYS:
            raise MistakeError(f"has an unknown key, {key!r}. {did_you_mean(key, KEYS)}")
    base = str(settings.get("base", "light"))
    if base not in THEMES:
        raise MistakeError(f"has base = {base!r}. {did_you_mean(base, THEMES)}")
    colours = settings.get("colours", {})
    if not isinstance(colours, dict):
        raise MistakeError(f"has colours = {colours!r}. Write [colours], then a line a role.")
    own = {role: _colour(role, value) for role, value in colours.items()}
    font = _font(settings["font"], folder) if "font" in settings else None
    return Theme({**THEMES[base].colours, **own}, font)


def _colour(role: str, value: object) -> str:
    roles = THEMES["light"].colours
    if role in KEYS:
        raise MistakeError(f"has {role!r} under [colours]. Move it above that line.")
    if role not in roles:
        raise MistakeError(f"has an unknown role, 'colours.{role}'. {did_you_mean(role, roles)}")
    if not (isinstance(value, str) and HEX_COLOUR.fullmatch(value)):
        raise MistakeError(f'has colours.{role} = {value!r}. Write a colour as "{roles[role]}".')
    digits = value[1:].upper()
    return "#" + (digits if len(digits) == 6 else "".join(2 * digit for digit in digits))


def _font(value: object, folder: Path) -> Path:
    # The workers may run in another directory.
    path = (folder / str(value)).absolute()
    if not (isinstance(value, str) and path.is_file()):
        raise MistakeError(
            f"has font = {value!r}, and there is no file {str(path)!r}. "
            "Give a .ttf or .otf file, relative to the theme file."
        )
    if not _is_font(path):
        raise MistakeError(f"has font = {value!r}, which is not a font. Give a .ttf or .otf file.")
    return path


def _is_font(path: Path) -> bool:
    """Asks HarfBuzz, which will draw with it, and would pass over a bad one without a word."""
    import uharfbuzz as hb

    try:
        return len(hb.Face(hb.Blob.from_file_path(path)).unicodes) > 0
    except hb.HarfBuzzError:
        return False
