"""The latest steps as bars on one scale, which a camera that zooms would disguise."""

import numpy as np

from gdmath import Trace
from gdvid.numbers import MOST_DIGITS, USUAL_DIGITS, Number
from gdvid.stage.drawing.geometry import Box
from gdvid.stage.drawing.outlines import NOTHING, rounded_outline
from gdvid.stage.drawing.shape import Layer
from gdvid.stage.element import Panel, Slot
from gdvid.stage.text import LEFT, RIGHT, TOP_LEFT, Size, Style, Text, width_of

ROWS = 8
NUMBER, LENGTH = Style("muted", Size.SMALLEST, anchor=RIGHT), Style("step", Size.LABEL, True, LEFT)


def beside(size: float, minimum: float) -> str:
    """A step size, with digits enough to see on which side of the minimum it lies."""
    for digits in range(USUAL_DIGITS, MOST_DIGITS):
        shown = float(Number(size, digits).shown)
        if np.sign(shown - minimum) == np.sign(size - minimum):
            break
    return str(Number(size, digits))


class StepBars(Panel):
    def __init__(self, slot: Slot, run: Trace) -> None:
        super().__init__(slot)
        heading = Style("step", Size.LABEL, anchor=TOP_LEFT, width=self.box.width, shorten=True)
        Text(self, self.say("label.step_lengths"), self.box.at(0, 0), heading).show()
        self.rows = [
            (
                Text(self, "", (0, 0), NUMBER).show(),
                self.shape(Layer.LINE, fill="step"),
                Text(self, "", (0, 0), LENGTH).show(),
            )
            for _ in range(ROWS)
        ]
        # Later runs are drawn on this one's scale, unless their steps are longer.
        self.first_length = abs(float(run.steps[0].size[0]))
        self.take_up(run)

    def take_up(self, run: Trace) -> None:
        self.run, self.taken = run, -1
        self.lengths = np.abs([step.size[0] for step in run.steps])
        self.left = self.box.left + width_of(self, f"{len(run.steps):,}", NUMBER) + 6
        self.follow(0)

    def follow(self, taken: float) -> None:
        if int(taken) == self.taken:
            return
        self.taken, pitch = int(taken), (self.box.height - 50) / ROWS
        first = max(self.taken - ROWS, 0)
        room = self.box.right - self.left - 200
        longest = self.lengths[: self.taken].max(initial=self.first_length) or 1.0
        for step, (number, bar, length) in enumerate(self.rows, first):
            is_taken, level = step < self.taken, self.box.top + 44 + pitch * (step - first + 0.5)
            size = float(self.lengths[step]) if is_taken else 0.0
            end = self.left + 14 + max(room * size / longest, 2)
            number.set(f"{step + 1:,}" * is_taken, (self.left, level))
            bar.draw(
                rounded_outline(Box(self.left + 14, level - 10, end, level + 10), 1)
                if is_taken
                else NOTHING
            )
            length.set(beside(size, self.run.limits.min_step) * is_taken, (end + 10, level))
