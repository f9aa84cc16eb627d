"""One take, as it might reach a microphone. The rooms are made up, so the recorded ones stay unseen."""

import random

import numpy as np
import soxr
from scipy.signal import fftconvolve

from bench.hearing import mixing
from bench.hearing.recordings import Recordings
from voice.audio import SAMPLE_RATE, Samples

SPEEDS = (0.86, 1.14)
MARGIN_SECONDS = (0.12, 0.4)


def augmented(speech: Samples, recordings: Recordings, rng: random.Random) -> Samples:
    noise = np.random.default_rng(rng.getrandbits(32))
    speech = sped_up(speech, rng.uniform(*SPEEDS))
    sound = np.pad(speech, [int(rng.uniform(*MARGIN_SECONDS) * SAMPLE_RATE) for _ in range(2)])
    return in_the_home(sound, recordings, rng, noise)


def sped_up(speech: Samples, speed: float) -> Samples:
    """Faster is higher too."""
    return np.asarray(soxr.resample(speech, SAMPLE_RATE * speed, SAMPLE_RATE), np.float32)


def in_the_home(
    sound: Samples, recordings: Recordings, rng: random.Random, noise: np.random.Generator
) -> Samples:
    kind = rng.choices(("quiet", "household", "babble", "hum"), (2, 3, 4, 1))[0]
    room = _room(rng, noise) if rng.random() < (0.85 if kind == "babble" else 0.3) else None
    if room is not None:
        sound = mixing.in_room(sound, room)
    if kind == "babble":
        behind = mixing.babble(len(sound), recordings, rng)
        behind = behind if room is None else mixing.in_room(behind, room)
    elif kind == "household":
        behind = mixing.household(len(sound), recordings, rng)
    else:
        behind = _coloured(noise.standard_normal(len(sound), np.float32), noise, 12)
    snr = rng.uniform(30, 60) if kind == "quiet" else rng.uniform(7 if kind == "babble" else 3, 26)
    return _coloured(sound + mixing.scaled_to_snr(behind + 1e-6, sound, snr), noise, 3)


def _room(rng: random.Random, noise: np.random.Generator) -> Samples:
    """The direct sound, a few walls, and a tail whose treble dies first."""
    lasts = rng.uniform(0.2, 1.0)
    seconds = np.arange(int(lasts * SAMPLE_RATE)) / SAMPLE_RATE
    bright = noise.standard_normal(len(seconds)) * 1000 ** (-seconds / (lasts * rng.uniform(0.5, 1)))
    dull = fftconvolve(noise.standard_normal(len(seconds)), np.hanning(9), "same") * 1000 ** (
        -seconds / lasts
    )
    echo = bright + rng.random() * dull
    echo[noise.integers(40, 800, 8)] += noise.normal(0, 8, 8)
    echo[: rng.randrange(16, 160)] = 0
    echo *= (10 ** (rng.uniform(-4, 11) / 10) / np.square(echo).sum()) ** 0.5
    echo[0] = 1
    return np.asarray(np.clip(echo, -0.95, 1), np.float32)


def _coloured(sound: Samples, noise: np.random.Generator, decibels: float) -> Samples:
    """Through a random tone control."""
    size = 1 << len(sound).bit_length()
    spectrum = np.fft.rfft(sound, size)
    gains = np.interp(
        np.linspace(0, 1, len(spectrum)) ** 0.5, np.linspace(0, 1, 7), noise.normal(0, decibels, 7)
    )
    return np.asarray(np.fft.irfft(spectrum * 10 ** (gains / 20))[: len(sound)], np.float32)
