"""A lecturer's own text for lines of the script, under the keys of any release."""

import logging
from collections.abc import Mapping
from typing import Any

from gdvid.errors import InputError, did_you_mean
from gdvid.records.theme import LIGHT
from gdvid.script import COLOURED, flattened, lines_of

# Keys of course format 1 that the script no longer has, and the line that now does each one's job.
SUCCESSORS = {
    "derivative.label.rise_in_loss": "derivative.label.rise",
    "derivative.label.run_along": "derivative.label.run",
    "stopping.label.minimum": "stopping.label.ruler",
    "surface.first_step_limit": "surface.first_step",
}
# And those whose job is gone.
RETIRED = frozenset(
    """
    chapter label.along_intercept label.along_slope label.point label.table_points label.visited
    tag.mini_batches tag.every_point tag.points intro.lead intro.line intro.line_synthetic
    intro.squiggle intro.squiggle_settles intro.cloud intro.cloud_settles intro.label.steps
    intro.label.loss intro.label.loss_short residuals.all residuals.some parabola.bottom
    parabola.descent parabola.descent_unfinished derivative.secant derivative.label.limit
    derivative.label.axis stopping.sizes stopping.label.sizes stopping.label.size
    stopping.label.taken stopping.label.limit learning-rate.label.our_rate learning-rate.label.steps
    learning-rate.outcome.converged learning-rate.outcome.stopped_early
    learning-rate.outcome.max_steps learning-rate.outcome.diverged learning-rate.zone.short
    learning-rate.zone.past learning-rate.zone.unstable sgd.smooth
    """.split()  # noqa: SIM905
)


def read_wording(table: Mapping[str, Any], place: str) -> dict[str, str]:
    """A line that is given under its own key wins over one under a key that it succeeds."""
    if not isinstance(table.get("wording", {}), dict):
        raise InputError('wording must be a table, as in wording.tangent.move = "Hop!".')
    given, wording = dict(flattened(table.get("wording", {}))), {}
    for key, line in given.items():
        _check(key, line)
        heir = SUCCESSORS.get(key, key)
        if key in RETIRED or (heir != key and (heir in given or heir in wording)):
            reason = (
                "the film no longer has that line" if key in RETIRED else f"{heir!r} replaces it"
            )
            logging.getLogger("gdvid").warning(
                "%s: the wording %r is left out: %s.", place, key, reason
            )
        else:
            wording[heir] = line
    return wording


def _check(key: str, line: object) -> None:
    if key not in {*lines_of("en"), *SUCCESSORS, *RETIRED}:
        hint = did_you_mean(key, lines_of("en"), "`gdvid storyboard SCENE --json` lists the keys.")
        raise InputError(f"The script has no line {key!r}. {hint}")
    if not isinstance(line, str):
        raise InputError(f"The wording {key!r} must be text. Put it in quotes.")
    for _, role in COLOURED.findall(line):
        if role not in LIGHT.colours:
            hint = did_you_mean(role, LIGHT.colours)
            raise InputError(f"The wording {key!r} names no colour role: {role!r}. {hint}")
