from gdmath import InterceptFit
from gdvid.records.scene_spec import Study
from gdvid.script.facts import WORKED_STEPS
from gdvid.stage.layouts import PAIR_OVER_CARD
from gdvid.stage.lesson import Lesson
from gdvid.stage.panels.fit_plot import FitPlot
from gdvid.stage.panels.read_outs import LineReadOut

from .trials import FINE_TRIES, TRIES_FOR_TWO_PARAMETERS, Trials, TriedLine


class Parabola(Lesson[Study[InterceptFit]]):
    """Every intercept has a loss, and together they make a curve with one lowest point."""

    name = "parabola"

    def construct(self) -> None:
        left, right, strip = self.slots(PAIR_OVER_CARD)
        trials = Trials(right, self.trace)
        fit = FitPlot(left, self.trace, also_lines=[trials.params(-1)])
        numbers = LineReadOut(strip, self.trace)
        line = TriedLine(fit, numbers)

        self.centre_on(left)
        with self.beat(
            "parabola.setup", value=numbers.loss.string, intercept=numbers.values[0].string
        ):
            self.play(fit.show_all())
        with self.result("parabola.first"):
            self.play(self.make_room())
            self.play(trials.appear(), numbers.appear())
            self.play(trials.land(0, numbers.loss))

        with self.beat("parabola.again"):
            for number in trials.numbers[1:WORKED_STEPS]:
                self.play(line.move_to(trials.params(number)), trials.drop.vanish())
                self.play(trials.land(number, numbers.loss))
        with self.beat("parabola.faster"):
            self.play(trials.drop.vanish())
            for number in trials.numbers[WORKED_STEPS:]:
                self.play(line.move_to(trials.params(number), 0.35))
                self.play(trials.dots[number].pop(0.2))

        with self.beat("parabola.curve"):
            self.play(trials.curve.grow(2))
        lowest = trials.tag_bottom()
        with self.result("parabola.bottom"):
            self.play(line.move_to(trials.bottom[:1], 1.5), trials.mark_minimum())
            self.play(lowest.appear())

        with self.beat("parabola.every", tries=FINE_TRIES, squared=TRIES_FOR_TWO_PARAMETERS):
            self.play(lowest.vanish(), trials.try_everything(line.set_intercept))
        with self.result("parabola.descent"):
            self.play(trials.put_away_tries(), line.move_to(self.trace.path[0]))
            self.play(self.fast_forward(trials.follow, line.follow, seconds=4))
