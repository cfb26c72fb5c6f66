"""A run held against the two stopping rules: the minimum step size and the step limit."""

import numpy as np

from gdmath import Trace
from gdvid.numbers import MOST_DIGITS, USUAL_DIGITS, Number, exactly, show
from gdvid.stage.cards import ReadOut
from gdvid.stage.drawing.shape import Layer
from gdvid.stage.element import Slot
from gdvid.stage.marks import Arrow, Curve, Dots, Segments
from gdvid.stage.motion import Motion, in_turn, steady, together
from gdvid.stage.panels.history import History, log_axis
from gdvid.stage.panels.loss_curve import LossCurve
from gdvid.stage.stepping import stepping
from gdvid.stage.tags import ABOVE, BEFORE, BELOW, Tag
from gdvid.stage.text import Size

from .plan import ended_by

# A step this much below the minimum is left off the plot, behind an arrow.
FAR_BELOW = 1e-3


def beside(size: float, minimum: float) -> str:
    """A step size, with digits enough to see on which side of the minimum it lies."""
    for digits in range(USUAL_DIGITS, MOST_DIGITS):
        shown = float(Number(size, digits).shown)
        if np.sign(shown - minimum) == np.sign(size - minimum):
            break
    return str(Number(size, digits))


class StoppingRules:
    """The loss curve, the step sizes, and a card for each rule."""

    def __init__(self, slots: list[Slot], run: Trace) -> None:
        left, right, first_card, second_card = slots
        self.run, self.limits, self.say = run, run.limits, left.parent.stage.say
        self.sizes = np.array([abs(step.size[0]) for step in run.steps])
        minimum = self.limits.min_step
        in_view = [*np.maximum(self.sizes, FAR_BELOW * minimum), minimum / 2, 2 * minimum]
        axis = log_axis(in_view, self.say("stopping.label.sizes"))

        self.curve = LossCurve(left, run)
        self.plot = History(right, self.sizes, axis, "step", first=1)
        self.size_card = ReadOut(
            first_card, ("stopping.label.size", "step"), ("stopping.label.minimum", "ink")
        )
        self.count_card = ReadOut(
            second_card, ("stopping.label.taken", "step"), ("stopping.label.limit", "ink")
        )
        self.minimum_texts = self.size_card.labels[1].hide(), self.size_card.values[1].hide()
        self.limit_texts = self.count_card.labels[1].hide(), self.count_card.values[1].hide()
        self.follow(0)

    def follow(self, taken: float) -> None:
        self.curve.follow(taken)
        self.plot.follow(taken)
        done, minimum = int(taken), self.limits.min_step
        size = beside(self.sizes[done - 1], minimum) if done else "–"
        self.size_card.set(size, str(exactly(minimum)))
        self.count_card.set(show(done), show(self.limits.max_steps))

    def play_through(self) -> Motion:
        """Hops for a run whose steps can be seen; an even pace for one that creeps."""
        steps = len(self.sizes)
        if not self.run.zigzags:
            return Motion(lambda share: self.follow(round(share * steps)), min(steps, 4), steady)
        curve = self.curve
        hops = Segments(curve, [], "step", width=2, strength=0.6, layer=Layer.GHOST).show()

        def draw_hops(taken: float) -> None:
            made = curve.printed[curve.printed + 1 <= taken]
            hops.set(curve.landings[np.column_stack([made, made + 1])])

        return stepping(0, steps, self.follow, draw_hops, seconds=min(steps, 5))

    def show_all(self) -> Motion:
        panels = self.plot, self.size_card, self.count_card
        return together(self.curve.show_all(), *(panel.appear() for panel in panels))

    def show_minimum(self) -> Motion:
        plot, minimum = self.plot, self.limits.min_step
        on_card = together(*(text.appear() for text in self.minimum_texts))
        if not minimum:
            return on_card
        line = Curve(plot, plot.level_at(minimum), "ink", width=3.5, dash=12)
        words = self.say("stopping.label.minimum")
        tag = Tag(plot, words, (0.25 * plot.x.high, minimum), side=BELOW, size=Size.LABEL)
        return in_turn(line.grow(), together(tag.appear(), on_card))

    def show_limit(self) -> Motion:
        plot, limit = self.plot, self.limits.max_steps
        on_card = together(*(text.appear() for text in self.limit_texts))
        if limit > plot.x.high:
            return on_card
        line = Curve(plot, plot.upright_at(limit), "ink", width=3.5, dash=12)
        words, middle = self.say("stopping.label.limit"), plot.y.samples(3)[1]
        tag = Tag(plot, words, (limit, middle), side=BEFORE, size=Size.LABEL)
        return in_turn(line.grow(), together(tag.appear(), on_card))

    def mark_end(self) -> Motion:
        """The minimum, the last step, and the rule that it set off."""
        ring = Dots(self.plot, self.plot.points[-1:], "ink", radius=21, ring=True)
        motions = [self.curve.mark_minimum(), ring.pop()]
        if ended_by(self.run) == "limit":
            motions += [text.appear() for text in self.limit_texts]
        card = {"minimum": self.size_card, "limit": self.count_card}.get(ended_by(self.run))
        if card:
            motions.append(card.outline("step").appear())
        return together(*motions)

    def show_shortfall(self) -> Motion:
        """An arrow from where the run stopped to where it should have."""
        curve = self.curve
        (end, height), best = curve.landings[-1], curve.bottom[0]
        arrow = Arrow(curve, [(end, height), (best, height)], "model", width=5)
        words = self.say("stopping.label.short", gap=abs(best - end))
        tag = Tag(curve, words, (best, height), "model", side=ABOVE, size=Size.LABEL)
        return in_turn(arrow.grow(), tag.appear())
