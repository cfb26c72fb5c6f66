"""Chooses a beat's line by the conditions in claims.toml."""

import tomllib
from collections.abc import Sequence
from functools import cache

from gdmath import Trace
from gdvid.numbers import exactly
from gdvid.script import CLAIMS
from gdvid.script.facts import RunFacts, stable_limit


@cache
def choices() -> dict[str, dict[str, str]]:
    """For each beat that has a choice, the keys of its lines and their conditions, in order."""
    return {
        f"{section}.{beat}": {f"{section}.{name}": condition for name, condition in lines.items()}
        for section, beats in tomllib.loads(CLAIMS.read_text(encoding="utf-8")).items()
        for beat, lines in beats.items()
    }


def earned(beat: str, *subjects: object) -> str | None:
    """The key of the beat's first true line. Each fact is asked of the first subject to know it."""
    lines = choices().get(beat, {beat: ""})
    for key, condition in lines.items():
        if all(_holds(fact, subjects) for fact in filter(None, condition.split(", "))):
            return key
    return None


def _holds(fact: str, subjects: Sequence[object]) -> bool:
    if fact.startswith("not "):
        return not _holds(fact.removeprefix("not "), subjects)
    name, _, word = fact.partition(" = ")
    # Not hasattr, which would take a fault inside a property for its absence.
    knowing = [each for each in subjects if name in dir(each)]
    value = getattr(knowing[0] if knowing else subjects[0], name)
    return str(value) == word if word else bool(value)


def verdict(run: Trace) -> tuple[str, dict[str, object]]:
    """The key of the line that says what came of a run, and the values that it needs."""
    key = earned("outcome.verdict", RunFacts(run))
    assert key is not None
    values = {
        "steps": len(run.steps),
        "min_step": exactly(run.limits.min_step),
        "rate": exactly(run.learning_rate) if run.has_learning_rate else "?",
        "limit": stable_limit(run),
    }
    return key, values
