"""The options, declared once for the command, course files and Python."""

import math
import os
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any

import click

from gdvid.errors import InputError, did_you_mean

LOSSES = ["ssr", "mse", "half-mse", "mae", "huber"]
OPTIMIZERS = ["plain", "momentum", "nesterov", "adagrad", "rmsprop", "adam"]
SYNONYMS = {"learning-rate": "lr", "rate": "lr", "language": "lang", "o": "output", "q": "quality"}


class Real(click.ParamType):  # type: ignore[type-arg]
    """A finite number within limits, or one word in its place."""

    name = "number"

    def __init__(self, wanted: str, low: float, high: float, word: str | None = None) -> None:
        self.wanted, self.low, self.high, self.word = wanted, low, high, word

    def convert(self, value: Any, param: Any, ctx: Any) -> float | str:
        if self.word and value == self.word:
            return self.word
        try:
            number = float(str(value).replace("−", "-"))
        except ValueError:
            number = math.nan
        if not self.low <= number <= self.high:
            self.fail(f"{str(value)!r} will not do: give {self.wanted}.", param, ctx)
        return number


ANY_NUMBER = Real("a number, such as 0.5", -1e60, 1e60)


class Start(click.ParamType):  # type: ignore[type-arg]
    name = "start"

    def convert(self, value: Any, param: Any, ctx: Any) -> tuple[float, ...] | str:
        if isinstance(value, str) and value == "random":
            return value
        values = value.split(",") if isinstance(value, str) else value
        values = values if isinstance(values, Iterable) else [values]
        return tuple(float(ANY_NUMBER.convert(each, param, ctx)) for each in values)


class Span(Start):
    name = "range"

    def convert(self, value: Any, param: Any, ctx: Any) -> tuple[float, ...]:
        ends = super().convert(value, param, ctx)
        if isinstance(ends, str) or len(ends) not in (2, 4):
            self.fail("give two numbers, such as -2,2, or four for two variables.", param, ctx)
        for low, high in zip(ends[::2], ends[1::2], strict=True):
            if high - low <= 1e-9 * max(abs(low), abs(high), 1e-30):
                self.fail(f"{low:g} to {high:g} is no range: give the lower end first.", param, ctx)
        return ends


class Count(click.IntRange):
    name = "whole number"


class HeaderRow(click.ParamType):  # type: ignore[type-arg]
    name = "row"

    def convert(self, value: Any, param: Any, ctx: Any) -> int:
        if not re.fullmatch("none|[0-9]{1,9}", str(value)):
            self.fail(
                f"{str(value)!r} will not do: give a line number from 1, or none.", param, ctx
            )
        return 0 if value == "none" else int(value)


def option(group: str, kind: Any, metavar: str, help: str, **click_settings: Any) -> Any:
    settings = {"type": kind, "metavar": metavar, "help": help, **click_settings}
    return field(default=None, metadata={"group": group, "click": settings})


def choice(group: str, choices: Iterable[str], help: str) -> Any:
    return option(group, click.Choice(list(choices)), "|".join(choices), help)


def flag(group: str, help: str) -> Any:
    return option(group, click.BOOL, "", help, is_flag=True, default=None)


FILE = click.Path(path_type=Path, readable=False)
FILE_OR_STDIN = click.Path(allow_dash=True, readable=False)
RATE = Real("a number above 0, such as 0.1, or auto", 1e-300, 1e60, "auto")
MEMORY = Real("a number from 0 to below 1, such as 0.9", 0, math.nextafter(1, 0))
NOT_NEGATIVE = Real("0 or a number above it", 0, 1e60)


