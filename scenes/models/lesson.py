from gdmath import Fit, Trace
from gdvid.script.facts import worked_steps
from gdvid.script.vocabulary import vocabulary
from gdvid.stage.lesson import Lesson
from gdvid.stage.stepping import stepping

from .model_sheet import ModelSheet, sheet_layout
from .plan import ModelFacts, ModelsStudy


class Models(Lesson[ModelsStudy]):
    """More columns, more powers, or any formula at all: descent needs only the gradient."""

    name = "models"

    def construct(self) -> None:
        if self.study.runs == (self.trace,):
            self.fit_own_model()
            return
        plane, polynomial, curve = self.study.runs
        self.visit(plane)
        for run in (polynomial, curve):
            self.new_shot()
            self.visit(run)

    def visit(self, run: Trace[Fit]) -> None:
        self.stage.values |= vocabulary(run, self.stage.script)
        sheet, facts = ModelSheet(self.slots(sheet_layout(run)), run), ModelFacts(run)
        with self.beat("models.meet", facts):
            self.play(sheet.view.show_data())
            self.play(sheet.show_model())
        worked, count = int(self.earns("models.plane_step", facts)), len(run.parameters)
        if worked:
            with self.beat("models.plane_step", facts, count=count):
                self.play(sheet.work_first_step())
                self.play(stepping(0, worked, *sheet.followers, seconds=1.6))
        told = self.say(self.line("models.descend", facts), count=count)
        name = "models.long" if facts.is_long else "models.descend"
        with self.beat(name, facts, count=count, told=told, limit=run.limits.max_steps):
            if run is self.trace:
                descent = self.fast_forward(*sheet.followers, seconds=5)
            else:
                descent = stepping(worked, len(run.steps), *sheet.followers, seconds=4.5)
            self.play(descent, sheet.restore_formula())

        if self.earns("models.agrees", facts):
            with self.beat("models.agrees", facts):
                self.play(sheet.parameters.show_check(), sheet.view.conclude())
        else:
            with self.verdict(run):
                self.play(sheet.view.conclude())

    def fit_own_model(self) -> None:
        run = self.trace
        sheet, worked = ModelSheet(self.slots(sheet_layout(run)), run), worked_steps(run)
        self.stage.values["count"], facts = len(run.parameters), ModelFacts(run)

        self.centre_on(sheet.main)
        with self.beat("models.own_data", facts):
            self.play(sheet.view.show_data())
        if self.earns("models.units", facts):
            self.remark("models.units", facts)
        with self.result("models.own_model", facts):
            self.play(self.make_room())
            self.play(sheet.show_model())
        with self.beat("models.own.steps"):
            for step in worked:
                self.play(self.hop(step, *sheet.followers, seconds=1.8))
        if len(worked) < len(run.steps):
            with self.beat("models.own.forward"):
                self.play(self.fast_forward(*sheet.followers, first=len(worked)))
        with self.verdict():
            self.play(sheet.view.conclude())
        if self.earns("models.check", facts):
            with self.result("models.check", facts):
                self.play(sheet.parameters.show_check())
