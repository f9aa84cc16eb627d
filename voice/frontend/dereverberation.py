"""A second view of speech, with the room's echo turned down and the consonants turned up."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from voice.audio import Samples

WINDOW = 512
HOP = 128
ECHO_DELAY = 7
"""In hops. What arrives sooner than this helps a listener."""
ECHO_SHARE = 0.28
"""Of a sound's power, the part that is still ringing then, in a room whose echo lasts 0.6 s."""
ECHO_FADING = (0.4, 0.24, 0.14, 0.09, 0.05, 0.03)
LEAST_GAIN = 0.25
TREBLE_LIFT = 0.9

_HANN = np.hanning(WINDOW + 1)[:-1].astype(np.float32)
_OVERLAP = WINDOW // HOP


def clarified(samples: Samples) -> Samples:
    """The same length and timing, at an arbitrary loudness."""
    spectra = np.fft.rfft(sliding_window_view(np.pad(samples, WINDOW), WINDOW)[::HOP] * _HANN)
    power = np.square(np.abs(spectra))
    echo = np.zeros_like(power)
    for delay, share in enumerate(ECHO_FADING, ECHO_DELAY):
        echo[delay:] += ECHO_SHARE * share * power[:-delay]
    padded = np.pad(power, 1, mode="edge")
    across = padded[:-2] + padded[1:-1] + padded[2:]
    nearby = (across[:, :-2] + across[:, 1:-1] + across[:, 2:]) / 9
    frames = np.fft.irfft(spectra * np.maximum(1 - echo / (nearby + 1e-12), LEAST_GAIN)) * _HANN
    hops = np.zeros((len(frames) + _OVERLAP - 1, HOP), np.float32)
    for part in range(_OVERLAP):
        hops[part : part + len(frames)] += frames[:, part * HOP : (part + 1) * HOP]
    dry = hops.ravel()[WINDOW - 1 : WINDOW + len(samples)]
    return (dry[1:] - TREBLE_LIFT * dry[:-1]).astype(np.float32)
