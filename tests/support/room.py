"""A room in which the box hears itself: the blocks that a microphone there would give."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import soxr
from scipy.signal import butter, fftconvolve, sosfilt

from voice.audio import SAMPLE_RATE, Block, Samples
from voice.io.played import PlayedLog
from voice.io.player import ECHO_TAIL

BLOCK = 960
LEVEL_FRAME = 2048
PERSON_LEVEL = 0.03
"""The root mean square of a person's loudest 2048 samples."""
LOUDSPEAKER_LOWEST_HZ = 150


@dataclass(frozen=True)
class EchoPath:
    response: Samples
    delay: float
    louder_db: float | None
    """The box's loudest moment over a person's. None is headphones."""
    overdrive: float = 0.5
    """The loudspeaker's curve is tanh(overdrive * x): at the voice's peak, 0.5 loses 3% and 2 loses 30%."""
    drift_ppm: float = 0.0


def synthetic_response(seed: int, reverberation: float = 0.35) -> Samples:
    """A direct sound and a decaying tail of the same energy."""
    seconds = np.arange(round(reverberation * SAMPLE_RATE)) / SAMPLE_RATE
    tail = np.random.default_rng(seed).standard_normal(len(seconds)) * 10 ** (-3 * seconds / reverberation)
    tail /= np.linalg.norm(tail)
    tail[0] = 1
    return np.asarray(tail, np.float32)


def at_level(samples: Samples, decibels: float = 0.0) -> Samples:
    """Scaled to be that much louder than a person."""
    frames = np.pad(samples, (0, -len(samples) % LEVEL_FRAME)).reshape(-1, LEVEL_FRAME)
    loudest = np.sqrt(np.mean(frames**2, axis=1).max())
    return np.asarray(samples * (PERSON_LEVEL * 10 ** (decibels / 20) / loudest), np.float32)


class Scene:
    """Write down what the box and the people say, and when; then listen to it."""

    def __init__(self, seconds: float) -> None:
        self.seconds = seconds
        self.played = np.zeros(round(seconds * SAMPLE_RATE), np.float32)
        self.people = np.zeros_like(self.played)
        self._lines: list[tuple[Samples, str, int]] = []

    def box_says(self, at: float, samples: Samples, words: str) -> None:
        start = round(at * SAMPLE_RATE)
        self.played[start : start + len(samples)] += samples
        self._lines.append((samples, words, start))

    def person_says(self, at: float, samples: Samples) -> None:
        start = round(at * SAMPLE_RATE)
        self.people[start : start + len(samples)] += at_level(samples)

    def echo(self, path: EchoPath) -> Samples:
        if path.louder_db is None:
            return np.zeros_like(self.played)
        sound = np.tanh(path.overdrive * self.played)
        sound = sosfilt(butter(2, LOUDSPEAKER_LOWEST_HZ, "high", fs=SAMPLE_RATE, output="sos"), sound)
        if path.drift_ppm:
            sound = soxr.resample(sound, SAMPLE_RATE, SAMPLE_RATE * (1 + path.drift_ppm / 1e6))
        response = path.response[max(int(np.abs(path.response).argmax()) - 16, 0) :]
        sound = np.pad(fftconvolve(sound, response), (round(path.delay * SAMPLE_RATE), len(self.played)))
        return at_level(sound[: len(self.played)], path.louder_db)

    def hiss(self, below_person_db: float = 40.0) -> Samples:
        noise = np.random.default_rng(0).standard_normal(len(self.played), np.float32)
        return at_level(noise, -below_person_db)

    def blocks(self, background: Samples) -> Iterator[Block]:
        """The people over this background of echo and noise, stamped as the real microphone stamps them."""
        heard = np.clip(self.people + background, -1, 1)
        log = PlayedLog(ECHO_TAIL)
        lines = sorted(self._lines, key=lambda line: -line[2])
        for position in range(0, len(heard), BLOCK):
            samples = heard[position : position + BLOCK]
            while lines and lines[-1][2] < position + BLOCK:
                sound, words, start = lines.pop()
                log.begin(sound, words, start)
                log.finish(start + len(sound))
            yield Block(samples, position, *log.during(position, len(samples)))
