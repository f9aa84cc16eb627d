"""What every way of reading a sentence gives to the policy."""

from dataclasses import dataclass

from intents.meaning import Intent


@dataclass(frozen=True)
class Reading:
    """One thing that a sentence may mean."""

    intent: Intent
    confidence: float
    """The probability that the speaker wants exactly this of the box."""
    command_words: str = ""
    then: tuple[Intent, ...] = ()
    left_over: str = ""
    is_literal: bool = True
    """The sentence is one of the phrase files' own, and was not merely like one."""
    only_tells: bool = False
    """It changes nothing, so to do it costs no more than to ask about it."""


@dataclass(frozen=True)
class Interpretation:
    """All that was made of one sentence, typed or spoken."""

    heard: str
    readings: tuple[Reading, ...] = ()
    """The likeliest first. Any others contradict it."""
    for_the_box: float = 0.0
    """The probability that the speaker wants something of the box, whatever it is."""
    addressed: bool = False
    magic: bool = False
    reason: str = ""
    weighed: tuple[tuple[str, float], ...] = ()
    """The sentences that were weighed, with their scores, for `talebox hear --explain`."""

    @property
    def confidence(self) -> float:
        return self.readings[0].confidence if self.readings else 0.0
