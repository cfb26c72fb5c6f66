"""The six runs on the ground, each in its own colour."""

import math
from collections.abc import Sequence
from functools import partial

from gdmath import OPTIMIZERS, Trace
from gdvid.script import Words
from gdvid.stage.element import Slot, Stage
from gdvid.stage.ground.land import Land
from gdvid.stage.ground.marks import Roller
from gdvid.stage.ground.view import Ground
from gdvid.stage.motion import Motion, at_once, in_turn, together
from gdvid.stage.panels.names import coloured
from gdvid.stage.stepping import Follower, stepping
from gdvid.stage.tags import ABOVE, Tag

from .plan import OptimizersStudy

# Six whole paths would be a tangle.
TAIL = 6
ROLES = {name: f"run{number}" for number, name in enumerate(OPTIMIZERS, 1)}


def name_of(stage: Stage, run: Trace) -> Words:
    return coloured(stage.say(f"optimizers.name.{run.optimizer.name}"), ROLES[run.optimizer.name])


class Course(Ground):
    def __init__(self, slot: Slot, study: OptimizersStudy) -> None:
        super().__init__(slot, Land(slot.parent.stage, list(study.runs.values()), study.window))
        self.study = study
        self.rollers = {name: Roller(self, run, ROLES[name], 5) for name, run in study.runs.items()}

    def leave_only(self, *names: str) -> Motion:
        going = (roller.fade_to(0) for name, roller in self.rollers.items() if name not in names)
        return together(self.clear_words(), *going)

    def name(self, name: str, taken: int) -> Motion:
        run = self.study.runs[name]
        place = run.path[min(taken, len(run.steps))].clip(self.low[:2], self.high[:2])
        return Tag(self, name_of(self.stage, run), place, side=ABOVE).point_out(0.3)

    def run_alone(self, name: str, last: int = 0, seconds: float = 3.5) -> Motion:
        """By default, for as many steps as each of the others is given."""
        roller, last = self.rollers[name], last or self.study.solo_steps
        ready = at_once(lambda: roller.follow(0)), roller.fade_to(1).lasting(0.2)
        return in_turn(
            *ready, stepping(0, last, roller.follow, seconds=seconds), self.name(name, last)
        )

    def retrace(self, runs: Sequence[Trace]) -> Motion:
        """Only those runs stay, each with its whole path."""
        names = [run.optimizer.name for run in runs]
        whole = (partial(self.rollers[name].follow, math.inf) for name in names)
        return together(self.leave_only(*names), at_once(*whole))

    def race(self, board: Follower) -> Motion:
        followers = [partial(roller.follow, tail=TAIL) for roller in self.rollers.values()]
        ready = together(*(roller.fade_to(1) for roller in self.rollers.values()))
        longest = max(self.study.steps.values())
        running = stepping(0, longest, *followers, board, seconds=7)
        return in_turn(stepping(0, 0, *followers).lasting(0), ready, running)
