"""Where the box's sound goes: a speaker, or a WAV file."""

import itertools
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO, Protocol

import numpy as np

from voice.audio import SAMPLE_RATE, Samples
from voice.io.devices import Link, ignore
from voice.io.played import PlayedLog
from voice.waiting import wait_for
from voice.workers import clock
from voice.workers.messages import Began, Ended, Failed, Hush, Opened, Play

ECHO_TAIL = 0.25
HUM_HERTZ, HUM_LEVEL, HUM_FADE = 70, 0.05, 0.01
FILE_RATE = 22_050
FILE_PAUSE = 0.4


@dataclass(frozen=True)
class Sound:
    samples: Samples
    rate: int
    words: str = ""

    def at_rate(self, rate: int) -> Samples:
        import soxr

        resampled: Samples = soxr.resample(self.samples, self.rate, rate)
        return np.clip(resampled, -1, 1)

    def after_silence(self, seconds: float) -> "Sound":
        return Sound(np.pad(self.samples, (round(seconds * self.rate), 0)), self.rate, self.words)


def _hum(seconds: float, rate: int) -> Samples:
    """Signal enough to wake a speaker that sleeps on silence, and too low for a small one to make much of."""
    times = np.arange(round(seconds * rate)) / rate
    fade = np.clip(np.minimum(times, seconds - times) / HUM_FADE, 0, 1)
    hum: Samples = (HUM_LEVEL * fade * np.sin(2 * np.pi * HUM_HERTZ * times)).astype(np.float32)
    return hum


class Output(Protocol):
    @property
    def playing(self) -> bool: ...

    @property
    def sounds_left(self) -> int:
        """Sounds that are playing or waiting to."""

    def play(self, sound: Sound) -> None:
        """Queues the sound behind the others and returns at once."""

    def stop(self) -> None: ...

    def wait(self) -> None:
        """Returns when the last sound has been heard."""

    def close(self) -> None: ...


class Player:
    """A speaker, by part of its name or the default. While it is away, its sounds are dropped.

    `lead_in` is seconds of low hum before a reply, for a speaker that wakes slowly. `echo_tail` is the
    seconds for which the room still rings. `on_change` is told, from another thread, whether it is there,
    and `on_withheld` the cause and the cure if it is busy or forbidden.
    """

    def __init__(
        self,
        name: str | None = None,
        on_change: Callable[[bool], None] = ignore,
        lead_in: float = 0.0,
        echo_tail: float = ECHO_TAIL,
        on_withheld: Callable[[str], None] = ignore,
    ) -> None:
        self.log = PlayedLog(echo_tail)
        self._lead_in = lead_in
        self._link = Link("speaker", name, self._on_message, on_change, on_withheld)
        self._tickets = itertools.count()
        self._unfinished: dict[int, Sound] = {}
        self._changed = threading.Condition()
        self._device: Opened | None = None
        self._quiet_at = 0.0

    def open(self, wait: bool = False) -> None:
        """Raises AudioError if it is not there, unless it is to `wait` for it in the background."""
        self._link.open(wait)

    @property
    def device(self) -> Opened | None:
        return self._device

    @property
    def playing(self) -> bool:
        return bool(self._unfinished) or time.monotonic() < self._quiet_at

    @property
    def sounds_left(self) -> int:
        return len(self._unfinished)

    def play(self, sound: Sound) -> None:
        if not (device := self._device):
            return
        if not self.playing:
            sound = Sound(
                np.concatenate([_hum(self._lead_in, sound.rate), sound.samples]), sound.rate, sound.words
            )
        frames = np.repeat((sound.at_rate(device.rate) * 32767).astype(np.int16), device.channels)
        reference = Sound(sound.at_rate(SAMPLE_RATE), SAMPLE_RATE, sound.words)
        ticket = next(self._tickets)
        with self._changed:
            if self._device is not device:
                return
            self._unfinished[ticket] = reference
        self._link.send(Play(ticket, frames.tobytes()))

    def stop(self) -> None:
        self._link.send(Hush())

    def wait(self) -> None:
        with self._changed:
            wait_for(self._changed, lambda: not self._unfinished)
        time.sleep(max(0.0, self._quiet_at - time.monotonic()))

    def close(self) -> None:
        self._link.close()

    def _on_message(self, message: object) -> None:
        with self._changed:
            match message:
                case Opened():
                    self._device = message
                case Began(ticket, at) if sound := self._unfinished.get(ticket):
                    self.log.begin(sound.samples, sound.words, at)
                case Ended(ticket, at) if self._device:
                    self.log.finish(at)
                    self._quiet_at = at / clock.TICKS_A_SECOND + self._device.latency
                    self._unfinished.pop(ticket, None)
                case Failed():
                    self.log.finish(clock.now())
                    self._device = None
                    self._unfinished.clear()
            self._changed.notify_all()


class WavPlayer:
    """Writes what would have been played as a WAV file, with a pause wherever somebody waited for it."""

    playing = False
    sounds_left = 0

    def __init__(self, file: Path | BinaryIO) -> None:
        import soundfile

        self._file = soundfile.SoundFile(file, "w", FILE_RATE, 1, format="WAV")
        self._pause = 0.0
        self._lock = threading.Lock()

    def play(self, sound: Sound) -> None:
        with self._lock:
            self._file.write(sound.after_silence(self._pause).at_rate(FILE_RATE))
            self._pause = 0.0

    def stop(self) -> None:
        """What is written has been played."""

    def wait(self) -> None:
        self._pause = FILE_PAUSE

    def close(self) -> None:
        with self._lock:
            self._file.close()
