from rehearsing import board_of, brief_of


def test_the_start_is_drawn_from_the_seed():
    starts = [brief_of("recipe", seed=seed).study.trace.path[0, 0] for seed in (1, 1, 2, 3)]

    assert starts[0] == starts[1]
    assert len(set(starts)) > 1


def test_a_given_start_is_worked_through_and_not_called_random():
    beats = {beat.key: beat for beat in board_of("recipe", start="0").beats}

    assert "recipe.pick_random" not in beats
    assert beats["recipe.size"].sums == ("−5.70 × 0.1 = −0.570",)
    assert beats["recipe.move"].sums == ("0 − (−0.570) = 0.570",)


def test_the_credit_is_on_screen_even_without_captions():
    shown = " ".join(board_of("recipe", no_captions=True).beats[-1].texts)

    for words in ("Josh Starmer", "Gradient Descent, Step-by-Step", "StatQuest", "not affiliated"):
        assert words in shown
