from gdmath import Fit, Trace
from gdvid.script.vocabulary import vocabulary
from gdvid.stage.lesson import Lesson
from gdvid.stage.motion import Motion, in_turn, steady
from gdvid.stage.questions import Choices
from gdvid.stage.stepping import Follower, stepping, whole_run

from .model_card import Loop, ModelCard
from .model_views import CurveView, DiagonalView, SurfaceView, view_of
from .plan import ModelFacts, ModelsStudy


class Models(Lesson[ModelsStudy]):
    """The model changes, and the loop does not: all that descent needs is a gradient."""

    name = "models"

    def construct(self) -> None:
        self.loop = Loop(self.focus.nook)
        self.views: list[CurveView | SurfaceView | DiagonalView] = []
        for run in self.study.runs:
            self.meet(run)
            if run is self.study.runs[len(self.study.runs) // 2]:
                self.count_the_derivatives(run)
            self.descend(run)
        if not self.study.is_own:
            self.loop.hide()
            self.prepare(self.header.counter.vanish())
            with self.result("models.moral", about=self.views, beside=()):
                pairs = zip(self.study.runs, self.views, strict=True)
                self.play(*(whole_run(run, view.follow, seconds=4) for run, view in pairs))

    def meet(self, run: Trace[Fit]) -> None:
        self.stage.values |= vocabulary(run, self.stage.script)
        self.stage.values |= {"count": len(run.parameters), "limit": run.limits.max_steps}
        self.card, self.view = ModelCard(self.focus.aside, run), view_of(self.focus.anywhere, run)
        facts, self.taken = ModelFacts(run), 0
        self.views.append(self.view)
        self.card.pulls.show(len(self.views) > 2)
        self.prepare(self.view.show_data().lasting(0.7), self.header.counter.vanish())
        if self.study.is_own:
            self.remark("models.own_data", facts, about=self.view)
        with self.beat(
            "models.own_model" if self.study.is_own else "models.meet",
            facts,
            about=self.view,
            beside=self.card,
        ):
            self.play(self.view.show_model())
            if isinstance(self.view, CurveView):
                self.play(self.view.flex(self.card.set_params))

    def count_the_derivatives(self, run: Trace[Fit]) -> None:
        count = len(run.parameters)
        choices = sorted({1, 2, count, count + 1})[:3] if count < 3 else [1, 2, count]
        middle = [axis.low + axis.span / 2 for axis in self.view.axes]
        answers = Choices(self.view, [str(each) for each in choices], middle, choices.index(count))
        self.ask("models.how_many", answers)
        self.prepare(in_turn(answers.settle(), answers.vanish(0.6)))
        self.taken = 1
        with self.beat("models.own.steps"):
            self.play(self.card.pulls.appear(1))
            self.play(stepping(0, 1, self.view.follow, self.card.follow, seconds=1.2))

    def descend(self, run: Trace[Fit]) -> None:
        facts = ModelFacts(run)
        followers: list[Follower] = [self.view.follow, self.card.follow]
        followers += [self.counter()] * (run is self.trace)
        slow = 0 if self.loop.opacity else min(2, len(run.steps) - self.taken)
        if slow:

            def go_round(share: float) -> None:
                """The model moves only in the last of a step's three moves."""
                step, part = divmod(slow * share, 1)
                self.loop.follow(slow * share)
                for follower in followers:
                    follower(self.taken + step + max(3 * part - 2, 0))

            self.prepare(self.loop.appear())
            with self.beat("models.loop_again"):
                self.play(Motion(go_round, 2.1 * slow, steady))
        with self.beat("models.descend", facts):
            self.play(
                in_turn(
                    stepping(self.taken + slow, len(run.steps), *followers, seconds=4),
                    self.view.conclude(),
                )
            )
        if self.earns("models.end", facts):
            self.sum_up("models.end", facts)
        elif not facts.converged or self.study.is_own:
            with self.verdict(run):
                pass
