"""Finds how late the echo is, keeps a filter for it, and says when that filter cannot be believed."""

from collections import deque

import numpy as np

from voice.audio import SAMPLE_RATE, Samples
from voice.frontend.echo.filter import BINS, FRAME, EchoFilter, Prediction

LONGEST_DELAY = 88 * FRAME
"""1.4 s: a second of wireless speaker, and the sound system's own buffers."""
SEARCHED = 112 * FRAME
SEARCH_FFT = 1 << 16
SEARCH_EVERY = 16
CLEAR_PEAK = 12.0
"""In standard deviations of the correlation."""
SAME_DELAY = SAMPLE_RATE // 50
COMPARED_FRAMES = 32
POOR_CANCELLING = 0.2
CLEARLY_BETTER = 0.5
FRAMES_BETWEEN_REBUILDS = 48
AUDIBLE = 1e-6
NEAR_THE_ROOM = 3.0
EVIDENCE_MEMORY = 0.994
ENOUGH_SOUNDING_FRAMES = 20
UNHEARD_ABOVE = 0.6
HEARD_BELOW = 0.25

_NO_ECHO = Prediction(np.zeros(FRAME, np.float32), np.zeros(BINS, np.float32), np.zeros(BINS, np.float32))
_FADE = np.minimum(1, np.minimum(np.arange(SEARCHED), np.arange(SEARCHED)[::-1]) / FRAME).astype(np.float32)


def find_delay(played: Samples, heard: Samples) -> int | None:
    """By whitened cross-correlation. `played` starts LONGEST_DELAY before `heard`, and they end together."""
    cross = np.fft.rfft(played, SEARCH_FFT) * np.fft.rfft(heard * _FADE, SEARCH_FFT).conj()
    size = np.abs(cross)
    likeness = np.abs(np.fft.irfft(cross / (size + 0.01 * size.mean() + 1e-12))[LONGEST_DELAY::-1])
    delay = int(likeness.argmax())
    return delay if likeness[delay] > CLEAR_PEAK * np.sqrt(np.mean(likeness**2)) else None


def _mean_square(samples: Samples) -> float:
    return float(samples @ samples) / len(samples)


class _Headphones:
    """Notices that the speaker cannot be heard: whatever the delay, the room was quiet while it sounded.

    A missing correlation would not prove that, for an echo may be too distorted to correlate.
    """

    def __init__(self) -> None:
        self.worn = False
        self._levels = np.zeros(LONGEST_DELAY // FRAME + 1)
        self._by_delay = np.zeros((3, len(self._levels)))

    def note(self, played_power: float, quiet: bool) -> None:
        self._levels = np.concatenate([[played_power], self._levels[:-1]])
        sounding = self._levels > AUDIBLE
        self._by_delay *= np.where(sounding, EVIDENCE_MEMORY, 1)
        self._by_delay += sounding, self._levels, self._levels * quiet
        frames, sound, unheard = self._by_delay
        if frames.min() > ENOUGH_SOUNDING_FRAMES:
            self.worn = bool((unheard / sound).min() > (HEARD_BELOW if self.worn else UNHEARD_ABOVE))


class Canceller:
    def __init__(self) -> None:
        self._played = np.zeros(SEARCHED + 2 * LONGEST_DELAY, np.float32)
        self._heard = np.zeros(SEARCHED, np.float32)
        self._filter: EchoFilter | None = None
        self._errors: deque[float] = deque(maxlen=COMPARED_FRAMES)
        self._headphones = _Headphones()
        self._candidate: int | None = None
        self._frames = 0
        self._next_rebuild = 0
        self.generation = 0
        """Goes up when the filter is replaced."""

    @property
    def delay(self) -> int:
        """How long after a sound its echo may still arrive."""
        if self._filter:
            return max(round(self._filter.delay), 0)
        return 0 if self._headphones.worn else LONGEST_DELAY

    def idle(self, samples: int) -> None:
        if self._filter:
            self._filter.idle(samples)

    def step(self, played: Samples, heard: Samples, room_power: float) -> Prediction | None:
        """The echo in this frame, or None while that is unknown."""
        for history, frame in ((self._played, played), (self._heard, heard)):
            history[:-FRAME], history[-FRAME:] = history[FRAME:], frame
        prediction = self._filter.step(self._played, heard) if self._filter else None
        self._errors.append(_mean_square(heard - prediction.echo if prediction else heard))
        self._headphones.note(_mean_square(played), _mean_square(heard) < NEAR_THE_ROOM * room_power)
        self._frames += 1
        if self._frames % SEARCH_EVERY == 0:
            self._review(room_power)
        return prediction or (_NO_ECHO if self._headphones.worn else None)

    def _review(self, room_power: float) -> None:
        heard = _mean_square(self._heard[-COMPARED_FRAMES * FRAME :])
        error = float(np.mean(self._errors))
        if self._headphones.worn and error > 2 * heard:
            self._filter = None
        if not self._filter or error > POOR_CANCELLING * heard + NEAR_THE_ROOM * room_power:
            self._search(error)

    def _search(self, error: float) -> None:
        delay = find_delay(self._played[-SEARCHED - LONGEST_DELAY :], self._heard)
        previous, self._candidate = self._candidate, delay
        if delay is None or previous is None or abs(delay - previous) > SAME_DELAY:
            return
        if self._frames >= self._next_rebuild:
            self._next_rebuild = self._frames + FRAMES_BETWEEN_REBUILDS
            rival, errors = self._train(delay)
            if np.mean(errors) < CLEARLY_BETTER * error:
                self._filter, self._errors, self._headphones = rival, errors, _Headphones()
                self.generation += 1

    def _train(self, delay: int) -> tuple[EchoFilter, deque[float]]:
        """A new filter that has caught up on the recent past, and its errors before each lesson."""
        source = self._played[-SEARCHED - delay : len(self._played) - delay]
        rival = EchoFilter(delay, _mean_square(self._heard) / (_mean_square(source) + AUDIBLE))
        errors: deque[float] = deque(maxlen=COMPARED_FRAMES)
        for end in range(FRAME, SEARCHED + 1, FRAME):
            heard = self._heard[end - FRAME : end]
            prediction = rival.step(self._played[: len(self._played) - SEARCHED + end], heard)
            errors.append(_mean_square(heard - prediction.echo))
        return rival, errors
