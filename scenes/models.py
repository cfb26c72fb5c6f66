from gdmath import Limits, Trace
from gdvid.plans.models import ModelsStudy
from gdvid.stage.lesson import Lesson
from gdvid.stage.props.model_sheet import (
    ModelSheet,
    check_of,
    descent_of,
    kind_of,
    picture_of,
    sheet_layout,
    source_of,
)
from gdvid.stage.stepping import stepping
from gdvid.traits import worked_steps
from gdvid.vocabulary import vocabulary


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

    def visit(self, run: Trace) -> None:
        self.stage.values |= vocabulary(run, self.stage.script)
        sheet, kind = ModelSheet(self.slots(sheet_layout(run)), run), kind_of(run)
        with self.beat(f"models.{kind}_{source_of(run)}"):
            self.play(sheet.view.show_data())
            self.play(sheet.show_model())
        worked, count = int(kind == "plane"), len(run.parameters)
        if worked:
            with self.beat("models.plane_step", count=count):
                self.play(sheet.work_first_step())
                self.play(stepping(0, worked, *sheet.followers, seconds=1.6))
        key = f"models.{descent_of(run)}"
        caption, limit = self.say(key, count=count), run.limits.max_steps
        is_long = len(run.steps) > Limits().max_steps
        with self.beat("models.long" if is_long else key, count=count, told=caption, limit=limit):
            if run is self.trace:
                descent = self.fast_forward(*sheet.followers, seconds=5)
            else:
                descent = stepping(worked, len(run.steps), *sheet.followers, seconds=4.5)
            self.play(descent, sheet.restore_formula())

        if check_of(run) == "formula_agrees":
            with self.beat(f"models.{kind}_agrees"):
                self.play(sheet.parameters.show_check(), sheet.view.conclude())
        else:
            with self.verdict(run):
                self.play(sheet.view.conclude())

    def fit_own_model(self) -> None:
        run = self.trace
        sheet, worked = ModelSheet(self.slots(sheet_layout(run)), run), worked_steps(run)
        self.stage.values["count"] = len(run.parameters)

        self.centre_on(sheet.main)
        with self.beat(f"models.own.{picture_of(run)}_{source_of(run)}"):
            self.play(sheet.view.show_data())
        with self.result(f"models.own.{kind_of(run)}"):
            self.play(self.make_room())
            self.play(sheet.show_model())
        if run.problem.standardized:
            self.remark("models.rescaled" if kind_of(run) == "curve" else "models.standardized")
        with self.beat("models.own.steps"):
            for step in worked:
                self.play(self.hop(step, *sheet.followers, seconds=1.8))
        if len(worked) < len(run.steps):
            with self.beat("models.own.forward"):
                self.play(self.fast_forward(*sheet.followers, first=len(worked)))
        with self.verdict():
            self.play(sheet.view.conclude())
        if check := check_of(run):
            with self.result(f"models.own.{check}"):
                self.play(sheet.parameters.show_check())
