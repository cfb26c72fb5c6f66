"""The function that a scene descends, with its derivatives where the ball stands."""

from itertools import accumulate

from numpy.typing import ArrayLike

from gdmath import Landscape, Trace
from gdvid.inputs.formulas import ParsedFormula
from gdvid.inputs.formulas.writing import as_typst
from gdvid.numbers import by_hand
from gdvid.stage.cards import Card
from gdvid.stage.drawing.geometry import Box
from gdvid.stage.element import Slot
from gdvid.stage.formula import Formula
from gdvid.stage.motion import Motion, together
from gdvid.stage.panels import needs
from gdvid.stage.text import LEFT, Size, Style, Text, width_of

SIZE = 46
# Heights: of the function, of a long one, of the ball's place and of a derivative.
HEAD, TALL_HEAD, PLACE, ROW = 120, 150, 50, 112
SHORT_SOURCE = 36
WIDEST_VALUE = "= −8.88×10⁻¹⁸"


class FunctionCard(Card):
    """It stands beside the picture as a fit's data would, and answers to the same calls."""

    dimmed = 1

    def __init__(self, slot: Slot, trace: Trace[Landscape], *, working: bool = True) -> None:
        needs.FUNCTION.check(self, trace)
        self.trace, formula = trace, trace.problem.formula
        assert isinstance(formula, ParsedFormula)
        count = len(trace.parameters) * working
        head = TALL_HEAD if len(formula.typst) > SHORT_SOURCE else HEAD
        height = head + 30 + (PLACE + ROW * count) * working
        super().__init__(slot._replace(box=slot.box._replace(top=slot.box.bottom - height)))
        inner, typed = (
            self.box.padded(-20, -14),
            f"{self.stage.values['loss_symbol']} = {formula.text}",
        )
        room = inner._replace(bottom=inner.top + head)
        write_to_fit(self, "{{ L : loss }}", formula.typst, typed, room)
        style = Style("model", Size.CAPTION, True, LEFT, inner.width, shorten=True)
        self.place = Text(self, "", (inner.left, room.bottom + PLACE / 2), style).show(working)
        self.slopes = []
        for_the_value = width_of(self, WIDEST_VALUE, Style(size=Size.SMALLEST, bold=True)) + 12
        for index in range(count):
            top = room.bottom + PLACE + 6 + ROW * index
            row = Box(inner.left, top, inner.right - for_the_value, top + ROW - 12)
            by = formula.name_typst[formula.names[index]]
            name = f"{{{{ (partial L) / (partial {by}) : gradient }}}}"
            for source in (f"{name} = {as_typst(formula.derivative_trees[index])}", name):
                written = Formula(self, source, row, size=SIZE - 2, anchor=LEFT)
                if written.size >= Size.SMALLEST:
                    break
            left = written.show().box.right + 12
            style = Style("gradient", Size.CAPTION, True, LEFT, inner.right + 14 - left)
            self.slopes.append(Text(self, "", (left, row.centre[1]), style).show())
        self.follow(0)

    def set_params(self, params: ArrayLike) -> None:
        problem = self.trace.problem
        pairs = zip(problem.parameters, problem.as_points(params), strict=True)
        self.place.set(",  ".join(f"{name} = {by_hand(value)}" for name, value in pairs))
        for text, slope in zip(self.slopes, problem.evaluate(params)[1], strict=False):
            text.set(f"= {by_hand(slope)}")

    def follow(self, taken: float) -> None:
        self.set_params(self.trace.path[int(taken)])

    def show_all(self) -> Motion:
        return self.appear()

    def conclude(self) -> Motion:
        return together()

    compare_with_best = conclude


def write_to_fit(card: Card, name: str, source: str, typed: str, room: Box) -> None:
    """Name = source, on one line or two. A formula too long for that is shown as it was typed."""
    for lines in (source, _in_two_lines(source)):
        written = Formula(card, f"{name} = {lines}", room, size=SIZE, anchor=LEFT)
        if written.size >= Size.SMALLEST:
            written.show()
            return
    style = Style(size=Size.LABEL, anchor=LEFT, width=room.width, lines=3, shorten=True)
    Text(card, " ".join(typed.replace("/", " / ").split()), room.at(*LEFT), style).show()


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
    return f"& {source[:middle]} \\ & {source[middle:]}"
