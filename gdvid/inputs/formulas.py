"""Formulas as people type them, turned into values, exact derivatives and Typst.

The text is read by the small grammar below and never run. SymPy sees only the finished tree,
to differentiate it, and is not needed again: a formula unpickles and evaluates without it.
"""

import re
from dataclasses import dataclass
from typing import Any, NoReturn

from gdmath.formula import CONSTANTS, FUNCTIONS, Node, TreeFormula
from gdvid.errors import InputError

MAX_LENGTH = 300
MAX_DEPTH = 12
MAX_NAMES = 12
MAX_NUMBER = 1e30
MAX_EXPONENT = 100

_GREEK = {"alpha", "beta", "gamma", "delta", "theta", "kappa", "lambda", "mu", "rho", "sigma"}
_GREEK |= {"tau", "phi", "omega"}
_SPELLINGS = {"**": "^", "−": "-", "×": "*", "·": "*", "÷": "/", "π": " pi ", "arctan": "atan"}
_SPELLINGS |= {"²": "^2 ", "³": "^3 ", "⁴": "^4 "}
_LEFT_SIDE = re.compile(r"^\s*[A-Za-z]\w*\s*(\([\w\s,]*\))?\s*=", re.ASCII)
_TOKEN = re.compile(
    r"(?P<number>(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?)|(?P<word>[A-Za-z]+(?:_?\d+)?)|\S", re.ASCII
)


@dataclass(frozen=True)
class ParsedFormula(TreeFormula):
    """A `gdmath.Formula`. Its Typst is math source built from the tree, never from the text."""

    text: str

    @property
    def typst(self) -> str:
        return _typeset(self.tree)

    @property
    def name_typst(self) -> dict[str, str]:
        return {name: _typeset(name) for name in self.names}


def parse_formula(text: str) -> ParsedFormula:
    """Read arithmetic and named functions, such as "w^4 - 3w^2 + w" or "a*(1-exp(-b*x))"."""
    if len(text) > MAX_LENGTH:
        raise InputError(
            f"the formula has {len(text):,} characters; the limit is {MAX_LENGTH}, so shorten it"
        )
    try:
        reader = _Reader(text)
        tree = reader.formula()
        _check_constants(tree)
        names = tuple(sorted(reader.names, key=lambda name: (name.lower(), name)))
        if not 1 <= len(names) <= MAX_NAMES:
            _refuse(f"it has {len(names)} variables; use 1 to {MAX_NAMES}")
        return ParsedFormula(names, tree, _differentiate(tree, names), text)
    except InputError as error:
        raise InputError(f"cannot use the formula {text!r}: {error}") from None


def _refuse(why: str) -> NoReturn:
    raise InputError(why)


def _tokens(text: str) -> list[float | str]:
    for spelling, plain in _SPELLINGS.items():
        text = text.replace(spelling, plain)
    tokens: list[float | str] = []
    for match in _TOKEN.finditer(_LEFT_SIDE.sub("", text)):
        token = match.group()
        if match.lastgroup == "number":
            tokens.append(float(token))
        elif re.fullmatch(r"[a-z][xyw]\d*", token):
            # "ax" and "xy" are products; "Km" and "rate" are names.
            tokens += [token[0], token[1:]]
        elif token[:-1] in FUNCTIONS and token not in FUNCTIONS and token[-1].isalpha():
            _refuse(f"{token!r} is unclear; write {token[:-1]}({token[-1]}), or use another name")
        elif match.lastgroup == "word" or token in "+-*/^()":
            tokens.append(token)
        else:
            _refuse(f"{token!r} is not arithmetic; use numbers, letters, + - * / ^ and brackets")
    return tokens


