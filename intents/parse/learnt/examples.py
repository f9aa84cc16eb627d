"""Readings from example sentences that the model was never taught: a family's, or a new game's."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from intents.grammar.entries import Entry, Phrasebook
from intents.grammar.signatures import signatures
from intents.grammar.table import Grammar
from intents.meaning import ANSWER, Context, Intent
from intents.parse.learnt.clause import Clause
from intents.parse.learnt.likeness import likeness
from intents.parse.learnt.network import load_network
from intents.parse.learnt.slots import fill
from intents.parse.learnt.terms import FIGHTERS, FOE, ITEM, NUMBER
from intents.parse.loose_sentence import LooseSentence
from intents.parse.reading import Reading
from intents.words import Words, words_of

_SOMEBODY = FOE
_ROLE_OF = {"item": ITEM, "number": NUMBER} | dict.fromkeys(
    ("hero", "foe", "foes", "creature", "actor", "target", "partner"), _SOMEBODY
)
_PLACEHOLDER = re.compile(r"(?:\bthe )?\{(\w+)\}(?:'s)?")
_LIKENESS = (0.6, 0.75, 0.85, 1.0)
_WORD_FOR_WORD = 0.999
_CONFIDENCE = (0.0, 0.55, 0.8, 0.98)


class _Example(NamedTuple):
    words: Words
    entry: Entry


def read_by_example(clause: Clause, phrasebook: Phrasebook) -> Reading | None:
    context, said = clause.sentence.context, _without_sides(clause.words)
    scored = [
        (likeness(said, one.words).both, Intent(one.entry.action, one.entry.fixed))
        for one in _examples(phrasebook)
        if one.entry.is_open(context)
    ]
    for text, intent in context.learnt.items():
        if context.only is None or intent.action in context.only:
            scored.append((likeness(said, _as_terms(text, clause)).both, intent))
    score, intent = max(scored, key=lambda pair: pair[0], default=(0.0, Intent("")))
    confidence = float(np.interp(score, _LIKENESS, _CONFIDENCE))
    if not confidence:
        return None
    if intent.action == ANSWER or (signature := signatures(phrasebook).get(intent.action)) is None:
        return Reading(intent, confidence, clause.text, is_literal=False)
    filled = fill(clause, intent.action, signature, intent.slots)
    if filled is None:
        return None
    return Reading(
        filled.intent, confidence * filled.certainty, clause.text, is_literal=score > _WORD_FOR_WORD
    )


def _without_sides(words: Words) -> Words:
    return tuple(_SOMEBODY if word in FIGHTERS else word for word in words)


def _as_terms(text: str, beside: Clause) -> Words:
    return _terms_of(text, beside.sentence.grammar, beside.sentence.context.heroes)


@lru_cache(512)
def _terms_of(text: str, grammar: Grammar, heroes: frozenset[str]) -> Words:
    sentence = LooseSentence(text, grammar, Context(heroes=heroes))
    return _without_sides(Clause.of(sentence, range(len(sentence.words)), spoken=False).words)


@lru_cache(4)
def _examples(phrasebook: Phrasebook) -> tuple[_Example, ...]:
    taught = {label.split()[0] for label in load_network().labels}
    return tuple(
        _Example(words, entry)
        for entry in phrasebook.entries
        if not entry.is_guest and not (entry.is_packaged and entry.action in taught)
        for words in _sentences(entry)
    )


def _sentences(entry: Entry) -> Iterator[Words]:
    for text in entry.like:
        yield with_roles(text)
    for text, intent in entry.examples:
        for slot, value in intent.slots.items():
            text = (
                re.sub(rf"\b{re.escape(str(value))}\b", f"{{{slot}}}", text, flags=re.IGNORECASE)
                if slot in _ROLE_OF
                else text
            )
        yield with_roles(text)


def with_roles(text: str) -> Words:
    """The words of an example, with a role for each {placeholder} that has one."""
    parts = _PLACEHOLDER.split(text.lower())
    words = [words_of(part) if at % 2 == 0 else (_ROLE_OF.get(part, ""),) for at, part in enumerate(parts)]
    return tuple(word for some in words for word in some if word)
