"""From above: how momentum makes a step from two arrows, and how Adam evens one out."""

import numpy as np

from gdmath import Step
from gdvid.stage.drawing.geometry import Array
from gdvid.stage.drawing.shape import Layer
from gdvid.stage.element import Slot
from gdvid.stage.marks import Arrow, Curve, Dots, tip_to_tail
from gdvid.stage.motion import Motion, in_turn, together
from gdvid.stage.props.relief import Relief
from gdvid.stage.questions import Spots
from gdvid.stage.tags import Tag

from .racers import ROLES, Course


class CloseUp(Relief):
    def __init__(self, slot: Slot, course: Course, name: str, step: Step) -> None:
        super().__init__(slot, course.land)
        self.step, self.start, self.role = step, step.params, ROLES[name]
        self.path = course.study.runs[name].path[: step.index + 1]
        Curve(self, self.path, self.role, width=3, strength=0.5, layer=Layer.GHOST).show()
        Dots(self, self.path, self.role, radius=6, layer=Layer.GHOST).show()
        self.ball = Dots(self, [self.start], self.role, radius=11).show()

    def close_in(self, *ways: Array, share: float = 0.66) -> Motion:
        points = self.start + np.array([(0, 0), *ways])
        return self.look_at(self.view_of(points, share), self.start)

    def arrow(self, ends: Array, role: str, key: str, middle: Array) -> Motion:
        """Its label stands on the side that is away from `middle`."""
        across = (ends[1] - ends[0])[::-1] * (1, -1)
        across *= np.sign(across @ (ends.mean(axis=0) - middle)) or 1
        side = np.round(across / (np.abs(across).max() or 1)) * (1, -1)
        tag = Tag(self, self.say(key), ends.mean(axis=0), role, side=tuple(side))
        return in_turn(Arrow(self, ends, role, width=9).grow(), tag.appear(0.3))

    def hop(self) -> Motion:
        return self.ball.glide([self.step.new_params], 0.7)


class TipToTail(CloseUp):
    def __init__(self, slot: Slot, course: Course, step: Step) -> None:
        super().__init__(slot, course, "momentum", step)
        self.push = -step.rate * step.gradient
        self.kept = -step.size - self.push
        self.middle = self.start + (self.kept - step.size) / 3

    def frame(self) -> Motion:
        return self.close_in(
            self.kept, self.push, self.kept + self.push, self.path[-2] - self.start
        )

    def carry_on(self) -> Motion:
        """The last step slides forward, and shrinks to the share that is kept."""
        last = Arrow(self, self.path[-2:], self.role, width=9)
        ends = np.array([self.start, self.start + self.kept])
        named = self.arrow(
            ends, self.role, "optimizers.label.kept", self.middle + self.push
        ).lasting(0.4)
        return in_turn(last.grow(0.5), last.glide(ends), named, last.vanish(0))

    def feel(self) -> Motion:
        ends = np.array([self.start, self.start + self.push])
        self.pushing = Arrow(self, ends, ROLES["plain"], width=9)
        self.push_tag = Tag(
            self,
            self.say("optimizers.label.push"),
            ends[1],
            ROLES["plain"],
            side=tuple(np.sign(self.push) * (1, -1)),
        )
        return in_turn(self.pushing.grow(), self.push_tag.appear(0.3))

    def landings(self) -> Spots | None:
        """Both parts added, one taken from the other, and their mean."""
        ways = np.array([self.kept + self.push, self.kept - self.push, (self.kept + self.push) / 2])
        gaps = np.hypot(*(ways - np.roll(ways, 1, axis=0)).T)
        return Spots(self, self.start + ways, 0) if gaps.min() > 0.15 * np.abs(ways).max() else None

    def add_up(self) -> Motion:
        second = tip_to_tail(self.start, [self.kept, self.push])[1]
        whole = np.array([self.start, self.step.new_params])
        joining = together(self.push_tag.vanish(), self.pushing.glide(second))
        return in_turn(
            joining, self.arrow(whole, "step", "optimizers.label.step", self.middle), self.hop()
        )


class EvenedOut(CloseUp):
    """The first step, at which Adam remembers nothing and only scales."""

    def __init__(self, slot: Slot, course: Course) -> None:
        super().__init__(slot, course, "adam", course.study.runs["adam"].steps[0])
        self.even, gradient = self.step.size, self.step.gradient
        self.lopsided = gradient / (np.abs(gradient).max() or 1) * 1.8 * np.abs(self.even).max()
        self.parts = [Arrow(self, ends, "gradient", width=9) for ends in self._ends(self.lopsided)]

    def _ends(self, way: Array) -> Array:
        return self.start + np.stack([np.zeros((2, 2)), np.diag(way)], axis=1)

    def frame(self) -> Motion:
        return self.close_in(-self.even, self.even, self.lopsided, share=0.85)

    def _label(self, key: str, way: Array) -> Motion:
        tags = (
            Tag(
                self,
                self.say(key, value=value, size=abs(value)),
                ends[1],
                "gradient",
                side=tuple(np.sign(part) * (1, -1)),
            )
            for value, ends, part in zip(
                self.step.gradient, self._ends(way), np.diag(way), strict=True
            )
            if value
        )
        return in_turn(*(tag.appear(0.3) for tag in tags))

    def lay_out(self) -> Motion:
        return in_turn(
            *(part.grow(0.6) for part in self.parts), self._label("tag.tangent", self.lopsided)
        )

    def even_out(self) -> Motion:
        pairs = zip(self.parts, self._ends(self.even), strict=True)
        gliding = together(*(part.glide(ends, 1.6) for part, ends in pairs))
        going = together(*(words.vanish() for words in self.words_on_it))
        return in_turn(going, gliding, self._label("optimizers.label.divided", self.even))

    def add_up(self) -> Motion:
        whole = np.array([self.start, self.step.new_params])
        return in_turn(
            self.arrow(whole, "step", "optimizers.label.step", self.start + self.lopsided),
            self.hop(),
        )
