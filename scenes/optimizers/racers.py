"""Optimizers as named racers on a map, with their scoreboard and their rules."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from gdmath import Momentum, Trace
from gdvid.numbers import show
from gdvid.script import Words
from gdvid.script.facts import RunFacts
from gdvid.stage.balls import Trail
from gdvid.stage.cards import Card, Table
from gdvid.stage.clearing import Obstacles, Spot
from gdvid.stage.drawing.geometry import Array, Box
from gdvid.stage.drawing.outlines import Lines
from gdvid.stage.drawing.shape import Layer
from gdvid.stage.element import Element, Slot, Stage
from gdvid.stage.formula import Formula
from gdvid.stage.marks import GHOST_OPACITY, Dots
from gdvid.stage.motion import Motion, at_once, in_turn, together
from gdvid.stage.plot import Plot
from gdvid.stage.stepping import Follower, stepping, trail, whole_run
from gdvid.stage.tags import Plated, spread_out
from gdvid.stage.text import Size, Style

ROLES = {
    "plain": "ink",
    "momentum": "data",
    "nesterov": "model",
    "adagrad": "gradient",
    "rmsprop": "rate",
    "adam": "step",
}
# RMSProp often follows AdaGrad's path, and is drawn over it.
WIDTHS = {"adagrad": 8}
LABEL_PITCH, LABEL_LIFT = 42, 52
SOLO_LIFTS = LABEL_LIFT, -LABEL_LIFT, 80, -80, 110, -110
# One footprint to a square of this many pixels, so that tiny steps merge into a thick line.
FOOTPRINT_PITCH, MOST_FOOTPRINTS = 4, 300
# A label fades over this last share of its run.
FADING = 0.4
TRAIL_POINTS = 160
# The opacity of six trails at once, which must not hide their heads, and of those behind a winner.
RACING, BEATEN = 0.45, 0.12


def name_of(stage: Stage, run: Trace) -> Words:
    return stage.say(f"optimizers.name.{run.optimizer.name}")


class Racer(Trail):
    """A run's path, with a label that a thin line ties to its head."""

    def __init__(self, plot: Plot, run: Trace) -> None:
        self.plot, self.run, role = plot, run, ROLES[run.optimizer.name]
        super().__init__(plot, role, width=WIDTHS.get(run.optimizer.name, 3), radius=11)
        self.footprints = Dots(plot, [], role, radius=5.5, layer=Layer.LINE)
        squares = np.nan_to_num(plot.to_screen(run.path) / FOOTPRINT_PITCH).round()
        self.printed = np.sort(np.unique(squares, axis=0, return_index=True)[1])[:MOST_FOOTPRINTS]
        style = Style(role, Size.LABEL, bold=True)
        self.label = Plated(plot, name_of(plot.stage, run), plot.area.centre, style)
        self.tie = self.label.shape(Layer.LINE, stroke=role, width=2)
        self.front: list[Element] = [self.ball.exit, self.ball, self.label]
        for part in (self.line, *self.front):
            part.hide()
        self.lift = self._clearest_lift()
        self.move(0)

    def _clearest_lift(self) -> float:
        """How far above the head the label rides, so that at the end it hides least of the path."""
        area = self.plot.area
        path = self.plot.to_screen(trail(self.run.path, len(self.run.steps), TRAIL_POINTS))
        path = np.clip(np.nan_to_num(path), area[:2], area[2:])
        (x, y), inside = path[-1], area.inset(top=LABEL_PITCH / 2, bottom=LABEL_PITCH / 2)
        spots = [
            Spot(lift, Box(x, y - lift, x, y - lift).padded(self.label.box.width / 2 - 2, 14))
            for lift in SOLO_LIFTS
            if inside.top <= y - lift <= inside.bottom
        ]
        return Obstacles(outlines=[Lines([path])]).clearest(spots) if spots else LABEL_LIFT

    def move(self, taken: float) -> None:
        path = trail(self.run.path, min(taken, len(self.run.steps)), TRAIL_POINTS)
        self.set(path)
        self.spot = self._in_view(path[-1])

    def _in_view(self, point: Array) -> Array:
        """The head on screen. Once it has left the map, the edge where it went."""
        area, arrow = self.plot.area, self.ball.exit.figure.outline
        if arrow is not None and not arrow.empty and self.ball.exit.visibility:
            return np.array(arrow.bounds.centre)
        return np.clip(np.nan_to_num(self.plot.to_screen(point)), area[:2], area[2:])

    def put_label(self, height: float) -> None:
        room = self.plot.area.padded(-self.label.box.width / 2 - 14)
        # Level with its head, a label slides aside so as not to hide it.
        level = np.clip(2.5 * (1 - abs(height - self.spot[1]) / LABEL_LIFT), 0, 1)
        beside = self.spot[0] + level * (self.label.box.width / 2 + 26)
        at = round(float(np.clip(beside, room.left, room.right))), round(height)
        self.label.set(at=at)
        self.tie.draw(Lines([np.array([self.spot, at])]))

    def follow_alone(self, taken: float) -> None:
        self.move(taken)
        self.footprints.set(self.run.path[self.printed[self.printed <= taken]])
        area, margin = self.plot.area, LABEL_PITCH / 2
        self.put_label(min(max(self.spot[1] - self.lift, area.top + margin), area.bottom - margin))

    def appear(self, trail_opacity: float = 1) -> Motion:
        front = (part.appear(0.3) for part in self.front)
        return together(self.line.fade_to(trail_opacity, 0.3), *front)

    def stand_out(self, taken: float) -> Motion:
        """In full colour, with its footprints, after so many steps."""
        showing = together(self.appear(), self.footprints.appear(0.3))
        return in_turn(at_once(lambda: self.follow_alone(taken)), showing)

    def run_alone(self, *followers: Follower, seconds: float = 4) -> Motion:
        steps = whole_run(self.run, self.follow_alone, *followers, seconds=seconds)
        return in_turn(self.stand_out(0), steps)

    def step_aside(self, trail_opacity: float) -> Motion:
        leaving = (part.vanish() for part in (self.footprints, *self.front))
        return together(self.line.fade_to(trail_opacity, 0.4), *leaving)


