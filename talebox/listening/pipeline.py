"""Blocks of sound in, decisions out.

At each short pause the speech so far is recognised, and what it says sets how much longer to wait. If the
voice goes on within that time, the whole is recognised again. If the pause goes on and the meaning is in
doubt, the recogniser takes a second look. Every timer counts samples.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass, field, replace

import numpy as np

from intents.decide.barge_in import over_the_box
from intents.decide.speech.doubt import is_in_doubt
from intents.decide.speech.evidence import Evidence, gather
from intents.decide.speech.utterance import Utterance
from intents.decide.verdict import Caution, judge
from intents.grammar.table import Grammar
from intents.meaning import Context, Decision
from talebox.listening.endpointing import AFTER_TALK, allowance_for_noise, patience
from voice.asr.recogniser import Preparing, Recogniser, Reconsidering
from voice.audio import SAMPLE_RATE, Block, Samples
from voice.frontend.voice_activity import FRAME, Span, UtteranceDetector
from voice.frontend.voicing import voiced_seconds

SHORT_PAUSE = int(0.22 * SAMPLE_RATE)
LOOK_AGAIN_AFTER = 0.45
"""Seconds of silence. They pass while the first look is at work, so waiting for them costs nothing."""
LONGEST_UTTERANCE = 10 * SAMPLE_RATE
"""Of unbroken sound, only the end is kept."""
LONGEST_REHEARD = int(3.0 * SAMPLE_RATE)
"""Longer talk is not recognised again with what follows it; its words are kept in its place."""
SAME_BREATH = int(1.1 * SAMPLE_RATE)
SAME_VOICE_DB = 8.0
SHORTEST_WORD = int(0.15 * SAMPLE_RATE)
FAINT_DB = 16.0
"""A sound with no pitch is not recognised at all, unless it is long and loud enough to be a whisper."""


@dataclass(frozen=True)
class DecidedUtterance:
    """One utterance. Positions are in samples since the stream began."""

    decision: Decision
    start: int
    end: int
    decided_at: int
    evidence: Evidence | None = field(default=None, repr=False, compare=False)


@dataclass(frozen=True)
class _Draft:
    """A decision that stands if the silence lasts for `wait` seconds."""

    span: Span
    decision: Decision
    wait: float
    evidence: Evidence | None = None
    second_look: "Callable[[], _Draft] | None" = None

    @property
    def is_talk(self) -> bool:
        return self.decision.verdict == "ignore" and self.wait <= AFTER_TALK


class AudioPipeline:
    def __init__(self, recogniser: Recogniser, caution: Caution = "normal") -> None:
        self._recogniser = recogniser
        self._preparing = recogniser if isinstance(recogniser, Preparing) else None
        self._reconsidering = recogniser if isinstance(recogniser, Reconsidering) else None
        self._caution = caution
        self.reset()

    def reset(self) -> None:
        """Forget everything heard so far, the room's level included."""
        self._detector = UtteranceDetector()
        self._spare: Samples = np.zeros(0, np.float32)
        self._draft: _Draft | None = None
        self._earlier_talk: _Draft | None = None
        self._box_said: dict[str, int] = {}

    @property
    def hearing_speech(self) -> bool:
        return self._detector.span is not None

    def feed(self, block: Block, grammar: Grammar, context: Context) -> list[DecidedUtterance]:
        """The utterances that this block brought to an end."""
        if not len(block.samples):
            return []
        if block.position != self._detector.position + len(self._spare):
            self._skip_to(block.position)
        if block.box_words:
            self._box_said[block.box_words] = block.position + len(block.samples)
        samples = np.concatenate([self._spare, block.samples])
        whole = len(samples) - len(samples) % FRAME
        self._spare = samples[whole:]
        heard = []
        for frame in samples[:whole].reshape(-1, FRAME):
            self._detector.push(frame)
            heard += self._listen(grammar, context)
        return heard

    def finish(self, grammar: Grammar, context: Context) -> list[DecidedUtterance]:
        """Decide on whatever is still open, as at the end of a file."""
        span = self._detector.span
        return self._close(self._drafted(span, math.inf, grammar, context)) if span else []

    def _skip_to(self, position: int) -> None:
        """Sound was lost, and with it perhaps a "don't", so the utterance in hand is dropped."""
        self._detector.forget(self._detector.position)
        self._detector.position = position
        self._spare = self._spare[:0]
        self._draft = self._earlier_talk = None

    def _listen(self, grammar: Grammar, context: Context) -> list[DecidedUtterance]:
        span, now, draft = self._detector.span, self._detector.position, self._draft
        if span is None:
            self._draft = None
            self._box_said = {words: end for words, end in self._box_said.items() if end > now - SAME_BREATH}
            return []
        if self._preparing:  # While they talk, time is free.
            self._preparing.prepare(grammar.listening_graph(context))
        silence = now - span.end - allowance_for_noise(span.peak - span.room) * SAMPLE_RATE
        if silence >= SHORT_PAUSE:
            if self._detector.is_stirring:
                return []
            draft = self._drafted(span, silence / SAMPLE_RATE, grammar, context)
            return self._close(draft) if silence >= draft.wait * SAMPLE_RATE else []
        if draft and draft.is_talk and draft.span.end - draft.span.start > LONGEST_REHEARD:
            return self._close(draft)
        if now - span.start > LONGEST_UTTERANCE:
            self._detector.forget(now - LONGEST_UTTERANCE)
        return []

    def _drafted(self, span: Span, silence: float, grammar: Grammar, context: Context) -> _Draft:
        # The room's level drifts, and the end of a span with it.
        if self._draft is None or abs(span.end - self._draft.span.end) >= SHORT_PAUSE:
            self._draft = self._recognised(span, grammar, context)
        if self._draft.second_look and silence >= min(LOOK_AGAIN_AFTER, self._draft.wait):
            self._draft = self._draft.second_look()
        return self._draft

    def _recognised(self, span: Span, grammar: Grammar, context: Context) -> _Draft:
        clip = self._detector.clip()
        voiced = voiced_seconds(clip)
        if not voiced and (span.spoken < SHORTEST_WORD or span.peak - span.room < FAINT_DB):
            return _Draft(span, Decision("ignore", ""), 0.0)
        graph = grammar.listening_graph(context)
        hearing = self._recogniser.recognise(clip, graph)
        seconds = span.spoken / SAMPLE_RATE
        utterance = Utterance(hearing, seconds, voiced, span.peak - span.room, self._words_before(span))
        evidence = gather(utterance, grammar, context)
        draft = self._judged(span, utterance, evidence, grammar, context)
        recogniser = self._reconsidering
        if not recogniser or self._box_words(span) or not is_in_doubt(evidence, context):
            return draft

        def look_again() -> _Draft:
            again = replace(utterance, hearing=recogniser.reconsider(clip, graph, hearing))
            return self._judged(span, again, gather(again, grammar, context, evidence), grammar, context)

        return replace(draft, second_look=look_again)

    def _judged(
        self, span: Span, utterance: Utterance, evidence: Evidence, grammar: Grammar, context: Context
    ) -> _Draft:
        decision = judge(utterance, evidence, context, self._caution)
        if box_words := self._box_words(span):
            decision = over_the_box(decision, evidence, box_words, context)
        if decision.verdict == "ignore" and not utterance.voiced_seconds:
            decision = replace(decision, heard="")
        return _Draft(span, decision, patience(decision, utterance.hearing, grammar, context), evidence)

    def _box_words(self, span: Span) -> str:
        return " ".join(words for words, end in self._box_said.items() if end > span.start)

    def _words_before(self, span: Span) -> str:
        talk = self._earlier_talk
        if talk and span.start - talk.span.end < SAME_BREATH and talk.span.peak > span.peak - SAME_VOICE_DB:
            return talk.decision.heard
        return ""

    def _close(self, draft: _Draft) -> list[DecidedUtterance]:
        span = draft.span
        self._draft = None
        self._earlier_talk = draft if draft.decision.verdict == "ignore" else None
        self._box_said = {words: end for words, end in self._box_said.items() if end > span.end}
        self._detector.forget(span.end + SHORT_PAUSE // 2)
        if not any(map(str.isalnum, draft.decision.heard)):
            return []
        return [
            DecidedUtterance(draft.decision, span.start, span.end, self._detector.position, draft.evidence)
        ]