@dataclass(frozen=True)
class Options:
    """None means that the user left the choice to gdvid."""

    data: Any = option(
        "Data",
        FILE_OR_STDIN,
        "FILE",
        "Your table: CSV, text, a workbook, JSON, Parquet, ARFF, or -.",
    )
    x: tuple[str, ...] | None = option(
        "Data", click.STRING, "COL", "Column by name or position; repeat for more.", multiple=True
    )
    y: str | None = option("Data", click.STRING, "COL", "The column to predict.")
    sheet: str | None = option("Data", click.STRING, "NAME", "A workbook's sheet.")
    header: int | None = option(
        "Data", HeaderRow(), "ROW|none", "The line that holds the column names."
    )
    missing: tuple[str, ...] | None = option(
        "Data",
        click.STRING,
        "CODE|none",
        "A number or word that marks a gap, such as -999; repeatable.",
        multiple=True,
    )
    encoding: str | None = option("Data", click.STRING, "NAME", "A text file's, such as cp1251.")
    decimal: str | None = choice("Data", ["point", "comma"], "What 1.234 and 1,234 mean.")
    keep_totals: bool | None = flag("Data", "Fit rows that sum up other rows too.")
    no_dates: bool | None = flag("Data", "Read 202401 and 2024.01 as plain numbers.")
    standardize: str | None = choice("Data", ["auto", "on", "off"], "Rescale before descending.")

    lr: float | str | None = option("Descent", RATE, "N|auto", "Learning rate.")
    start: tuple[float, ...] | str | None = option(
        "Descent", Start(), "A,B|random", "First values, in your units, intercept first."
    )
    slope: float | None = option(
        "Descent", ANY_NUMBER, "N", "Slope to hold in one-parameter scenes."
    )
    loss: str | None = choice("Descent", LOSSES, "What to minimize.")
    min_step: float | None = option("Descent", NOT_NEGATIVE, "N", "Stop at a step this small.")
    max_steps: int | None = option("Descent", Count(1), "N", "Stop after this many steps.")
    batch_size: int | None = option("Descent", Count(1), "N", "Rows in a mini-batch.")
    decay: float | None = option("Descent", NOT_NEGATIVE, "N", "Step k uses lr / (1 + N k).")
    optimizer: str | None = choice("Descent", OPTIMIZERS, "How a gradient becomes a step.")
    momentum: float | None = option(
        "Descent", MEMORY, "B", "β of momentum and Nesterov; Adam's β₁."
    )
    beta2: float | None = option("Descent", MEMORY, "B", "RMSProp's and Adam's β₂.")
    model: str | None = option("Descent", click.STRING, "TEXT", 'poly:3, or "a*(1-exp(-b*x))".')
    function: str | None = option("Descent", click.STRING, "TEXT", 'Such as "w^4 - 3w^2 + w".')
    range: tuple[float, ...] | None = option(
        "Descent", Span(), "A,B[,C,D]", "The part of a function to show."
    )
    seed: int | None = option("Descent", Count(0), "N", "For random starts, batches and examples.")
    trace: Path | None = option("Descent", FILE, "FILE", "A recorded run, for replay.")

    theme: str | None = option("Look", click.STRING, "light|dark|FILE", "Colours and font.")
    lang: str | None = option("Look", click.STRING, "en|ko", "Language.")
    aspect: str | None = choice("Look", ["16:9", "9:16"], "9:16 is laid out for phones.")
    pace: float | None = option(
        "Look", Real("a number from 0.25 to 4", 0.25, 4), "N", "Above 1 is brisker, below slower."
    )
    narrate: bool | None = flag("Look", "Speak every beat.")
    voice: str | None = option(
        "Look", click.STRING, "NAME|FILE|FOLDER", "A Piper voice, or your own recordings."
    )
    captions: bool | None = flag("Look", "With a voice, print the sentences as well.")
    no_captions: bool | None = flag("Look", "Keep captions out of the picture.")

    output: tuple[str, ...] | None = option(
        "Output", click.STRING, "PATH", "The extension picks the format; repeatable.", multiple=True
    )
    quality: str | None = choice("Output", "lmhpk", "480p15, 720p30, 1080p60 (default), 1440p, 4K.")
    jobs: int | None = option("Output", Count(1, 64), "N", "Processes (default: one a core, to 8).")
    no_cache: bool | None = flag("Output", "Draw everything afresh, and store nothing.")

    @classmethod
    def parse(cls, given: Mapping[str, Any], also_known: Iterable[str] = ()) -> "Options":
        """Check and convert values. Names may be spelled with - or _."""
        declared = {each.name: each.metadata["click"] for each in fields(cls)}
        values = {}
        for spelled, value in given.items():
            name = spelled.replace("-", "_")
            if name not in declared:
                hint = did_you_mean(
                    SYNONYMS.get(name.replace("_", "-"), spelled),
                    [*(n.replace("_", "-") for n in declared), *also_known],
                )
                raise InputError(f"There is no option {spelled!r}. {hint}")
            if name == "data" and not isinstance(value, str | os.PathLike):
                values[name] = value
            elif value is not None:
                values[name] = _converted(name, value, declared[name])
        return cls(**values)

    def given(self, *groups: str) -> list[str]:
        """The names of the options that the user set, in those groups."""
        chosen = [each.name for each in fields(self) if each.metadata["group"] in groups]
        return [name for name in chosen if getattr(self, name) is not None]


def _converted(name: str, value: Any, declared: Mapping[str, Any]) -> Any:
    def convert(each: Any) -> Any:
        # As text, so that a count of 2.5 is refused and not cut to 2.
        is_text = not isinstance(declared["type"], Start)
        return declared["type"].convert(str(each) if is_text else each, None, None)

    try:
        if declared.get("multiple"):
            values = value if isinstance(value, list | tuple) else [value]
            return tuple(map(convert, values)) or None
        return convert(value)
    except click.BadParameter as error:
        raise InputError(f"{dashed(name)}: {error.message}") from None


def dashed(name: str) -> str:
    return "--" + name.replace("_", "-")