class _Reader:
    """Recursive descent, from the loosest binding (sums) to the tightest."""

    def __init__(self, text: str) -> None:
        self.rest = _tokens(text)[::-1]
        self.names: set[str] = set()
        self.depth = 0

    def take(self, *wanted: str) -> str | None:
        return str(self.rest.pop()) if self.rest and self.rest[-1] in wanted else None

    def formula(self) -> Node:
        tree = self.sum()
        if self.rest:
            _refuse(f"{self.rest[-1]!r} is out of place; check the brackets and operators")
        return tree

    def sum(self) -> Node:
        tree = self.product()
        while operator := self.take("+", "-"):
            tree = (operator, tree, self.product())
        return tree

    def product(self) -> Node:
        tree = self.power()
        while (operator := self.take("*", "/")) or self.is_product_implied():
            tree = (operator or "*", tree, self.power())
        return tree

    def is_product_implied(self) -> bool:
        following = self.rest[-1] if self.rest else None
        return isinstance(following, str) and (following == "(" or following[0].isalpha())

    def power(self) -> Node:
        self.depth += 1
        if self.depth > MAX_DEPTH:
            _refuse(f"it is nested more than {MAX_DEPTH} deep; simplify it")
        if sign := self.take("+", "-"):
            tree = ("negate", self.power()) if sign == "-" else self.power()
        else:
            tree = self.atom()
            tree = ("^", tree, self.power()) if self.take("^") else tree
        self.depth -= 1
        return tree

    def atom(self) -> Node:
        if not self.rest:
            _refuse("it ends too soon; finish it, as in w^2 - 3w")
        token = self.rest.pop()
        if isinstance(token, float):
            return token
        if token == "(":
            inside = self.sum()
            if not self.take(")"):
                _refuse("a bracket is not closed, or an operator is missing inside it")
            return inside
        is_call = self.rest[-1:] == ["("]
        if token in FUNCTIONS:
            if not is_call:
                _refuse(f"{token} needs brackets, as in {token}(x)")
            return (token, self.atom())
        if not token[0].isalpha():
            _refuse(f"{token!r} is out of place; check the brackets and operators")
        letters = token.rstrip("0123456789_")
        if is_call and len(letters) > 1 and letters not in _GREEK and token not in CONSTANTS:
            _refuse(f"there is no function {token!r}; use * or one of {', '.join(FUNCTIONS)}")
        if token not in CONSTANTS:
            self.names.add(token)
        return token


def _differentiate(tree: Node, names: tuple[str, ...]) -> tuple[Node, ...]:
    import sympy

    # SymPy's own Abs differentiates into real and imaginary parts.
    sign = sympy.Function("sign")
    absolute = type("abs", (sympy.Function,), {"fdiff": lambda self, _=1: sign(self.args[0])})
    known = {"abs": absolute, "e": sympy.E, "pi": sympy.pi, "^": sympy.Pow}
    known |= {"+": sympy.Add, "-": lambda left, right: left - right, "negate": lambda one: -one}
    known |= {"*": sympy.Mul, "/": lambda left, right: left / right}

    def build(node: Node) -> Any:
        if isinstance(node, str):
            return known[node] if node in CONSTANTS else sympy.Symbol(node)
        if isinstance(node, tuple):
            operation = known[node[0]] if node[0] in known else getattr(sympy, node[0])
            built = operation(*map(build, node[1:]))
        else:
            built = sympy.Integer(int(node)) if node == int(node) else sympy.Float(node, 17)
        # Symbols can cancel into new constants, and exact powers of large ones take for ever.
        for number in built.atoms(sympy.Number) | ({built} if built.is_number else set()):
            _check_constants(_from_sympy(number))
        large = [one for one in built.atoms(sympy.Rational) if max(abs(one.p), one.q) > 100]
        return built.xreplace({one: sympy.Float(one, 17) for one in large})

    expression = build(tree)
    return tuple(_from_sympy(expression.diff(sympy.Symbol(name))) for name in names)


def _check_constants(node: Node) -> float | None:
    """Refuse a part that is undefined or absurdly large. Returns its value if it is constant."""
    if isinstance(node, str):
        return CONSTANTS.get(node)
    if isinstance(node, tuple):
        operands = [_check_constants(part) for part in node[1:]]
        if node[0] == "^" and abs(operands[1] or 0) > MAX_EXPONENT:
            _refuse(f"a power is too large; keep exponents within {MAX_EXPONENT}")
        if None in operands:
            return None
        node = float(TreeFormula((), (node[0], *operands), ()).value([]))
    if not abs(node) <= MAX_NUMBER:
        _refuse(f"a part of it is undefined or too large; keep numbers within {MAX_NUMBER:g}")
    return node


