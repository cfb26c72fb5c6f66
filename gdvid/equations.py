"""Worked sums whose rounded numbers really add up."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal

from gdvid.numbers import (
    MINUS,
    MOST_DIGITS,
    PLAIN_EXPONENTS,
    USUAL_DIGITS,
    WHOLE_EXPONENTS,
    Number,
    exponent_of,
    show,
)

PLUS, TIMES, OVER, EQUALS, ABOUT = "+", "×", "÷", "=", "≈"
# Relative to its operands, a difference this small is floating-point noise.
NOISE = 1e-12
# A change that would take more digits than this to see is left unseen.
MOST_DIGITS_FOR_A_CHANGE = 8


@dataclass(frozen=True)
class Term:
    """One number of a sum. `label` is a script key, `role` a colour; an int is an exact count."""

    label: str
    value: float
    role: str
    squared: bool = False
    digits: int = USUAL_DIGITS

    @property
    def number(self) -> Number:
        return Number(float(self.value), self.digits)

    @property
    def text(self) -> str:
        return show(self.value if isinstance(self.value, int) else self.number)


@dataclass(frozen=True)
class Equation:
    """`terms[0] operators[0] terms[1] ... = terms[-1]`, with × and ÷ binding tighter."""

    terms: tuple[Term, ...]
    operators: tuple[str, ...]

    @classmethod
    def of(cls, *parts: Term | str) -> "Equation":
        """`Equation.of(old, MINUS, step, EQUALS, new)`"""
        terms = tuple(part for part in parts if isinstance(part, Term))
        return cls(terms, tuple(part for part in parts if isinstance(part, str)))

    @property
    def result(self) -> Term:
        return self.terms[-1]

    @property
    def texts(self) -> list[str]:
        """Each term as it stands in the sum, in brackets where its sign could be misread."""
        texts = []
        for index, term in enumerate(self.terms):
            after_operator = 0 < index < len(self.terms) - 1
            bracketed = term.value < 0 and (after_operator or term.squared)
            bracketed |= TIMES in term.text and (term.squared or after_operator)
            texts.append((f"({term.text})" if bracketed else term.text) + "²" * term.squared)
        return texts

    @property
    def signs(self) -> tuple[str, ...]:
        """The operators as shown. A result that is padded with zeros would pass for exact."""
        result = self.result.number.shown
        is_padded = WHOLE_EXPONENTS.stop <= result.adjusted() < PLAIN_EXPONENTS.stop
        if isinstance(self.result.value, int) or not is_padded:
            return self.operators
        shown = [
            Decimal(t.value) if isinstance(t.value, int) else t.number.shown for t in self.terms
        ]
        is_exact = abs(sum(self.addends(shown[:-1])) - result) <= Decimal("0.5")
        return self.operators if is_exact else (*self.operators[:-1], ABOUT)

    def __str__(self) -> str:
        pairs = zip(self.texts, [*self.signs, ""], strict=True)
        return " ".join(part for pair in pairs for part in pair).strip()

    def addends(self, values: Sequence[Decimal]) -> list[Decimal]:
        """The signed products that the left side adds up, given a value for each operand."""
        addends: list[Decimal] = []
        for operator, term, value in zip((PLUS, *self.operators), self.terms, values, strict=False):
            factor = value * value if term.squared else value
            if operator == TIMES:
                addends[-1] *= factor
            elif operator == OVER:
                addends[-1] /= factor
            else:
                addends.append(-factor if operator == MINUS else factor)
        return addends


def settle(*equations: Equation, finest: float = 0) -> list[Equation]:
    """Add digits until every sum holds as shown. A value reads the same wherever it stands.

    A change that is smaller than `finest` does not earn the result more digits.
    """
    cleaned = [_without_noise(equation) for equation in equations]
    digits: dict[float, int] = {}
    for equation in cleaned:
        for term in equation.terms:
            least = MOST_DIGITS if isinstance(term.value, int) else term.digits
            digits[term.value] = max(digits.get(term.value, 0), least)
        for value, needed in _digits_to_show_change(equation, finest).items():
            digits[value] = max(digits[value], needed)
        result = equation.result.value
        digits[result] = _digits_past_a_tie(Number(float(result), digits[result]))

    while coarse := [v for e in cleaned if (v := _coarsest_operand(e, digits)) is not None]:
        digits[coarse[0]] += 1
    return [
        replace(e, terms=tuple(replace(term, digits=digits[term.value]) for term in e.terms))
        for e in cleaned
    ]


def _exact_addends(equation: Equation) -> list[float]:
    operands = [Decimal(float(term.value)) for term in equation.terms[:-1]]
    return [abs(float(addend)) for addend in equation.addends(operands)]


def _without_noise(equation: Equation) -> Equation:
    if abs(equation.result.value) >= NOISE * max(_exact_addends(equation)):
        return equation
    return replace(equation, terms=(*equation.terms[:-1], replace(equation.result, value=0.0)))


def _digits_to_show_change(equation: Equation, finest: float) -> dict[float, int]:
    """So that in "old − step = new", old and new both reach the step's second digit."""
    addends = _exact_addends(equation)
    if len(addends) != 2 or min(addends) <= NOISE * max(addends):
        return {}
    old, new = equation.terms[0].value, equation.result.value
    digits = exponent_of(new) - exponent_of(max(min(addends) / 10, finest)) + 1
    if digits > MOST_DIGITS_FOR_A_CHANGE + 1:
        return {}
    digits = min(digits, MOST_DIGITS_FOR_A_CHANGE)
    return dict.fromkeys([old, new] if abs(old) == max(addends) else [new], digits)


def _digits_past_a_tie(result: Number) -> int:
    """No rounding of the operands settles which way a result that ends in a half should go."""
    _, shown, place = result.shown.as_tuple()
    miss = abs(Decimal(result.value) - result.shown).scaleb(-int(place))
    is_tie = len(shown) < MOST_DIGITS_FOR_A_CHANGE and math.isclose(miss, 0.5, abs_tol=1e-6)
    return len(shown) + 1 if is_tie else result.digits


def _coarsest_operand(equation: Equation, digits: Mapping[float, int]) -> float | None:
    """The operand whose rounding most spoils the sum, or None when the sum holds."""
    operands = [float(term.value) for term in equation.terms[:-1]]
    shown = [Number(value, digits[value]).shown for value in operands]
    result = Number(float(equation.result.value), digits[equation.result.value]).shown
    total = sum(equation.addends(shown))
    half_unit = Decimal(5).scaleb(min(int(result.as_tuple().exponent), result.adjusted() - 2) - 1)
    if total == result or (result and abs(total - result) < half_unit):
        return None

    def harm(index: int) -> Decimal:
        mended = [*shown[:index], Decimal(operands[index]), *shown[index + 1 :]]
        return abs(Decimal(sum(equation.addends(mended))) - total)

    rounded = [
        index
        for index, value in enumerate(operands)
        if digits[value] < MOST_DIGITS and not math.isclose(shown[index], value, rel_tol=1e-14)
    ]
    return operands[max(rounded, key=harm)] if rounded else None
