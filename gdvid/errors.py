"""The two ways in which gdvid says no. Each message is one line that says what to do next."""

import difflib
from collections.abc import Iterable


class InputError(ValueError):
    """Bad usage or bad input: the user can mend it. The command exits with 2."""


class RenderError(RuntimeError):
    """Good input, but the work failed (a full disk, a killed worker). The command exits with 1."""


def did_you_mean(word: str, choices: Iterable[str], otherwise: str = "") -> str:
    choices = list(choices)
    if close := difflib.get_close_matches(word.lower(), choices, n=1):
        return f"Did you mean {close[0]!r}?"
    return otherwise or f"Choose from {', '.join(choices)}."
