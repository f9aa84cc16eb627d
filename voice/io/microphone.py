"""A microphone as a stream of 16 kHz mono blocks, each stamped with what the box was playing."""

import threading
from collections import deque
from collections.abc import Callable, Iterator

import numpy as np

from voice.audio import SAMPLE_RATE, Block, Samples
from voice.io.devices import Link, ignore
from voice.io.player import Player
from voice.waiting import wait_for
from voice.workers import clock
from voice.workers.messages import Captured, Failed, Opened
from voice.workers.streams import Capture

STALE = 3 * SAMPLE_RATE
"""Audio that has waited this long is dropped: acting on it would surprise the table."""


class _Run:
    """An unbroken run of a device's blocks, mixed to mono and resampled."""

    def __init__(self, device: Opened, first: Captured, position: int) -> None:
        import soxr

        self._channels = device.channels
        self._resampler = soxr.ResampleStream(device.rate, SAMPLE_RATE, 1)
        self._held_back = 0
        self.next_number = first.number
        self.position = position

    def convert(self, captured: Captured) -> tuple[Samples, int]:
        """The samples that are ready, and the time of the first."""
        frames = np.frombuffer(captured.frames, np.int16).reshape(-1, self._channels)
        mix = np.full(self._channels, 1 / (32768 * self._channels), np.float32)
        samples: Samples = self._resampler.resample_chunk(frames @ mix)
        at = captured.at - self._held_back
        self._held_back += Capture.block_ticks - len(samples)
        self.next_number += 1
        self.position += len(samples)
        return samples, at


class Microphone:
    """A microphone, by part of its name or the default.

    `on_change` is told, from another thread, when it goes away (False) and when it is back (True).
    `on_withheld` gets the cause and the cure if it is then found to be busy or forbidden.
    """

    def __init__(
        self,
        name: str | None = None,
        playback: Player | None = None,
        on_change: Callable[[bool], None] = ignore,
        on_withheld: Callable[[str], None] = ignore,
    ) -> None:
        self._playback = playback
        self._link = Link("microphone", name, self._on_message, on_change, on_withheld)
        self._waiting: deque[tuple[Block, int]] = deque(maxlen=STALE // Capture.block_ticks)
        self._changed = threading.Condition()
        self._closed = False
        self._run: _Run | None = None
        self._last: tuple[int, int] | None = None

    def open(self, wait: bool = False) -> None:
        """Raises AudioError if it is not there, unless it is to `wait` for it in the background."""
        self._link.open(wait)

    @property
    def device(self) -> Opened | None:
        return self._link.device

    def blocks(self) -> Iterator[Block]:
        """Yields until `close`, and waits while the microphone is away. Lost audio is a jump in position."""
        while True:
            with self._changed:
                wait_for(self._changed, lambda: self._waiting or self._closed)
                if self._closed:
                    return
                block, at = self._waiting.popleft()
            if clock.now() - at < STALE:
                yield block

    def close(self) -> None:
        self._link.close()
        with self._changed:
            self._closed = True
            self._changed.notify_all()

    def _on_message(self, message: object) -> None:
        if isinstance(message, Captured) and self.device:
            self._take(message, self.device)
        elif isinstance(message, Failed):
            self._run = None

    def _take(self, captured: Captured, device: Opened) -> None:
        if self._run is None or self._run.next_number != captured.number:
            self._run = _Run(device, captured, self._position_after_gap(captured.at))
        position = self._run.position
        samples, at = self._run.convert(captured)
        self._last = (self._run.position, at + len(samples))
        if len(samples):
            words, played = self._playback.log.during(at, len(samples)) if self._playback else ("", None)
            with self._changed:
                self._waiting.append((Block(samples, position, words, played), at))
                self._changed.notify()

    def _position_after_gap(self, at: int) -> int:
        if self._last is None:
            return 0
        position, then = self._last
        return position + max(at - then, Capture.block_ticks)
