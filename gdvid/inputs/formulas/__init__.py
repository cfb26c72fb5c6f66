"""Formulas as people type them, turned into values, exact derivatives and Typst.

The text is read by a small grammar and never run. SymPy sees only the finished tree, to
differentiate it, and is not needed again: a formula unpickles and evaluates without it.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from gdmath.formula import TreeFormula
from gdvid.errors import InputError
from gdvid.inputs.formulas.derivatives import check_constants, differentiate
from gdvid.inputs.formulas.grammar import Reader
from gdvid.inputs.formulas.tokens import tokens_of
from gdvid.inputs.formulas.writing import as_text, as_typst

MAX_LENGTH = 300
MAX_NAMES = 12


@dataclass(frozen=True)
class ParsedFormula(TreeFormula):
    """A `gdmath.Formula`. Its text and Typst come from the tree, and show what was read."""

    @property
    def text(self) -> str:
        return as_text(self.tree)

    @property
    def typst(self) -> str:
        return as_typst(self.tree)

    @property
    def name_typst(self) -> dict[str, str]:
        return {name: as_typst(name) for name in self.names}


def parse_formula(text: str, columns: Sequence[str] | None = None) -> ParsedFormula:
    """Read a function, such as "w^4 - 3w^2 + w", or a model of a table that has those `columns`."""
    if len(text) > MAX_LENGTH:
        raise InputError(
            f"the formula has {len(text):,} characters; the limit is {MAX_LENGTH}, so shorten it"
        )
    try:
        reader = Reader(tokens_of(text, columns), is_model=columns is not None)
        tree = reader.formula()
        check_constants(tree)
        names = tuple(sorted(reader.names, key=lambda name: (name.lower(), name)))
        if not 1 <= len(names) <= MAX_NAMES:
            raise InputError(f"it has {len(names)} variables; use 1 to {MAX_NAMES}")
        return ParsedFormula(names, tree, differentiate(tree, names))
    except InputError as error:
        raise InputError(f"cannot use the formula {text!r}: {error}") from None
