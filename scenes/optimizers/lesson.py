from gdmath import Step
from gdvid.numbers import exactly
from gdvid.stage.element import Note, Slot
from gdvid.stage.lesson import Lesson
from gdvid.stage.motion import in_turn
from gdvid.stage.panels.function_card import FunctionCard

from .cards import Lanes, RuleCard
from .close_ups import EvenedOut, TipToTail
from .plan import OptimizersStudy
from .racers import Course, name_of


class Optimizers(Lesson[OptimizersStudy]):
    """Where plain descent crawls, momentum gathers speed and Adam evens out the directions."""

    name = "optimizers"

    def construct(self) -> None:
        study, runs = self.study, self.study.runs
        self.rules = {name: RuleCard(self.focus.aside, run) for name, run in runs.items()}
        self.function = FunctionCard(self.focus.aside, self.trace, working=False)
        self.board = Lanes(
            Slot(self.focus, self.focus.aside.box.joined(self.focus.nook.box)), study
        )
        self.course = Course(self.focus.main, study)
        self.stage.values |= {
            "solo": study.solo_steps,
            "rate": exactly(runs["plain"].learning_rate),
            "stride": exactly(runs["adam"].learning_rate),
            "percent": exactly(100 * vars(runs["momentum"].optimizer)["memory"]),
        }
        Note(self.course, self.say(self.line("optimizers.rates"))).show()
        self.crawl()
        self.gather_speed(study.telling_step)
        self.even_out()
        for name in ("nesterov", "adagrad", "rmsprop"):
            self.prepare(self.course.leave_only())
            with self.beat(
                "optimizers.idea", runs[name], about=self.course, beside=self.rules[name]
            ):
                self.play(self.course.run_alone(name, seconds=2.5))
        self.race()

    def crawl(self) -> None:
        course = self.course
        swing = course.swing(40, 3)
        self.prepare(course.appear())
        with self.beat("optimizers.map", about=course, beside=self.function):
            self.play(swing)
        with self.result("optimizers.plain", about=course, beside=self.rules["plain"]):
            self.play(course.run_alone("plain"))

    def gather_speed(self, step: Step | None) -> None:
        course, rule = self.course, self.rules["momentum"]
        if step:
            view = TipToTail(self.focus.main, course, step)
            self.prepare(in_turn(view.take_over(course, self.focus), view.frame()))
            self.footnote("optimizers.note.momentum", step=step.index + 1)
            with self.beat("optimizers.momentum", about=course, beside=rule):
                self.play(view.carry_on())
            with self.beat("optimizers.push", about=view):
                self.play(view.feel())
            if landings := view.landings():
                self.ask("optimizers.where", landings)
                self.prepare(in_turn(landings.settle(), landings.vanish(0.6)))
            with self.result("optimizers.tip_to_tail"):
                self.play(view.add_up())
            self.prepare(view.give_way(course, self.focus))
        with self.result("optimizers.momentum_runs", beside=rule):
            self.play(
                course.name("plain", self.study.solo_steps) if step else course.leave_only("plain"),
                course.run_alone("momentum"),
            )

    def even_out(self) -> None:
        course, rule = self.course, self.rules["adam"]
        view = EvenedOut(self.focus.main, course)
        if not self.facts.starts_level:
            self.prepare(
                in_turn(
                    course.leave_only("plain"), view.take_over(course, self.focus), view.frame()
                )
            )
            with self.beat("optimizers.directions", about=course, beside=rule):
                self.play(view.lay_out())
            self.footnote("optimizers.note.adam")
            with self.result("optimizers.adam", about=view):
                self.play(view.even_out())
                self.play(view.add_up())
            self.prepare(view.give_way(course, self.focus))
        with self.result("optimizers.adam_runs", beside=rule):
            self.play(course.name("plain", self.study.solo_steps), course.run_alone("adam"))

    def race(self) -> None:
        course, study = self.course, self.study
        self.prepare(course.leave_only())
        with self.beat(
            "optimizers.race", about=course, beside=self.board, rates=self.stage.values["rate"]
        ):
            self.play(course.race(self.board.follow))
        if study.leaders:
            self.prepare(course.retrace(study.leaders))
        names = [name_of(self.stage, run) for run in study.leaders or [self.trace]]
        self.sum_up("optimizers.finish", name=names[0], other=names[-1])
        if study.needs_verdict:
            last = study.steps[self.trace.optimizer.name]
            self.prepare(course.leave_only())
            with self.beat("optimizers.main", name=name_of(self.stage, self.trace)):
                self.play(course.run_alone(self.trace.optimizer.name, last))
            depth = self.trace.final_loss
            self.sum_up(
                "optimizers.rest" if self.earns("optimizers.rest") else "function.end",
                steps=last,
                depth=depth,
            )
