"""The line among its dots, with the positive shares of a derivative weighed against the rest."""

from numpy.typing import ArrayLike

from gdmath import LineFit, Trace
from gdvid.stage.element import Slot
from gdvid.stage.motion import Motion, at_once, in_turn
from gdvid.stage.panels.fit_plot import MOST_DOTS, FitPlot
from gdvid.stage.tags import Plated
from gdvid.stage.text import TOP_LEFT, Size, Style

from .level_lines import ROLES


class Balance(FitPlot):
    # The parameter whose derivative is being weighed.
    index: int | None = None

    def __init__(self, slot: Slot, trace: Trace[LineFit]) -> None:
        super().__init__(slot, trace)
        self.levers = trace.problem.design(self.sample.x)
        self.reading = Plated(self, "", (0, 0), Style())
        self.words_on_it.append(self.reading)

    def set_params(self, params: ArrayLike) -> None:
        super().set_params(params)
        if self.index is None:
            return
        shares = self.fit.residuals(self.params, self.sample) * self.levers[:, self.index]
        plus, minus = float(shares.clip(0).sum()), float(shares.clip(max=0).sum())
        key = f"least-squares.label.weighed_{self.fit.parameters[self.index]}"
        style = Style(ROLES[self.index], Size.BODY, True, TOP_LEFT, self.area.width - 50, 2)
        words = self.say(key, plus=plus, minus=minus)
        self.reading.set(words, self.area.padded(-24, -16).at(0, 0), style).show()

    def weigh(self, index: int | None) -> Motion:
        """A sample would not balance, so a large table is not weighed."""
        index = index if self.data.rows <= MOST_DOTS else None
        return in_turn(self.reading.vanish(0.15), at_once(lambda: setattr(self, "index", index)))
