from gdvid.numbers import show
from gdvid.stage.layouts import RACE_COURSE
from gdvid.stage.lesson import Lesson
from gdvid.stage.panels.function_card import FunctionCard
from gdvid.stage.props.relief import Relief

from .plan import OptimizersStudy
from .racers import Race, Racer, RuleCard, Scoreboard, name_of


class Optimizers(Lesson[OptimizersStudy]):
    """Six ways to turn a gradient into a step, one at a time and then in a race."""

    name = "optimizers"

    def construct(self) -> None:
        study = self.study
        main, below, corner, side = self.slots(RACE_COURSE)
        relief, rules = Relief(main, study.runs), RuleCard(below)
        function, board = FunctionCard(corner, self.trace), Scoreboard(side, study.runs)
        racers = [Racer(relief, run) for run in study.runs]
        race, scores = Race(racers), [board.follower(run) for run in study.runs]

        across, up = self.trace.parameters
        with self.beat("optimizers.map", relief, across=across, up=up):
            self.play(relief.appear(), function.appear())
            self.play(board.appear())

        for racer, score in zip(racers, scores, strict=True):
            with self.beat("optimizers.idea", racer.run):
                self.play(race.clear(), rules.state(racer.run), board.point_at(racer.run))
                self.play(racer.run_alone(score))

        rates = ", ".join(map(show, study.rates))
        with self.beat("optimizers.race", rates=rates):
            self.play(race.clear(), rules.state(None), board.point_at())
            self.play(race.line_up(*scores))
            self.play(race.run(*scores))
        first = name_of(self.stage, next(iter(study.leaders), self.trace))
        with self.result("optimizers.finish", name=first):
            self.play(board.point_at(*study.leaders), race.single_out(*study.leaders))

        if study.needs_verdict:
            racer = racers[study.runs.index(self.trace)]
            with self.beat("optimizers.main", name=name_of(self.stage, self.trace)):
                self.play(race.clear(), rules.state(self.trace), board.point_at(self.trace))
                self.play(racer.run_alone())
            self.sum_up("optimizers.rest" if self.earns("optimizers.rest") else "function.end")
