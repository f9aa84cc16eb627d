"""The box's sound effects, synthesised. They are short, because the narration waits for them."""

import functools
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from voice.io.player import Sound

RATE = 22_050
PEAK = 0.45
FADE = 0.02

Wave = NDArray[np.float64]


def _times(seconds: float) -> Wave:
    return np.arange(round(seconds * RATE), dtype=np.float64) / RATE


def _mix(*parts: tuple[float, Wave]) -> Wave:
    """Adds up waves, each from its own starting second."""
    placed = [np.pad(wave, (round(start * RATE), 0)) for start, wave in parts]
    mixed = np.zeros(max(map(len, placed)))
    for wave in placed:
        mixed[: len(wave)] += wave
    return mixed


def _struck(pitches: tuple[float, ...], decay: float) -> Wave:
    """Something hard that rings at these pitches, the higher ones dying sooner."""
    t = _times(6 * decay)
    modes = [
        np.sin(2 * np.pi * pitch * t) * np.exp(-t * (1 + place / 2) / decay) / (1 + place / 2)
        for place, pitch in enumerate(pitches)
    ]
    return np.asarray(np.sum(modes, axis=0))


def _dice() -> Wave:
    """Two dice on a wooden table: each bounce is sooner and softer than the last."""
    chance = np.random.default_rng(6)
    clicks = []
    for start, gap in ((0.0, 0.095), (0.035, 0.075)):
        for bounce in range(7):
            pitch = chance.uniform(1700, 2700)
            click = _mix(
                (0, _struck((pitch, pitch * 1.62, pitch * 2.4), 0.004)),
                (0, 0.6 * _struck((chance.uniform(330, 420), 760), 0.009)),
            )
            clicks.append((start, click * 0.8**bounce))
            start += gap * 0.78**bounce * chance.uniform(0.85, 1.15)
    return _mix(*clicks)


def _hit() -> Wave:
    """A cartoon bonk with a bright ring on top."""
    t = _times(0.25)
    falling_pitch = 150 + 380 * np.exp(-t / 0.03)
    bonk = np.tanh(2 * np.sin(2 * np.pi * np.cumsum(falling_pitch) / RATE)) * np.exp(-t / 0.06)
    return _mix((0, bonk), (0.01, 0.4 * _struck((1319, 1976, 3322), 0.05)))


def _miss() -> Wave:
    """A whoosh: breathy noise whose pitch swings up and falls away."""
    t = _times(0.32)
    swell = np.sin(np.pi * t / t[-1]) ** 2
    sweep = np.cumsum(450 + 1500 * swell * (1 - t / t[-1])) / RATE
    breath = np.convolve(np.random.default_rng(1).standard_normal(len(t)), np.hanning(48), "same")
    return np.asarray(breath * np.sin(2 * np.pi * sweep) * swell)


def _trumpet(pitch: float, seconds: float) -> Wave:
    t = _times(seconds)
    level = np.minimum(1, t / 0.02) * np.minimum(1, (seconds - t) / (0.35 * seconds))
    phase = 2 * np.pi * pitch * t + 0.5 * np.minimum(1, t / 0.4) * np.sin(2 * np.pi * 5.5 * t)
    # Brass is brighter when it is louder.
    return np.asarray(np.sum([np.sin(n * phase) * level ** (1 + n / 3) / n for n in range(1, 9)], axis=0))


def _fanfare() -> Wave:
    """Up a C major chord, and hold it."""
    g4, c5, e5, g5 = 392.0, 523.25, 659.26, 783.99
    call = [(0.12 * place, _trumpet(pitch, 0.12)) for place, pitch in enumerate((g4, c5, e5))]
    chord = [(0.68, 0.6 * _trumpet(pitch, 0.6)) for pitch in (c5, e5, g5)]
    return _mix(*call, (0.36, _trumpet(g5, 0.2)), (0.57, _trumpet(e5, 0.11)), *chord)


EFFECTS: dict[str, Callable[[], Wave]] = {"dice": _dice, "hit": _hit, "miss": _miss, "fanfare": _fanfare}


@functools.cache
def effect(name: str) -> Sound:
    wave = EFFECTS[name]()
    fade = np.minimum(1, np.arange(len(wave))[::-1] / (FADE * RATE))
    return Sound((wave * fade * PEAK / np.abs(wave).max()).astype(np.float32), RATE)
