from gdmath.rounding import significant
from gdvid.numbers import exactly, rounded_down
from gdvid.stage.lesson import Lesson
from gdvid.stage.motion import in_turn, together
from gdvid.stage.questions import Choices
from gdvid.stage.stepping import stepping, whole_run

from .changing_units import SlidingData, TurningRings, change_units
from .plan import FATES, ScalingStudy


class Scaling(Lesson[ScalingStudy]):
    """Raw units make a narrow valley, which allows only a tiny rate. A round bowl allows more."""

    name = "scaling"
    lead_looks_back = True

    def construct(self) -> None:
        study = self.study
        self.data = SlidingData(self.focus.anywhere, study)
        self.rings = TurningRings(self.focus.anywhere, study)
        self.stage.values |= {
            "steps": study.steps,
            "raw_steps": study.raw_steps,
            "raw_rate": exactly(study.raw.learning_rate),
            "limit": rounded_down(study.raw.stable_limit),
            "stretch": significant(study.stretch, 2),
            "percent": study.raw_percent,
            "min_step": exactly(self.trace.limits.min_step),
            "measure": self.stage.values["loss_name"],
        }
        self.struggle()
        self.standardize()
        self.descend()

    def struggle(self) -> None:
        data, rings, study = self.data, self.rings, self.study
        self.prepare(data.dots.pop())
        with self.beat("scaling.data", about=data):
            self.play(data.line.grow())
        self.footnote("scaling.note.map")
        with self.result("scaling.valley", about=rings, beside=data):
            self.play(rings.ball.pulse())
        if study.flung:
            with self.beat("scaling.flung"):
                self.play(rings.name_the_run(study.flung))
                self.play(whole_run(study.flung, rings.follower(study.flung, data), seconds=2.4))
            self.prepare(rings.start_again(data))
        self.footnote("scaling.note.limit")
        with self.beat("scaling.raw"):
            self.play(rings.name_the_run(study.raw))
            self.play(stepping(0, study.raw_steps, rings.follower(study.raw, data), seconds=6.5))
        self.sum_up("scaling.raw_end")

    def standardize(self) -> None:
        data, rings = plots = self.data, self.rings
        raw, centred, scaled = (0, 1), (data.mean, 1), (data.mean, data.spread)
        self.prepare(rings.start_again(data), data.take_in(raw, centred))
        if self.study.is_off_centre:
            self.prepare(rings.roll_to(self.trace.problem.best, data, 0))
            with self.result("scaling.why", about=plots):
                self.play(data.mark_the_pivot())
                self.play(rings.tilt_about_zero(data))
            self.prepare(rings.roll_to(rings.start, data, 0.6), data.misses.vanish())
        with self.beat("scaling.centre", about=plots):
            self.play(data.measure(data.mean, 0, "scaling.label.mean", data.mean))
            self.play(together(data.clear_words(), change_units(plots, dividing=False)))
        self.prepare(data.take_in(centred, scaled), data.mark_the_pivot(0))
        self.footnote("scaling.note.spread")
        with self.beat("scaling.divide"):
            self.play(data.measure(0, data.spread, "scaling.label.spread", data.spread))
            self.play(together(data.clear_words(), change_units(plots, dividing=True)))
            self.play(data.name_the_yardstick("scaling.label.one", 1))
        self.prepare(data.take_in(scaled), data.yardstick.vanish())
        self.sum_up("scaling.round")

    def descend(self) -> None:
        data, rings, study = self.data, self.rings, self.study
        labels = [self.say(f"scaling.fate.{fate}") for fate in FATES]
        fates = Choices(rings, labels, self.trace.problem.best, FATES.index(study.fate))
        self.ask("scaling.which", fates, about=rings, beside=data)
        self.prepare(in_turn(fates.settle(), fates.vanish(0.6)))
        self.footnote("scaling.note.limit", limit=rounded_down(self.trace.stable_limit))
        with self.beat("scaling.descend"):
            run = stepping(0, study.steps, rings.follower(self.trace, data), seconds=2)
            self.play(in_turn(rings.name_the_run(self.trace), run))
        with self.result_or_verdict("scaling.payoff"):
            pass
        if self.earns("scaling.moral"):
            self.sum_up("scaling.moral", about=(data, rings))
