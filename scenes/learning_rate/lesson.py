from gdvid.stage.layouts import QUAD, SINGLE_OVER_CARDS
from gdvid.stage.lesson import Lesson

from .plan import RateStudy
from .rate_dial import RateDial
from .rate_race import RateRace


class LearningRate(Lesson[RateStudy]):
    """Too small a rate crawls and too large a one explodes; the choice is ours."""

    name = "learning-rate"

    def construct(self) -> None:
        self.race_four_rates()
        self.find_the_limit()

    def race_four_rates(self) -> None:
        race = RateRace(self.slots(QUAD), self.study)
        with self.beat("learning-rate.choice"):
            self.play(race.appear())
        with self.beat("learning-rate.race"):
            self.play(race.run())
        for name, racer in race.racers.items():
            with self.beat("learning-rate.racer", racer.facts, **racer.numbers):
                self.play(race.single_out(name), racer.retrace(3))

    def find_the_limit(self) -> None:
        self.new_shot()
        study = self.study
        dial = RateDial(self.slots(SINGLE_OVER_CARDS), study)
        half, limit = map(dial.written_rate, (study.to_bottom, study.to_far_side))
        with self.beat("learning-rate.bottom", half, rate=half):
            self.play(dial.appear())
            self.play(dial.turn_to(study.to_bottom))
            self.play(dial.show_overshoot())
        with self.result("learning-rate.limit", limit, rate=limit):
            self.play(dial.turn_to(study.to_far_side))
            self.play(dial.show_limit())
        if study.chosen:
            with self.result("learning-rate.ours"):
                self.play(dial.turn_to(self.trace))
