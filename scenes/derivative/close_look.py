"""The ground under the ball, ever closer, until rise over run is its slope."""

from functools import partial

import numpy as np

from gdvid.equations import EQUALS, OVER, Equation, Term, settle
from gdvid.numbers import Number
from gdvid.planning.slopes import SLOPE_DIGITS, Secant, SlopeStudy
from gdvid.stage.cards import Table
from gdvid.stage.derivations import LIMIT
from gdvid.stage.drawing.geometry import Array
from gdvid.stage.element import Slot
from gdvid.stage.formula import Formula
from gdvid.stage.marks import Arrow
from gdvid.stage.motion import Motion, Update, at_once, easing, in_turn, together
from gdvid.stage.open_space import clear_box
from gdvid.stage.panels.loss_curve import LossCurve
from gdvid.stage.questions import Spots
from gdvid.stage.sums import Sum
from gdvid.stage.tags import ABOVE, AFTER, BEFORE, Plated, Tag
from gdvid.stage.text import Size, Style

LONG_TANGENT = 420
FORMULA_ROOM = 760, 170
# In distances from the start to the bottom: the two wrong places for a slope of zero.
DECOYS = -0.55, 0.8


def quotient(secant: Secant) -> Equation:
    rise = Term("derivative.label.rise", secant.rise, "loss", digits=SLOPE_DIGITS)
    slope = Term("derivative.label.secant_slope", secant.slope, "gradient", digits=SLOPE_DIGITS)
    return settle(
        Equation.of(rise, OVER, Term("derivative.label.run", secant.run, "model"), EQUALS, slope)
    )[0]


class Findings(Table):
    """Each run with the slope that it gives, and last the slope that they close in on."""

    def __init__(self, slot: Slot, study: SlopeStudy) -> None:
        say = slot.parent.stage.say
        columns = [
            (say("derivative.label.run"), "model"),
            (say("derivative.label.slope"), "gradient"),
        ]
        super().__init__(slot, columns, len(study.secants) + 1)
        for (run, slope), equation in zip(self.cells, map(quotient, study.secants), strict=False):
            run.set(equation.terms[1].text)
            slope.set(equation.result.text)
        run, self.limit = self.cells[-1]
        run.set(say("derivative.label.towards_zero"))
        self.limit.set(str(Number(study.gradient, SLOPE_DIGITS)))

    def enter(self, row: int) -> Motion:
        return together(*(cell.appear(0.3) for cell in self.cells[row]))


class CloseLook(LossCurve):
    def __init__(self, slot: Slot, study: SlopeStudy) -> None:
        super().__init__(slot, study.trace)
        self.study, self.start = study, self.landings[0]
        self.run_leg, self.rise_leg = (Arrow(self, [], role, width=7) for role in ("model", "loss"))
        self.reading = Plated(self, "", (0, 0), Style("gradient", Size.VALUE, True))
        self.words_on_it.append(self.reading)

    def _corners(self, secant: Secant) -> Array:
        return self.start + np.array([(0, 0), (secant.run, 0), (secant.run, secant.rise)])

    def close_in(self, secant: Secant, seconds: float) -> Motion:
        """Onto the lit ground, so the fog is left behind. The triangle stands to one side."""
        (left, right), up = self.close_up(self._corners(secant), 0.5)
        shift = np.sign(secant.run) * 0.22 * (right - left)
        going = (mark.vanish(0.1) for mark in (self.run_leg, self.rise_leg, self.drop))
        zoom = self.zoom((left + shift, right + shift), up, seconds)
        return together(zoom, self.lift_fog(seconds), *going)

    def pace_out(self, secant: Secant) -> list[Motion]:
        """Across by the run, and then up or down to the ground, each with its name and size."""
        start, corner, end = self._corners(secant)
        rise, run, _ = quotient(secant).terms
        legs = (
            (self.run_leg, [start, corner], run, ABOVE),
            (self.rise_leg, [corner, end], rise, AFTER if secant.run > 0 else BEFORE),
        )
        motions = []
        for leg, ends, term, side in legs:
            words = self.say("derivative.label.leg", name=self.say(term.label), value=term.text)
            tag = Tag(self, words, np.mean(ends, axis=0), term.role, side=side)
            motions.append(in_turn(at_once(partial(leg.set, ends)), leg.grow(0.4), tag.appear(0.2)))
        return motions

    def divide(self, secant: Secant, seconds: float) -> Motion:
        return Sum(self, quotient(secant), point=self._corners(secant)[1:].mean(axis=0)).work_out(
            seconds
        )

    def draw_back(self) -> Motion:
        """The straight ground becomes a line of its own, from which the curve bends away."""
        self.tangent.set(self.tilt_at(self.start, self.study.gradient))
        going = (mark.vanish() for mark in (self.run_leg, self.rise_leg))
        self.tangent.reach = LONG_TANGENT
        drawn = together(self.tangent.grow(0.6), self.clear_words(), *going)
        tag = self.tag_tangent(self.trace.steps[0], Number(self.study.gradient, SLOPE_DIGITS))
        return in_turn(drawn, self.zoom_home(1.8), tag.appear(0.3))

    def write_limit(self) -> list[Motion]:
        """In three parts: the rise over the run, the run's shrinking, and the name of it all."""
        room = clear_box(self.stage, FORMULA_ROOM, self.area.padded(-16), self.area.centre)
        formula = Formula(self, LIMIT, room, size=60)
        formula.lay_plate(formula.box.padded(10)).show()
        self.words_on_it.append(formula)
        parts = ["loss", "ink", "model"], ["model.small"], ["gradient"]
        return [
            in_turn(*(formula.terms[name].hide().appear(0.4) for name in part)) for part in parts
        ]

    def choices(self) -> Spots:
        best, reach = self.bottom[0], np.sign(self.study.reach) * self.home[0].span / 2.5
        return Spots(self, self.on_curve([best, *(best + share * reach for share in DECOYS)]), 0)

    def roll_to(self, value: float, follower: Update, seconds: float) -> Motion:
        """With the slope written over the ball as it goes."""

        def put(at: float) -> None:
            slope = self.roll(at)
            follower(at)
            is_level = abs(at - self.bottom[0]) < 1e-9 * self.x.span
            across, down = self.to_screen(self.ball.points[0])
            self.reading.set(self.say("tag.tangent", value=0 if is_level else slope))
            half = self.reading.box.width / 2 + 14
            # On the inside of the bend, where the curve is not.
            inwards = (self.area.centre[0] - across) / self.area.width * 5 * half
            across = np.clip(across + inwards, self.area.left + half, self.area.right - half)
            self.reading.set(at=(across, max(down - 80, self.area.top + 20))).show()

        return easing(lambda: float(self.ball.points[0, 0]), value, put, seconds)

    @property
    def far_side(self) -> float:
        return float(self.bottom[0] + np.sign(self.study.reach) * 0.33 * self.home[0].span)
