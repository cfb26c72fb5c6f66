"""The built-in logistic example, to set beside a line."""

from gdvid.stage.motion import Motion, in_turn
from gdvid.stage.panels.fit_plot import FitPlot
from gdvid.stage.stepping import whole_run


class ExampleSquiggle(FitPlot):
    def show_all(self) -> Motion:
        return in_turn(self.show_data(), self.show_line())

    def settle(self, seconds: float = 3) -> Motion:
        return whole_run(self.trace, self.follow, seconds=seconds)
