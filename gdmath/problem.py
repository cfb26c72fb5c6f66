"""A problem: a loss, with ways to judge a run on it and to choose settings for it."""

from typing import TYPE_CHECKING

from gdmath.judging import Judging
from gdmath.tuning import Tuning


class Problem(Judging, Tuning):
    """A subclass must give `parameters` and `evaluate`; the rest has defaults."""


if TYPE_CHECKING:
    # With a default, a bare `Trace` is one of any problem. Python 3.13 has this built in.
    from typing_extensions import TypeVar

    P = TypeVar("P", bound=Problem, default=Problem, covariant=True)
else:
    from typing import TypeVar

    P = TypeVar("P", bound=Problem, covariant=True)

# For a function that gives back a run of the very problem that it took.
SameProblem = TypeVar("SameProblem", bound=Problem)
