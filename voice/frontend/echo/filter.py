"""Predicts the echo of what was played: a partitioned frequency-domain Kalman filter.

Its step shrinks by itself when somebody talks over the box, so it needs no double-talk detector.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from voice.audio import Samples

FRAME = 256
BINS = FRAME + 1
PARTITIONS = 24
"""With FRAME, 384 ms of the room's response."""
HEAD_START = 2 * FRAME
"""The filter starts this long before the strongest echo, which need not be the first."""
ROOM_CHANGE = 1e-4
PRIOR_DECAY = 0.75
ERROR_MEMORY = 0.5
RINGING_DECAY = 0.92
RINGING_MARGIN = 2.0
LAST_PARTITIONS = 4
TIMING_GAIN = 0.15
DRIFT_GAIN = 0.004
LEAST_DRIFT_GAIN = 0.0003
DRIFT_SETTLING = 100
GREATEST_DRIFT = 500e-6 * FRAME
SINC_REACH = 16

Powers = NDArray[np.float32]
Spectrum = NDArray[np.complex64]

_RADIANS = np.linspace(0, np.pi, BINS, dtype=np.float32)
_TAPS = np.arange(-SINC_REACH, SINC_REACH + 1)
_TAPER = np.hanning(len(_TAPS) + 2)[1:-1]


def power(spectrum: NDArray[np.complexfloating]) -> Powers:
    return np.asarray(spectrum.real**2 + spectrum.imag**2, np.float32)


@dataclass(frozen=True)
class Prediction:
    echo: Samples
    doubt: Powers
    """The power of the echo that the filter expects to have missed, by frequency."""
    ringing: Powers
    """The power of the echo that is older than the filter reaches."""


class EchoFilter:
    """`delay` is in samples, and follows the drift between the speaker's clock and the microphone's."""

    def __init__(self, delay: int, gain: float) -> None:
        self.delay = float(delay)
        self._head_start = min(HEAD_START, delay)
        self._drift = 0.0
        self._timed_frames = 0
        self._ringing = np.zeros(BINS, np.float32)
        self._weights = np.zeros((PARTITIONS, BINS), np.complex64)
        self._played = np.zeros((PARTITIONS, BINS), np.complex64)
        self._played_power = np.zeros((PARTITIONS, BINS), np.float32)
        self._window = np.zeros(2 * FRAME, np.float32)
        self._error_power = np.zeros(BINS, np.float32)
        lateness = np.abs(np.arange(PARTITIONS) - self._head_start // FRAME)
        self._variance = np.outer(gain * PRIOR_DECAY**lateness, np.ones(BINS)).astype(np.float32)

    def idle(self, samples: int) -> None:
        self.delay += self._drift * samples / FRAME

    def step(self, played: Samples, heard: Samples) -> Prediction:
        """Predicts the frame `heard`, then learns from it. `played` is the history that ends with it."""
        self._push(self._delayed(played))
        echo = np.fft.irfft((self._weights * self._played).sum(axis=0))[FRAME:].astype(np.float32)
        doubt = (self._variance * self._played_power).sum(axis=0)
        faintest = power(self._weights[-LAST_PARTITIONS:]).mean(axis=0)
        self._ringing = RINGING_DECAY * (self._ringing + RINGING_MARGIN * faintest * self._played_power[-1])
        self.idle(FRAME)
        if doubt.any():
            self._learn(heard - echo, echo, doubt)
        return Prediction(echo, doubt, self._ringing)

    def _delayed(self, played: Samples) -> Samples:
        lag = min(max(self.delay - self._head_start, 0), len(played) - FRAME - 2 * SINC_REACH - 1)
        end = len(played) - round(lag) + SINC_REACH
        stretch = played[end - FRAME - 2 * SINC_REACH : end]
        if end > len(played):
            stretch = np.pad(stretch, (0, end - len(played)))
        fraction = lag - round(lag)
        return np.convolve(stretch, np.sinc(_TAPS - fraction) * _TAPER, "valid").astype(np.float32)

    def _push(self, frame: Samples) -> None:
        self._window = np.concatenate([self._window[FRAME:], frame])
        self._played[1:], self._played_power[1:] = self._played[:-1], self._played_power[:-1]
        self._played[0] = np.fft.rfft(self._window)
        self._played_power[0] = power(self._played[0])

    def _learn(self, error: Samples, echo: Samples, doubt: Powers) -> None:
        padded = np.zeros((2, 2 * FRAME), np.float32)
        padded[:, FRAME:] = error, echo
        error_spectrum, echo_spectrum = np.fft.rfft(padded)
        self._error_power += (1 - ERROR_MEMORY) * (power(error_spectrum) - self._error_power)
        surprise = doubt + 2 * self._error_power + 1e-10
        step = self._variance / surprise
        change = np.fft.irfft(step * self._played.conj() * error_spectrum)
        change[:, FRAME:] = 0
        self._weights += np.fft.rfft(change)
        self._variance *= 1 - 0.5 * step * self._played_power
        self._variance += ROOM_CHANGE * power(self._weights)
        self._follow_clock(error_spectrum, echo_spectrum, surprise)

    def _follow_clock(self, error: Spectrum, echo: Spectrum, surprise: Powers) -> None:
        """An echo that comes a little late leaves an error shaped like its own slope."""
        weight = _RADIANS / surprise
        lateness = -float(weight @ (error * echo.conj()).imag) / (float(weight * _RADIANS @ power(echo)) + 20)
        self.delay += TIMING_GAIN * lateness
        # The drift is steady, and has to bridge long silences, so it is changed less and less.
        self._timed_frames += 1
        gain = max(DRIFT_GAIN / (1 + self._timed_frames / DRIFT_SETTLING), LEAST_DRIFT_GAIN)
        self._drift = min(max(self._drift + gain * lateness, -GREATEST_DRIFT), GREATEST_DRIFT)
