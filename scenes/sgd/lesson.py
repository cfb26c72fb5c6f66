from gdmath.rounding import significant
from gdvid.numbers import Number, exactly
from gdvid.script.facts import worked_steps
from gdvid.stage.lesson import Lesson
from gdvid.stage.motion import at_once, in_turn, together

from .batches import BatchPlot
from .noisy_map import NoisyMap
from .plan import MOST_OF_THE_WAY, SgdStudy
from .work_bars import WorkBars


class Sgd(Lesson[SgdStudy]):
    """A small random batch points nearly the same way as the whole table, for far less work."""

    name = "sgd"

    def construct(self) -> None:
        self.stage.values |= {
            "batch": self.trace.batch_size,
            "percent": round(100 * MOST_OF_THE_WAY),
        }
        self.data, self.map = (
            BatchPlot(self.focus.anywhere, self.trace),
            NoisyMap(self.focus.anywhere, self.study),
        )
        self.meet_the_cost()
        self.guess_the_way()
        self.step_by_batches()
        if self.earns("sgd.decay"):
            self.calm_the_end()
        mini, whole = (self.study.visits_to_goal(run) for run in (self.trace, self.study.full))
        if mini and whole:
            self.count_the_work(WorkBars(self.focus.anywhere, self.study, mini, whole))
        self.conclude()

    def conclude(self) -> None:
        """In a film, the moral says all that the verdict would."""
        data, has_moral = self.data, self.earns("sgd.moral")
        self.prepare(in_turn(data.restore(), data.conclude()))
        if self.stands_alone or not has_moral:
            with self.verdict(about=data, beside=()):
                pass
        if has_moral:
            self.remark("sgd.moral", about=data, beside=())

    def meet_the_cost(self) -> None:
        data, lines = self.data, self.map
        self.prepare(data.handful.pop(), data.show_line())
        with self.beat("sgd.many", about=data):
            self.play(data.multiply())
        if self.facts.standardized:
            self.footnote("standardized")
        self.prepare(lines.ball.pop())
        with self.beat("sgd.map", about=(data, lines)):
            self.play(lines.tour(data.set_params))
            self.play(lines.mark_the_best())
        with self.beat("sgd.visit", about=(data.line, lines)):
            self.play(
                in_turn(data.visit_all(), lines.close_in_on_the_ball(), lines.point_downhill())
            )

    def guess_the_way(self) -> None:
        data, lines = self.data, self.map
        with self.result("sgd.batch", about=(data.line, lines)):
            self.play(data.pick(self.study.batches[0]))
        with self.beat("sgd.pull", about=(data.line, lines)):
            self.play(data.pull())
            self.play(lines.guess_downhill())
        with self.beat("sgd.fan", about=lines, beside=data):
            self.play(lines.spread_the_fan(data.take))
        with self.beat("sgd.average"):
            self.play(lines.average())

    def step_by_batches(self) -> None:
        data, lines, walker = self.data, self.map, self.map.walker
        first, *others = worked = worked_steps(self.trace)
        self.prepare(
            in_turn(lines.wipe(), lines.frame_the_first_steps(len(worked))),
            at_once(lambda: data.take(first.batch)),
        )
        with self.beat("sgd.step", about=lines.ball):
            self.begin_step(first)
            self.play(in_turn(walker.work_out(first), self.hop(first, data.follow, walker.follow)))
        self.prepare(lines.wipe())
        if others:
            with self.beat("sgd.again", about=lines):
                hops = (self.hop(step, data.follow, walker.follow, seconds=0.7) for step in others)
                pulls = (
                    together(data.pick(step.batch).lasting(0.4), data.pull()) for step in others
                )
                self.play(
                    in_turn(*(motion for pair in zip(pulls, hops, strict=True) for motion in pair))
                )
        if len(worked) < len(self.trace.steps):
            self.prepare(lines.take_in_the_run())
            with self.beat("sgd.forward", about=lines):
                self.play(
                    self.fast_forward(
                        data.follow_batches, walker.follow, first=len(worked), seconds=4.5
                    )
                )

    def calm_the_end(self) -> None:
        lines, study = self.map, self.study
        self.prepare(lines.close_in_on_the_end(), self.header.counter.vanish())
        with self.beat("sgd.constant", about=lines):
            self.play(lines.replay_the_end(study.constant, "step", "tag.constant_rate"))
        self.footnote(
            "sgd.note.late",
            count=(steps := len(study.constant.steps)) - study.first_late_step,
            steps=steps,
        )
        with self.beat("sgd.decay", times=Number(study.calming, 2)):
            self.play(lines.replay_the_end(study.decaying, "rate", "tag.decaying_rate"))

    def count_the_work(self, bars: WorkBars) -> None:
        self.footnote("sgd.note.goal")
        with self.beat("sgd.race", about=bars, beside=self.data):
            self.play(bars.count_the_batches())
        self.ask("sgd.how_many", guesses := bars.guesses())
        self.prepare(guesses.settle())
        with self.beat("sgd.epoch"):
            self.play(guesses.vanish())
            self.play(bars.show_one_epoch())
        self.footnote("sgd.note.goal")
        with self.reveal("sgd.saving", times=exactly(significant(bars.saving.result.value, 2))):
            self.play(in_turn(bars.count_the_epochs(), bars.work_out_the_saving()))
