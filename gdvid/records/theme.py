"""Colours by role. A quantity keeps its role's colour in plots, formulas, sums and captions."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

Rgb = tuple[float, float, float]


@dataclass(frozen=True)
class Theme:
    colours: Mapping[str, str]
    font: Path | None = None

    def rgb(self, role: str) -> Rgb:
        red, green, blue = bytes.fromhex(self.colours[role].removeprefix("#"))
        return red / 255, green / 255, blue / 255


def blend(first: Rgb, second: Rgb, share: float) -> Rgb:
    red, green, blue = (a + (b - a) * share for a, b in zip(first, second, strict=True))
    return red, green, blue


LIGHT = Theme(
    {
        "paper": "#FFFFFF",
        "card": "#F4F6F9",
        "grid": "#E6E8EC",
        "ink": "#1B2430",
        "muted": "#566074",
        "data": "#0069A5",
        "model": "#007350",
        "loss": "#BE3027",
        "gradient": "#8F5700",
        "rate": "#7146C0",
        "step": "#B42E7C",
        "valley": "#FFF6E8",
        "ridge": "#EE9C7E",
        "run1": "#333C4A",
        "run2": "#1554D6",
        "run3": "#00747C",
        "run4": "#5F6B00",
        "run5": "#7A2A9E",
        "run6": "#13761B",
    }
)

DARK = Theme(
    {
        "paper": "#11161D",
        "card": "#1C2430",
        "grid": "#29323F",
        "ink": "#EEF2F7",
        "muted": "#9CA8B8",
        "data": "#56B4E9",
        "model": "#3DD6A0",
        "loss": "#FF7B6E",
        "gradient": "#F2B544",
        "rate": "#B79CFF",
        "step": "#F884C4",
        "valley": "#221C22",
        "ridge": "#8A4034",
        "run1": "#D5DCE6",
        "run2": "#7FA8FF",
        "run3": "#3FD3DC",
        "run4": "#CBD94A",
        "run5": "#DB9BFA",
        "run6": "#74E06E",
    }
)

THEMES = {"light": LIGHT, "dark": DARK}


def band_colour(theme: Theme, share: float) -> Rgb:
    """On a map, which is paler than the ground so that arrows stand out on it."""
    return blend(theme.rgb("valley"), theme.rgb("ridge"), 0.6 * share**1.2)
