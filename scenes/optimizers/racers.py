"""The six runs on the ground, each in its own colour, with the rule or the score beside them."""

import math
from collections.abc import Sequence
from functools import partial

from gdmath import OPTIMIZERS, Trace
from gdvid.numbers import show
from gdvid.script import Words
from gdvid.script.facts import RunFacts
from gdvid.stage.cards import Card, Table
from gdvid.stage.derivations import RULES
from gdvid.stage.element import Slot, Stage
from gdvid.stage.formula import Formula
from gdvid.stage.ground.land import Land
from gdvid.stage.ground.marks import Roller
from gdvid.stage.ground.view import Ground
from gdvid.stage.motion import Motion, at_once, in_turn, together
from gdvid.stage.panels.names import coloured
from gdvid.stage.stepping import stepping
from gdvid.stage.tags import ABOVE, Tag
from gdvid.stage.text import LEFT, TOP_LEFT, Size, Style, Text

from .plan import OptimizersStudy

# Six whole paths would be a tangle.
TAIL = 3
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

    def race(self, board: "Scoreboard") -> Motion:
        followers = [partial(roller.follow, tail=TAIL) for roller in self.rollers.values()]
        ready = together(*(roller.fade_to(1) for roller in self.rollers.values()))
        longest = max(self.study.steps.values())
        running = stepping(0, longest, *followers, board.follow, seconds=7)
        return in_turn(stepping(0, 0, *followers).lasting(0), ready, running)


class RuleCard(Card):
    """One optimizer's step, in symbols."""

    dimmed = 1

    def __init__(self, slot: Slot, run: Trace) -> None:
        rows = RULES[run.optimizer.name]
        super().__init__(
            slot._replace(box=slot.box._replace(top=slot.box.bottom - 90 - 100 * len(rows)))
        )
        inner = self.inner.inset(top=12)
        Text(
            self,
            name_of(self.stage, run),
            inner.at(0, 0),
            Style(size=Size.VALUE, bold=True, anchor=TOP_LEFT),
        ).show()
        for number, source in enumerate(rows):
            room = inner._replace(
                top=inner.top + 54 + 100 * number, bottom=inner.top + 150 + 100 * number
            )
            Formula(self, source, room, size=44, anchor=LEFT).show()


class Scoreboard(Table):
    """Each run's steps until it arrives, or else how it ends."""

    def __init__(self, slot: Slot, study: OptimizersStudy) -> None:
        say, self.runs = slot.parent.stage.say, list(study.runs.values())
        super().__init__(
            slot, [("", "ink"), (say("optimizers.label.steps"), "ink")], len(self.runs)
        )
        self.ends = [(study.steps[name], RunFacts(run).ending) for name, run in study.runs.items()]
        for _, cell in self.cells:
            cell.set(style=Style("ink", Size.LABEL, True, cell.style.anchor, cell.style.width + 20))
        self.follow(0)

    def follow(self, taken: float) -> None:
        for row, (run, (steps, ending)) in enumerate(zip(self.runs, self.ends, strict=True)):
            score = coloured(show(int(taken)), "muted")
            if taken >= steps:
                key = (
                    "optimizers.label.arrived"
                    if ending == "minimum"
                    else f"optimizers.end.{ending}"
                )
                score = self.say(key, steps=steps)
            self.set_row(row, name_of(self.stage, run), score)
