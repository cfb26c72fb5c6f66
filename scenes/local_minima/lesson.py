from gdvid.numbers import resolving
from gdvid.script.vocabulary import vocabulary
from gdvid.stage.lesson import Lesson
from gdvid.stage.motion import in_turn, together
from gdvid.stage.panels.function_card import FunctionCard

from .hills import Hills
from .on_a_curve import CurveRuns
from .on_the_ground import GroundRuns
from .plan import LocalMinimaStudy
from .valleys import Valleys


class LocalMinima(Lesson[LocalMinimaStudy]):
    """Descent feels only the ground beneath it, so where it ends depends on where it starts."""

    name = "local-minima"
    lead_looks_back = True

    def construct(self) -> None:
        curve, ground, run = self.study.curve, self.study.ground, self.trace
        self.stage.values |= {
            "name": run.parameters[0],
            "start": ", ".join(str(resolving(value, 1)) for value in run.path[0]),
            "depth": run.final_loss,
        }
        if curve:
            self.walk_the_curve(curve)
        if ground:
            self.cross_the_ground(ground)
        if self.earns("local-minima.moral", curve or ground):
            self.sum_up("local-minima.moral", curve or ground)

    def walk_the_curve(self, runs: CurveRuns) -> None:
        card = FunctionCard(self.focus.aside, self.trace, working=False)
        curve = Valleys(self.focus.anywhere, runs)
        self.prepare(curve.open_in_fog())
        with self.beat("local-minima.step", about=curve.ball, beside=card):
            self.play(curve.show_tangent(self.trace.steps[0]))
            self.play(self.fast_forward(curve.follow_with_tangent, seconds=3.5))
        self.sum_up("function.end")
        if self.facts.converged:
            self.ask("local-minima.lowest_yet", answers := curve.yes_or_no())
            self.prepare(in_turn(answers.settle(), answers.vanish(0.6)))
        with self.reveal("local-minima.lifted", runs, about=curve):
            self.play(
                in_turn(
                    curve.lift_fog(1.8), curve.label_end() if self.facts.converged else together()
                )
            )
        if self.earns("local-minima.lowest", runs):
            with self.result("local-minima.lowest", runs):
                self.play(curve.label_lowest())

        self.prepare(curve.put_the_ball_away(), self.header.counter.vanish())
        with self.beat("local-minima.random", count=len(runs.scattered)):
            for motion in curve.scatter(runs.scattered):
                self.play(motion)
        self.prepare(curve.count_arrivals())
        self.sum_up("local-minima.luck", runs, valleys=len(runs.tallies))
        if runs.stuck and not self.study.ground:
            with self.result("local-minima.hilltop"):
                self.play(curve.balance_on_a_hilltop(runs.stuck))

    def cross_the_ground(self, runs: GroundRuns) -> None:
        self.stage.values |= vocabulary(runs.trace, self.stage.script)
        card = FunctionCard(self.focus.aside, runs.trace, working=False)
        hills = Hills(self.focus.main, runs)
        swing = hills.swing(50, 3.5)
        with self.beat("local-minima.ground", runs, about=hills, beside=card):
            self.play(swing)
        if runs.trace is self.trace:
            self.descend_once(hills)
        if runs.scattered:
            self.prepare(hills.clear(), self.header.counter.vanish())
            with self.result("local-minima.rolling", runs):
                self.play(in_turn(hills.scatter(), hills.name_the_minima()))
        if runs.saddles:
            self.prepare(hills.clear())
            with self.result("local-minima.saddle"):
                self.play(hills.cross_the_saddle())
                self.play(hills.name_the_saddles())
        if runs.stalling:
            self.prepare(hills.clear())
            with self.result("local-minima.stalls"):
                self.play(hills.roll(runs.stalling))
        if runs.twin and runs.twins_part:
            with self.beat("local-minima.twin"):
                self.play(hills.roll(runs.twin, "run2", 3))

    def descend_once(self, hills: Hills) -> None:
        self.prepare(hills.roller.ball.pop())
        if valleys := hills.valleys():
            self.ask("local-minima.which_valley", valleys)
        with self.reveal("function.end"):
            self.play(self.fast_forward(hills.roller.follow, seconds=4))
            if valleys:
                self.play(valleys.settle())
