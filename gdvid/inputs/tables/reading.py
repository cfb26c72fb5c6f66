"""What the user can say to settle a doubt that a file leaves."""

from dataclasses import dataclass
from typing import Literal

DecimalMark = Literal[".", ","]

NO_HEADER = 0


@dataclass(frozen=True)
class Reading:
    sheet: str | int | None = None
    header: int | None = None  # the line that holds the names, or NO_HEADER
    encoding: str | None = None
    missing: tuple[str, ...] = ()  # numbers and words that stand for a gap
    decimal: DecimalMark | None = None
    keep_totals: bool = False
    no_dates: bool = False  # 202401 and 2024.01 are plain numbers

    @property
    def codes(self) -> tuple[str, ...]:
        return tuple(code.strip().lower() for code in self.missing if code.lower() != "none")

    @property
    def keeps_every_number(self) -> bool:
        return len(self.codes) < len(self.missing)
