"""Blocks of sound in, decisions out.

Speech streams into the recogniser as it comes. At each short pause the speech so far is recognised, and what
it says sets how much longer to wait. If the voice goes on within that time, the whole is recognised again.
Every timer counts samples.
"""

from dataclasses import dataclass, field, replace

import numpy as np

from intents.decide.policy import Caution, decide
from intents.decide.speech.barge_in import over_the_box
from intents.decide.speech.evidence import Evidence, gather
from intents.decide.speech.interpret import interpret_speech
from intents.grammar.table import Grammar
from intents.meaning import Context, Decision
from talebox.listening.endpointing import AFTER_TALK, allowance_for_noise, silence_needed
from talebox.listening.streaming import Streaming
from voice.asr.recogniser import Recogniser
from voice.audio import SAMPLE_RATE, Block, Samples
from voice.frontend.voice_activity import FRAME, Span, UtteranceDetector

SHORT_PAUSE = int(0.22 * SAMPLE_RATE)
LONGEST_UTTERANCE = 12 * SAMPLE_RATE
KEPT_OF_THE_LONGEST = 7 * SAMPLE_RATE
"""Of unbroken sound, only the end is kept."""
LONGEST_REHEARD = int(3.0 * SAMPLE_RATE)
"""Longer talk is not recognised again with what follows it; its words are kept in its place."""
SAME_BREATH = int(1.1 * SAMPLE_RATE)
SAME_VOICE_DB = 8.0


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

    @property
    def is_talk(self) -> bool:
        return self.decision.verdict == "ignore" and self.wait <= AFTER_TALK


class AudioPipeline:
    def __init__(self, recogniser: Recogniser, caution: Caution = "normal") -> None:
        self._recogniser = recogniser
        self._caution = caution
        self.reset()

    def reset(self) -> None:
        """Forget everything heard so far, the room's level included."""
        self._detector = UtteranceDetector()
        self._streaming = Streaming(self._recogniser, self._detector)
        self._spare: Samples = np.zeros(0, np.float32)
        self._draft: _Draft | None = None
        self._earlier_talk: _Draft | None = None
        self._box_said: dict[str, int] = {}

    def change_to(self, recogniser: Recogniser) -> None:
        """Without forgetting the room, or what the box has been saying."""
        self._recogniser = recogniser
        self._streaming = Streaming(recogniser, self._detector)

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
        return self._close(self._drafted(span, grammar, context)) if span else []

    def _skip_to(self, position: int) -> None:
        """Sound was lost, and with it perhaps a "don't", so the utterance in hand is dropped."""
        self._detector.forget(self._detector.position)
        self._detector.position = position
        self._streaming.close()
        self._spare = self._spare[:0]
        self._draft = self._earlier_talk = None

    def _listen(self, grammar: Grammar, context: Context) -> list[DecidedUtterance]:
        span, now, draft = self._detector.span, self._detector.position, self._draft
        if span is None:
            self._draft = None
            self._box_said = {words: end for words, end in self._box_said.items() if end > now - SAME_BREATH}
            return []
        self._streaming.catch_up(grammar.listening_graph(context))
        silence = now - span.end - allowance_for_noise(span.peak - span.room) * SAMPLE_RATE
        if silence >= SHORT_PAUSE:
            if self._detector.is_stirring:
                return []
            draft = self._drafted(span, grammar, context)
            return self._close(draft) if silence >= draft.wait * SAMPLE_RATE else []
        if draft and draft.is_talk and draft.span.end - draft.span.start > LONGEST_REHEARD:
            return self._close(draft)
        if now - span.start > LONGEST_UTTERANCE:
            self._detector.forget(now - KEPT_OF_THE_LONGEST)
        return []

    def _drafted(self, span: Span, grammar: Grammar, context: Context) -> _Draft:
        # The room's level drifts, and the end of a span with it.
        if self._draft is None or abs(span.end - self._draft.span.end) >= SHORT_PAUSE:
            self._draft = self._recognised(span, grammar, context)
        return self._draft

    def _recognised(self, span: Span, grammar: Grammar, context: Context) -> _Draft:
        utterance = self._streaming.utterance(grammar.listening_graph(context), self._words_before(span))
        if utterance is None:
            return _Draft(span, Decision("ignore", ""), 0.0)
        calibration = self._recogniser.calibration
        evidence = gather(utterance, grammar, context, calibration.ranking if calibration else {})
        decision = decide(interpret_speech(utterance, evidence, context, calibration), context, self._caution)
        if box_words := self._box_words(span):
            decision = over_the_box(decision, evidence, box_words, context)
        if decision.verdict == "ignore":
            decision = replace(
                decision, heard=utterance.recognition.transcript if utterance.voiced_seconds else ""
            )
        return _Draft(
            span, decision, silence_needed(decision, utterance.recognition, grammar, context), evidence
        )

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
        self._streaming.close()
        self._earlier_talk = draft if draft.decision.verdict == "ignore" else None
        self._box_said = {words: end for words, end in self._box_said.items() if end > span.end}
        self._detector.forget(span.end + SHORT_PAUSE // 2)
        if not any(map(str.isalnum, draft.decision.heard)):
            return []
        return [
            DecidedUtterance(draft.decision, span.start, span.end, self._detector.position, draft.evidence)
        ]
