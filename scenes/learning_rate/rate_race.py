"""Like panels, in which runs at different learning rates race on one clock."""

import numpy as np

from gdmath import Trace
from gdvid.numbers import Number, exactly
from gdvid.stage.axes import Axis
from gdvid.stage.balls import Ball
from gdvid.stage.cards import Card
from gdvid.stage.drawing.shape import Layer
from gdvid.stage.element import Slot
from gdvid.stage.marks import Cross, Curve, Dots
from gdvid.stage.motion import Motion, in_turn, staggered, together
from gdvid.stage.panels.names import loss_axis_name, parameter_axis_name
from gdvid.stage.plot import Plot
from gdvid.stage.stepping import along, stepping
from gdvid.stage.text import Size, Style, Text

from .plan import RacerFacts, RateStudy

CARD_WIDTH, CARD_GAP = 240, 16
# In distances from the start to the bottom: room for a few overshoots that grow.
REACH = 1.55
MOST_HOPS = 40


def span_around(run: Trace) -> tuple[float, float]:
    best, reach = float(run.problem.best[0]), REACH * run.problem.journey(run.path[0])
    return best - reach, best + reach


class Lane(Plot):
    """The loss curve, on which every hop stays drawn."""

    def __init__(self, slot: Slot, run: Trace) -> None:
        stage, problem = slot.parent.stage, run.problem
        x = Axis(*span_around(run), parameter_axis_name(stage, problem, 0))
        curve = np.column_stack([x.samples(81), problem.losses(x.samples(81)[:, None])])
        bottom, top = curve[40], curve[0, 1]
        floor = bottom[1] - 0.12 * (top - bottom[1])
        super().__init__(slot, x, Axis(floor, top, loss_axis_name(stage, problem, short=True)))

        self.landings = np.column_stack([run.path[:, 0], run.path_losses])
        self.curve = Curve(self, curve, "loss", width=4.5)
        self.hops = Curve(self, [], "step", width=3.5, layer=Layer.LINE).show()
        self.footprints = Dots(self, [], "step", radius=5.5, layer=Layer.LINE).show()
        self.ball = Ball(self, self.landings[:1], "loss", radius=12, exit_role="step")
        self.best = Cross(self, bottom)

    def follow(self, taken: float) -> None:
        point = along(self.landings, taken)
        past = self.landings[: min(int(taken), MOST_HOPS) + 1]
        self.hops.set(np.vstack([past, point]) if taken <= MOST_HOPS else past)
        self.footprints.set(past)
        self.ball.travel(np.vstack([past, point]))


class Entrant:
    """A lane, and beside it the rate, the count of steps and what the run turned out to do."""

    def __init__(self, slot: Slot, run: Trace, name: str, *, is_main: bool) -> None:
        box, self.run, self.say = slot.box, run, slot.parent.stage.say
        self.facts = RacerFacts(run)
        self.lane = Lane(slot._replace(box=box.inset(right=CARD_WIDTH + CARD_GAP)), run)
        self.card = card = Card(slot._replace(box=box._replace(left=box.right - CARD_WIDTH)))

        def line(down: float, role: str, size: Size, *, bold: bool = False) -> Text:
            style = Style(role, size, bold, width=CARD_WIDTH - 20)
            return Text(card, "", card.box.at(0.5, down), style)

        label = "learning-rate.label.our_rate" if is_main else "label.rate"
        line(0.13, "rate", Size.LABEL).set(self.say(label)).show()
        line(0.29, "rate", Size.NUMBER, bold=True).set(str(exactly(run.learning_rate))).show()
        self.name = line(0.53, "ink", Size.VALUE, bold=True)
        self.name.set(self.say(f"learning-rate.name.{name}"))
        self.count = line(0.73, "step", Size.BODY).show()
        self.outcome = line(0.87, "muted", Size.LABEL)
        self.outcome.set(self.say(f"learning-rate.outcome.{run.outcome}", **self.numbers))
        self.outline = card.outline("rate")
        self.follow(0)

    def follow(self, taken: float) -> None:
        taken = min(taken, self.facts.steps_needed)
        self.lane.follow(taken)
        self.count.set(self.say("learning-rate.label.steps", steps=int(taken)))

    def appear(self) -> Motion:
        lane = self.lane
        return together(lane.appear(), self.card.appear(), lane.curve.grow(1.2), lane.ball.pop())

    def single_out(self) -> Motion:
        return together(self.name.appear(), self.outcome.appear(), self.outline.appear())

    def retrace(self, seconds: float) -> Motion:
        """The ball goes over the run again; the card keeps the result."""
        steps = self.facts.steps_needed
        return stepping(0, steps, self.lane.follow, seconds=min(seconds, 0.9 * steps))

    @property
    def numbers(self) -> dict[str, object]:
        run = self.run
        gap = Number(abs(float(run.problem.best[0] - run.path[-1, 0])), 2)
        return {"rate": exactly(run.learning_rate), "steps": self.facts.steps_needed, "gap": gap}


class RateRace:
    def __init__(self, slots: list[Slot], study: RateStudy) -> None:
        self.longest = study.longest
        self.racers = {
            name: Entrant(slot, run, name, is_main=run is study.trace)
            for slot, (name, run) in zip(slots, study.racers.items(), strict=True)
        }

    def appear(self) -> Motion:
        return staggered(*(racer.appear() for racer in self.racers.values()), lag=0.5)

    def run(self) -> Motion:
        racers = self.racers.values()
        race = stepping(0, self.longest, *(racer.follow for racer in racers), seconds=6)
        return in_turn(race, together(*(racer.lane.best.grow(0.4) for racer in racers)))

    def single_out(self, name: str) -> Motion:
        others = [racer.outline.vanish() for key, racer in self.racers.items() if key != name]
        return together(*others, self.racers[name].single_out())
