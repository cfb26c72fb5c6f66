"""What a caption claims is true of the run.

The checks go by the words of the English line and by the steps' own numbers, and owe nothing to
claims.toml or to the facts that it names.
"""

import itertools
import random
import re
from pathlib import Path

import numpy as np
import pytest
from rehearsing import board_of, read_number, spec_of

import gdvid
from gdvid.rendering.rehearsal import rehearse
from gdvid.script import COLOURED, lines_of
from gdvid.script.claims import earned, verdict
from gdvid.script.facts import RunFacts, StepFacts

STUDY = Path(__file__).parents[1] / "examples" / "study.csv"
SETTINGS = {
    "lr": [None, 0.0001, 0.03, 0.1, 1 / 6, 0.25, 1 / 3, 0.4, 1],
    "loss": [None, "mse", "mae", "huber"],
    "optimizer": [None, None, None, "momentum", "adam", "rmsprop", "adagrad"],
    "decay": [None, None, 0.05, 1],
    "start": [None, 3, -20, 0.95],
    "max_steps": [600],
}
SWEEP = [
    dict(zip(SETTINGS, values, strict=True))
    for values in random.Random(0).sample(list(itertools.product(*SETTINGS.values())), 150)
]


def lengths(run):
    return np.array([np.hypot.reduce(np.abs(step.size)) for step in run.steps])


def turns(run, first, last):
    sizes = [step.size / np.abs(step.size).max() for step in run.steps[first:last]]
    return len(sizes) > 1 and all(a @ b < 0 for a, b in itertools.pairwise(sizes))


def lowers_its_rate(run):
    return run.decay > 0


def is_near_the_best(run):
    best, reached = (float(run.problem.losses(p)) for p in (run.optimum, run.path[-1]))
    return reached - best <= 0.02 * max(best, float(run.problem.losses(run.path[0])) - best)


OF_THE_RUN = {
    "by themselves": lambda run: not run.decay and run.optimizer.name == "plain",
    "shrink|ever smaller": lambda run: (np.diff(lengths(run)) < 1e-12).all(),
    "get small": lambda run: lengths(run)[-1] < lengths(run)[0],
    "lower(ing|ed)? th(e|at) (learning )?rate": lowers_its_rate,
    "zigzags": lambda run: turns(run, 2, 6),
    "overshoots by more|overshoot and grow": lambda run: turns(run, 2, None),
    "by more|steps grow(?! at)": lambda run: lengths(run)[-1] > lengths(run)[0],
    "climbs": lambda run: not run.final_loss <= run.steps[0].loss,
    "grow at first": lambda run: lengths(run).max() > lengths(run)[0],
    "comes back|has converged|found the bottom": is_near_the_best,
    "has not reached|short of the": lambda run: not np.allclose(run.path[-1], run.optimum, 0, 1e-6),
    "shorter than {min|so small that": lambda run: (
        np.abs(run.steps[-1].size).max() < run.limits.min_step
    ),
    "used up": lambda run: len(run.steps) == run.limits.max_steps,
    "to the right": lambda run: run.optimum[0] > run.path[0][0],
    "to the left": lambda run: run.optimum[0] < run.path[0][0],
    "stable only below": lambda run: run.learning_rate > run.stable_rate,
}
OF_A_STEP = {
    "flatter": lambda old, new: abs(new.gradient[0]) < abs(old.gradient[0]),
    "steeper": lambda old, new: abs(new.gradient[0]) > abs(old.gradient[0]),
    "is shorter|shorter step": lambda old, new: float(f"{abs(new.size[0]):.3g}") < abs(old.size[0]),
    "longer": lambda old, new: float(f"{abs(new.size[0]):.3g}") > abs(old.size[0]),
    "overshot|jumped past": lambda old, new: old.gradient[0] * new.gradient[0] < 0,
    "turns back": lambda old, new: old.size[0] * new.size[0] < 0,
    "is level": lambda old, new: abs(new.gradient[0]) < 1e-6,
}
BEATS = {
    "tangent": ["tangent.downhill", "tangent.size", "tangent.forward"],
    "surface": ["surface.forward"],
    "stopping": ["stopping.arrives", "stopping.forward"],
}


def claims_of(key, checks):
    line = COLOURED.sub(r"\1", lines_of("en")[key])
    return [claim for claim in checks if re.search(claim, line)]


