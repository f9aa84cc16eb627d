"""Which utterances earn a second, costlier look."""

from intents.decide.speech.confidence import confidence
from intents.decide.speech.evidence import Evidence
from intents.meaning import ANYTHING, Context

SURE = 0.85
WORTH_A_LOOK = 0.15
"""The least chance that a command was meant. Below it lies nearly all talk, and little that can be saved."""


def is_in_doubt(evidence: Evidence, context: Context) -> bool:
    if not evidence.candidates or evidence.veto or context.expects == ANYTHING:
        return False
    odds = confidence(evidence)
    return odds.meant >= WORTH_A_LOOK and odds.right < SURE
