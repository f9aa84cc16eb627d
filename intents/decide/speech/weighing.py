"""The chance of each meaning of an utterance, by its recogniser's calibration."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from intents.decide.policy import WORTH_OFFERING
from intents.decide.speech.candidates import contradicts
from intents.decide.speech.evidence import Case, Evidence
from intents.decide.speech.transcripts import gist
from intents.parse.reading import Interpretation, Reading
from voice.asr.calibration import Calibration, weigh

MISTAKE_COST = 3.0
"""To act on a mishearing costs as much as so many needless questions."""
WORTH_A_QUESTION = 0.6
"""The most that a reading gets if it may have been negated, and what it gets if it is just likely."""
SURELY_MEANT = 0.85
MOST_DICE_TRUSTED = 2
"""A longer run of numbers reads as well with one of them misheard, so the grammar must vouch for it."""


def weighed(evidence: Evidence, calibration: Calibration) -> Interpretation:
    """The cases compete with each other, with talk, and with a command that was not made out."""
    scores = [_score(one, calibration) for one in evidence.cases]
    scores = [-weigh(calibration.meant, evidence.of_the_whole), 0.0, *scores]
    talk, _, *chances = np.exp(np.array(scores) - np.logaddexp.reduce(scores)).tolist()
    meant, transcript = 1 - talk, evidence.transcript
    if not chances:
        reason = str(evidence.veto or "no command fits")
        return replace(transcript, readings=(), for_the_box=min(meant, transcript.for_the_box), reason=reason)
    best, *others = _meanings(evidence.cases, chances)
    rivals = [one for one in others if contradicts(best.reading.intent, one.reading.intent)]
    most = WORTH_A_QUESTION if evidence.may_be_negated or _is_a_long_run(best) else 1.0
    confidence = min(_confidence(best.chance), best.reading.confidence, most)
    readings = tuple(
        replace(one.reading, confidence=confidence * one.chance / best.chance) for one in (best, *rivals)
    )
    heard = best.cases[0].heard
    return replace(
        heard,
        readings=readings if evidence.veto else _offered(readings),
        for_the_box=meant,
        # The transcript often misspells the wake word.
        addressed=transcript.addressed or (heard.addressed and meant >= SURELY_MEANT),
        reason=f"{meant:.0%} a command, {best.chance:.0%} this one",
    )


def _score(case: Case, calibration: Calibration) -> float:
    weights = calibration.hypothesis if case.is_the_grammars else calibration.transcript
    return case.prior + weigh(weights, case.features)


@dataclass
class _Meaning:
    chance: float
    cases: list[Case]
    """The likeliest first."""

    @property
    def reading(self) -> Reading:
        """Only a transcript can have more commands than one, or words left over."""
        readings = [one.reading for one in self.cases]
        fullest = next((one for one in readings if one.then or one.left_over), readings[0])
        return replace(fullest, confidence=max(one.confidence for one in readings))


def _meanings(cases: Sequence[Case], chances: Sequence[float]) -> list[_Meaning]:
    """The likeliest first."""
    meanings: dict[object, _Meaning] = {}
    for chance, case in sorted(zip(chances, cases, strict=True), key=lambda one: -one[0]):
        meaning = meanings.setdefault(gist(case.reading.intent), _Meaning(0.0, []))
        meaning.chance += chance
        meaning.cases.append(case)
    return sorted(meanings.values(), key=lambda one: -one.chance)


def _confidence(chance: float) -> float:
    """Enough to act on if a mistake is unlikely, and enough for a question if it is just likely."""
    return max(chance / (chance + MISTAKE_COST * (1 - chance)), min(chance, WORTH_A_QUESTION))


def _offered(readings: tuple[Reading, ...]) -> tuple[Reading, ...]:
    """A move with a name that nobody here has is never likely, but the speaker is owed a question."""
    best = readings[0]
    if best.confidence >= WORTH_OFFERING or "target" not in best.intent.slots:
        return readings
    return (replace(best, confidence=WORTH_OFFERING, only_tells=False),)


def _is_a_long_run(meaning: _Meaning) -> bool:
    value = meaning.reading.intent.slots.get("value")
    is_long = isinstance(value, tuple) and len(value) > MOST_DICE_TRUSTED
    return is_long and not any(one.is_the_grammars and one.prior > math.log(0.5) for one in meaning.cases)
