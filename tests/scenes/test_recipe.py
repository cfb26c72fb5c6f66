from rehearsing import board_of, spec_of


def test_the_start_is_drawn_from_the_seed():
    starts = [spec_of("recipe", seed=seed).study.trace.path[0, 0] for seed in (1, 1, 2, 3)]

    assert starts[0] == starts[1]
    assert len(set(starts)) > 1


def test_a_given_start_is_worked_through_and_not_called_random():
    beats = {beat.key: beat for beat in board_of("recipe", start="0").beats}

    assert "recipe.pick_random" not in beats
    assert beats["recipe.size"].sums == ("−5.704 × 0.1 = −0.5704",)
    assert beats["recipe.move"].sums == ("0 − (−0.5704) = 0.5704",)


def test_the_credit_is_on_screen_even_without_captions():
    shown = " ".join(board_of("recipe", no_captions=True).beats[-1].texts)

    for words in ("Josh Starmer", "Gradient Descent, Step-by-Step", "StatQuest", "not affiliated"):
        assert words in shown


def test_only_a_run_that_converged_is_said_to_end_at_the_bottom():
    good, short = ({b.key for b in board_of("recipe", max_steps=n).beats} for n in (1000, 2))

    assert "recipe.repeat_converged" in good - short
    assert [any(key.startswith("outcome.") for key in keys) for keys in (good, short)] == [
        False,
        True,
    ]


def test_the_lecture_ends_on_the_users_table():
    table = {"Dose": [1, 2, 3, 4], "Effect": [2, 3, 5, 6]}

    assert {"Dose", "Effect"} <= set(board_of("recipe", data=table).beats[-1].texts)
