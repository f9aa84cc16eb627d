"""The sound's own spectrum, in step with the encoder's states. It has detail that the encoder loses."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from voice.asr.search.labeller import Matrix
from voice.audio import SAMPLE_RATE, Samples

BANDS = 32
WINDOW = 512
HOP = 192
"""Half a state."""
FIRST_WINDOW = 96
FLOOR = 0.003

_MELS = np.log1p(np.fft.rfftfreq(WINDOW, 1 / SAMPLE_RATE) / 700)
_CENTRES = np.linspace(_MELS[2], _MELS[-12], BANDS + 2)
_FILTERS = np.maximum(1 - np.abs(_MELS[:, None] - _CENTRES[1:-1]) / np.diff(_CENTRES)[0], 0).astype(
    np.float32
)
_HANN = np.hanning(WINDOW).astype(np.float32)


def with_spectrum(states: Matrix, sound: Samples) -> Matrix:
    """Two spectra after each state. Each band is set against its mean, so the microphone drops out."""
    windows = sliding_window_view(sound[FIRST_WINDOW:], WINDOW)[::HOP][: 2 * len(states)]
    power = np.square(np.abs(np.fft.rfft(windows * _HANN))) @ _FILTERS
    levels: Matrix = np.log(power / (power.mean(axis=0) + 1e-12) + FLOOR).astype(np.float32)
    return np.hstack([states, levels.reshape(len(states), -1)])
