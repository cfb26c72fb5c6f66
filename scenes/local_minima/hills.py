"""Ground with several valleys, and the saddles between them."""

import numpy as np

from gdmath import Trace
from gdvid.stage.element import Slot
from gdvid.stage.ground.land import Land
from gdvid.stage.ground.marks import Draped, Pebbles, Roller
from gdvid.stage.ground.view import Ground
from gdvid.stage.motion import Motion, in_turn, staggered, steady, together
from gdvid.stage.questions import LETTERS, Spots
from gdvid.stage.stepping import stepping
from gdvid.stage.tags import ABOVE, BELOW, Tag
from gdvid.stage.text import Size

from .on_the_ground import GroundRuns, bends_at

MOST_NAMED, FOOTPRINTS = 4, 40
# Of the ground's height.
ROUNDING = 1e-12
# Of the window: how far the two lines through a saddle reach.
ARM = 0.33


class Hills(Ground):
    def __init__(self, slot: Slot, runs: GroundRuns) -> None:
        shown = [runs.trace, *filter(None, [runs.stalling])]
        super().__init__(slot, Land(slot.parent.stage, shown, runs.window))
        self.runs = runs
        self.roller = Roller(self, runs.trace)
        self.rollers = [self.roller]
        self.arms: list[Draped] = []

    def valleys(self) -> Spots | None:
        """The valley in which the main run ends, among others that can be seen."""
        right, minima = self.runs.valley_of(self.runs.trace), self.runs.minima
        if right is None or not self.shows(minima[right].place):
            return None
        others = [
            each.place for each in minima if each is not minima[right] and self.shows(each.place)
        ]
        return Spots(self, [minima[right].place, *others][: len(LETTERS)], 0) if others else None

    def clear(self) -> Motion:
        going, self.rollers = self.rollers, []
        return together(self.clear_words(), *(roller.fade_to(0) for roller in going))

    def scatter(self) -> Motion:
        self.rollers = [Roller(self, run, "run2", 4.5) for run in self.runs.scattered]
        for roller in self.rollers:
            roller.ball.radius = 13
        dropping = staggered(*(roller.ball.pop() for roller in self.rollers), lag=0.1)
        longest = max((len(roller.run.steps) for roller in self.rollers), default=1)
        return in_turn(
            dropping, stepping(0, longest, *(each.follow for each in self.rollers), seconds=3.5)
        )

    def name_the_minima(self) -> Motion:
        minima = [each for each in self.runs.minima if self.shows(each.place)][:MOST_NAMED]
        tags = (
            Tag(
                self,
                self.say(
                    "tag.loss", value=each.loss * (abs(each.loss) > ROUNDING * self.axes[2].span)
                ),
                each.place,
                "loss",
                side=BELOW,
                size=Size.LABEL,
            )
            for each in minima
        )
        return staggered(*(tag.appear(0.3) for tag in tags))

    def name_the_saddles(self) -> Motion:
        places = [each.place for each in self.runs.saddles if self.shows(each.place)][:MOST_NAMED]
        tags = (
            Tag(self, self.say("local-minima.tag.saddle"), place, side=ABOVE) for place in places
        )
        dots = Pebbles(self, np.reshape(places, (-1, 2)), "ink", radius=10)
        return together(dots.pop(), staggered(*(tag.point_out() for tag in tags)))

    def cross_the_saddle(self) -> Motion:
        """A line along which the ground rises from it, and one along which it falls."""
        saddle, reach = self.runs.saddles[0], ARM * (self.high - self.low)[:2].min()
        falling, rising = bends_at(self.runs.trace.problem, saddle) * reach
        motions = [Pebbles(self, [saddle.place], "ink", radius=10).pop()]
        for way, key, role in ((rising, "up", "gradient"), (falling, "down", "step")):
            arms = [
                Draped(self, [saddle.place, saddle.place + side * way], role, width=8)
                for side in (1, -1)
            ]
            self.words_on_it += arms
            tag = Tag(self, self.say(f"local-minima.tag.{key}"), saddle.place + way, role)
            motions += [together(*(arm.grow() for arm in arms)), tag.appear(0.3)]
        return in_turn(*motions)

    def roll(self, run: Trace, role: str = "step", seconds: float = 4.5) -> Motion:
        """A step at a time at one pace, so that a stall is seen as one."""
        roller = Roller(self, run, role, width=2.5)
        shares = np.cumsum(np.hypot(*np.diff(self.shares(run.path).clip(0, 1), axis=0).T))
        last = min(int(1.15 * np.searchsorted(shares, 0.99 * shares[-1])) + 1, len(run.steps))
        roller.marked = np.arange(0, last, last // FOOTPRINTS + 1)
        walk = Motion(lambda share: roller.follow(round(share * last)), seconds, steady)
        return in_turn(roller.ball.pop(), walk)
