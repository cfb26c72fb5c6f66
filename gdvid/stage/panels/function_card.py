"""The function that a scene descends, typeset on a card."""

from itertools import accumulate

from gdmath import Landscape, Trace
from gdvid.inputs.formulas import ParsedFormula
from gdvid.stage.cards import Card
from gdvid.stage.element import Slot
from gdvid.stage.formula import Formula
from gdvid.stage.panels import needs
from gdvid.stage.text import Size, Style, Text


class FunctionCard(Card):
    """On one line or two. A formula too long for that is shown as it was typed."""

    def __init__(self, slot: Slot, trace: Trace[Landscape]) -> None:
        needs.FUNCTION.check(self, trace)
        super().__init__(slot)
        problem = trace.problem
        assert isinstance(problem.formula, ParsedFormula)
        source, loss = problem.formula.typst, self.say("label.loss")
        for lines in (source, _in_two_lines(source)):
            formula = Formula(self, f"{{{{ @loss : loss }}}} = {lines}", self.inner, loss=loss)
            if formula.size >= Size.SMALLEST:
                formula.show()
                return
        typed = problem.formula.text.replace("/", " / ")
        style = Style(size=Size.LABEL, width=self.inner.width, lines=3, shorten=True)
        Text(self, " ".join(typed.split()), self.box.centre, style).show()


def _in_two_lines(source: str) -> str:
    """Broken before the + or − outside all brackets that is nearest to the middle."""
    depths = accumulate((character == "(") - (character == ")") for character in source)
    breaks = [
        index
        for index, depth in enumerate(depths)
        if not depth and source[index : index + 3] in (" + ", " - ")
    ]
    if not breaks:
        return source
    middle = min(breaks, key=lambda index: abs(2 * index - len(source) + 8))
    return f"{source[:middle]} \\ {source[middle:]}"
