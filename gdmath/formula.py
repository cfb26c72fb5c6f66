"""Formulas as plain trees, which pickle and evaluate without a computer algebra system."""

import functools
import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Protocol, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from gdmath.base import Vector


class Formula(Protocol):
    """What `CurveFit` and `Landscape` need. Values come in the order of `names`, and broadcast."""

    @property
    def names(self) -> tuple[str, ...]: ...

    def value(self, values: Sequence[ArrayLike]) -> Vector:
        """NaN outside the formula's domain."""

    def gradient(self, values: Sequence[ArrayLike]) -> Vector:
        """The exact derivatives, one for each name, along the first axis."""


# A number, a name, or (operator or function, operands...).
Node: TypeAlias = float | str | tuple[Any, ...]

CONSTANTS = {"pi": math.pi, "e": math.e}
FUNCTIONS: dict[str, Callable[..., Any]] = {
    "exp": np.exp,
    "log": np.log,
    "ln": np.log,
    "sqrt": np.sqrt,
    "abs": np.abs,
    "sin": np.sin,
    "cos": np.cos,
    "tan": np.tan,
    "asin": np.arcsin,
    "acos": np.arccos,
    "atan": np.arctan,
    "sinh": np.sinh,
    "cosh": np.cosh,
    "tanh": np.tanh,
}
OPERATIONS: dict[str, Callable[..., Any]] = {
    **FUNCTIONS,
    "+": np.add,
    "-": np.subtract,
    "*": np.multiply,
    "/": np.divide,
    "^": np.power,
    "max": np.maximum,
    "min": np.minimum,
    "negate": np.negative,
    "sign": np.sign,
}


def _zero_wins(left: Vector, right: Vector) -> Vector:
    """0 x infinity = 0, which is the limit of x^b log(x), the derivative of a power, at x = 0."""
    is_limit = ((left == 0) & np.isinf(right)) | (np.isinf(left) & (right == 0))
    return np.where(is_limit, 0.0, left * right)


def _compute(
    node: Node, values: Mapping[str, Any], operations: Mapping[str, Callable[..., Any]]
) -> Any:
    if isinstance(node, tuple):
        return operations[node[0]](*[_compute(part, values, operations) for part in node[1:]])
    return values[node] if isinstance(node, str) else node


@dataclass(frozen=True)
class TreeFormula:
    """A `Formula` whose value and derivatives are given as trees."""

    names: tuple[str, ...]
    tree: Node
    derivative_trees: tuple[Node, ...]

    def _each(
        self,
        trees: Sequence[Node],
        values: Sequence[ArrayLike],
        operations: Mapping[str, Callable[..., Any]] = OPERATIONS,
    ) -> Vector:
        arrays = [np.asarray(value, dtype=np.float64) for value in values]
        named = {**CONSTANTS, **dict(zip(self.names, arrays, strict=True))}
        results = np.empty((len(trees), *_common_shape(*(array.shape for array in arrays))))
        with np.errstate(all="ignore"):
            for index, tree in enumerate(trees):
                results[index] = _compute(tree, named, operations)
        return results

    def value(self, values: Sequence[ArrayLike]) -> Vector:
        return self._each([self.tree], values)[0, ...]

    def gradient(self, values: Sequence[ArrayLike]) -> Vector:
        gradient = self._each(self.derivative_trees, values)
        if np.isnan(gradient).any():
            return self._each(self.derivative_trees, values, {**OPERATIONS, "*": _zero_wins})
        return gradient


_common_shape = functools.lru_cache(maxsize=64)(np.broadcast_shapes)
