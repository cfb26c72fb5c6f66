from gdvid.stage.layouts import PAIR_OVER_CARD
from gdvid.stage.lesson import Lesson
from gdvid.stage.panels.contour_map import ContourMap, Track
from gdvid.stage.panels.fit_plot import FitPlot
from gdvid.stage.panels.read_outs import LineReadOut


class TwoViews(Lesson):
    heading = "One run, seen two ways"
    runs_like = "surface"

    def construct(self):
        left, right, strip = self.slots(PAIR_OVER_CARD)
        fit, contours = FitPlot(left, self.trace), ContourMap(right, self.trace)
        track, numbers = Track(contours, self.trace), LineReadOut(strip, self.trace)

        with self.beat("We fit a [line|model] to {rows} points."):
            self.play(fit.show_all(), numbers.appear())

        with self.beat("The same line is one spot on a map of the [{loss}|loss]."):
            self.play(contours.appear(), track.ball.pop())

        with self.beat("At a [learning rate|rate] of {rate}, it takes {steps} steps."):
            self.play(self.fast_forward(fit.follow, track.follow, numbers.follow))

        with self.verdict():
            self.play(fit.conclude())
