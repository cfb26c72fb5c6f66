from gdmath import LineFit
from gdvid.records.scene_spec import Study
from gdvid.script.facts import stable_limit, worked_steps
from gdvid.stage.lesson import Lesson
from gdvid.stage.motion import at_once, in_turn, together
from gdvid.stage.panels.contour_map import ContourMap
from gdvid.stage.panels.fit_plot import FitPlot
from gdvid.stage.panels.walker import Walker
from gdvid.stage.props.bowl import Bowl

from .bowl_slice import BowlSlice
from .compass import Compass


class Surface(Lesson[Study[LineFit]]):
    """With two parameters the parabola becomes a bowl, and the tangent's slope a gradient."""

    name = "surface"

    def construct(self) -> None:
        self.fit, self.bowl = (
            FitPlot(self.focus.anywhere, self.trace),
            Bowl(self.focus.main, self.trace),
        )
        self.build_the_bowl()
        self.slice_it()
        compass = self.look_from_above()
        self.run_down(compass, self.step_against_the_gradient(compass))

    def build_the_bowl(self) -> None:
        fit, bowl, parabola = self.fit, self.bowl, BowlSlice(self.focus.anywhere, self.bowl, 0)
        self.prepare(fit.show_all())
        if self.facts.standardized:
            self.footnote("standardized")
        self.introduce("surface.parabola", about=parabola, beside=fit)
        self.prepare(
            in_turn(
                parabola.lie_over_the_bowl(), self.focus.swap(parabola, bowl), bowl.turn_aside()
            )
        )
        with self.beat("surface.sweep"):
            self.play(in_turn(bowl.sweep_out(), bowl.fill()).lasting(3.4))
        with self.beat("surface.bowl"):
            self.play(
                in_turn(
                    *(bowl.roll_to(params, fit.set_params).lasting(0.9) for params in bowl.tour())
                )
            )

    def slice_it(self) -> None:
        for index, beat in enumerate(("surface.along_intercept", "surface.along_slope")):
            face_on = BowlSlice(self.focus.anywhere, self.bowl, index)
            with self.beat(beat, about=self.bowl, beside=face_on, gradient=face_on.slope):
                self.play(self.bowl.show_tangent(index), face_on.show_tangent())

    def look_from_above(self) -> Compass:
        bowl, compass = self.bowl, Compass(self.focus.anywhere, self.bowl)
        self.prepare(bowl.refill())
        with self.beat("surface.contours", about=bowl, beside=self.fit):
            flattening = compass.lie_over_the_bowl(), self.focus.swap(bowl, compass)
            self.play(in_turn(bowl.look_down(), *flattening, compass.take_its_true_shape()))
            if not self.facts.starts_level:
                self.play(compass.walk_the_ring(self.fit.set_params))
        if self.facts.starts_level:
            self.remark("surface.gradient")
            return compass
        self.prepare(compass.close_in_on_the_ball())
        with self.beat("surface.parts"):
            self.play(in_turn(compass.lay_out(0), compass.lay_out(1)))
        with self.reveal("surface.gradient"):
            self.play(compass.add_up())
        self.ask("surface.which_way", ways := compass.ways())
        with self.reveal("surface.downhill"):
            self.play(ways.settle(), compass.point_downhill())
        return compass

    def step_against_the_gradient(self, compass: Compass) -> int:
        walker, (first, *others) = compass.walker, worked_steps(self.trace)
        self.prepare(compass.frame_the_steps(1 + len(others)))
        limit = stable_limit(self.trace)
        if limit:
            self.footnote("surface.note.limit", limit=limit)
        with self.beat("surface.first_step", about=walker.ball, limit=limit):
            self.begin_step(first)
            self.play(
                in_turn(walker.work_out(first), self.hop(first, walker.follow, self.fit.follow))
            )
        self.footnote("surface.note.symbols")
        self.prepare(compass.write_the_rule())
        self.sum_up("surface.rule", about=compass)
        self.prepare(walker.arrow.vanish(), compass.clear_words())
        if others:
            with self.beat("surface.again", about=compass):
                hops = (
                    self.hop(step, walker.follow, self.fit.follow, seconds=0.6) for step in others
                )
                self.play(in_turn(*hops))
        return 1 + len(others)

    def run_down(self, compass: Compass, taken: int) -> None:
        bowl, fit = self.bowl, self.fit
        if taken < len(self.trace.steps):
            back = (
                compass.give_way_to_the_bowl(),
                at_once(lambda: bowl.follow(taken)),
                self.focus.swap(compass, bowl),
            )
            self.prepare(in_turn(*back, together(bowl.look_across(), bowl.mark_minimum())))
            with self.beat("surface.forward"):
                self.play(self.fast_forward(bowl.follow, fit.follow, first=taken, seconds=4))
        whole = ContourMap(self.focus.anywhere, self.trace, equal_scales=True)
        walker = Walker(whole, self.trace)
        walker.follow(len(self.trace.steps))
        walker.ball.show()
        with self.verdict(about=(fit, whole), beside=()):
            self.play(fit.conclude())
