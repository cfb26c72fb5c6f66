"""Lines of algebra, as Typst maths. The tests read these very lines into SymPy.

A term travels to a later line that has a term of the same name (see `stage.typesetting`).
"""


def _term(source: str, name: str) -> str:
    return f"{{{{ {source} : {name} }}}}"


def _derivative(of: str, by: str, name: str) -> str:
    return _term(f"(partial {of}) / (partial {by})", name)


_E, _X = _term("e", "loss.e"), _term("x", "data.x")
_SUM = _term("sum", "ink.sum")

LIMIT = (
    f"{_term('(partial L) / (partial c) = thick', 'gradient')} "
    f"{_term('lim_(Delta -> 0)', 'model.small')} thin "
    f"{_term('L(c + Delta) - L(c)', 'loss')} / {_term('Delta', 'model')}"
)

_PARAMETERS = {"intercept": "c", "slope": "m"}
_INSIDES = {"intercept": _term("-1", "model.inner"), "slope": _term("-x", "model.inner")}
_TWO_E = _term("2 e", "loss.outer")
_BY_E = _derivative("e^2", "e", "loss.outside")
_OF_E = {by: _derivative("e", name, "model.inside") for by, name in _PARAMETERS.items()}

OUTSIDE = f"{_BY_E} = {_TWO_E}"
INSIDE = {by: f"{_OF_E[by]} = {_INSIDES[by]}" for by in _PARAMETERS}
CHAIN = {
    by: f"{_derivative('e^2', name, 'gradient')} = {_BY_E} times {_OF_E[by]} "
    f"= {_TWO_E} times ({_INSIDES[by]})"
    for by, name in _PARAMETERS.items()
}

_FACTORS = {"ssr": "-2", "mse": "-2/N", "half-mse": "-1/N"}
_SUMMED = {"intercept": f"{_SUM} {_E}", "slope": f"{_SUM} {_E} dot {_X}"}


def _tidied(loss: str, by: str) -> str:
    return f"{_term(_FACTORS[loss], 'ink.' + ('two' if loss == 'ssr' else 'mean'))} {_SUMMED[by]}"


def loss_derivative(loss: str, by: str) -> str:
    """Of a squared loss, by the `intercept` or the `slope`. `@loss` stands for the loss's name."""
    return f"{_derivative('@loss', _PARAMETERS[by], 'gradient.loss')} = {_tidied(loss, by)}"


def summed_chain(by: str) -> str:
    """The SSR's derivative: outside times inside, added up, and then tidied."""
    left, chain = (
        _derivative("@loss", _PARAMETERS[by], "gradient.ssr"),
        f"{_TWO_E} times ({_INSIDES[by]})",
    )
    return f"{left} = sum {chain} = {_tidied('ssr', by)}"


_W = _term("W", "model")
_GRAM, _MOMENTS = _term("X^T X", "data.gram"), _term("X^T Y", "data.moments")

NORMAL_NAMES = "X^T X", "W", "X^T Y"
CLOSED_FORM = f"{_W} = ({_GRAM})^(-1) thin {_MOMENTS}"
