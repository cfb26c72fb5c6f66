"""The question that a line is fitted to answer: here is a new x, so what is its y?"""

import numpy as np

from gdmath import Vector, round_down
from gdvid.numbers import Number, exactly, resolving
from gdvid.stage.drawing.shape import Layer
from gdvid.stage.marks import Curve, Dots
from gdvid.stage.motion import Motion, in_turn, together
from gdvid.stage.panels.fit_plot import FitPlot
from gdvid.stage.tags import AFTER, Tag
from gdvid.stage.text import Size


class NewCase:
    """A round value near the middle of the table's x. Each scene that asks finds the same one."""

    def __init__(self, plot: FitPlot) -> None:
        self.plot, values = plot, plot.data.x[:, 0]
        low, high = float(values.min()), float(values.max())
        spacing = round_down((high - low) / 4)
        is_two_valued = np.isin(values, (low, high)).all() and len(values) > 2
        self.x = high if is_two_valued else round((low + high) / 2 / spacing) * spacing
        self.name = str(exactly(self.x))
        if plot.data.x_is_date:
            moment = np.datetime64(round(self.x * 86_400), "s")
            self.x = self.x if spacing < 1 else float(round(self.x))
            self.name = str(moment if spacing < 1 else np.datetime64(round(self.x), "D"))
            self.name = self.name.replace("T", " ")
        self.upright = Curve(
            plot, plot.upright_at(self.x), "muted", width=3, dash=10, layer=Layer.CURVE
        )

    def arrive(self) -> Motion:
        plot = self.plot
        middle = self.x, plot.y.low + 0.8 * plot.y.span
        self.mark = Tag(plot, "?", middle, side=AFTER, size=1.6 * Size.NUMBER)
        return in_turn(self.upright.grow(0.7), self.mark.appear(0.3))

    def answer_of(self, params: Vector) -> Number:
        height = float(self.plot.predict(params, np.array([self.x]))[0])
        return resolving(height, self.plot.y.span)

    def read_off(self, params: Vector) -> Motion:
        """From the line across to the y axis."""
        plot, answer = self.plot, self.answer_of(params)
        point, edge = (self.x, answer.value), (plot.x.low, answer.value)
        across = Curve(plot, [point, edge], "model", width=3, dash=10, layer=Layer.CURVE)
        ring = Dots(plot, [point], "model", radius=11)
        label = plot.x.low + 0.02 * plot.x.span, answer.value
        tag = Tag(plot, str(answer), label, "model", side=(1, -1), size=Size.VALUE)
        return in_turn(together(ring.pop(), across.grow(0.6)), tag.appear(0.3))
