"""One stretch of speech, as it comes to be judged."""

from dataclasses import dataclass

from intents.decide.speech.candidates import Candidate
from intents.words import words_of
from voice.asr.recogniser import Hearing
from voice.phonetics import sound_likeness


@dataclass(frozen=True)
class Utterance:
    """What was recognised, and what the sound itself was like."""

    hearing: Hearing
    seconds: float
    """Without its pauses."""
    voiced_seconds: float
    above_room: float
    words_before: str = ""
    """What the same voice had just been saying."""

    def free_words(self, candidate: Candidate) -> str:
        """The free text where the candidate's sentence stands, with no punctuation and its numbers spelt."""
        return " ".join(words_of(self.hearing.free.text.removeprefix(candidate.lead)))

    def likeness_within(self, phrase: str) -> float:
        """How like the phrase the likeliest part of the free text sounds, from 0 to 1."""
        words = words_of(self.hearing.free.text)
        lengths = range(1, len(phrase.split()) + 3)
        runs = (" ".join(words[at : at + length]) for at in range(len(words)) for length in lengths)
        return max((sound_likeness(run, phrase) for run in runs), default=0.0)
