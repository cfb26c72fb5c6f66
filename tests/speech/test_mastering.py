import numpy as np
import pyloudnorm
import pytest

from gdvid.speech.mastering import mastered

RATE = 22_050


def syllables(seconds, level):
    """Bursts of a buzz, whose peaks stand far above its average, as a voice's do."""
    time = np.arange(round(seconds * RATE)) / RATE
    buzz = sum(np.cos(2 * np.pi * 110 * harmonic * time) for harmonic in range(1, 14)) / 13
    return (level * buzz * np.cos(2 * np.pi * 2 * time) ** 2).astype(np.float32)


def master(sound, rate=RATE):
    return np.frombuffer(mastered(sound, RATE, rate), "<i2") / 32768


@pytest.mark.parametrize("level", [0.002, 1.0])
def test_any_level_comes_to_minus_16_lufs_without_clipping(level):
    sound = master(syllables(3, level), 48_000)

    assert pyloudnorm.Meter(48_000).integrated_loudness(sound) == pytest.approx(-16, abs=1)
    assert np.abs(sound).max() < 0.8


def test_room_noise_around_the_voice_is_cut_and_the_voice_is_not():
    take = np.pad(syllables(2, 0.5), RATE)
    take += np.random.default_rng(0).normal(0, 0.003, len(take)).astype(np.float32)

    sound = master(take)

    assert 2 <= len(sound) / RATE < 2.15
    assert np.argmax(np.abs(sound) > 0.2) / RATE < 0.025


def test_a_sound_too_short_to_meter_is_still_levelled():
    assert np.abs(master(syllables(0.1, 0.01))).max() > 0.2


def test_silence_stays_a_pause_of_its_length():
    sound = master(np.zeros(RATE, np.float32), 48_000)

    assert len(sound) == 48_000
    assert not sound.any()
