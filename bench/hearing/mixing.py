"""Puts speech in a room and in noise, uncut: the noise runs before it and after it."""

import random
from dataclasses import dataclass
from typing import Literal

import numpy as np
from scipy.signal import fftconvolve

from bench.hearing.recordings import Recordings
from voice.audio import SAMPLE_RATE, Samples

FRAME = 2048
SNRS = (6, 9, 12, 15, 18, 21, 24)
TALKERS = 6
LEAD_SECONDS = (1.5, 2.5)
TAIL_SECONDS = 2.0
PEAK_DBFS = (-20.0, -6.0)
HISS = 10 ** (-70 / 20)
"""No microphone gives digital silence."""
CLATTER_CHANCE = 0.5

Noise = Literal["household", "babble"]


@dataclass(frozen=True)
class Mix:
    samples: Samples
    speech_start: int
    speech_end: int


def loudest_frame(samples: Samples) -> float:
    """The energy of the loudest 2048-sample frame, by which Picovoice's benchmark sets its SNR."""
    frames = np.pad(samples, (0, -len(samples) % FRAME)).reshape(-1, FRAME)
    return float(np.square(frames, dtype=np.float64).sum(axis=1).max())


def scaled_to_snr(noise: Samples, speech: Samples, snr: float) -> Samples:
    return noise * np.float32((loudest_frame(speech) / loudest_frame(noise) / 10 ** (snr / 10)) ** 0.5)


def hiss(length: int, rng: random.Random) -> Samples:
    return np.random.default_rng(rng.getrandbits(32)).standard_normal(length, np.float32) * np.float32(HISS)


def in_room(samples: Samples, room: Samples) -> Samples:
    """The direct sound stays where it was, and the echo is cut at the end of the clip."""
    direct = int(np.abs(room).argmax())
    return np.asarray(fftconvolve(samples, room)[direct : direct + len(samples)], np.float32)


def quiet(speech: Samples, rng: random.Random, room: Samples | None = None) -> Mix:
    padded, start = _pad(speech, rng)
    return Mix(_record(padded if room is None else in_room(padded, room), rng), start, start + len(speech))


def noisy(speech: Samples, condition: tuple[Noise, float], recordings: Recordings, rng: random.Random) -> Mix:
    kind, snr = condition
    padded, start = _pad(speech, rng)
    if kind == "household":
        noise = household(len(padded), recordings, rng)
    else:
        room = rng.choice(list(recordings.rooms.values()))
        padded, noise = in_room(padded, room), in_room(babble(len(padded), recordings, rng), room)
    return Mix(_record(padded + scaled_to_snr(noise, padded, snr), rng), start, start + len(speech))


def household(length: int, recordings: Recordings, rng: random.Random) -> Samples:
    """Washing-up or a restaurant, at times with dice or cards as loud as its loudest moment."""
    noise = _stretch(rng.choice(recordings.beds), length, rng)
    if recordings.clatter and rng.random() < CLATTER_CHANCE:
        clatter = rng.choice(recordings.clatter)[:length]
        start = rng.randrange(length - len(clatter) + 1)
        noise[start : start + len(clatter)] += scaled_to_snr(clatter, noise, 0)
    return noise


def babble(length: int, recordings: Recordings, rng: random.Random) -> Samples:
    """Six different people at equal power, each talking throughout."""
    total = np.zeros(length, np.float32)
    for talker in rng.sample(recordings.talkers, TALKERS):
        talk = _stretch(talker, length, rng)
        total += talk / np.sqrt(np.mean(np.square(talk)) + 1e-12)
    return total


def _stretch(samples: Samples, length: int, rng: random.Random) -> Samples:
    start = rng.randrange(len(samples))
    return samples.take(np.arange(start, start + length), mode="wrap")


def _pad(speech: Samples, rng: random.Random) -> tuple[Samples, int]:
    lead = int(rng.uniform(*LEAD_SECONDS) * SAMPLE_RATE)
    return np.pad(speech, (lead, int(TAIL_SECONDS * SAMPLE_RATE))), lead


def _record(samples: Samples, rng: random.Random) -> Samples:
    gain = 10 ** (rng.uniform(*PEAK_DBFS) / 20) / np.abs(samples).max()
    return np.asarray(samples * gain + hiss(len(samples), rng), np.float32)
