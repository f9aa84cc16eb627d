"""Which beat is on show. The voice sets the pace, or a clock does where there is no voice."""

import threading
import time
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Protocol

from talebox.screen.picture.beats import Beat

SILENT_BEAT = 1.0
"""Seconds for which each picture stays, with no voice."""


class Voice(Protocol):
    @property
    def marks(self) -> Sequence[int]:
        """Where each sentence of the latest reply begins."""

    @property
    def reached(self) -> int: ...


@dataclass(frozen=True)
class Frame:
    reply: int
    """Counts up, so that the same roll twice running is still a new one."""
    sentences: tuple[str, ...]
    saying: int | None
    """The sentence that goes with this beat. None shows them all at once, as with no voice."""
    beat: Beat


class Timeline:
    """The loop's thread adds to it, and the server's thread reads it."""

    def __init__(self, first: Beat, voice: Voice | None, clock: Callable[[], float] = time.monotonic) -> None:
        self._voice = voice
        self._clock = clock
        self._lock = threading.Lock()
        self._frames: deque[tuple[float, Frame]] = deque([(0, Frame(0, (), None, first))])

    @property
    def last(self) -> Frame:
        with self._lock:
            return self._frames[-1][1]

    def now(self) -> Frame:
        position = self._voice.reached if self._voice else self._clock()
        with self._lock:
            while len(self._frames) > 1 and self._frames[1][0] <= position:
                self._frames.popleft()
            return self._frames[0][1]

    def add(self, sentences: tuple[str, ...], beats: Sequence[Beat]) -> None:
        """A beat for each sentence of the reply that the voice has just been given."""
        self.now()
        number = self.last.reply + 1
        with self._lock:
            if self._voice:
                if len(self._frames) == 1:
                    self._frames[0] = 0, replace(self._frames[0][1], saying=None)
                frames = (Frame(number, sentences, place, beat) for place, beat in enumerate(beats))
                self._frames.extend(zip(self._voice.marks, frames, strict=True))
            else:
                start, pictures = self._clock(), groupby(beats, lambda one: replace(one, acting=None))
                self._frames = deque(
                    (start + place * SILENT_BEAT, Frame(number, sentences, None, next(alike)))
                    for place, (_, alike) in enumerate(pictures)
                )

    def amend(self, beat: Beat) -> None:
        """The table has changed without a word. It shows with the last sentence."""
        with self._lock:
            position, last = self._frames[-1]
            self._frames[-1] = position, replace(last, beat=beat)
