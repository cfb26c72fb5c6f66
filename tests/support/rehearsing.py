"""Shared by the scene tests: odd tables, and what must hold of any storyboard."""

import re
from decimal import Decimal
from fractions import Fraction
from functools import cache

import numpy as np

from gdvid.planning.planner import plan_scenes
from gdvid.rendering.rehearsal import rehearse
from gdvid.settings.catalogue import SCENES
from gdvid.settings.options import Options
from gdvid.settings.video_request import VideoRequest

SUPERSCRIPTS = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹−", "-0123456789-")
LONG_NAME = 'Mean annual price_$ <b> #read("x") // 50% of every house sold in the county'


def spec_of(scene, **options):
    return plan_scenes(VideoRequest((scene,), Options.parse(options)))[0].spec


@cache
def _plain_board(scene, aspect, lang):
    return rehearse(spec_of(scene, aspect=aspect, lang=lang), check=True)


def board_of(scene, **options):
    """A checked storyboard, in which no layout fault and no false sum was found."""
    if scene in SCENES and options.keys() <= {"aspect", "lang"}:
        board = _plain_board(scene, options.get("aspect", "16:9"), options.get("lang", "en"))
    else:
        board = rehearse(spec_of(scene, **options), check=True)
    assert [str(fault) for fault in board.faults] == []
    for beat in board.beats:
        assert [shown for shown in beat.sums if not holds(shown)] == []
        # If a sum's numbers are still on screen, so are its operators.
        for shown in beat.sums[-1:]:
            parts = shown.split()
            assert not set(parts[::2]) <= set(beat.texts) or set(parts) <= set(beat.texts), shown
        for text in (beat.caption, *beat.texts):
            assert not re.search(r"\bnan\b|\binf\b|[{}]|−0(\.0+)?(?![.\d])", text), text
    return board


def read_number(text):
    squared = text.endswith("²") and "×10" not in text.split(")")[-1]
    text = (text[:-1] if squared else text).strip("()").replace(",", "").replace("×10", "e")
    value = Decimal(text.translate(SUPERSCRIPTS).replace("M", "e6"))
    return value * value if squared else value


def holds(shown):
    """Whether the left side, worked exactly from the digits shown, rounds to the right side."""
    left, relation, right = re.split(" ([=≈]) ", shown)
    total = Fraction(0)
    for sign, product in re.findall(r"([+−]) (.+?)(?= [+−] |$)", "+ " + left):
        value = Fraction(1 if sign == "+" else -1)
        for operator, factor in re.findall(r"([×÷]) (\S+)", "× " + product):
            value *= Fraction(read_number(factor)) ** (1 if operator == "×" else -1)
        total += value
    result = read_number(right)
    if relation == "≈":
        # In 52,900,000 the zeros after the third digit only hold the place.
        result = Decimal(f"{result:.{max(len(result.normalize().as_tuple().digits), 3) - 1}e}")
    if result == 0:
        return total == 0
    return abs(total - Fraction(result)) <= Fraction(10) ** result.as_tuple().exponent / 2


def line_table(x, slope, intercept, noise, names=("x", "y")):
    x = np.asarray(x, float)
    y = intercept + slope * x + noise * np.random.default_rng(1).normal(size=len(x))
    return dict(zip(names, (x, y), strict=True))


ODD_TABLES = {
    "prices": line_table(np.linspace(800, 4500, 47), 135, 71_000, 6e4, (LONG_NAME, "Price ($)")),
    "years": line_table(np.arange(1990, 2021), -0.31, 640, 1.5, ("Year", LONG_NAME)),
    "tiny": line_table(np.linspace(1e-5, 9e-5, 20), 3e-5, 1e-9, 3e-10),
    "huge": line_table(np.linspace(-40, -3, 500), 2e10, 1e12, 1e11),
    "unix times": line_table(1.7e9 + 60 * np.arange(200), 1e-3, -1.7e6, 2),
    "perfect": line_table([1, 2, 3, 4, 5], 2, 1, 0),
    "two rows": {"x": [1, 3], "y": [-2, 5]},
    "repeated x": line_table([1] * 8 + [2] * 8, 3, 10, 1, ("키", "몸무게")),
    "outlier": {"x": list(range(12)), "y": [*range(11), 1e6]},
    "flat": {"x": [1, 2, 3, 4], "y": [7, 7, 7, 7]},
    "dates": {
        "Day": np.arange("2019-03-01", "2021-09-01", 20, dtype="datetime64[D]"),
        "Visitors": 300 + np.arange(46) * 4 + np.arange(46) % 7 * 9,
    },
}


def random_table(seed):
    """2 to 100,000 rows, on scales from 1e-9 to 1e12, up to a million scales from zero."""
    random = np.random.default_rng(seed)
    rows = int(np.exp(random.uniform(np.log(2), np.log(100_001))))
    x = random.normal(size=rows)
    y = random.normal() * x + 10 ** random.uniform(-2, 0.5) * random.normal(size=rows)

    def rescaled(column):
        offset = random.choice([0, 1, -1]) * 10 ** random.uniform(0, 6)
        return (column + offset) * 10 ** random.uniform(-9, 12)

    return {"x": rescaled(x), "y": rescaled(y)}
