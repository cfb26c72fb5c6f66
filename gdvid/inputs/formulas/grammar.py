"""Tokens to a tree, by recursive descent from the loosest binding (sums) to the tightest."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from gdmath.formula import FUNCTIONS, Node
from gdvid.errors import InputError
from gdvid.inputs.formulas.spellings import GREEK
from gdvid.inputs.formulas.tokens import Token, two_ways
from gdvid.inputs.formulas.writing import as_text

MAX_DEPTH = 12
END = Token("sign", "")
# After one of these, a space ends an argument that has no brackets: sin x e^x.
USUAL_VARIABLES = ("x", "y", "w", "t", "θ", "theta")
SHORTHANDS: dict[str, Callable[..., Node]] = {
    "max": lambda left, right: ("max", left, right),
    "min": lambda left, right: ("min", left, right),
    "pow": lambda base, exponent: ("^", base, exponent),
    "square": lambda base: ("^", base, 2.0),
    "relu": lambda value: ("max", 0.0, value),
    "sigmoid": lambda value: ("/", 1.0, ("+", 1.0, ("exp", ("negate", value)))),
}


class Reader:
    def __init__(self, tokens: list[Token], *, is_model: bool) -> None:
        self.rest, self.is_model = tokens[::-1], is_model
        self.names: set[str] = set()
        self.depth = 0
        # The brackets and bars that are open.
        self.open: list[str] = []
        # Coefficients that run a, b, c, d go on to e.
        self.has_d = any(token[:2] == ("name", "d") for token in tokens)

    @property
    def next(self) -> Token:
        return self.rest[-1] if self.rest else END

    def take(self, *wanted: str) -> str | None:
        is_wanted = self.next.kind == "sign" and self.next.text in wanted
        return self.rest.pop().text if is_wanted else None

    def formula(self) -> Node:
        tree = self.sum()
        if self.rest:
            raise _out_of_place(self.next)
        return tree

    def sum(self) -> Node:
        tree = self.product()
        while operator := self.take("+", "-"):
            tree = (operator, tree, self.product())
        return tree

    def product(self) -> Node:
        tree = self.power()
        while (operator := self.take("*", "/")) or self.is_product_implied():
            factor = self.power()
            if operator == "/" and self.is_touching():
                more = self.power()
                _either(("*", ("/", tree, factor), more), ("/", tree, ("*", factor, more)))
            tree = (operator or "*", tree, factor)
        return tree

    def is_product_implied(self) -> bool:
        if self.next.text == "|":
            return self.open[-1:] != ["|"]
        return self.next.kind in ("name", "function") or self.next.text in ("(", "√")

    def is_touching(self) -> bool:
        return self.is_product_implied() and not self.next.spaced

    def power(self) -> Node:
        with self.nested():
            if sign := self.take("+", "-"):
                return ("negate", self.power()) if sign == "-" else self.power()
            tree = self.atom()
            return ("^", tree, self.exponent(tree)) if self.take("^") else tree

    def exponent(self, base: Node) -> Node:
        is_bracketed, exponent = self.next.text == "(", self.power()
        # In x^2y the 2 is plainly all of the exponent; in e^2x and e^-bx nothing says so.
        is_plain = _is_number(exponent) and not (base == "e" or _is_number(base))
        if not is_bracketed and not is_plain and self.is_touching() and self.next.kind == "name":
            more = self.power()
            _either(("^", base, ("*", exponent, more)), ("*", ("^", base, exponent), more))
        if not is_bracketed and exponent == 1 and self.take("/"):
            below = self.power()
            _either(("^", base, ("/", 1.0, below)), ("/", base, below))
        return exponent

    def atom(self) -> Node:
        if not self.rest:
            raise InputError("it ends too soon; finish it, as in w^2 - 3w")
        token = self.rest.pop()
        if token.kind == "number":
            return float(token.text)
        if token.kind == "name":
            return self.name(token.text)
        if token.kind == "function":
            return self.call(token.text)
        if token.text == "(":
            return self.enclosed(")", 1)[0]
        if token.text == "|":
            return ("abs", *self.enclosed("|", 1))
        if token.text == "√":
            return self.root()
        raise _out_of_place(token)

    def enclosed(self, closing: str, count: int) -> list[Node]:
        self.open.append(closing)
        parts = [self.sum()]
        while len(parts) < count and self.take(","):
            parts.append(self.sum())
        if self.next.text == ",":
            raise _out_of_place(self.next)
        if len(parts) < count:
            raise InputError("max, min and pow take two values, as in max(0, x)")
        if not self.take(closing):
            raise InputError("a bracket is not closed, or an operator is missing inside it")
        self.open.pop()
        return parts

    def name(self, name: str) -> Node:
        letters = name.rstrip("0123456789").partition("_")[0]
        if self.next.text == "(" and len(letters) > 1 and letters not in (*GREEK, "pi"):
            known = ", ".join([*FUNCTIONS, "max", "min"])
            raise InputError(f"there is no function {name!r}; use * or one of {known}")
        if name == "e" and self.take("^"):
            exponent = self.exponent("e")
            if self.has_d and _is_number(exponent):
                two_ways(f"e^{as_text(exponent)}", "exp(…)", "a power of a parameter such as e1")
            return ("exp", exponent) if self.has_d else ("^", "e", exponent)
        if name == "e" and not self.has_d and self.is_model and not self.open:
            two_ways("e", "exp(1), which is 2.718,", "a parameter such as e1")
        if name != "pi" and (name != "e" or self.has_d):
            self.names.add(name)
        return name

    def root(self) -> Node:
        is_bracketed = self.next.text == "("
        with self.nested():
            inside = self.atom() if is_bracketed else self.power()
        if not is_bracketed and self.is_touching() and self.next.kind == "name":
            more = self.power()
            _either(("sqrt", ("*", inside, more)), ("*", ("sqrt", inside), more))
        return ("sqrt", inside)

    def call(self, function: str) -> Node:
        if function == "frac":
            with self.nested():
                return ("/", self.atom(), self.atom())
        if function in SHORTHANDS:
            self.take("(")
            count = 2 if function in ("max", "min", "pow") else 1
            return SHORTHANDS[function](*self.enclosed(")", count))
        exponent = self.exponent_of_function()
        argument = self.atom() if self.next.text == "(" else self.bare_argument(function)
        if exponent == ("negate", 1.0):
            if f"a{function}" not in FUNCTIONS:
                raise InputError(f"write the inverse of {function} out, or write 1/{function}(x)")
            return (f"a{function}", argument)
        tree = _applied(function, argument)
        return tree if exponent is None else ("^", tree, exponent)

    def exponent_of_function(self) -> Node | None:
        """The 2 of sin^2 x."""
        if not self.take("^"):
            return None
        with self.nested():
            return ("negate", self.atom()) if self.take("-") else self.atom()

    def bare_argument(self, function: str) -> Node:
        """The 2πx of cos 2πx: factors, up to the next function or sign."""
        tree = last = self.power()
        while self.is_product_implied() and self.next.kind != "function":
            is_constant = _is_number(last) or last == "pi"
            if not is_constant and (self.next.kind != "name" or self.ends_argument(last)):
                break
            tree = ("*", tree, last := self.power())
        sign = self.next.text
        if (sign == "*" and (_is_number(last) or last == "pi")) or self.divides_by_number():
            self.rest.pop()
            more = self.power()
            _either(_applied(function, (sign, tree, more)), (sign, _applied(function, tree), more))
        return tree

    def ends_argument(self, last: Node) -> bool:
        base = last[1] if isinstance(last, tuple) else last
        return self.next.spaced and base in USUAL_VARIABLES

    def divides_by_number(self) -> bool:
        return self.next.text == "/" and len(self.rest) > 1 and self.rest[-2].kind == "number"

    @contextmanager
    def nested(self) -> Iterator[None]:
        self.depth += 1
        if self.depth > MAX_DEPTH:
            raise InputError(f"it is nested more than {MAX_DEPTH} deep; simplify it")
        yield
        self.depth -= 1


def _applied(function: str, argument: Node) -> Node:
    name, _, base = function.partition("_")
    if base in ("", "e"):
        return (name, argument)
    if not base.isdecimal():
        raise InputError(f"the base of {function} must be a number; write log(x)/log({base})")
    return ("/", ("log", argument), ("log", float(base)))


def _is_number(node: Node) -> bool:
    if isinstance(node, tuple):
        return node[0] == "negate" and _is_number(node[1])
    return isinstance(node, float)


def _either(first: Node, second: Node) -> None:
    two_ways("a part of it", as_text(first), as_text(second))


def _out_of_place(token: Token) -> InputError:
    advice = "write decimals with a point" if token.text == "," else "check the brackets and signs"
    return InputError(f"{token.text!r} is out of place; {advice}")
