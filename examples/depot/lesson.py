from gdvid.stage.axes import Axis
from gdvid.stage.cards import ReadOut
from gdvid.stage.layouts import SINGLE_OVER_CARDS
from gdvid.stage.lesson import Lesson
from gdvid.stage.marks import Arrow, Dots, Segments
from gdvid.stage.panels.contour_map import Track
from gdvid.stage.plot import Plot
from gdvid.stage.stepping import along, whole_run
from gdvid.stage.tags import Tag

from .plan import TOWNS, pulls


class Depot(Lesson):
    heading = "Where should the depot stand?"

    def construct(self):
        main, *strips = self.slots(SINGLE_OVER_CARDS)
        run, rival, start = self.trace, self.study.squared, self.trace.path[0]
        plot = Plot(main, Axis(0, 11.5, "east, km"), Axis(0, 5, "north, km"), equal_scales=True)
        roads = Segments(plot, [(start, town) for town in TOWNS], "muted", width=3)
        arrows = [Arrow(plot, [start, start + pull], "gradient") for pull in pulls(start)]
        net = Arrow(plot, [start, start + pulls(start).sum(axis=0)], "ink")
        first, second = Track(plot, run), Track(plot, rival, "model")
        total = ReadOut(strips[0], ("total distance, km", "step")).set(run.path_losses[0])
        other = ReadOut(strips[1], ("second depot's total, km", "model")).set(run.path_losses[0])

        def follow(taken):
            depot = along(run.path, taken)
            roads.set([(depot, town) for town in TOWNS])
            total.set(run.problem.evaluate(depot)[0])
            for arrow, pull in zip(arrows, pulls(depot), strict=True):
                arrow.set([depot, depot + pull])

        def follow_rival(taken):
            other.set(run.problem.evaluate(along(rival.path, taken))[0])

        with self.beat("Five made-up [towns|data] need a depot, at the least total distance."):
            self.play(plot.appear(), Dots(plot, TOWNS, "data").pop())
            self.play(*(Tag(plot, "ABCDE"[i], town).appear() for i, town in enumerate(TOWNS)))
        with self.beat("No general formula gives that spot, so we guess and add up the roads."):
            self.play(first.ball.pop(), roads.grow(), total.appear())
        with self.beat("Along each road, long or short, a town [pulls|gradient] with strength 1."):
            self.play(*(arrow.grow() for arrow in arrows))
        with self.beat("Add up the pulls, and you have the negative gradient."):
            self.play(net.grow())
        with self.beat("Descent uses it to move the [depot|step]; the rate starts at {rate}."):
            self.play(net.vanish(), whole_run(run, first.follow, follow))
        with self.verdict():
            pass
        with self.beat("A [second depot|model] uses squared distance, so far towns pull harder."):
            self.play(second.ball.pop(), other.appear(), *(m.vanish() for m in [roads, *arrows]))
            self.play(whole_run(rival, second.follow, follow_rival))
        with self.verdict(rival):
            pass
        with self.result("Total distance is least at this ring: the geometric median."):
            self.play(Dots(plot, [self.study.median], "ink", radius=22, ring=True).pop())
        with self.result("Squares are least at the [centre of mass|model], dragged towards far E."):
            self.play(Dots(plot, [TOWNS.mean(axis=0)], "model", radius=22, ring=True).pop())
