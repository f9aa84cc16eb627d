"""One stretch of speech, as it comes to be judged."""

from dataclasses import dataclass

from intents.words import words_of
from voice.asr.recogniser import Hypothesis, Recognition
from voice.phonetics import sound_likeness


@dataclass(frozen=True)
class Utterance:
    """What was recognised, and what the sound itself was like."""

    recognition: Recognition
    seconds: float
    """Without its pauses."""
    voiced_seconds: float
    above_room: float
    words_before: str = ""
    """What the same voice had just been saying."""

    def transcribed(self, hypothesis: Hypothesis) -> str:
        """The transcript where this sentence stands, with no punctuation and its numbers spelt."""
        return " ".join(words_of(self.recognition.transcript.removeprefix(hypothesis.lead)))

    def likeness_within(self, phrase: str) -> float:
        """How like the phrase the likeliest part of the transcript sounds, from 0 to 1."""
        words = words_of(self.recognition.transcript)
        lengths = range(1, len(phrase.split()) + 3)
        runs = (" ".join(words[at : at + length]) for at in range(len(words)) for length in lengths)
        return max((sound_likeness(run, phrase) for run in runs), default=0.0)
