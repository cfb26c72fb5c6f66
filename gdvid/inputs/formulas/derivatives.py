"""Exact derivatives of a formula's tree, by way of SymPy."""

from typing import Any

from gdmath.formula import CONSTANTS, OPERATIONS, Node, TreeFormula
from gdvid.errors import InputError

MAX_NUMBER = 1e30
MAX_EXPONENT = 100


def differentiate(tree: Node, names: tuple[str, ...]) -> tuple[Node, ...]:
    import sympy

    # SymPy's own Abs differentiates into real and imaginary parts.
    sign = sympy.Function("sign")
    absolute = type("abs", (sympy.Function,), {"fdiff": lambda self, _=1: sign(self.args[0])})

    def extreme(name: str, way: int) -> Any:
        def fdiff(self: Any, index: int = 1) -> Any:
            return (1 + way * sign(self.args[index - 1] - self.args[2 - index])) / 2

        return type(name, (sympy.Function,), {"fdiff": fdiff})

    known = {"abs": absolute, "max": extreme("max", 1), "min": extreme("min", -1)}
    known |= {"e": sympy.E, "pi": sympy.pi, "^": sympy.Pow}
    known |= {"+": sympy.Add, "-": lambda left, right: left - right, "negate": lambda one: -one}
    known |= {"*": sympy.Mul, "/": lambda left, right: left / right}

    def build(node: Node) -> Any:
        if isinstance(node, str):
            return sympy.Symbol(node) if node in names else known[node]
        if isinstance(node, tuple):
            operation = known[node[0]] if node[0] in known else getattr(sympy, node[0])
            built = operation(*map(build, node[1:]))
        else:
            built = sympy.Integer(int(node)) if node == int(node) else sympy.Float(node, 17)
        # Symbols can cancel into new constants, and exact powers of large ones take for ever.
        for number in built.atoms(sympy.Number) | ({built} if built.is_number else set()):
            check_constants(_from_sympy(number))
        large = [one for one in built.atoms(sympy.Rational) if max(abs(one.p), one.q) > 100]
        return built.xreplace({one: sympy.Float(one, 17) for one in large})

    expression = build(tree)
    return tuple(_from_sympy(expression.diff(sympy.Symbol(name))) for name in names)


def check_constants(node: Node) -> float | None:
    """Refuse a part that is undefined or absurdly large. Returns its value if it is constant."""
    if isinstance(node, str):
        return CONSTANTS.get(node)
    if isinstance(node, tuple):
        operands = [check_constants(part) for part in node[1:]]
        if node[0] == "^" and abs(operands[1] or 0) > MAX_EXPONENT:
            raise InputError(f"a power is too large; keep exponents within {MAX_EXPONENT}")
        if None in operands:
            return None
        node = float(TreeFormula((), (node[0], *operands), ()).value([]))
    if not abs(node) <= MAX_NUMBER:
        raise InputError(
            f"a part of it is undefined or too large; keep numbers within {MAX_NUMBER:g}"
        )
    return node


def _from_sympy(expression: Any) -> Node:
    if expression.is_Symbol:
        return str(expression)
    if expression.is_Float or expression.is_Integer or expression.is_NumberSymbol:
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
    if name not in OPERATIONS:
        raise InputError(
            "it has no real derivative; look for a division by zero or a negative base"
        )
    return (name, *map(_from_sympy, expression.args))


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
