"""Audio files as a stream of blocks, so that a file behaves exactly as a microphone does."""

from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np

from voice.audio import SAMPLE_RATE, AudioError, Block, Samples

BLOCK_SAMPLES = 512
READ_FRAMES = 32_768


def read_blocks(path: Path) -> Iterator[Block]:
    """Stream a WAV, FLAC, OGG or MP3 file of any rate and any number of channels."""
    return _cut(_read(path))


def to_blocks(samples: Samples) -> Iterator[Block]:
    return _cut([np.asarray(samples, np.float32)])


def _read(path: Path) -> Iterator[Samples]:
    import soundfile
    import soxr

    try:
        with path.open("rb") as raw, soundfile.SoundFile(raw) as file:
            resampler = soxr.ResampleStream(file.samplerate, SAMPLE_RATE, 1, dtype="float32")
            while len(frames := file.read(READ_FRAMES, dtype="float32", always_2d=True)):
                finite = np.nan_to_num(frames, posinf=0.0, neginf=0.0)
                yield resampler.resample_chunk(finite.mean(axis=1))
            yield resampler.resample_chunk(np.zeros(0, np.float32), last=True)
    except OSError as error:
        raise AudioError(f"{path}: cannot be opened ({error.strerror}). Check the path.") from error
    except soundfile.SoundFileError as error:
        raise AudioError(f"{path}: not sound that I can read. Use a WAV, FLAC, OGG or MP3 file.") from error


def _cut(stretches: Iterable[Samples]) -> Iterator[Block]:
    position = 0
    left: Samples = np.zeros(0, np.float32)
    for stretch in stretches:
        left = np.concatenate([left, stretch])
        while len(left) >= BLOCK_SAMPLES:
            yield Block(left[:BLOCK_SAMPLES], position)
            left = left[BLOCK_SAMPLES:]
            position += BLOCK_SAMPLES
    if len(left):
        yield Block(left, position)
