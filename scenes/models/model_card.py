"""A model's formula with its parameters as they stand, and the loop that every model shares."""

import re

import numpy as np

from gdmath import CurveFit, Fit, PolynomialFit, Trace, Vector
from gdvid.inputs.formulas import ParsedFormula
from gdvid.numbers import MINUS, exactly
from gdvid.stage.cards import Card
from gdvid.stage.drawing.geometry import Array, Box
from gdvid.stage.drawing.outlines import Lines, rounded_outline
from gdvid.stage.drawing.shape import Layer
from gdvid.stage.element import Element, Note, Panel, Slot
from gdvid.stage.marks import arrow_outline
from gdvid.stage.panels.function_card import write_to_fit
from gdvid.stage.text import LEFT, RIGHT, Size, Style, Text

from .coefficients import WrittenParameters

MOST_ROWS, MOST_TERMS = 5, 3
ROW, FORMULA, HEADING, BAR = 48, 126, 54, 85
SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
LOOP = "gradient", "rate", "step"


def model_source(fit: Fit, variable: str = "x") -> str:
    """Typst for the model, with its parameters marked."""
    if isinstance(fit, CurveFit):
        assert isinstance(fit.formula, ParsedFormula)
        names = "|".join(re.escape(fit.formula.name_typst[name]) for name in fit.parameters)
        return re.sub(rf'(?<![\w"])({names})(?![\w"])', r"{{ \1 : model }}", fit.formula.typst)
    terms = ["{{ w_0 : model }}"]
    for index in range(1, len(fit.parameters)):
        power = f"{variable}^({index})" if index > 1 else variable
        factor = power if isinstance(fit, PolynomialFit) else f"x_({index})"
        terms.append(f"{{{{ w_({index}) : model }}}} {factor}")
    if len(terms) > MOST_TERMS + 1:
        terms[2:-1] = ["dots.c"]
    return " + ".join(terms)


class ModelCard(Card):
    """The parameters are in the user's units."""

    dimmed = 1

    def __init__(self, slot: Slot, run: Trace[Fit]) -> None:
        fit, count = run.problem, len(run.parameters)
        rows = min(count, MOST_ROWS)
        super().__init__(
            slot._replace(
                box=slot.box._replace(top=slot.box.bottom - FORMULA - HEADING - ROW * rows - 14)
            )
        )
        self.run, self.written, inner = run, WrittenParameters(run), self.box.padded(-20, -8)
        centre, names = self.written.centre, [f"w{n}".translate(SUBSCRIPTS) for n in range(count)]
        typed = (
            fit.formula.text
            if isinstance(fit, CurveFit) and isinstance(fit.formula, ParsedFormula)
            else ""
        )
        room = inner._replace(bottom=inner.top + FORMULA - 10)
        write_to_fit(self, "y", model_source(fit, "u" if centre else "x"), f"y = {typed}", room)
        if centre:
            shift = f"{MINUS if centre > 0 else '+'} {exactly(abs(centre))}"
            Note(self, self.say("models.label.centred", shift=shift)).show()
        Note(self, self.say("models.note.rescaled")).show(fit.standardized)

        self.values: list[Text] = []
        self.pulls = Element(self)
        self.bars = self.pulls.shape(Layer.LINE, fill="gradient")
        level, style = inner.top + FORMULA + HEADING / 2, Style("gradient", Size.SMALLEST, True)
        Text(
            self.pulls,
            self.say("models.label.derivative"),
            (self.box.left + 70 + BAR, level),
            style,
        ).show()
        style = Style("model", Size.SMALLEST, True, RIGHT)
        Text(self, self.say("models.label.value"), (inner.right, level), style).show()
        for row, name in enumerate(
            fit.parameters[:rows] if isinstance(fit, CurveFit) else names[:rows]
        ):
            level = inner.top + FORMULA + HEADING + ROW * (row + 0.35)
            if row == rows - 1 < count - 1:
                more = self.say("label.others", count=count - row)
                Text(
                    self, more, (inner.left, level), Style("muted", Size.LABEL, anchor=LEFT)
                ).show()
                break
            Text(
                self,
                name,
                (inner.left, level),
                Style("model", Size.BODY, False, LEFT, 46, shorten=True),
            ).show()
            style = Style("model", Size.BODY, True, RIGHT, inner.width - 100)
            self.values.append(Text(self, "", (inner.right, level), style).show())
        self.follow(0)

    def set_params(self, params: Vector) -> None:
        for text, value in zip(self.values, self.written.texts(params), strict=False):
            text.set(value)

    def follow(self, taken: float) -> None:
        self.set_params(self.run.path[int(taken)])
        steps = self.run.steps
        gradient = steps[min(int(taken), len(steps) - 1)].gradient
        lengths = BAR * np.clip(gradient / (np.abs(steps[0].gradient).max() or 1), -1, 1)
        middle, bars = self.box.left + 70 + BAR, list[Array]()
        for text, length in zip(self.values, lengths.tolist(), strict=False):
            left, right = sorted([middle, middle + length])
            # A long number needs the room more.
            right = min(right, text.box.left - 12)
            bars += rounded_outline(
                Box(min(left, right) - 2, text.at[1] - 13, right + 2, text.at[1] + 13), 2
            ).lines
        self.bars.draw(Lines(bars, closed=True))


class Loop(Panel):
    """Three moves and an arrow back to the first. The move under way stands out."""

    def __init__(self, slot: Slot) -> None:
        super().__init__(slot)
        levels = self.box.top + 40 + 78 * np.arange(len(LOOP))
        left, style = self.box.left + 70, Style("ink", Size.BODY, True, LEFT, self.box.width - 70)
        self.moves = [
            Text(self, self.say(f"models.loop.{move}"), (left, level), style).show()
            for move, level in zip(LOOP, levels.tolist(), strict=True)
        ]
        back, (first, *_, last) = left - 56, levels
        way = np.array([(left - 16, last), (back, last), (back, first), (back + 14, first)])
        self.shape(Layer.LINE, stroke="muted", width=5).draw(Lines([way]))
        self.shape(Layer.LINE, fill="muted").draw(
            arrow_outline(way[2], np.array([left - 12, first]), 6)
        )

    def follow(self, taken: float) -> None:
        under_way = int(len(LOOP) * (taken % 1)) if taken % 1 else None
        for index, move in enumerate(self.moves):
            move.show(1 if under_way in (None, index) else 0.35)
