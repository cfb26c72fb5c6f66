"""A formula's tree written out: as Typst maths, and as text that reads back as the same tree."""

import re

from gdmath.formula import CONSTANTS, Node
from gdvid.inputs.formulas.spellings import GREEK

# How tightly each sign binds. A function, a name or a number binds tightest.
BINDING = {"+": 1, "-": 1, "*": 2, "/": 2, "negate": 2, "^": 3}
TIGHTEST = 4
LONG_NAMES = {"asin": "arcsin", "acos": "arccos", "atan": "arctan"}


def as_text(node: Node) -> str:
    if not isinstance(node, tuple):
        return node if isinstance(node, str) else f"{node:.12g}"
    operator, *operands = node
    if operator not in BINDING:
        name = {**LONG_NAMES, "log": "ln"}.get(operator, operator)
        return f"{name}({', '.join(map(as_text, operands))})"
    binding = BINDING[operator]
    if operator == "negate":
        return f"-{_bound(operands[0], binding + 1)}"
    left, right = operands
    if operator == "^":
        return f"{_bound(left, TIGHTEST)}^{_bound(right, TIGHTEST)}"
    # So that (1/2)*x cannot be taken for 1/(2*x).
    is_quotient = operator == "*" and isinstance(left, tuple) and left[0] == "/"
    sign = f" {operator} " if binding == 1 else operator
    return f"{_bound(left, binding + is_quotient)}{sign}{_bound(right, binding + 1)}"


def _bound(node: Node, least: int) -> str:
    binding = BINDING.get(node[0], TIGHTEST) if isinstance(node, tuple) else TIGHTEST
    return as_text(node) if binding >= least else f"({as_text(node)})"


def as_typst(node: Node) -> str:
    if isinstance(node, str):
        return _name(node)
    if not isinstance(node, tuple):
        digits, _, exponent = f"{node:.12g}".partition("e")
        return f"{digits} times 10^({int(exponent)})" if exponent else digits
    operator, first, second = node[0], node[1], node[-1]
    if operator in ("+", "-"):
        return f"{as_typst(first)} {operator} {_factor(second, may_be_signed=False)}"
    if operator == "*":
        right = _factor(second, may_be_signed=False)
        # "2 3", "w 2" and "2 1/2" would read as something else.
        dot = " dot " if right[0].isdigit() or right.startswith("frac") else " "
        return _factor(first) + dot + right
    if operator == "/":
        return f"frac({as_typst(first)}, {as_typst(second)})"
    if operator == "^":
        base = as_typst(first)
        is_plain = not isinstance(first, tuple) and " " not in base
        return f"{base if is_plain else f'({base})'}^({as_typst(second)})"
    if operator == "negate":
        return f"-{_factor(first, may_be_signed=False)}"
    name = {**LONG_NAMES, "sign": 'op("sign")'}.get(operator, operator)
    return f"{name}({', '.join(map(as_typst, node[1:]))})"


def _name(name: str) -> str:
    """A name holds only letters, digits and underscores, so quotes are enough to keep it text."""
    match = re.fullmatch(r"([^\W\d_]+)(?:(\d+)|_([^\W_]+))?", name)
    letters, subscript = (match[1], match[2] or match[3]) if match else (name, None)

    def written(part: str) -> str:
        is_letter = len(part) == 1 and (part.isascii() or part.lower() in GREEK.values())
        is_symbol = is_letter or part.isdecimal() or part in (*GREEK, *CONSTANTS)
        return part if is_symbol else f'"{part}"'

    return written(letters) + (f"_({written(subscript)})" if subscript else "")


def _factor(node: Node, may_be_signed: bool = True) -> str:
    source = as_typst(node)
    is_sum = isinstance(node, tuple) and node[0] in ("+", "-")
    return f"({source})" if is_sum or (source[0] == "-" and not may_be_signed) else source