def test_no_line_that_a_run_earns_is_false_of_it():
    false, checked = [], set()

    def check(key, checks, *subject):
        for claim in claims_of(key, checks):
            checked.add(claim)
            if not checks[claim](*subject):
                false.append((key, claim, settings))

    for settings in SWEEP:
        run = gdvid.trace("tangent", **settings)
        start = settings["start"] and (settings["start"], 1)
        bowl = gdvid.trace("surface", **settings | {"start": start})
        for scene, each in (("tangent", run), ("stopping", run), ("surface", bowl)):
            keys = [earned(beat, RunFacts(each)) for beat in BEATS[scene] if len(each.steps) > 3]
            for key in filter(None, [*keys, verdict(each)[0]]):
                check(key, OF_THE_RUN, each)
        for old, new in itertools.pairwise(run.steps[:3]):
            check(earned("tangent.again", StepFacts(old, new), RunFacts(run)), OF_A_STEP, old, new)

    assert false == []
    assert checked == {*OF_THE_RUN, *OF_A_STEP}


@pytest.mark.parametrize("scene", ["tangent", "stopping", "recipe", "surface"])
@pytest.mark.parametrize("settings", SWEEP[:5], ids=range(5))
def test_some_line_is_true_at_every_beat(scene, settings):
    start = (settings["start"], 1) if settings["start"] else None
    is_line = scene == "surface"

    assert rehearse(spec_of(scene, **settings | ({"start": start} if is_line else {}))).beats


def captions(scene, **options):
    return {beat.key: beat.caption for beat in board_of(scene, **options).beats}


def prose(scene, **options):
    return " ".join(beat.caption for beat in board_of(scene, **options).beats)


def test_a_decay_that_gdvid_chose_is_mentioned():
    said = prose("tangent", loss="mae")

    assert "by themselves" not in said
    assert "you keep lowering that rate" in said


def test_a_step_that_decay_shortens_is_called_shorter():
    said = prose("tangent", lr=0.4, decay=1)

    assert "at a lower rate the step is shorter" in said
    assert "longer" not in said


def test_no_change_is_claimed_that_the_digits_do_not_show():
    assert not re.search("flatter|step is shorter", prose("tangent", lr=0.0001))


def test_a_rate_arrives_when_it_reaches_the_bottom():
    said = captions("learning-rate", min_step=0)["learning-rate.works_arrives"]

    rate, steps = (float(read_number(n)) for n in re.findall(r"\d[\d.,]*\d|\d", said))
    left = 0.950667 * (1 - 6 * rate) ** steps
    assert 1e-5 < left < 1e-2


def test_dots_below_the_line_are_not_said_to_be_above():
    assert "residuals.next" not in captions("residuals", start=3)


def test_a_race_that_ran_out_of_steps_says_so():
    assert "optimizers.finish_out_of_steps" in captions(
        "optimizers", function="x^2+3y^2", max_steps=3
    )


def test_every_fit_of_the_tour_obeys():
    runs = spec_of("models", loss="mae", optimizer="adam").study.runs

    assert [(run.problem.loss_name, run.optimizer.name) for run in runs] == [("mae", "adam")] * 3


def test_losses_has_room_for_an_x_of_two_values():
    assert board_of("losses", data={"x": [0, 1] * 5, "y": [3, 7, 4, 9, 2, 8, 3, 6, 5, 8]}).beats


def test_steps_idled_at_the_bottom_do_not_count_in_a_race():
    assert "optimizers.finish_leader" in captions("optimizers", min_step=0)
    assert re.search(r" in \d\d? steps", prose("scaling", min_step=0))


def test_a_race_in_which_some_diverged_does_not_blame_the_steps_for_all():
    assert "optimizers.finish_some_out_of_steps" in captions("optimizers", lr=1, max_steps=20)


def test_a_rate_that_decays_is_not_given_as_the_runs_one_rate():
    assert "outcome.hovering_decaying" in captions("sgd", data=STUDY, decay=0.01)


def test_a_run_that_noise_throws_about_is_not_said_to_wobble():
    assert "wobbles" not in prose("sgd", data=STUDY, lr=0.9)


def test_a_run_has_arrived_only_once_it_stays():
    for run in spec_of("optimizers", min_step=0).study.runs.values():
        if run.outcome == "converged":
            assert np.abs(run.path[RunFacts(run).steps_to_arrive :]).max() < 0.01, (
                run.optimizer.name
            )
