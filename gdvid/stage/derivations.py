"""Lines of algebra, as Typst maths. The tests read these very lines into SymPy.

A term travels to a later line that has a term of the same name (see `stage.typesetting`).
"""


def _term(source: str, name: str) -> str:
    return f"{{{{ {source} : {name} }}}}"


def _derivative(of: str, by: str, name: str) -> str:
    return _term(f"(partial {of}) / (partial {by})", name)


_E, _X = _term("e", "loss.e"), _term("x", "data.x")
_C, _M = _term("c", "model.c"), _term("m", "model.m")
_SUM = _term("sum", "ink.sum")
_OUTSIDE, _INSIDE = _derivative("e^2", "e", "loss.outside"), _derivative("e", "c", "model.inside")
_TWO_E = _term("2 e", "loss.two_e")
_MINUS_ONE, _MINUS_X = _term("-1", "model.minus_one"), _term("-x", "model.minus_x")

LIMIT = (
    f"{_term('(partial L) / (partial c) = thick', 'gradient')} "
    f"{_term('lim_(Delta -> 0)', 'model.small')} thin "
    f"{_term('L(c + Delta) - L(c)', 'loss')} / {_term('Delta', 'model')}"
)

RESIDUAL = f"{_E} = {_term('y', 'data.y')} - ({_C} + {_M} {_X})"
CHAIN = f"{_derivative('e^2', 'c', 'gradient')} = {_OUTSIDE} times {_INSIDE}"
OUTSIDE = f"{_OUTSIDE} = {_TWO_E}"
INSIDE = {
    "c": f"{_INSIDE} = {_MINUS_ONE}",
    "m": f"{_derivative('e', 'm', 'model.inside')} = {_MINUS_X}",
}

_FACTORS = {"ssr": "-2", "mse": "-2/N", "half-mse": "-1/N"}
_SUMMED = {
    "c": f"{_SUM} {_term('e', 'loss.summed')}",
    "m": f"{_SUM} {_term('e', 'loss.summed')} {_X}",
}


def _tidied(loss: str, by: str) -> str:
    return f"{_term(_FACTORS[loss], 'ink.factor')} {_SUMMED[by]}"


def loss_derivative(loss: str, by: str) -> str:
    """Of a squared loss, by the intercept c or the slope m. `@loss` stands for the loss's name."""
    return f"{_derivative('@loss', by, 'gradient.loss')} = {_tidied(loss, by)}"


def summed_chain(by: str) -> str:
    """The SSR's derivative: outside times inside, added up, and then tidied."""
    inside = _MINUS_ONE if by == "c" else _MINUS_X
    chain = f"sum {_TWO_E} times ({inside})"
    return f"{_derivative('@loss', by, 'gradient.ssr')} = {chain} = {_tidied('ssr', by)}"


_MATRIX_X, _MATRIX_Y, _W = _term("X", "data.x"), _term("Y", "data.y"), _term("W", "model")
_GRAM, _MOMENTS = _term("X^T X", "data.gram"), _term("X^T Y", "data.moments")

MATRIX_LOSS = f"{_term('@loss', 'loss')} = norm({_MATRIX_Y} - {_MATRIX_X} {_W})^2"
LEVEL_GROUND = f"{_term('-2 X^T (Y - X W)', 'gradient')} = 0"
NORMAL_EQUATIONS = f"{_GRAM} thin {_W} = {_MOMENTS}"
CLOSED_FORM = f"{_W} = ({_GRAM})^(-1) thin {_MOMENTS}"
