"""A recogniser's hypotheses gathered by what they mean, and weighed by what the game expects."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace

import numpy as np

from intents.decide.speech.utterance import Utterance
from intents.grammar.lexicon import MAGIC_WORD, STAND_IN, WAKE_WORD
from intents.grammar.table import Grammar
from intents.meaning import ANSWER, Context, Intent
from intents.parse.exact import ExactParse, parse_exactly
from intents.parse.loose_sentence import STRANGER_MARK
from voice.asr.calibration import Weights, weigh
from voice.asr.recogniser import Hypothesis
from voice.phonetics import sound_distance, sounds

SURPRISE_COST = 2.3
"""Log-probability taken from a meaning for each slot that the game did not expect."""
CHOICE_BONUS = 2.0
DIGRESSION_COST = 1.5
"""For anything but an answer, while a question is open."""
SELF_COST = 4.0
"""For "the knight attacks the knight", which is how a recogniser stammers."""
KINDNESS_COST = 4.0
"""For helping or healing a foe, which is more often "hug" or "hit" misheard."""
FIGHTER_SLOTS = ("actor", "target", "name")
LIKE_A_KEY_WORD = 0.55


@dataclass(frozen=True)
class Candidate:
    """One meaning, with its likeliest sentence."""

    parse: ExactParse
    sentence: Hypothesis
    features: Mapping[str, float]
    prior: float
    """What the state of the game says for it, as a log-probability."""
    score: float = 0.0
    """The calibrated log-probability of all its sentences, the prior included."""

    @property
    def intent(self) -> Intent:
        return self.parse.intent

    @property
    def text(self) -> str:
        return self.sentence.text

    @property
    def lead(self) -> str:
        return self.sentence.lead


def candidates(utterance: Utterance, grammar: Grammar, context: Context) -> Iterator[Candidate]:
    """One for each meaning of each hypothesis, not yet scored."""
    for hypothesis in utterance.recognition.hypotheses:
        for parse in parse_exactly(hypothesis.text, grammar, context):
            # The end of a count, or of somebody's sentence, is not an answer.
            is_tail = hypothesis.lead and parse.intent.action == ANSWER
            if not is_tail and _is_framed_truly(parse, utterance, grammar):
                features = ranking_features(hypothesis, utterance)
                features["fighters_named"] = len(set(fighters_in(parse.intent)))
                yield Candidate(parse, hypothesis, features, _prior(parse, context))


def ranking_features(hypothesis: Hypothesis, utterance: Utterance) -> dict[str, float]:
    distance = sound_distance(hypothesis.text, utterance.transcribed(hypothesis))
    return {
        **hypothesis.features,
        "transcript_distance": min(distance, 10),
        "as_transcribed": distance == 0,
        "has_lead": bool(hypothesis.lead),
    }


def ranked(found: Iterable[Candidate], ranking: Weights) -> list[Candidate]:
    """Likeliest first, and one for each meaning."""
    weighed = [(one, weigh(ranking, one.features)) for one in found]
    # A model's taste in spelling says nothing of whether it was Cara or Kara.
    scored = [
        replace(
            one,
            score=one.prior
            + max(score for other, score in weighed if sounds(one.text) == sounds(other.text)),
        )
        for one, _ in weighed
    ]
    merged: list[Candidate] = []
    for one in sorted(scored, key=lambda one: -one.score):
        at = next((at for at, known in enumerate(merged) if known.intent == one.intent), None)
        if at is None:
            merged.append(one)
        else:
            merged[at] = replace(merged[at], score=float(np.logaddexp(merged[at].score, one.score)))
    return sorted(merged, key=lambda one: -one.score)


def contradicts(one: Intent, other: Intent) -> bool:
    """Whether they differ by more than a slot that one of them leaves unsaid."""
    return one.action != other.action or any(
        other.slots.get(slot, value) != value for slot, value in one.slots.items()
    )


def fighters_in(intent: Intent) -> list[str]:
    values = (str(intent.slots[slot]) for slot in FIGHTER_SLOTS if slot in intent.slots)
    return [value for value in values if not value.startswith((STAND_IN, STRANGER_MARK))]


def names_a_stranger(intent: Intent) -> bool:
    return any(str(value).startswith(STRANGER_MARK) for value in intent.slots.values())


def has_dice_to_spare(intent: Intent, context: Context) -> bool:
    """ "Only five" fits the sound of "one five", but not one die. A child may count the pips, though."""
    numbers = intent.slots.get("value")
    if not isinstance(numbers, tuple) or not 0 < context.dice_awaited < len(set(numbers)):
        return False
    return numbers[:2] != (1, 2) and sum(numbers[:-1]) != numbers[-1]


def _is_too_kind(parse: ExactParse, context: Context) -> bool:
    target = str(parse.intent.slots.get("target"))
    return parse.friendly and ("target", target) in context.likely and not target.startswith(STAND_IN)


def _is_framed_truly(parse: ExactParse, utterance: Utterance, grammar: Grammar) -> bool:
    """A wake word or a magic word counts only if the transcript has something like it too."""
    claimed = [WAKE_WORD] * parse.addressed + [MAGIC_WORD] * parse.magic
    phrases = [" ".join(name.words) for source in claimed for name in grammar.lexicon.names(source).names]
    return all(utterance.likeness_within(phrase) >= LIKE_A_KEY_WORD for phrase in phrases)


def _prior(parse: ExactParse, context: Context) -> float:
    intent = parse.intent
    # The game's expectations are about who attacks whom, and say nothing of who is healed or asked after.
    foreseen = {slot for slot, _ in context.likely if "actor" in intent.slots or intent.action == "attack"}
    foreseen -= {"target"} if parse.friendly else set()
    surprises = sum(
        slot in foreseen and (slot, value) not in context.likely and not str(value).startswith(STAND_IN)
        for slot, value in intent.slots.items()
    )
    return (
        CHOICE_BONUS * (intent.slots.get("value") in context.choices)
        - DIGRESSION_COST * (context.expects is not None and intent.action != ANSWER)
        - SURPRISE_COST * surprises
        - SELF_COST * (len(set(fighters_in(intent))) < len(fighters_in(intent)))
        - KINDNESS_COST * _is_too_kind(parse, context)
    )
