"""SRT and WebVTT, timed by the timeline: at most two lines of 42 characters at a time."""

import html
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from pathlib import Path

from gdvid.records.timeline import Timeline

LINE_LENGTH = 42
WORD_JOINER = "\u2060"
# What an SRT player would read as a tag, an entity, an escape or a time line.
SRT_MARKUP = re.compile(r"(?<=[<&\\])(?=\S)|(?<=--)(?=>)")
SRT_BRACES = str.maketrans("{}", "｛｝")
# The price of a break after a word that ends so: the first that matches.
BREAK_PRICES = (
    (re.compile(r"[.?!][”’)]?$"), 0),
    (re.compile(r"[:;]$"), 1),
    (re.compile(r",[”’)]?$"), 2),
    (re.compile(r"^([A-Za-z]{1,3}|\W)$|\d$"), 9),
    (re.compile(""), 6),
)
SUBTITLE_PRICE = 5
# A break between subtitles interrupts the reader more than one between lines.
SUBTITLE_BREAK_WEIGHT = 3

Lines = tuple[str, ...]


@dataclass(frozen=True)
class Subtitle:
    start: float
    end: float
    lines: Lines


def write_beside(timeline: Timeline, video_path: Path) -> None:
    video_path.with_suffix(".srt").write_text(srt(timeline), encoding="utf-8")
    video_path.with_suffix(".vtt").write_text(vtt(timeline), encoding="utf-8")


def srt(timeline: Timeline) -> str:
    return "".join(
        "\n".join([str(number), _times(each, ","), *map(_inert, each.lines), "\n"])
        for number, each in enumerate(subtitles(timeline), 1)
    )


def vtt(timeline: Timeline) -> str:
    return "WEBVTT\n\n" + "".join(
        "\n".join([_times(each, "."), html.escape("\n".join(each.lines), quote=False), "\n"])
        for each in subtitles(timeline)
    )


def subtitles(timeline: Timeline) -> Iterator[Subtitle]:
    """A clause stays until the next. The parts of a long one share its time by their length."""
    for cue in timeline.cues:
        passages = cue.passages
        ends = [*(passage.start for passage in passages[1:]), cue.end]
        for (text, start, speech), end in zip(passages, ends, strict=False):
            parts = split(text)
            reached = [0, *accumulate(len(" ".join(lines)) for lines in parts)]
            starts = [start + (speech or end - start) * at / reached[-1] for at in reached[:-1]]
            for lines, times in zip(parts, pairwise([*starts, end]), strict=True):
                yield Subtitle(*times, lines)


def split(caption: str) -> list[Lines]:
    """The caption as few, even subtitles that break at punctuation where they can."""
    words = [piece for word in caption.split() for piece in _pieces(word)]
    # best[n] is the cheapest way to show the first n words.
    best: list[tuple[float, list[Lines]]] = [(0, [])]
    for end in range(1, len(words) + 1):
        closing = SUBTITLE_PRICE + SUBTITLE_BREAK_WEIGHT * _break_price(words[end - 1])
        best.append(
            min(
                (best[start][0] + price + closing, [*best[start][1], lines])
                for start in range(max(end - LINE_LENGTH, 0), end)
                for price, lines in _settings(words[start:end])
            )
        )
    return best[-1][1]


def _settings(words: Sequence[str]) -> Iterator[tuple[float, Lines]]:
    """Each way to set the words as one subtitle, with its price."""
    whole = " ".join(words)
    # A scrap would flash by.
    emptiness = 12 * (1 - len(whole) / (2 * LINE_LENGTH)) ** 4
    if _fits(whole):
        yield emptiness, (whole,)
    elif len(whole) <= 2 * LINE_LENGTH + 1:
        for cut in range(1, len(words)):
            upper, lower = " ".join(words[:cut]), " ".join(words[cut:])
            if _fits(upper) and _fits(lower):
                unevenness = 6 * abs(len(upper) - len(lower)) / LINE_LENGTH
                yield emptiness + unevenness + _break_price(words[cut - 1]), (upper, lower)


def _break_price(word: str) -> int:
    return next(price for ending, price in BREAK_PRICES if ending.search(word))


def _pieces(word: str) -> Iterator[str]:
    """The word, cut only if it is longer than a line."""
    while word:
        cut = next(n for n in range(LINE_LENGTH, 0, -1) if _fits(word[:n]))
        yield word[:cut]
        word = word[cut:]


def _fits(line: str) -> bool:
    return len(_inert(line)) <= LINE_LENGTH


def _inert(line: str) -> str:
    """SRT has no escapes: an invisible joiner breaks up markup, and braces become look-alikes."""
    return SRT_MARKUP.sub(WORD_JOINER, line).translate(SRT_BRACES)


def _times(subtitle: Subtitle, point: str) -> str:
    def clock(seconds: float) -> str:
        whole, milliseconds = divmod(round(seconds * 1000), 1000)
        return f"{whole // 3600:02}:{whole // 60 % 60:02}:{whole % 60:02}{point}{milliseconds:03}"

    return f"{clock(subtitle.start)} --> {clock(subtitle.end)}"
