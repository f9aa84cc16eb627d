"""Which of the answers on offer a sentence picks, by its meaning: an adventure's choices, or a riddle's."""

from collections.abc import Sequence

import numpy as np

from intents.grammar.entries import OPENER, QUESTION, SECOND_THOUGHTS
from intents.lang.en import roles
from intents.meaning import ANSWER, Intent
from intents.parse.guard import QUESTION_MARK, guard_of
from intents.parse.learnt.likeness import likeness
from intents.parse.loose_sentence import LooseSentence
from intents.parse.reading import Reading
from intents.words import Words, words_of

_SCORE = (0.3, 0.42, 0.55, 0.9)
_CONFIDENCE = (0.0, 0.5, 0.75, 0.96)
_WEIGHT_OF_WHAT_WAS_SAID = 0.7
"""Beside how much of the offer was said: "the garden!" is a whole answer."""
_LEAST_OF_THE_OFFER = 0.17
_CLOSE_CALL = 0.08
_MAY_BE_A_CHOICE = (QUESTION_MARK, OPENER, "wish", SECOND_THOUGHTS, "report")
"""Kinds of cue that people also use in choosing: "maybe we should try the garden?"."""


def read_offers(sentence: LooseSentence, span: range) -> tuple[Reading, ...]:
    offers = sentence.context.offers
    words, text = sentence.words[span.start : span.stop], sentence.as_typed(span.start, span.stop)
    for value, examples in offers.items():
        if words in map(words_of, examples):
            return (Reading(Intent(ANSWER, {"value": value}), 1.0, text),)
    span = _last_word(sentence, span)
    words = sentence.words[span.start : span.stop]
    if picked := by_order(words, tuple(offers)):
        return (Reading(Intent(ANSWER, {"value": picked}), _CONFIDENCE[-1], text, is_literal=False),)
    scores = {
        value: max((_score(words, one) for one in examples), default=0.0)
        for value, examples in offers.items()
    }
    best, *others = sorted(scores, key=scores.__getitem__, reverse=True)
    confidence = float(np.interp(scores[best], _SCORE, _CONFIDENCE))
    if not confidence or _is_talk(sentence, span, offers[best]):
        return ()
    close = [one for one in others[:1] if scores[best] - scores[one] < _CLOSE_CALL]
    return tuple(
        Reading(Intent(ANSWER, {"value": one}), confidence, text, is_literal=False) for one in (best, *close)
    )


def _last_word(sentence: LooseSentence, span: range) -> range:
    """In "not the cellar, the garden" and "the garden, not the cellar" only the garden counts."""
    words, tokens = sentence.words, sentence.tokens
    nots = [at for at in span if words[at] in roles.REFUSALS]
    if not nots:
        return span
    if nots[0] > span.start + 1 and words[nots[0] + 1 : nots[0] + 2] == ("the",):
        return range(span.start, nots[0])
    pauses = [at + 1 for at in range(nots[0], span.stop - 1) if tokens[at].ends_clause]
    return range(pauses[0], span.stop) if pauses else span


def by_order(words: Words, offers: Sequence[str]) -> str | None:
    left = [
        word
        for word in words
        if word in roles.ORDER_OF_CHOICES or word not in roles.CHOOSING | roles.A_CHOICE
    ]
    left = left[:-1] if left[1:] == ["one"] else left
    if left == ["middle"] and len(offers) % 2:
        return offers[len(offers) // 2]
    is_a_place = len(left) == 1 and left[0] in roles.ORDER_OF_CHOICES
    if not is_a_place or len(offers) < 2 or (left == ["one"] and "number" not in words and len(words) > 1):
        return None
    place = roles.ORDER_OF_CHOICES[left[0]]
    return offers[place] if place < len(offers) else None


def _score(words: Words, example: str) -> float:
    wanted = _telling(words_of(example)) or words_of(example)
    found = likeness(_telling(words), wanted)
    # A guitar is near a piano, and is still the wrong answer to the riddle.
    if (len(wanted) == 1 and not found.shares_a_word) or found.example < _LEAST_OF_THE_OFFER:
        return 0.0
    return _WEIGHT_OF_WHAT_WAS_SAID * found.said + (1 - _WEIGHT_OF_WHAT_WAS_SAID) * found.example


def _telling(words: Words) -> Words:
    return tuple(word for word in words if word not in roles.CHOOSING)


def _is_talk(sentence: LooseSentence, span: range, examples: tuple[str, ...]) -> bool:
    own = {word for example in examples for word in words_of(example)}
    tokens = sentence.tokens[span.start : span.stop]
    cues = guard_of(sentence.grammar.phrasebook).cues_in(tokens)
    opening = sentence.words[span.start : span.start + 3]
    return any(
        one.cue in opening[:2] and "about" not in opening
        if one.kind == QUESTION
        else one.kind not in _MAY_BE_A_CHOICE and one.cue != "no"
        for one in cues
        if not own.issuperset(one.cue.split())
    )
