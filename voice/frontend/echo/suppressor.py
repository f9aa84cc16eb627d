"""Decides whether anybody is talking in what the filter left, and hides the rest of the echo."""

from collections import deque
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from voice.audio import SAMPLE_RATE, Samples
from voice.frontend.echo.filter import BINS, FRAME, Powers, Prediction, Spectrum, power
from voice.frontend.echo.likeness import Likeness

BANDS = 24
ECHO_DECAY = 0.75
DISTORTION = 0.01
"""The share of the echo's power that a small loudspeaker may scatter into any band."""
LEAK_QUANTILE = 0.92
LEAK_STEP_DB = 1.0
LEAK_RANGE_DB = (-30.0, 6.0)
FIRST_LEAK_DB = -3.0
ABOVE_ECHO = 6.0
ABOVE_ROOM = 6.0
VOICE_BANDS = 3
VOICE_SHARE = 0.5
VOICE_FRAMES = 4
LOOK_AHEAD = 8
HANGOVER = 16
LEAST_GAIN = 0.1

WINDOW = np.sin(np.pi * (np.arange(2 * FRAME) + 0.5) / (2 * FRAME)).astype(np.float32)


def _bands() -> Powers:
    """Overlapping triangles, evenly spaced in mels, that add up to one at every frequency."""
    mels = np.log1p(np.linspace(0, SAMPLE_RATE / 2, BINS) / 700)
    centres = np.linspace(mels[3], mels[-1], BANDS)
    return np.array([np.interp(mels, centres, row) for row in np.eye(BANDS)], np.float32)


_BANDS = _bands()


@dataclass
class _Held:
    voice: Spectrum
    room: Spectrum
    is_voice: bool
    passes: bool


class Suppressor:
    """Frames come out LOOK_AHEAD + 1 later than they go in, so that the soft start of a word is kept.

    What is taken out is replaced by hiss as loud as the room, because a listener measures voices against it.
    """

    def __init__(self) -> None:
        self._chance = np.random.default_rng(0)
        self._leak_db = np.full(BANDS, FIRST_LEAK_DB, np.float32)
        self.start(np.zeros(BINS, np.float32))

    def start(self, room: Powers) -> None:
        self._room = room
        self._room_bands = _BANDS @ room + 1e-9
        self._last = np.zeros((2, FRAME), np.float32)
        self._overlap: Samples | None = None
        self._held: deque[_Held] = deque()
        self._echo_bands = np.zeros(BANDS, np.float32)
        self._likeness = Likeness()
        self._open_for = 0
        self.spoilt = False
        """Set when what was let through turns out to have been echo."""

    def forget_leak(self) -> None:
        self._leak_db[:] = FIRST_LEAK_DB

    def step(self, heard: Samples, prediction: Prediction | None, guarded: bool) -> list[Samples]:
        """Only a voice passes. With no prediction nothing does, for as long as the frame is `guarded`."""
        echo = prediction.echo if prediction else np.zeros(FRAME, np.float32)
        latest = np.stack([heard - echo, echo])
        left, predicted = np.fft.rfft(np.hstack([self._last, latest]) * WINDOW)
        self._last = latest
        room = self._hiss()
        if prediction:
            gain, is_voice = self._weigh(left, predicted, prediction)
            voice = gain * left + np.sqrt(1 - gain**2) * room
            self._hold(_Held(voice, room, is_voice, False))
        else:
            self._open_for = 0
            self._hold(_Held(left, room, False, not guarded))
        return self._release(LOOK_AHEAD)

    def finish(self) -> list[Samples]:
        """The frames still held back."""
        return [*self._release(0), self._last[0]] if self._held else []

    def _weigh(self, left: Spectrum, predicted: Spectrum, prediction: Prediction) -> tuple[Powers, bool]:
        bands = _BANDS @ power(left)
        self._echo_bands = np.maximum(
            _BANDS @ (power(predicted) + prediction.doubt), ECHO_DECAY * self._echo_bands
        )
        echo = self._echo_bands + DISTORTION * self._echo_bands.mean()
        leak = echo * 10 ** (self._leak_db / 10) + _BANDS @ prediction.ringing
        stands_out = bands > ABOVE_ECHO * leak + ABOVE_ROOM * self._room_bands
        is_voice = stands_out.sum() >= VOICE_BANDS and bands[stands_out].sum() > VOICE_SHARE * bands.sum()
        self._likeness.note(left, predicted, self._room)
        if self._likeness.path_changed:
            self.spoilt |= self._open_for > 0
            self._open_for = 0
            for held in self._held:
                held.is_voice = held.passes = False
        if not self._open_for:
            self._learn_leak(bands > leak + self._room_bands, echo > ABOVE_ROOM * self._room_bands)
        gain = np.maximum(1 - leak / (bands + 1e-12), LEAST_GAIN)
        return np.minimum(gain @ _BANDS, 1), bool(is_voice) and not self._likeness.is_echo

    def _learn_leak(self, exceeded: NDArray[np.bool_], audible: NDArray[np.bool_]) -> None:
        """Tracks, for each band, the share of the echo that the filter usually leaves behind."""
        self._leak_db += audible * LEAK_STEP_DB * (exceeded - np.float32(1 - LEAK_QUANTILE))
        np.clip(self._leak_db, *LEAK_RANGE_DB, out=self._leak_db)

    def _hold(self, frame: _Held) -> None:
        self._held.append(frame)
        if frame.is_voice and sum(held.is_voice for held in self._held) >= VOICE_FRAMES:
            self._open_for = HANGOVER
            for held in self._held:
                held.passes = True
        elif self._open_for:
            self._open_for -= 1
            frame.passes = True

    def _release(self, keep: int) -> list[Samples]:
        frames = []
        while len(self._held) > keep:
            held = self._held.popleft()
            wave = (np.fft.irfft(held.voice if held.passes else held.room) * WINDOW).astype(np.float32)
            if self._overlap is not None:
                frames.append(self._overlap + wave[:FRAME])
            self._overlap = wave[FRAME:]
        return frames

    def _hiss(self) -> Spectrum:
        noise = self._chance.standard_normal(2 * BINS, np.float32).view(np.complex64)
        return np.asarray(noise * np.sqrt(self._room), np.complex64)
