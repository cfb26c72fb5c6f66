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
    tag.mini_batches tag.every_point tag.points falling_loss.steps falling_loss.value intro.lead
    intro.line intro.line_synthetic intro.squiggle intro.squiggle_settles intro.cloud
    intro.cloud_settles intro.label.steps intro.label.loss intro.label.loss_short residuals.all
    residuals.some parabola.bottom parabola.descent parabola.descent_unfinished derivative.secant
    derivative.label.limit derivative.label.axis chain-rule.label.outside
    chain-rule.label.inside_intercept chain-rule.label.inside_slope chain-rule.label.e
    chain-rule.label.old chain-rule.label.new chain-rule.label.nudge chain-rule.label.x
    chain-rule.label.nudge_times_x chain-rule.label.total chain-rule.label.factor
    chain-rule.label.rows chain-rule.label.derivative stopping.sizes stopping.label.sizes
    stopping.label.size stopping.label.taken stopping.label.limit learning-rate.label.our_rate
    learning-rate.label.steps learning-rate.outcome.converged learning-rate.outcome.stopped_early
    learning-rate.outcome.max_steps learning-rate.outcome.diverged learning-rate.zone.short
    learning-rate.zone.past learning-rate.zone.unstable scaling.standardize scaling.stretch_slope
    scaling.stretch_intercept scaling.measure.ssr scaling.measure.mse scaling.measure.half-mse
    scaling.label.raw_steps scaling.label.scaled_steps scaling.label.limit scaling.label.value
    scaling.label.scaled local-minima.second_deeper local-minima.second_shallower
    local-minima.second_as_deep local-minima.second_same local-minima.second_found
    local-minima.second_none local-minima.label.start local-minima.label.now
    local-minima.label.starts local-minima.label.valleys local-minima.label.lowest
    local-minima.tag.void losses.synthetic losses.table losses.sample losses.race_long
    losses.race_constant losses.race_constant_long losses.row.mse losses.row.mae losses.row.huber
    losses.heading.loss losses.heading.before losses.heading.now losses.heading.steps
    losses.label.cost losses.label.sign losses.label.half losses.label.threshold losses.label.before
    losses.label.residual_in_units losses.label.term losses.label.term_in_units losses.label.so_far
    losses.label.steepness losses.label.beyond logistic.step_several logistic.forward_falls_long
    logistic.forward_other_long logistic.label.score_word logistic.label.answer
    logistic.label.answer_and_score logistic.label.chance logistic.label.own logistic.label.cost
    logistic.label.slope logistic.label.total tsne.table_sample tsne.gaps
    tsne.label.whole_standardized tsne.label.sample_standardized tsne.label.synthetic_standardized
    tsne.label.old_across tsne.label.new_across tsne.label.old_up tsne.label.new_up tsne.label.far
    tsne.label.near tsne.label.in_table tsne.label.in_map tsne.label.across tsne.label.up
    tsne.legend.groups tsne.group.1 tsne.group.2 tsne.group.3 least-squares.dates least-squares.loss
    least-squares.solve_rounded least-squares.almost least-squares.solve_too_rounded
    least-squares.label.formula_intercept least-squares.label.formula_slope
    least-squares.label.descent_intercept least-squares.label.descent_slope
    least-squares.label.parameters least-squares.label.entries least-squares.label.row
    least-squares.label.descent_intercept_raw least-squares.label.descent_slope_raw
    models.plane_agrees models.polynomial_agrees models.standardized models.rescaled
    models.plane_step models.polynomial_rescaled models.long models.own.formula_agrees
    models.own.formula_differs models.own.search_agrees models.own.search_differs
    models.heading.parameter models.heading.start models.heading.descent models.heading.formula
    models.heading.search models.label.weight models.label.old_weight models.label.new_weight
    sgd.smooth optimizers.rmsprop_decaying optimizers.race_tuned optimizers.label.optimizer
    optimizers.label.rate optimizers.label.first_rate optimizers.label.steps optimizers.label.end
    optimizers.end.minimum optimizers.rule.step optimizers.rule.rate optimizers.rule.gradient
    optimizers.rule.direction optimizers.rule.old optimizers.rule.new optimizers.rule.all
    optimizers.rule.recent optimizers.rule.mean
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
