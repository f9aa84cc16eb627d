"""Tells a voice from a clatter by its pitch."""

import numpy as np

from voice.audio import SAMPLE_RATE, Samples

WINDOW = 512
PITCH_HZ = (70, 600)
HARMONICS_HZ = (100, 1500)
PERIODIC_FROM = 0.42
LOUD_SHARE = 0.02
"""Of the loudest window's power. Anything quieter is the room."""


def voiced_seconds(samples: Samples) -> float:
    """How much of the sound is both loud and periodic, as vowels are."""
    windows = samples[: len(samples) - len(samples) % WINDOW].reshape(-1, WINDOW)
    power = np.square(np.abs(np.fft.rfft(windows, 2 * WINDOW)))
    lowest, highest = (hertz * 2 * WINDOW // SAMPLE_RATE for hertz in HARMONICS_HZ)
    power[:, :lowest] = power[:, highest:] = 0
    correlation = np.fft.irfft(power)
    energy = correlation[:, 0]
    repeats = correlation[:, SAMPLE_RATE // PITCH_HZ[1] : SAMPLE_RATE // PITCH_HZ[0]].max(axis=1)
    voiced = (repeats > PERIODIC_FROM * energy) & (energy > LOUD_SHARE * energy.max(initial=0))
    return int(voiced.sum()) * WINDOW / SAMPLE_RATE
