"""A loss curve on which steps are worked at the ball, with a camera that keeps them in sight."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from gdmath import Step
from gdvid.equations import EQUALS, TIMES, Equation, Term, settle
from gdvid.numbers import MINUS, Number, resolving
from gdvid.script.facts import worked_steps
from gdvid.stage.drawing.geometry import Array
from gdvid.stage.marks import Arrow, Drop, Tilt
from gdvid.stage.motion import Motion, at_once, in_turn, staggered, together
from gdvid.stage.panels.loss_curve import BOUNCE, LossCurve
from gdvid.stage.panels.names import direction_label
from gdvid.stage.panels.step_sums import as_by_hand, finest_change, labels_of, rate_term
from gdvid.stage.stepping import Follower, step_at, stepping
from gdvid.stage.sums import Sum, is_readable
from gdvid.stage.tags import ABOVE, AFTER, BEFORE, Tag
from gdvid.stage.text import Size

# Of the plot's width: a step that is any shorter is hard to see.
SHORTEST_SEEN = 0.05
MOST_CLOSE_UPS = 3


class WorkedCurve(LossCurve):
    @cached_property
    def _equations(self) -> list[Equation]:
        """Settled together, so that a number keeps its digits from one step to the next."""
        name = labels_of(self.trace)[0]
        label, equations = direction_label(self.trace, "label.tangent_slope"), []
        for step in worked_steps(self.trace):
            slope = Term(label, step.direction[0], "gradient")
            size = Term("label.step_size", step.size[0], "step")
            old = Term(name.format("old"), step.params[0], "model")
            new = Term(name.format("new"), step.new_params[0], "model")
            equations.append(Equation.of(slope, TIMES, rate_term(step), EQUALS, size))
            equations.append(Equation.of(old, MINUS, size, EQUALS, new))
        equations = [as_by_hand(self.trace, equation) for equation in equations]
        sizings = settle(*equations[::2])
        whole = settle(*equations, finest=finest_change(self.trace))
        if all(map(is_readable, whole)):
            return whole
        pairs = zip(sizings, equations[1::2], strict=True)
        return [each for sizing, moving in pairs for each in (sizing, *settle(moving))]

    def sums_of(self, step: Step) -> list[Equation]:
        """Slope × rate = step size, and old − step size = new, for one of the first steps."""
        return self._equations[2 * step.index :][:2]

    def numbers(self, step: Step) -> dict[str, str]:
        """For a caption, with the digits that the sums show."""
        sizing, moving = self.sums_of(step)
        terms = (*sizing.terms, moving.terms[0], moving.result)
        names = "direction", "rate", "size", "old", "new"
        numbers = {name: term.text for name, term in zip(names, terms, strict=True)}
        is_plain = step.direction[0] == step.gradient[0]
        return numbers | {
            "gradient": numbers["direction"] if is_plain else str(Number(step.gradient[0]))
        }

    def feel(self, step: Step) -> Motion:
        """The tangent, with its slope."""
        tag = self.tag_tangent(step, self.numbers(step)["gradient"])
        return in_turn(self.show_tangent(step), tag.appear(0.3))

    def _work_out(self, equation: Equation, step: Step, seconds: float) -> Motion:
        flight = [self.hopping(self.landings, step.index + s, BOUNCE) for s in np.linspace(0, 1, 9)]
        arrow = self.arrow_of(step)
        # The arrow's label will stand beyond its tip.
        label = np.array([arrow[0], arrow[1] - (np.sign(step.size[0]) * 0.45 * self.x.span, 0)])
        self.worked = Sum(self, equation, point=arrow[1], avoid=[label, np.array(flight)])
        return self.worked.work_out(seconds)

    def size_up(self, step: Step, seconds: float = 0.5) -> Motion:
        sizing = self.sums_of(step)[0]
        size = Number(abs(sizing.result.value), sizing.result.digits)
        key, side = ("tag.right", AFTER) if step.size[0] < 0 else ("tag.left", BEFORE)
        move = Tag(self, self.say(key, size=size), self.arrow_of(step)[1], "step", side=side)
        named = move.appear(0.3) if step.size[0] else together()
        drop = Drop(self, self.arrow_of(step)[1], "step", width=3, dash=10, strength=0.6)
        self.words_on_it.append(drop)
        worked = self._work_out(sizing, step, seconds)
        return in_turn(
            self.clear_words(), worked, self.show_step(step), together(named, drop.grow(0.3))
        )

    def subtract(self, step: Step, seconds: float = 0.45) -> Motion:
        moving = self.sums_of(step)[1]
        if not is_readable(moving) or moving.terms[0].text == moving.result.text:
            return together()
        return in_turn(self.worked.vanish(0.2), self._work_out(moving, step, seconds))

    def move_on(self, step: Step) -> Motion:
        """The step's tangent and arrow stay behind, faintly, to be compared with the next."""
        ghost = Tilt(self, self.tangent_of(step), reach=90, width=5)
        going = self.tangent.vanish(), self.arrow.vanish(), self.clear_words()
        arrow = Arrow(self, self.arrow_of(step), "step", width=8)
        return together(ghost.fade_to(0.45, 0.3), arrow.fade_to(0.45, 0.3), *going)

    def close_in(self, step: Step) -> Motion:
        """If the step would be too short to see, or is out of sight."""
        ends = self.landings[step.index :][:2]
        is_short = 0 < abs(step.size[0]) < SHORTEST_SEEN * self.x.span
        is_lost = self.wanted != self.home and not self.area.holds(self.to_screen(ends)).all()
        return self.zoom(*self.close_up(ends, 0.2)) if is_short or is_lost else together()

    def follow_with_tangent(self, taken: float) -> None:
        """For a fast-forward: also the tangent and the arrow of the step under way."""
        self.follow(taken)
        steps = self.trace.steps
        self.tangent.set(self.tangent_of(steps[min(int(taken), len(steps) - 1)])).show()
        self.arrow.set(self.arrow_of(step_at(self.trace, taken))).show()

    def _legs(self, first: int) -> Iterator[tuple[int, Array]]:
        """The steps at which the camera closes in, each with all that is still to be visited."""
        values = self.landings[::-1, 0]
        left = (np.maximum.accumulate(values) - np.minimum.accumulate(values))[::-1]
        lengths, span = np.abs(np.diff(self.landings[:, 0])), np.inf
        # However far the run has to close in, it does so in a few stages.
        stage = max((left[first] / (left[-2] or left[first] or 1)) ** (1 / MOST_CLOSE_UPS), 5)
        for step in range(first, len(lengths)):
            if step == first or (
                0 < stage * left[step] < span and lengths[step] < SHORTEST_SEEN * 2 * span
            ):
                span = left[step]
                yield step, self.landings[step:]

    def chase(self, first: int, *followers: Follower, seconds: float = 4) -> Motion:
        """The rest of the run. The camera closes in whenever the steps have grown too short."""
        legs = list(self._legs(first))[:MOST_CLOSE_UPS]
        ends = [*(step for step, _ in legs[1:]), len(self.trace.steps)]
        motions = [self._put_away_ghosts()]
        for (step, ahead), end in zip(legs, ends, strict=True):
            if np.isfinite(ahead).all() and np.ptp(ahead[:, 0]) < 0.2 * self.home[0].span:
                motions.append(self.zoom(*self.close_up(ahead, 0.45), seconds=0.9))
            elif self.wanted != self.home and step == first:
                motions.append(self.zoom_home(0.9))
            time = min(seconds / len(legs), 0.8 * (end - step))
            motions.append(stepping(step, end, self.follow_with_tangent, *followers, seconds=time))
        return in_turn(*motions)

    def _put_away_ghosts(self) -> Motion:
        return together(*(m.vanish(0.2) for m in self.children if isinstance(m, Tilt | Arrow)))

    def survey(self) -> Motion:
        """The camera draws back and the fog lifts, on where the run has got to."""
        going = together(self._put_away_ghosts(), self.clear_words())
        home = self.zoom_home() if self.wanted != self.home else at_once(lambda: None)
        return in_turn(
            going, home, self.lift_fog() if self.fog.thickness else together(), self.mark_minimum()
        )

    def name_the_end(self) -> Motion:
        value = self.landings[-1, 0]
        words = self.say("tag.value", value=resolving(value, self.home[0].span))
        is_in_view = self.home[0].low < value < self.home[0].high
        return (
            Tag(self, words, self.landings[-1], "model", side=ABOVE, size=Size.VALUE).appear(0.3)
            if is_in_view
            else together()
        )

    def retrace(self) -> Motion:
        """The first steps side by side, each with the tangent that set its length."""
        each = (
            together(
                Tilt(self, self.tangent_of(step), reach=80, width=7).grow(0.4),
                Arrow(self, self.arrow_of(step), "step", width=8).grow(0.5),
            )
            for step in worked_steps(self.trace)
        )
        return staggered(*each, lag=0.5)
