"""What the scenes that descend a formula share."""

from typing import Any

import numpy as np

from gdmath import Landscape, Trace, Vector, round_within
from gdvid.inputs.formulas import parse_formula
from gdvid.planning import DESCENT, SceneRequest, Unsuited
from gdvid.script.facts import RunFacts
from gdvid.settings.options import dashed

FUNCTION = ("function", "range")
FUNCTION_OPTIONS = (*FUNCTION, *(name for name in DESCENT if name != "loss"))
SCENES_FOR = {1: "tangent or local-minima", 2: "surface, local-minima or optimizers"}
# Of a range: where a start is sought when the usual one lies outside it.
START_SHARES = 0.85, 0.2, 0.65, 0.4


def landscape(request: SceneRequest, built_in: str, *variables: int) -> Landscape:
    """The user's function, which must have one of those numbers of variables."""
    given = request.options.function
    problem = Landscape(parse_formula(built_in if given is None else given))
    if (count := len(problem.parameters)) not in variables:
        raise Unsuited(
            "function",
            f"--function has {count} variable(s) ({', '.join(problem.parameters)}). "
            f"Render {SCENES_FOR[count]} with it.",
        )
    return problem


def function_in_place_of_a_fit(request: SceneRequest, variables: int) -> Landscape | None:
    """For a scene that fits a table unless it is given a function."""
    options = request.options
    if options.function is None:
        if options.range is not None:
            raise Unsuited("range", "--range is the part of a function to show. Give --function.")
        return None
    if request.table is not None:
        raise Unsuited("function", "This scene descends a table or a --function. Give one of them.")
    problem = landscape(request, "", variables)
    for name in ("loss", "slope", "standardize"):
        if getattr(options, name) is not None:
            raise Unsuited(name, f"{dashed(name)} has no effect on a --function. Leave it out.")
    return problem


def range_of(request: SceneRequest, problem: Landscape) -> Vector | None:
    """The lows, and then the highs. One pair will do for both of two variables."""
    given, count = request.options.range, len(problem.parameters)
    if given is None:
        return None
    if len(given) > 2 * count:
        raise Unsuited("range", "The function has one variable, so give --range two numbers.")
    return np.resize(given, (count, 2)).T


def descend_function(
    request: SceneRequest, problem: Landscape, **defaults: Any
) -> Trace[Landscape]:
    """The main run, which starts within the --range."""
    corners = range_of(request, problem)
    if corners is None:
        return request.solve(problem, **defaults)
    (low, high), start = corners, request.options.start

    def holds(point: Vector) -> bool:
        return bool(((low <= point) & (point <= high)).all())

    if isinstance(start, tuple):
        run = request.solve(problem, **defaults)
        if not holds(run.path[0]):
            raise Unsuited("range", "--start lies outside --range. Move one of them.")
        return run
    shares = np.repeat(START_SHARES, len(low)).reshape(-1, len(low))
    if start == "random":
        shares = np.random.default_rng(request.seed).uniform(0.1, 0.9, (50, len(low)))
    inside = [
        np.array([*map(round_within, low + s * (high - low), (high - low) / 10)]) for s in shares
    ]
    usual = [] if start else [np.array(defaults.get("start", problem.default_start()))]
    for point in (*usual, *inside):
        if holds(point) and problem.is_usable(point):
            return request.without("start").solve(problem, **defaults | {"start": point})
    raise Unsuited("range", "The function is undefined or flat in that --range. Choose another.")


def has_settled(run: Trace) -> bool:
    return RunFacts(run).ending in ("minimum", "flat")
