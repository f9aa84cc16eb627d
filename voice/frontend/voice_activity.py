"""Finds the nearest voice by how far it stands above the room, whether the room is silent or full of talk.

A speech detector hears a party as one endless utterance. Loudness does not, and costs next to nothing.
The sound is kept and judged in hindsight, so a murmur drops out of an utterance once a real voice follows.
"""

from collections import deque
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from voice.audio import SAMPLE_RATE, Samples

FRAME = 512


def _frames(seconds: float) -> int:
    return round(seconds * SAMPLE_RATE / FRAME)


VOICE_BAND_HZ = (150, 4500)
"""Speech is here, and much of the clatter of dice and dishes is above."""
SILENCE_DB = -95.0
ROOM_MEMORY = _frames(6.0)
ROOM_PERCENTILE = 20
SETTLING = _frames(0.6)
"""A stream may begin in mid-word, so the room counts as silent until it has been heard for this long."""
ONSET_DB = 10.0
"""How far above the room a voice must rise, somewhere."""
LEAST_MARGIN_DB = 6.5
MARGIN_SHARE = 0.32
"""The share of the way from the room up to the voice's peak at which a frame counts as speech."""
VOICE_RANGE_DB = 32.0
ECHO_DB = 20.0
FADING_DB = 0.35
"""What is this far under the last utterance, and so much further each frame, is only its echo."""
SOFTER_DB = 2.0
SOFT_REACH = _frames(0.2)
"""Softer or shorter sounds count as speech when they are this near to it."""
SHORTEST = 3
LONGEST_GAP = _frames(1.5)
BEFORE = _frames(0.29)
AFTER = _frames(0.22)
KEPT_OF_A_PAUSE = _frames(0.2)
"""On each side. A recogniser stops reading at a long pause, so its middle is cut out."""

_WINDOW = np.hanning(FRAME).astype(np.float32)
_BAND = slice(*(hertz * FRAME // SAMPLE_RATE for hertz in VOICE_BAND_HZ))


@dataclass(frozen=True)
class Span:
    """Where the voice starts and ends, in samples since the stream began."""

    start: int
    end: int
    peak: float
    room: float
    """The voice's peak and the room's level, in decibels."""
    spoken: int
    """How many of its samples are speech."""


class UtteranceDetector:
    """Push frames; `span` is the voice heard since the last `forget`."""

    def __init__(self, position: int = 0) -> None:
        self.position = position
        self.span: Span | None = None
        self.is_stirring = False
        """The last frame was loud, but it is too soon to say that the voice has gone on."""
        self._room: deque[float] = deque(maxlen=ROOM_MEMORY)
        self._fading = SILENCE_DB
        self._sound: list[Samples] = []
        self._levels: list[float] = []
        self._speech: NDArray[np.intp] = np.zeros(0, np.intp)

    def push(self, frame: Samples) -> None:
        power = float(np.square(np.abs(np.fft.rfft(frame * _WINDOW)[_BAND])).sum()) / FRAME**2
        level = max(10 * float(np.log10(power + 1e-20)), SILENCE_DB)
        self._room.append(level)
        self._fading -= FADING_DB
        self._sound.append(frame)
        self._levels.append(level)
        self.position += FRAME
        self._judge()
        if self.span is None:
            del self._sound[:-LONGEST_GAP], self._levels[:-LONGEST_GAP]

    def forget(self, until: int) -> None:
        """Have done with everything before this position."""
        if self.span and until >= self.span.end:
            self._fading = self.span.peak - ECHO_DB
        count = max(len(self._levels) - (self.position - until) // FRAME, 0)
        del self._sound[:count], self._levels[:count]
        self._judge()

    def sound_since(self, position: int, more_seconds: float = 0.0) -> tuple[Samples, int]:
        """The sound of `span` from a position on, with a little on each side, and where that leaves off.

        `more_seconds` are added at the end, for last words that may have sunk into the noise.
        """
        is_speech = np.zeros(len(self._sound), bool)
        is_speech[self._speech] = True
        keep = _widened(is_speech, KEPT_OF_A_PAUSE)
        first, last = self._speech[0], self._speech[-1]
        keep[max(first - BEFORE, 0) : first] = keep[last : last + 1 + AFTER + _frames(more_seconds)] = True
        origin = self.position - len(keep) * FRAME
        frames = [frame for frame in np.flatnonzero(keep).tolist() if origin + frame * FRAME >= position]
        if not frames:
            return np.zeros(0, np.float32), position
        return np.concatenate([self._sound[frame] for frame in frames]), origin + (frames[-1] + 1) * FRAME

    def _judge(self) -> None:
        self.span = None
        room = self._room_level()
        onset = max(room + ONSET_DB, self._fading)
        if len(self._levels) < SHORTEST or max(self._levels) < onset:
            return
        levels = np.array(self._levels)
        # A click fills one frame, or two; a voice holds its level for longer.
        held = np.minimum(np.minimum(levels[:-2], levels[1:-1]), levels[2:])
        peak = float(held.max())
        if peak < onset:
            return
        loud = max(room + max(LEAST_MARGIN_DB, MARGIN_SHARE * (peak - room)), peak - VOICE_RANGE_DB)
        speech = np.convolve(held >= loud, np.ones(SHORTEST)) > 0
        soft = levels >= loud - SOFTER_DB
        self._speech = np.flatnonzero(speech | (soft & _widened(speech, SOFT_REACH)))
        origin = self.position - len(levels) * FRAME
        start, end = int(self._speech[0]), int(self._speech[-1]) + 1
        self.span = Span(origin + start * FRAME, origin + end * FRAME, peak, room, len(self._speech) * FRAME)
        self.is_stirring = bool(levels[-1] >= loud)

    def _room_level(self) -> float:
        if len(self._room) < SETTLING:
            return SILENCE_DB
        return sorted(self._room)[len(self._room) * ROOM_PERCENTILE // 100]


def _widened(frames: NDArray[np.bool_], reach: int) -> NDArray[np.bool_]:
    return np.convolve(frames, np.ones(2 * reach + 1))[reach:-reach] > 0
