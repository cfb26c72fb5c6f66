"""What stands beside the ground: one optimizer's rule, or how the race stands."""

from dataclasses import replace

import numpy as np

from gdmath import Trace
from gdvid.numbers import exactly, show
from gdvid.script.facts import RunFacts
from gdvid.stage.cards import Card, draw_card
from gdvid.stage.drawing.geometry import Array, Box
from gdvid.stage.element import Note, Slot
from gdvid.stage.marks import Curve, Dots
from gdvid.stage.panels.names import coloured
from gdvid.stage.plot import ScreenSpace
from gdvid.stage.stepping import along
from gdvid.stage.text import LEFT, RIGHT, TOP_LEFT, Size, Style, Text, typeset

from .plan import OptimizersStudy
from .racers import ROLES, name_of

RULE_ROW, RULE_SIZE = 46, 36
# In pixels. A row this tall has its lane under its words, and a lower one between them.
STACKED = 90
# A lane ends at this share of the distance from the start.
FINISH = 1e-4


class RuleCard(Card):
    """One optimizer's step, in the words of its arrows."""

    dimmed = 1

    def __init__(self, slot: Slot, run: Trace) -> None:
        stage, name = slot.parent.stage, run.optimizer.name
        words = stage.say(
            f"optimizers.rule.{name}", kept=exactly(vars(run.optimizer).get("memory", 0))
        )
        style = Style("ink", RULE_SIZE, False, TOP_LEFT, slot.box.width - 52, 6)
        rows = len(typeset(words, style, stage.look.theme.font).rows)
        super().__init__(
            slot._replace(box=slot.box._replace(top=slot.box.bottom - 100 - RULE_ROW * rows))
        )
        left, top = self.inner.inset(top=14).at(0, 0)
        Text(
            self,
            name_of(stage, run),
            (left, top),
            Style(size=Size.VALUE, bold=True, anchor=TOP_LEFT),
        ).show()
        Text(self, words, (left, top + 60), style).show()


class Lanes(ScreenSpace):
    """Each run's way to the bottom, and its steps until it arrives or else how it ends."""

    dimmed = 1

    def __init__(self, slot: Slot, study: OptimizersStudy) -> None:
        super().__init__(slot)
        draw_card(self, self.box)
        self.study, inner = study, self.box.padded(-26, -14)
        pitch = inner.height / len(study.runs)
        self.rows = {
            name: self._lay_out(
                name,
                inner._replace(top=inner.top + pitch * row, bottom=inner.top + pitch * (row + 1)),
            )
            for row, name in enumerate(study.runs)
        }
        Note(self, self.say("optimizers.note.lanes")).show(bool(study.leaders))
        self.follow(0)

    def _lay_out(self, name: str, row: Box) -> tuple[Text, Dots, Array, str]:
        run, is_stacked = self.study.runs[name], row.height >= STACKED
        level, width = (0.28, 0.48 * row.width) if is_stacked else (0.5, 0.22 * row.width)
        style = Style("ink", Size.BODY, True, LEFT, width)
        Text(self, name_of(self.stage, run), row.at(0, level), style).show()
        score = Text(self, "", row.at(1, level), replace(style, anchor=RIGHT)).show()
        ends = np.array(
            [row.at(0.03, 0.7), row.at(0.97, 0.7)]
            if is_stacked
            else [row.at(0.26, 0.5), row.at(0.74, 0.5)]
        )
        has_lane = bool(self.study.leaders)
        Curve(self, ends, "muted", width=4, strength=0.35).show(has_lane)
        places = ends[0] + np.outer(self._progress(run), ends[1] - ends[0])
        return (
            score,
            Dots(self, [], ROLES[name], radius=14).show(has_lane),
            places,
            RunFacts(run).ending,
        )

    @np.errstate(all="ignore")
    def _progress(self, run: Trace) -> Array:
        """Towards where it comes to rest at a minimum, or else to where the leader does."""
        goal = run if RunFacts(run).converged else next(iter(self.study.leaders), run)
        left = np.hypot(*(run.path - goal.path[-1]).T)
        return np.nan_to_num(np.log(left / left[0]) / np.log(FINISH)).clip(0, 1)

    def follow(self, taken: float) -> None:
        for name, (score, runner, places, ending) in self.rows.items():
            runner.set([along(places, taken)])
            key = "optimizers.label.arrived" if ending == "minimum" else f"optimizers.end.{ending}"
            steps = self.study.steps[name]
            score.set(
                self.say(key, steps=steps)
                if taken >= steps
                else coloured(show(int(taken)), "muted")
            )
