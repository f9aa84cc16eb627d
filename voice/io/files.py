"""Audio files as a stream of blocks, so that a file behaves exactly as a microphone does."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

import numpy as np

from voice.audio import SAMPLE_RATE, AudioError, Block, Samples

if TYPE_CHECKING:
    from soundfile import SoundFile

BLOCK_SAMPLES = 512
READ_SAMPLES = 65_536
LOWEST_RATE, HIGHEST_RATE = 4_000, 768_000
LOUDEST = 8.0
"""Float files may pass full scale, but far beyond it the arithmetic overflows."""


def read_blocks(path: Path) -> Iterator[Block]:
    """Stream a WAV, FLAC, OGG or MP3 file of any rate and any number of channels."""
    return _cut(_read(path))


def to_blocks(samples: Samples) -> Iterator[Block]:
    return _cut([np.asarray(samples, np.float32)])


def _read(path: Path) -> Iterator[Samples]:
    import soundfile
    import soxr

    try:
        with path.open("rb") as raw, _opened(raw) as file:
            if not LOWEST_RATE <= file.samplerate <= HIGHEST_RATE:
                cause = f"its header gives a rate of {file.samplerate:,} Hz, which cannot be right"
                raise AudioError(f"{path}: {cause}. Record it again, at 8,000 Hz or more.")
            resampler = soxr.ResampleStream(file.samplerate, SAMPLE_RATE, 1, dtype="float32")
            is_empty = True
            while len(frames := file.read(READ_SAMPLES // file.channels, dtype="float32", always_2d=True)):
                is_empty = False
                finite = np.nan_to_num(frames, posinf=0.0, neginf=0.0).clip(-LOUDEST, LOUDEST)
                yield resampler.resample_chunk(finite.mean(axis=1))
            if is_empty:
                raise AudioError(f"{path}: there is no sound in it. Record it again.")
            yield resampler.resample_chunk(np.zeros(0, np.float32), last=True)
    except OSError as error:
        raise AudioError(f"{path}: cannot be opened ({error.strerror}). Check the path.") from error
    except soundfile.SoundFileError as error:
        raise AudioError(f"{path}: not sound that I can read. Use a WAV, FLAC, OGG or MP3 file.") from error


def _opened(raw: BinaryIO) -> "SoundFile":
    """A recorder that was cut off, or wrote to a pipe, leaves a WAV file's length as 0, or too short."""
    import soundfile

    file = soundfile.SoundFile(raw)
    start = raw.tell()
    is_plain = file.format in ("WAV", "WAVEX") and soundfile.check_format("RAW", file.subtype)
    if not is_plain or (file.frames and not _runs_on(raw, start)):
        return file
    with file:
        shape = {"samplerate": file.samplerate, "channels": file.channels, "subtype": file.subtype}
    return soundfile.SoundFile(_Rest(raw, start), format="RAW", endian="LITTLE", **shape)


def _runs_on(raw: BinaryIO, start: int) -> bool:
    """Whether the sound's stated length is followed by more sound, and not by a named chunk or the end."""
    raw.seek(start - 4)
    length = int.from_bytes(raw.read(4), "little")
    raw.seek(start + length + length % 2)
    name = raw.read(4)
    raw.seek(start)
    return len(name) == 4 and not name[:3].isalnum()


class _Rest:
    """A file from some place onward."""

    def __init__(self, file: BinaryIO, start: int) -> None:
        self._file, self._start, self.read = file, start, file.read
        file.seek(start)

    def seek(self, offset: int, whence: int = os.SEEK_SET) -> None:
        self._file.seek(offset + self._start * (whence == os.SEEK_SET), whence)

    def tell(self) -> int:
        return self._file.tell() - self._start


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
