"""Three lines drawn by eye, each with its own answer for the new case."""

import numpy as np

from gdvid.stage.drawing.shape import Layer
from gdvid.stage.element import Slot
from gdvid.stage.marks import Curve, Mark
from gdvid.stage.motion import Motion, at_once, in_turn, staggered, together
from gdvid.stage.panels.fit_plot import FitPlot
from gdvid.stage.panels.new_case import NewCase
from gdvid.stage.questions import Spots

from .plan import IntroStudy

GHOSTS = 7
# Of the plot's width: where each line's letter stands.
LETTERS_AT = 0.62, 0.3, 0.14


class Guesses(FitPlot):
    def __init__(self, slot: Slot, study: IntroStudy) -> None:
        super().__init__(slot, study.trace, also_lines=list(study.guesses))
        self.study, self.case = study, NewCase(self)
        self.lines = [
            Curve(self, self.curve_at(guess), "model", width=6, layer=Layer.LINE)
            for guess in study.guesses
        ]
        self.ghosts = [
            Curve(self, self.curve_at(each), "model", width=3, strength=0.25)
            for each in self.trace.path[:GHOSTS]
        ]

    def leave_ghosts(self, taken: float) -> None:
        for step, ghost in enumerate(self.ghosts):
            ghost.show(taken > step)

    def draw(self, *numbers: int) -> Motion:
        """Each of those lines, and what it answers."""
        each = (
            in_turn(self.lines[number].grow(0.7), self.case.read_off(self.study.guesses[number]))
            for number in numbers
        )
        return staggered(*each, lag=0.9)

    def choices(self) -> Spots:
        xs = self.x.low + self.x.span * np.array(LETTERS_AT)
        pairs = zip(self.study.guesses, xs, strict=True)
        points = [(x, self.predict(guess, np.array([x]))[0]) for guess, x in pairs]
        return Spots(self, points, self.study.closest)

    def wipe_answers(self) -> Motion:
        kept = [*self.waves, *self.lines, self.case.upright]
        marks = (each for each in self.children if isinstance(each, Mark) and each not in kept)
        return together(self.clear_words(), *(mark.vanish() for mark in marks))

    def single_out_the_closest(self) -> Motion:
        closest = self.study.closest
        self.set_params(self.study.guesses[closest])
        others = (line.ghost() for line in self.lines if line is not self.lines[closest])
        return in_turn(together(*others), self.show_residuals())

    def start_from_a_poor_one(self) -> Motion:
        going = together(
            self.clear_words(), self.residuals.vanish(), *(line.vanish() for line in self.lines[1:])
        )
        taking_over = (
            at_once(lambda: self.follow(0)),
            self.line.appear(0.3),
            self.lines[0].vanish(0),
        )
        return in_turn(going, *taking_over, self.show_residuals().lasting(0.3))
