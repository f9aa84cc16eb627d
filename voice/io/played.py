"""What the speaker played and when, kept just long enough to tell the microphone."""

import threading
from collections import deque
from dataclasses import dataclass

import numpy as np

from voice.audio import SAMPLE_RATE, Samples

NO_WORDS = "~"
"""Stands for the box's words while it makes a sound that has none."""
KEPT = 10 * SAMPLE_RATE
UNFINISHED = 1 << 62


@dataclass
class _Entry:
    samples: Samples
    words: str
    start: int
    end: int


class PlayedLog:
    """Times are ticks of `voice.workers.clock`, and samples are at 16 kHz."""

    def __init__(self, echo_tail: float) -> None:
        self._tail = round(echo_tail * SAMPLE_RATE)
        self._entries: deque[_Entry] = deque()
        self._lock = threading.Lock()

    def begin(self, samples: Samples, words: str, at: int) -> None:
        with self._lock:
            while self._entries and self._entries[0].end + self._tail < at - KEPT:
                self._entries.popleft()
            self._entries.append(_Entry(samples, words or NO_WORDS, at, UNFINISHED))

    def finish(self, at: int) -> None:
        """The sound that was playing, if any, has ended: early if it was stopped, late if it was held up."""
        with self._lock:
            if self._entries and self._entries[-1].end == UNFINISHED:
                self._entries[-1].end = at

    def during(self, start: int, count: int) -> tuple[str, Samples | None]:
        """The words sounding or still echoing in a stretch, and its samples; ("", None) if there are none."""
        with self._lock:
            near = [e for e in self._entries if e.start < start + count and start < e.end + self._tail]
        if not near:
            return "", None
        played = np.zeros(count, np.float32)
        for entry in near:
            first = max(start, entry.start)
            last = min(start + count, entry.end, entry.start + len(entry.samples))
            if first < last:
                played[first - start : last - start] = entry.samples[first - entry.start : last - entry.start]
        return " ".join(entry.words for entry in near), played
