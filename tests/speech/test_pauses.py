import numpy as np
import pytest

from gdvid.speech.pauses import cut_at_pauses

RATE = 8000


def take(*seconds):
    """Sound and silence by turns."""
    parts = [
        np.sin(np.arange(round(length * RATE))) * 9000 * (1 - i % 2)
        for i, length in enumerate(seconds)
    ]
    return np.concatenate(parts).astype("<i2").tobytes()


def lengths(sound, *sentences):
    pieces = cut_at_pauses(sound, RATE, sentences)
    assert b"".join(pieces) == sound
    return [len(piece) / 2 / RATE for piece in pieces]


def test_a_sentence_starts_where_its_pause_ends_and_not_at_a_comma():
    sound = take(1, 0.15, 1, 0.4, 2)

    assert lengths(sound, "One clause, another.", "And the second one.") == pytest.approx(
        [2.55, 2], abs=0.02
    )


def test_of_two_like_pauses_the_text_chooses():
    sound = take(0.5, 0.3, 2, 0.3, 0.5)

    assert lengths(sound, "No.", "It is a long one, yes.")[0] == pytest.approx(0.8, abs=0.02)
    assert lengths(sound, "Yes, it is a long one.", "No.")[0] == pytest.approx(3.1, abs=0.02)


def test_a_take_with_no_pause_is_not_cut_within_a_word():
    assert lengths(take(1, 0.05, 1), "One.", "Two.") == pytest.approx([2.05, 0])