class Race:
    """All the racers at once. Their labels keep one order from top to bottom, so never meet."""

    def __init__(self, racers: Sequence[Racer]) -> None:
        self.area = racers[0].plot.area
        self.racers = sorted(racers, key=lambda racer: -racer.run.path[:12, 1].mean())
        ranks = np.arange(len(racers)) - (len(racers) - 1) / 2
        # Half of the labels ride above their heads and half below, which leaves the heads clear.
        self.lifts = ranks * LABEL_PITCH + np.sign(ranks) * (LABEL_LIFT - LABEL_PITCH / 2)

    def follow(self, taken: float) -> None:
        for racer in self.racers:
            racer.move(taken)
        wanted = np.array([racer.spot[1] for racer in self.racers]) + self.lifts
        heights = spread_out(wanted, self.area.top, self.area.bottom, LABEL_PITCH)
        for racer, height in zip(self.racers, heights, strict=True):
            racer.put_label(height)

    def clear(self) -> Motion:
        """Only the latest runner leaves a faint path, to compare the next one with."""
        latest = [racer for racer in self.racers if racer.footprints.opacity]
        return together(*(r.step_aside(GHOST_OPACITY * (r in latest)) for r in self.racers))

    def line_up(self, *followers: Follower) -> Motion:
        clear = together(*(racer.line.vanish() for racer in self.racers))
        reset = at_once(lambda: [follow(0) for follow in (self.follow, *followers)])
        return in_turn(clear, reset, together(*(racer.appear(RACING) for racer in self.racers)))

    def single_out(self, *runs: Trace) -> Motion:
        """The other paths all but fade away. Without a winner, the race stays as it ended."""
        winners = [racer for racer in self.racers if any(racer.run is run for run in runs)]
        if len(winners) == 1:
            motions = [winners[0].stand_out(len(runs[0].steps))]
        else:
            # Their labels would cover each other at the finish.
            motions = [racer.line.appear(0.3) for racer in winners]
        beaten = [racer for racer in self.racers if winners and racer not in winners]
        return together(*motions, *(racer.step_aside(BEATEN) for racer in beaten))

    def run(self, *followers: Follower, seconds: float = 5.5) -> Motion:
        longest = max(len(racer.run.steps) for racer in self.racers)
        return stepping(0, longest, self.follow, self._fade_labels, *followers, seconds=seconds)

    def _fade_labels(self, taken: float) -> None:
        """They would bury the finish, and the scoreboard is a key to the colours."""
        for racer in self.racers:
            racer.label.show(float(np.clip((1 - taken / len(racer.run.steps)) / FADING, 0, 1)))


