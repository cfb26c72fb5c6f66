"""Read-outs of a line, and the update rule in symbols."""

from gdmath import Fit, InterceptFit, Landscape, Trace, Vector
from gdvid.inputs.formulas.writing import as_typst
from gdvid.numbers import Number, exactly, show
from gdvid.stage.cards import ReadOut
from gdvid.stage.element import Slot
from gdvid.stage.panels import needs
from gdvid.stage.panels.names import line_numbers
from gdvid.stage.text import Text

# In standardized units, whose values are of order 1.
NEGLIGIBLE = 0.0005
SYMBOLS = "c", "m"


class LineReadOut(ReadOut):
    """Intercept, slope and loss: in the descent's units, or with `user_units` in the user's."""

    def __init__(self, slot: Slot, trace: Trace[Fit], *, user_units: bool = False) -> None:
        needs.STRAIGHT_LINE.check(self, trace)
        self.trace, self.fit, self.user_units = trace, trace.problem, user_units
        scaled = self.fit.standardized
        mark = ("_raw" if user_units else "_scaled") if scaled else ""
        super().__init__(
            slot,
            (f"label.intercept{mark}", "model"),
            (f"label.slope{mark}", "model"),
            ("label.loss_scaled" if scaled else "label.loss", "loss"),
        )
        self.follow(0)

    @property
    def loss(self) -> Text:
        return self.values[2]

    def set_params(self, params: Vector, loss: float | None = None) -> None:
        intercept: Number | str
        slope: Number | str
        if self.user_units or not self.fit.standardized:
            intercept, slope = line_numbers(self.fit, params)
        else:
            intercept, slope = (_standardized(float(value)) for value in params)
        if isinstance(self.fit, InterceptFit):
            slope = exactly(self.fit.slope)
        self.set(
            str(intercept),
            str(slope),
            show(float(self.fit.losses(params)) if loss is None else loss),
        )

    def follow(self, taken: float) -> None:
        self.set_params(self.trace.path[int(taken)], self.trace.path_losses[int(taken)])


def _standardized(value: float) -> Number | str:
    return "≈ 0" if 0 < abs(value) < NEGLIGIBLE else Number(value)


def update_in_symbols(trace: Trace, index: int) -> str:
    """For example mₖ = mₖ₋₁ − λ ∂L/∂m. Other optimizers put their own direction d in its place."""
    name = SYMBOLS[index]
    if isinstance(trace.problem, Landscape):
        name = f"attach({as_typst(trace.parameters[index])})"
    direction = (
        f"(partial L) / (partial {name})" if trace.optimizer.name == "plain" else f"d_{name}"
    )
    new, old = f"{{{{ {name}_k : model }}}}", f"{{{{ {name}_(k-1) : model }}}}"
    return f"{new} = {old} - {{{{ lambda : rate }}}} thin {{{{ {direction} : gradient }}}}"
