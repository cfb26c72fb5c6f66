from gdmath import Step
from gdvid.numbers import exactly
from gdvid.script.facts import stable_limit, worked_steps
from gdvid.stage.ground.land import Land
from gdvid.stage.lesson import Lesson
from gdvid.stage.marks import Cross
from gdvid.stage.motion import Motion, at_once, in_turn
from gdvid.stage.panels.fit_plot import FitPlot
from gdvid.stage.panels.function_card import FunctionCard
from gdvid.stage.view3d import FRONT

from .bowl_slice import BowlSlice
from .compass import Compass
from .plan import SurfaceStudy
from .sliced_ground import SlicedGround, bowl_window


class Surface(Lesson[SurfaceStudy]):
    """With two parameters the parabola becomes a bowl, and the tangent's slope a gradient."""

    name = "surface"
    fit: FitPlot | FunctionCard

    def construct(self) -> None:
        if self.study.window:
            self.meet_the_function()
        else:
            self.build_the_bowl()
        self.slice_it()
        compass = self.look_from_above()
        self.run_down(compass, self.step_against_the_gradient(compass))

    def meet_the_function(self) -> None:
        self.fit = FunctionCard(self.focus.aside, self.trace)
        land = Land(self.stage, [self.trace], self.study.window)
        self.ground = ground = SlicedGround(self.focus.main, land, None)
        start = "({}, {})".format(*map(exactly, self.trace.path[0]))
        swing = ground.swing()
        with self.beat("surface.function", about=ground, beside=self.fit, start=start):
            self.play(swing)
            self.play(ground.ball.pop(), ground.ball.pulse())

    def build_the_bowl(self) -> None:
        self.fit = fit = FitPlot(self.focus.anywhere, self.trace)
        window, tour = bowl_window(self.trace)
        self.ground = ground = SlicedGround(
            self.focus.main, Land(self.stage, [self.trace], window), FRONT
        )
        parabola = BowlSlice(self.focus.anywhere, ground, 0)
        self.prepare(fit.show_all())
        if self.facts.standardized:
            self.footnote("standardized")
        self.introduce("surface.parabola", about=parabola, beside=fit)
        turning = self.focus.swap(parabola, ground), ground.turn_to(ground.best, 1.8)
        self.prepare(in_turn(parabola.lie_over_the_ground(), *turning))
        with self.beat("surface.sweep"):
            self.play(ground.sweep_out(fit.set_params))
        with self.beat("surface.bowl"):
            self.play(
                in_turn(*(ground.roll_to(at, fit.set_params) for at in (*tour, ground.start)))
            )

    def slice_it(self) -> None:
        for index, beat in enumerate(("surface.along_intercept", "surface.along_slope")):
            face_on = BowlSlice(self.focus.anywhere, self.ground, index)
            with self.beat(beat, about=self.ground, beside=face_on, gradient=face_on.slope):
                self.play(self.ground.cut_along(index), face_on.show_tangent())

    def look_from_above(self) -> Compass:
        ground, compass = self.ground, Compass(self.focus.anywhere, self.ground)
        self.prepare(ground.mend())
        with self.beat("surface.contours", about=ground, beside=self.fit):
            self.play(compass.take_over(ground, self.focus))
            if not self.facts.starts_level:
                self.play(compass.walk_the_ring(self.fit.set_params))
        if self.facts.starts_level:
            self.remark("surface.gradient")
            return compass
        self.prepare(compass.close_in_on_the_ball())
        with self.beat("surface.parts"):
            self.play(in_turn(compass.lay_out(0), compass.lay_out(1)))
        self.footnote("surface.note.rays")
        with self.beat("surface.gradient"):
            self.play(compass.add_up())
            self.play(compass.try_every_way())
        self.prepare(compass.fan.vanish(0.2))
        self.ask("surface.which_way", ways := compass.ways())
        with self.reveal("surface.downhill"):
            self.play(ways.settle(), compass.point_downhill())
        return compass

    def take(self, step: Step, compass: Compass, seconds: float = 1.4) -> Motion:
        hop = self.hop(step, compass.walker.follow, self.fit.follow, seconds=seconds)
        return in_turn(hop, compass.name_the_place(step)) if self.facts.is_function else hop

    def step_against_the_gradient(self, compass: Compass) -> int:
        walker, (first, *others) = compass.walker, worked_steps(self.trace)
        self.prepare(compass.frame_the_steps(1 + len(others)))
        limit = stable_limit(self.trace)
        if limit:
            self.footnote("surface.note.limit", limit=limit)
        with self.result("surface.first_step", about=walker.ball, limit=limit):
            self.begin_step(first)
            self.play(in_turn(walker.work_out(first), self.take(first, compass)))
        self.footnote(self.line("surface.symbols"))
        self.prepare(compass.write_the_rule())
        self.sum_up("surface.rule", about=compass)
        self.prepare(walker.arrow.vanish(), compass.clear_words())
        if self.facts.is_function:
            for step in others:
                self.work_another(step, compass)
        elif others:
            with self.beat("surface.again", about=compass):
                aimed = ((walker.aim(step, 0.3), self.take(step, compass, 0.4)) for step in others)
                self.play(in_turn(*(motion for pair in aimed for motion in pair)))
        return 1 + len(others)

    def work_another(self, step: Step, compass: Compass) -> None:
        self.prepare(compass.walker.arrow.vanish(), compass.clear_words())
        with self.result(
            "surface.again" if step.index == 1 else "surface.once_more", about=compass.walker.ball
        ):
            self.begin_step(step)
            self.play(in_turn(compass.walker.work_out(step), self.take(step, compass)))

    def run_down(self, compass: Compass, taken: int) -> None:
        ground, fit = self.ground, self.fit
        self.prepare(
            at_once(lambda: ground.roller.follow(taken)),
            compass.walker.arrow.vanish(),
            compass.give_way(ground, self.focus),
        )
        if self.facts.has_optimum:
            self.prepare(Cross(ground, self.trace.problem.best).grow(0.2))
        if goes_on := taken < len(self.trace.steps):
            with self.beat("surface.forward"):
                self.play(
                    self.fast_forward(ground.roller.follow, fit.follow, first=taken, seconds=4)
                )
        with self.verdict(about=(fit, ground) if goes_on and not self.facts.is_function else ()):
            self.play(fit.conclude())