class Scoreboard(Table):
    """Each run's learning rate, its steps so far and how it ended."""

    def __init__(self, slot: Slot, runs: Sequence[Trace]) -> None:
        say = slot.parent.stage.say
        rate = "first_rate" if any(run.decay for run in runs) else "rate"
        columns = ("optimizer", "muted"), (rate, "muted"), ("steps", "muted"), ("end", "muted")
        headings = [(say(f"optimizers.label.{key}"), role) for key, role in columns]
        super().__init__(slot, headings, len(runs), first=1.2)
        self.runs = list(runs)
        self.rings = [
            self.outline_row(row, ROLES[run.optimizer.name]) for row, run in enumerate(runs)
        ]
        for run, cells in zip(runs, self.cells, strict=True):
            for column, cell in enumerate(cells):
                role = "ink" if column else ROLES[run.optimizer.name]
                style = replace(cell.style, role=role, size=Size.BODY, bold=not column)
                cell.set(style=replace(style, shorten=column in (0, 3)))
            cells[0].set(name_of(self.stage, run)).show()

    def follower(self, run: Trace) -> Follower:
        facts = RunFacts(run)
        last, ending = facts.race_steps, self.say(f"optimizers.end.{facts.ending}")

        def follow(taken: float) -> None:
            steps = min(int(taken), last)
            end = ending if steps == last else ""
            row = name_of(self.stage, run), show(run.learning_rate), show(steps), end
            self.set_row(self.runs.index(run), *row)

        return follow

    def point_at(self, *runs: Trace) -> Motion:
        pairs = zip(self.runs, self.rings, strict=True)
        return together(*(ring.fade_to(run in runs, 0.3) for run, ring in pairs))


class RuleCard(Card):
    """What an optimizer multiplies the learning rate by, in words."""

    GRADIENT = "{{ @gradient : gradient }}"
    RECENT = "sqrt(@recent)"
    DIRECTIONS = (
        ("any", "{{ @direction : gradient }}"),
        ("plain", GRADIENT),
        ("momentum", f"({GRADIENT} + @memory times @old)"),
        ("nesterov", f"({GRADIENT} + @memory times @new)"),
        ("adagrad", f"frac({GRADIENT}, sqrt(@all))"),
        ("rmsprop", f"frac({GRADIENT}, {RECENT})"),
        ("adam", f"frac({{{{ @mean : gradient.mean }}}}, {RECENT})"),
    )
    WORDS = "step", "rate", "gradient", "old", "new", "all", "recent", "mean", "direction"

    def __init__(self, slot: Slot) -> None:
        super().__init__(slot)
        words: dict[str, Any] = {key: self.say(f"optimizers.rule.{key}") for key in self.WORDS}
        start = "{{ @step : step }} = {{ @rate : rate }} times "
        self.rules = {
            name: Formula(self, start + rule, self.inner, size=44, memory=Momentum.memory, **words)
            for name, rule in self.DIRECTIONS
        }

    def state(self, run: Trace | None) -> Motion:
        """The run's rule, or else the form that all of them share."""
        rule = self.rules[run.optimizer.name if run else "any"]
        clear = together(*(other.vanish(0.2) for other in self.rules.values()))
        return in_turn(together(clear, self.appear(0.2)), rule.appear(0.3))
