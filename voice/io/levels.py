"""How loud a microphone is, for `talebox doctor`."""

import threading
from dataclasses import dataclass

import numpy as np

from voice.audio import SAMPLE_RATE, AudioError, Samples
from voice.io.microphone import Microphone

FRAME = SAMPLE_RATE // 10
FLOOR = 1e-5
# Resampling rounds a flat top off, so clipped samples come a little short of full scale.
CLIPPED = 0.97
SECONDS_TO_SPARE = 20.0


@dataclass(frozen=True)
class Levels:
    """Decibels below full scale, over tenths of a second; -100 is digital silence, as when muted."""

    loudest_db: float
    background_db: float
    clipped_share: float


def measure(samples: Samples) -> Levels:
    frames = np.pad(samples, (0, -len(samples) % FRAME), "reflect").reshape(-1, FRAME)
    decibels = 20 * np.log10(np.maximum(frames.std(axis=1), FLOOR))
    return Levels(
        loudest_db=float(decibels.max()),
        background_db=float(np.percentile(decibels, 20)),
        clipped_share=float(np.mean(np.abs(samples) > CLIPPED)),
    )


def record(name: str | None, seconds: float) -> Samples:
    """That much from a microphone, in memory only. Raises AudioError."""
    microphone = Microphone(name)
    microphone.open()
    give_up = threading.Timer(seconds + SECONDS_TO_SPARE, microphone.close)
    give_up.start()
    pieces = []
    try:
        for block in microphone.blocks():
            pieces.append(block.samples)
            if block.position + len(block.samples) >= seconds * SAMPLE_RATE:
                return np.concatenate(pieces)
    finally:
        give_up.cancel()
        microphone.close()
    raise AudioError("The microphone stopped sending sound. Check its plug.")
