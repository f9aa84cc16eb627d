"""A recogniser's sentences gathered by what they mean, and weighed by what the game expects."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from intents.grammar.lexicon import STAND_IN
from intents.grammar.table import Grammar
from intents.meaning import ANSWER, Context, Intent
from intents.parse.exact import ExactParse, parse_exactly
from intents.words import words_of
from voice.asr.graph import walk
from voice.asr.recogniser import Hearing, Hypothesis
from voice.phonetics import sound_count, sound_distance

SURPRISE_COST = 1.0
"""Log-probability taken from a meaning for each slot that the game did not expect."""
CHOICE_BONUS = 2.0
DIGRESSION_COST = 1.5
"""For anything but an answer, while a question is open."""
NAME_BONUS = 1.5
SOUND_BONUS = 0.25
"""For each sound, because the search favours a sentence that leaves its last words out."""
DISAGREEMENT_COST = 0.4
"""For each sound that differs from the free text."""
ANSWER_FIT = 0.8
"""Answers are everyday words, on which the model's own opinion is good."""
SELF_COST = 4.0
"""For "the knight attacks the knight", which is how a recogniser stammers."""
KINDNESS_COST = 4.0
"""For helping or healing a foe, which is more often "hug" or "hit" misheard."""
WITNESS_WEIGHT = 0.4
"""How much a witness's preference counts beside the first look's."""
FIGHTER_SLOTS = ("actor", "target", "name")
WORTH_PARSING = 10.0
"""A sentence further than this behind the best changes nothing."""


@dataclass(frozen=True)
class Candidate:
    """One meaning, with its likeliest sentence. `score` sums all of its sentences."""

    parse: ExactParse
    sentence: Hypothesis
    score: float
    prior: float
    fighters_named: int
    is_too_kind: bool

    @property
    def intent(self) -> Intent:
        return self.parse.intent

    @property
    def text(self) -> str:
        return self.sentence.text

    @property
    def lead(self) -> str:
        return self.sentence.lead

    @property
    def weight(self) -> float:
        return self.score + self.prior


def candidates(
    hearing: Hearing, grammar: Grammar, context: Context, theirs: Sequence[Candidate] = ()
) -> list[Candidate]:
    """Likeliest first. `theirs` are the candidates of a second look's witness."""
    found: list[Candidate] = []
    free = " ".join(words_of(hearing.free.text))
    for hypothesis in hearing.hypotheses:
        if found and hypothesis.score < found[0].sentence.score - WORTH_PARSING:
            break
        for parse in parse_exactly(hypothesis.text, grammar, context):
            if hypothesis.lead and parse.intent.action == ANSWER:
                continue  # The end of a count, or of somebody's sentence, is not an answer.
            at = next((at for at, known in enumerate(found) if known.intent == parse.intent), None)
            if at is None:
                found.append(_weighed(parse, hypothesis, free, context))
            else:
                if found[at].lead and not hypothesis.lead:
                    found[at] = replace(found[at], sentence=hypothesis, parse=parse)
                found[at] = replace(found[at], score=float(np.logaddexp(found[at].score, hypothesis.score)))
    if theirs:
        found = [_with_witness(one, theirs) for one in found]
    return sorted(found, key=lambda candidate: -candidate.weight)


def is_decoy(sentence: Hypothesis, grammar: Grammar, context: Context) -> bool:
    graph = grammar.graph(context)
    node = walk(graph, sentence.text.split())
    return node is None or not graph.is_end(node)


def contradicts(one: Intent, other: Intent) -> bool:
    """Whether they differ by more than a slot that one of them leaves unsaid."""
    return one.action != other.action or any(
        other.slots.get(slot, value) != value for slot, value in one.slots.items()
    )


def _weighed(parse: ExactParse, sentence: Hypothesis, free: str, context: Context) -> Candidate:
    named = len(set(_fighters(parse.intent)))
    target = str(parse.intent.slots.get("target"))
    is_too_kind = parse.friendly and ("target", target) in context.likely and not target.startswith(STAND_IN)
    prior = _prior(parse, context) + NAME_BONUS * named - KINDNESS_COST * is_too_kind
    prior += _by_the_words(sentence, parse.intent, free)
    return Candidate(parse, sentence, sentence.score, prior, named, is_too_kind)


def _with_witness(candidate: Candidate, theirs: Sequence[Candidate]) -> Candidate:
    behind = min(
        (theirs[0].weight - one.weight for one in theirs if one.intent == candidate.intent), default=np.inf
    )
    return replace(candidate, prior=candidate.prior - WITNESS_WEIGHT * min(behind, WORTH_PARSING))


def _by_the_words(sentence: Hypothesis, intent: Intent, free: str) -> float:
    said = f"{sentence.lead} {sentence.text}"
    fit = ANSWER_FIT * min(sentence.fit, 0) if intent.action == ANSWER else 0.0
    return SOUND_BONUS * sound_count(said) - DISAGREEMENT_COST * sound_distance(said, free) + fit


def _prior(parse: ExactParse, context: Context) -> float:
    intent = parse.intent
    # The game's expectations are about who attacks whom, and say nothing of who is healed or asked after.
    foreseen = {slot for slot, _ in context.likely if "actor" in intent.slots or intent.action == "attack"}
    foreseen -= {"target"} if parse.friendly else set()
    surprises = sum(
        slot in foreseen and (slot, value) not in context.likely and not str(value).startswith(STAND_IN)
        for slot, value in intent.slots.items()
    )
    is_offered = intent.slots.get("value") in context.choices
    stammers = len(set(_fighters(intent))) < len(_fighters(intent))
    digresses = context.expects is not None and intent.action != ANSWER
    return (
        CHOICE_BONUS * is_offered
        - DIGRESSION_COST * digresses
        - SURPRISE_COST * surprises
        - SELF_COST * stammers
    )


def _fighters(intent: Intent) -> list[str]:
    values = (str(intent.slots[slot]) for slot in FIGHTER_SLOTS if slot in intent.slots)
    return [value for value in values if not value.startswith(STAND_IN)]