def _from_sympy(expression: Any) -> Node:
    if expression.is_Symbol or expression.is_NumberSymbol:
        return "e" if expression.is_NumberSymbol and str(expression) == "E" else str(expression)
    if expression.is_Float or expression.is_Integer:
        number = float(expression)
        return ("negate", -number) if number < 0 else number
    if expression.is_Add:
        first, *others = expression.as_ordered_terms()
        tree = _from_sympy(first)
        for term in others:
            is_negative = term.could_extract_minus_sign()
            tree = (
                ("-", tree, _from_sympy(-term)) if is_negative else ("+", tree, _from_sympy(term))
            )
        return tree
    if expression.is_Mul or expression.is_Pow or expression.is_Rational:
        return _from_product(expression)
    name = type(expression).__name__
    if name not in FUNCTIONS and name != "sign":
        _refuse("it has no real derivative; look for a division by zero or a negative base")
    return (name, _from_sympy(expression.args[0]))


def _from_product(expression: Any) -> Node:
    coefficient, rest = expression.as_coeff_Mul()
    top, bottom = abs(coefficient).as_numer_denom()
    above, below = ([] if float(part) == 1 else [float(part)] for part in (top, bottom))
    sides: list[list[Node]] = [[*above], [*below]]
    for factor in [] if rest == 1 else rest.as_ordered_factors():
        if not factor.is_Pow:
            sides[0].append(_from_sympy(factor))
            continue
        is_below = bool(factor.exp.is_Number and factor.exp < 0)
        base, exponent = _from_sympy(factor.base), -factor.exp if is_below else factor.exp
        shortcuts = {1.0: base, 0.5: ("sqrt", base)}
        short = shortcuts.get(float(exponent)) if exponent.is_Number else None
        sides[is_below].append(short or ("^", base, _from_sympy(exponent)))
    tree = ("/", _multiply(sides[0]), _multiply(sides[1])) if sides[1] else _multiply(sides[0])
    return ("negate", tree) if coefficient < 0 else tree


def _multiply(factors: list[Node]) -> Node:
    if len(factors) < 2:
        return factors[0] if factors else 1.0
    return ("*", _multiply(factors[:-1]), factors[-1])


def _typeset(node: Node) -> str:
    if isinstance(node, str):
        letters = node.rstrip("0123456789_")
        is_symbol = len(letters) == 1 or letters in _GREEK or node in CONSTANTS
        subscript = node[len(letters) :].lstrip("_")
        return (letters if is_symbol else f'"{letters}"') + (subscript and f"_({subscript})")
    if not isinstance(node, tuple):
        digits, _, exponent = f"{node:.12g}".partition("e")
        return f"{digits} times 10^({int(exponent)})" if exponent else digits
    operator, first, second = node[0], node[1], node[-1]
    if operator in ("+", "-"):
        return f"{_typeset(first)} {operator} {_factor(second, may_be_signed=False)}"
    if operator == "*":
        right = _factor(second, may_be_signed=False)
        # "2 3", "w 2" and "2 1/2" would read as something else.
        dot = " dot " if right[0].isdigit() or right.startswith("frac") else " "
        return _factor(first) + dot + right
    if operator == "/":
        return f"frac({_typeset(first)}, {_typeset(second)})"
    if operator == "^":
        base = _typeset(first)
        is_plain = not isinstance(first, tuple) and " " not in base
        return f"{base if is_plain else f'({base})'}^({_typeset(second)})"
    if operator == "negate":
        return f"-{_factor(first, may_be_signed=False)}"
    name = {"atan": "arctan", "sign": 'op("sign")'}.get(operator, operator)
    return f"{name}({_typeset(first)})"


def _factor(node: Node, may_be_signed: bool = True) -> str:
    source = _typeset(node)
    is_sum = isinstance(node, tuple) and node[0] in ("+", "-")
    return f"({source})" if is_sum or (source[0] == "-" and not may_be_signed) else source
