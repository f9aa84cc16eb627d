"""Keeps a recogniser fed with the utterance in hand, so that little is left for it to do at the pause."""

from dataclasses import dataclass, field

import numpy as np

from intents.decide.speech.utterance import Utterance
from talebox.listening.endpointing import allowance_for_noise
from voice.asr.graph import WeightedWordGraph
from voice.asr.recogniser import Recogniser, Stream
from voice.audio import SAMPLE_RATE, Samples
from voice.frontend.voice_activity import Span, UtteranceDetector
from voice.frontend.voicing import voiced_seconds

FEED_EVERY = int(0.09 * SAMPLE_RATE)
START_MAY_DRIFT = int(0.15 * SAMPLE_RATE)
"""Further than this, a murmur has dropped out of the utterance, and it is fed again from its new start."""
SHORTEST_WORD = int(0.15 * SAMPLE_RATE)
FAINT_DB = 16.0
"""A sound with no pitch is not recognised at all, unless it is long and loud enough to be a whisper."""


@dataclass
class _Open:
    stream: Stream
    graph: WeightedWordGraph
    start: int
    fed_until: int = 0
    sound: list[Samples] = field(default_factory=list)


class Streaming:
    def __init__(self, recogniser: Recogniser, detector: UtteranceDetector) -> None:
        self._recogniser = recogniser
        self._detector = detector
        self._open: _Open | None = None
        self._last_fed_at = 0

    def catch_up(self, graph: WeightedWordGraph) -> None:
        if self._detector.span and self._detector.position - self._last_fed_at >= FEED_EVERY:
            self._fed(self._detector.span, graph)

    def utterance(self, graph: WeightedWordGraph, words_before: str = "") -> Utterance | None:
        """The speech so far, recognised. None if it is only a noise."""
        span = self._detector.span
        if span is None:
            return None
        fed, above_room = self._fed(span, graph), span.peak - span.room
        voiced = voiced_seconds(np.concatenate(fed.sound))
        if not voiced and (span.spoken < SHORTEST_WORD or above_room < FAINT_DB):
            return None
        return Utterance(fed.stream.recognise(), span.spoken / SAMPLE_RATE, voiced, above_room, words_before)

    def close(self) -> None:
        self._open = None

    def _fed(self, span: Span, graph: WeightedWordGraph) -> _Open:
        fed = self._open
        if fed is None or fed.graph is not graph or abs(span.start - fed.start) > START_MAY_DRIFT:
            fed = self._open = _Open(self._recogniser.listen(graph), graph, span.start)
        allowance = allowance_for_noise(span.peak - span.room)
        samples, fed.fed_until = self._detector.sound_since(fed.fed_until, allowance)
        if len(samples):
            fed.stream.feed(samples)
            fed.sound.append(samples)
        self._last_fed_at = self._detector.position
        return fed
